import type { EventName, Webhook } from '../../config/notifications.js';
import type { Change } from '../../model/change.js';
import type { ComparedOffer, ComparisonRow } from '../../model/comparison.js';
import type { Alert } from '../../output/summary.js';
import { isUnavailable } from '../../values/availability.js';
import type { Undercut } from '../compare/undercuts.js';

type ChangeEventName = Exclude<EventName, 'undercut' | 'alert'>;

export type UndercutEvent = { event: 'undercut' } & Omit<ComparisonRow, 'offers' | 'missedUrls'> &
  Pick<ComparedOffer, 'host' | 'url'> & {
    rivalPrice: string | null;
    /** From the user's price to the rival's, so below zero. */
    percent: number;
  };

/** An item of a post's `events`. */
export type NotifiedEvent = ({ event: ChangeEventName } & Change) | UndercutEvent | ({ event: 'alert' } & Alert);

/** A price that appears, or changes its currency, has neither dropped nor risen. */
export function eventOfChange(change: Change): NotifiedEvent | null {
  const event = nameOfChange(change);
  return event && { event, ...change };
}

function nameOfChange({ change, percent, before, after }: Change): ChangeEventName | null {
  if (change === 'new' || change === 'removed') return change;
  if (change === 'price') {
    if (percent === null) return null;
    return Number(after?.price) < Number(before?.price) ? 'price-drop' : 'price-rise';
  }
  const [was, is] = [isUnavailable(before?.availability ?? null), isUnavailable(after?.availability ?? null)];
  if (was === is) return null;
  return is ? 'sold-out' : 'back-in-stock';
}

/** One event for each product on which a rival has just passed the webhook's threshold: the cheapest such rival. */
export function undercutEvents(undercuts: readonly Undercut[], { minChangePercent }: Webhook): UndercutEvent[] {
  const events = new Map<ComparisonRow, UndercutEvent>();
  for (const { row, offer, depth, earlierDepth } of undercuts) {
    const hasPassed = depth >= minChangePercent && (earlierDepth === null || earlierDepth < minChangePercent);
    if (!hasPassed || events.has(row)) continue;
    const { offers: _, missedUrls: __, ...product } = row;
    const { host, url, price: rivalPrice } = offer;
    events.set(row, { event: 'undercut', ...product, host, url, rivalPrice, percent: -depth });
  }
  return [...events.values()];
}

/** By how many percent a price moved or differs. `null` for an event that is not about a price. */
export function absolutePercentOf(event: NotifiedEvent): number | null {
  return 'percent' in event && event.percent !== null ? Math.abs(event.percent) : null;
}
