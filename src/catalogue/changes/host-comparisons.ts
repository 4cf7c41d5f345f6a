import { compareAmounts } from '../../values/money.js';
import type { Comparison, KnownProduct } from '../state/stored-shop.js';
import type { OfferChange } from './compare-offers.js';

export const RUNS_UNTIL_STALE = 3;

/** Counts, for the alerts, how each of a shop's hosts compares with its last state. */
export class HostComparisons {
  readonly byHost = new Map<string, Comparison>();

  constructor(private readonly runId: string) {}

  of(host: string): Comparison {
    const comparison = this.byHost.get(host) ?? {
      expected: 0,
      stalePrices: 0,
      moves: { compared: 0, up: 0, down: 0, currency: 0 },
    };
    this.byHost.set(host, comparison);
    return comparison;
  }

  /** Gives the product as it is stored after one more run without an accepted price. */
  countUnpriced(product: KnownProduct): KnownProduct {
    const unpricedRuns = product.unpricedRuns + (product.checkedBy === this.runId ? 0 : 1);
    if (unpricedRuns >= RUNS_UNTIL_STALE) this.of(product.host).stalePrices++;
    return { ...product, unpricedRuns, checkedBy: this.runId };
  }

  countPriceMove(host: string, changes: readonly OfferChange[]): void {
    const { moves } = this.of(host);
    moves.compared++;
    const { before, after } = changes.find(({ change }) => change === 'price') ?? {};
    if (!before?.price || !after?.price) return;
    if (before.currency !== after.currency) moves.currency++;
    else moves[compareAmounts(after.price, before.price) > 0 ? 'up' : 'down']++;
  }
}
