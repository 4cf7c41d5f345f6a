import type { Change, ChangeKind } from '../../model/change.js';
import type { ShownChange } from '../../output/report/browser/change-view.js';
import { TopList } from '../top-list.js';
import type { ChartHistories } from './chart-histories.js';

/** How many of each kind the report holds, in the order in which it lists them. */
const MOST_SHOWN: Record<ChangeKind, number> = { price: 100_000, availability: 25_000, removed: 25_000, new: 10_000 };
const MOST_CHARTS = 20_000;
const LONGEST_NAME = 150;

type Kept = Pick<Change, 'id' | 'variantId' | 'detectedAt'> & { shown: ShownChange; price: string | null };

/** Picks the report's changes out of all: the largest price moves, and the first of each other kind. */
export class ShownChanges {
  private readonly kept = new Map(
    Object.entries(MOST_SHOWN).map(([kind, most]) => [
      kind,
      new TopList<Kept>(most, (a, b) => priceMoveOf(b) - priceMoveOf(a)),
    ]),
  );

  add(row: Change): void {
    const { change, id, variantId, detectedAt, host, url, name, sku, gtin, percent, before, after } = row;
    const side = change === 'availability' ? 'availability' : 'price';
    const currency = after?.currency ?? before?.currency ?? null;
    const shown: ShownChange = {
      change,
      host,
      url,
      name: name?.slice(0, LONGEST_NAME) ?? null,
      sku,
      gtin,
      percent,
      before: before?.[side] ?? null,
      after: after?.[side] ?? null,
      currency,
      earlierCurrency: before && before.currency !== currency ? before.currency : null,
      history: null,
    };
    this.kept.get(change)?.add({ id, variantId, detectedAt, shown, price: after?.price ?? null });
  }

  /** Largest first. Their `history` is filled when `histories` is read. */
  rows(histories: ChartHistories): ShownChange[] {
    const kept = [...this.kept.values()].flatMap((list) => list.sorted());
    for (const { id, variantId, detectedAt, price, shown } of kept.slice(0, MOST_CHARTS)) {
      if (shown.change !== 'new')
        histories.want({ id, variantId }, { at: detectedAt, price, currency: shown.currency }, shown);
    }
    return kept.map(({ shown }) => shown);
  }
}

function priceMoveOf({ shown: { percent } }: Kept): number {
  return percent === null ? -1 : Math.abs(percent);
}
