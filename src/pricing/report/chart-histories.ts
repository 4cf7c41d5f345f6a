import type { Change } from '../../model/change.js';
import { type RowStore, rowCountOf } from '../../model/storage.js';
import type { Point } from '../../output/report/browser/charts.js';
import { offerKeyOf, type StoredChange } from '../changes/stored-changes.js';
import { rowsIn } from '../dataset-rows.js';

/**
 * Only this many earlier changes are read, since the dataset keeps growing and would slow down the end of every run.
 */
const EARLIER_ROWS_READ = 200_000;
const MOST_POINTS = 30;

interface Price {
  at: string;
  price: string | null;
  currency: string | null;
}

/** Gives the rows of the report their price histories, in one pass over the changes of earlier runs. */
export class ChartHistories {
  private readonly wanted = new Map<
    string,
    { earlier: Price[]; rows: { now: Price; row: { history: Point[] | null } }[] }
  >();

  want(offer: Pick<Change, 'id' | 'variantId'>, now: Price, row: { history: Point[] | null }): void {
    const entry = this.wanted.get(offerKeyOf(offer)) ?? { earlier: [], rows: [] };
    entry.rows.push({ now, row });
    this.wanted.set(offerKeyOf(offer), entry);
  }

  /** `ownRows` is how many changes this run appended. */
  async read(changes: RowStore, runId: string, ownRows: number): Promise<void> {
    if (this.wanted.size === 0) return;
    const end = (await rowCountOf(changes)) - ownRows;
    let offset = Math.max(0, end - EARLIER_ROWS_READ);
    for await (const row of rowsIn<StoredChange>(changes, offset)) {
      if (offset++ >= end && row.runId === runId) break;
      const earlier = this.wanted.get(offerKeyOf(row))?.earlier;
      if (!earlier || row.runId === runId || row.change === 'availability') continue;
      const { price = null, currency = null } = row.after ?? {};
      if (earlier.push({ at: row.detectedAt, price, currency }) > MOST_POINTS) earlier.shift();
    }
    for (const { earlier, rows } of this.wanted.values()) {
      for (const { now, row } of rows) row.history = pointsOf([...earlier, now], now.currency);
    }
  }
}

/** Prices in another currency do not belong on the same scale. */
function pointsOf(prices: Price[], shownCurrency: string | null): Point[] | null {
  const points = prices
    .filter(({ price, currency }) => price === null || currency === shownCurrency)
    .map(({ at, price }): Point => [at, price === null ? null : Number(price)])
    .filter(([, value], index, all) => value !== (all[index - 1]?.[1] ?? null));
  return points.length > 0 ? points : null;
}
