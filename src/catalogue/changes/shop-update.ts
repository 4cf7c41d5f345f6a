import { compareAmounts } from '../../values/money.js';
import type { RunResult } from '../monitor.js';
import type { ShopObservations } from '../state/journal.js';
import type { KnownShop } from '../state/known-shops.js';
import type { Comparison, KnownProduct, ShopLine } from '../state/stored-shop.js';
import { explainAbsence } from './absence.js';
import type { Announcer } from './announcer.js';
import { compareOffers, type OfferChange, removalsOf } from './compare-offers.js';
import { isAccepted, type Observation, type ProductObservation } from './observation.js';
import { isSameProduct } from './same-product.js';

export const RUNS_UNTIL_STALE = 3;
const PRODUCTS_THAT_MAKE_AN_OUTAGE = 10;

export interface ShopRun extends RunResult {
  runId: string;
  observations: ShopObservations;
  rechecks: ReadonlySet<string>;
  announcer: Announcer;
}

/** Applies a run to a shop's known products. Applying the same run again finds no further changes. */
export class ShopUpdate {
  /** By host. Complete once `lines` has run out. */
  readonly comparisons = new Map<string, Comparison>();
  private readonly startUrls = new Set<string>();
  /** The id that a product had before its address changed, by its new id. */
  private readonly formerIds = new Map<string, string>();

  constructor(
    private readonly known: KnownShop,
    private readonly run: ShopRun,
  ) {}

  /** The shop's next state, and the changes that lead to it. */
  *lines(): Generator<ShopLine> {
    const { observations, announcer } = this.run;
    const met = new Map<string, string>();
    for (const { url, inputUrl, host, product } of observations.all()) {
      this.startUrls.add(inputUrl);
      this.comparisonOf(host);
      if (!product) continue;
      announcer.noteRecord(product);
      met.set(product.id, url);
    }
    for (const product of this.known.products.values()) {
      if (!met.has(product.id)) yield* this.absent(product, observations.at(product.url));
    }
    for (const url of met.values()) yield* this.present(observations.at(url) as ProductObservation);
  }

  private *present(page: ProductObservation): Generator<ShopLine> {
    const { url, inputUrl, userData, host, loadedUrl, at, product: seen } = page;
    let before = this.known.products.get(seen.id);
    if (before && before.checkedAt > at) return yield { product: before };
    const formerId = this.formerIds.get(seen.id);
    if (formerId && !before?.offers.length) before = this.known.products.get(formerId);
    else if (before?.offers.length) this.comparisonOf(host).expected++;

    const { id, name, identifiers, recall } = seen;
    const place = { url, inputUrl, userData, host, loadedUrl };
    const found = { id, name, identifiers, ...place, recall, checkedAt: at, unpricedRuns: 0, missedBy: null };
    const isFirstLook = before?.checkedBy !== this.run.runId;
    if (!isAccepted(seen)) {
      if (seen.jumped && isFirstLook) this.countJump(page, before);
      const unchanged = before ? { ...before, ...place } : { ...found, offers: [], checkedBy: '' };
      return yield this.unpriced({ ...unchanged, checkedAt: at, recall: null, missedBy: null });
    }

    if (before && !isSameProduct(before, seen)) {
      yield* this.run.announcer.announce(removalsOf(before.offers), before);
      before = undefined;
    }
    const { changes, offers } = compareOffers(before?.offers ?? [], seen.offers);
    if (before?.offers.length && isFirstLook) this.countMove(host, changes);
    yield* this.run.announcer.announce(changes, page, seen);
    yield { product: { ...found, offers, checkedBy: this.run.runId } };
  }

  private *absent(product: KnownProduct, page: Observation | undefined): Generator<ShopLine> {
    const { runId, tally, observations, rechecks, announcer } = this.run;
    if (page ? page.at < product.checkedAt : !this.wasOutOfReach(product)) return yield { product };
    // The same product was recorded through a start URL of another shop.
    if (page?.duplicateOf === product.id) return yield { product };
    if (product.offers.length > 0) this.comparisonOf(product.host).expected++;
    if (!page) return yield this.unpriced(product);

    const outcomes = tally.hosts.get(product.host)?.counts.outcomes;
    const isHostAlive = outcomes !== undefined && outcomes.accepted + outcomes.quarantined > 0;
    const absence = explainAbsence(product, page, {
      observations,
      isRecheck: rechecks.has(product.url),
      isHostAlive,
      isHostDown: !isHostAlive && (this.known.countByHost.get(product.host) ?? 0) >= PRODUCTS_THAT_MAKE_AN_OUTAGE,
      wasMissedBefore: product.missedBy !== null && product.missedBy !== runId,
    });
    if (absence.is === 'removed') return yield* announcer.announce(removalsOf(product.offers), product);
    if (absence.is === 'renamed') {
      if (product.offers.length > 0) this.formerIds.set(absence.id, product.id);
      return;
    }
    const recall = page.outcome === 'failed' || page.outcome === 'blocked' ? product.recall : null;
    yield this.unpriced({ ...product, recall, checkedAt: page.at, missedBy: absence.is === 'missed' ? runId : null });
  }

  /** The run set out to find the product, and the shop got in the way. A limit or a shorter list is no fault of the shop's. */
  private wasOutOfReach({ inputUrl }: KnownProduct): boolean {
    return this.run.stopReason === 'finished' && this.startUrls.has(inputUrl) && !this.run.isComplete(inputUrl);
  }

  private unpriced(product: KnownProduct): ShopLine {
    const unpricedRuns = product.unpricedRuns + (product.checkedBy === this.run.runId ? 0 : 1);
    if (unpricedRuns >= RUNS_UNTIL_STALE) this.comparisonOf(product.host).stalePrices++;
    return { product: { ...product, unpricedRuns, checkedBy: this.run.runId } };
  }

  /** A held-back price is not announced, but a whole shop's worth of them is a shift. */
  private countJump({ host, product }: ProductObservation, before: KnownProduct | undefined): void {
    const asIfAccepted = product.offers.map((offer) => ({ ...offer, isAccepted: true }));
    this.countMove(host, compareOffers(before?.offers ?? [], asIfAccepted).changes);
  }

  private countMove(host: string, changes: readonly OfferChange[]): void {
    const { moves } = this.comparisonOf(host);
    moves.compared++;
    const { before, after } = changes.find(({ change }) => change === 'price') ?? {};
    if (!before?.price || !after?.price) return;
    if (before.currency !== after.currency) moves.currency++;
    else moves[compareAmounts(after.price, before.price) > 0 ? 'up' : 'down']++;
  }

  private comparisonOf(host: string): Comparison {
    const comparison = this.comparisons.get(host) ?? {
      expected: 0,
      stalePrices: 0,
      moves: { compared: 0, up: 0, down: 0, currency: 0 },
    };
    this.comparisons.set(host, comparison);
    return comparison;
  }
}
