import type { Settings } from '../../config/input.js';
import type { ShopHead } from './stored-shop.js';
import { isOlderThan } from './streak.js';

/** Long enough for seasonal goods to come back. */
const DEFAULT_DAYS = 180;

/** For how long a catalogue remembers what is removed, and what no run looks for any more. */
export class Retention {
  readonly days: number;
  /** Format 1 promised to keep everything, so what it stored goes only if the user has set a limit. */
  readonly coversFormat1: boolean;

  constructor({ stateRetentionDays }: Pick<Settings, 'stateRetentionDays'>) {
    this.days = stateRetentionDays ?? DEFAULT_DAYS;
    this.coversFormat1 = stateRetentionDays !== undefined;
  }

  hasExpired(time: string): boolean {
    return isOlderThan(time, this.days);
  }

  forgetsProduct({ checkedAt }: { checkedAt: string }, head: Pick<ShopHead, 'format1Until'>): boolean {
    return this.hasExpired(checkedAt) && (this.coversFormat1 || !isFromFormat1(checkedAt, head));
  }

  forgetsShop({ committedAt, format1Until, undeliveredFrom }: ShopHead): boolean {
    return this.hasExpired(committedAt) && undeliveredFrom === null && (this.coversFormat1 || format1Until === null);
  }
}

export function isFromFormat1(checkedAt: string, { format1Until }: Pick<ShopHead, 'format1Until'>): boolean {
  return format1Until !== null && checkedAt <= format1Until;
}
