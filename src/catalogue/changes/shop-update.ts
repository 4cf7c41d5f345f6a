import type { RunResult } from '../monitor.js';
import { distrustedAfter, hasSameValidators, nextRecall } from '../recall.js';
import type { KnownShop } from '../state/known-shops.js';
import type { Retention } from '../state/retention.js';
import {
  hasBeenAccepted,
  type KnownProduct,
  type RemovedOffer,
  type RemovedProduct,
  type ShopHead,
  type ShopLine,
} from '../state/stored-shop.js';
import { LASTING_DAYS } from '../state/streak.js';
import type { Announcer } from './announcer.js';
import { compareOffers } from './compare-offers.js';
import { HostComparisons } from './host-comparisons.js';
import { NewAreas } from './new-areas.js';
import { isAccepted, type ProductObservation } from './observation.js';
import type { SecondLook } from './second-look.js';
import { ShopSurvey, type SurveyedRun } from './shop-survey.js';
import { UnmetProducts } from './unmet-products.js';

export interface ShopRun extends RunResult, SurveyedRun {
  runId: string;
  /** The head of the stored revision that is being replaced. */
  head: ShopHead;
  announcer: Announcer;
  secondLook: SecondLook;
  retention: Retention;
}

type Place = Pick<KnownProduct, 'url' | 'inputUrl' | 'userData' | 'host' | 'loadedUrl'>;

/** Applies a run to a shop's known products. Applying the same run again finds no further changes. */
export class ShopUpdate {
  /** These are complete once `lines` has been read to its end. */
  readonly comparisons: HostComparisons;
  private readonly newAreas: NewAreas;
  private readonly unmet: UnmetProducts;
  private readonly staleHosts = new Set<string>();
  private readonly returnedKeys = new Set<string>();

  constructor(
    private readonly known: KnownShop,
    private readonly run: ShopRun,
  ) {
    this.comparisons = new HostComparisons(run.runId);
    this.newAreas = new NewAreas(known, run.runId);
    this.unmet = new UnmetProducts(new ShopSurvey(known, run), run, this.comparisons, this.newAreas);
  }

  /** The shop's next state, and the changes that lead to it. */
  *lines(): Generator<ShopLine> {
    const { observations, announcer, retention } = this.run;
    for (const host of observations.hosts) this.comparisons.of(host);
    if (observations.hasVariantRecords)
      for (const { product } of observations.products()) announcer.noteRecord(product);
    yield* this.unmet.lines();
    for (const page of observations.products()) yield* this.present(page);
    for (const removed of this.known.removed.all()) {
      if (!this.returnedKeys.has(keyOfRemoved(removed)) && !retention.hasExpired(removed.removedAt)) yield { removed };
    }
  }

  /** The shop's part of the next head. Call it once `lines` has been read to its end. */
  headKeys(): Pick<ShopHead, 'newAreas' | 'distrustedValidators' | 'format1Until'> {
    const { head, stopReason } = this.run;
    return {
      newAreas: { ...(stopReason !== 'finished' && head.newAreas), ...this.newAreas.met },
      distrustedValidators: distrustedAfter(head.distrustedValidators, [...this.staleHosts]),
      format1Until: this.unmet.keepsFormat1 ? head.format1Until : null,
    };
  }

  private *present(page: ProductObservation): Generator<ShopLine> {
    const { decidedIds, formerIds, standIns } = this.unmet;
    const { id } = page.product;
    const stored = this.known.products.withId(id);
    const isDecided = decidedIds.has(id);
    if (stored && isDecided && stored.checkedAt > page.at) return;

    const own = isDecided ? undefined : stored;
    const formerId = formerIds.get(id);
    const before = formerId && !(own && hasBeenAccepted(own)) ? this.known.products.withId(formerId) : own;
    if (before && hasBeenAccepted(before)) this.comparisons.of(page.host).expected++;
    else if (this.isHeldBack(page) || standIns.has(id)) return yield* own ? [{ product: own }] : [];
    yield* isAccepted(page.product) ? this.accepted(page, before) : [this.quarantined(page, before)];
  }

  private isHeldBack(page: ProductObservation): boolean {
    const area = this.newAreas.unconfirmedAreaOf(page);
    if (area === null) return false;
    this.comparisons.of(page.host).trouble ??=
      `The shop led to products at ${area}, where it had none. They count as new if that lasts ${LASTING_DAYS} days.`;
    return true;
  }

  private quarantined(page: ProductObservation, before: KnownProduct | undefined): ShopLine {
    const { product: seen, at, host } = page;
    const { id, name, identifiers } = seen;
    if (seen.jumped && before?.checkedBy !== this.run.runId) {
      // A quarantined price jump gives no change row, but counts towards the `price-shift` alert.
      const asIfAccepted = seen.offers.map((offer) => ({ ...offer, isAccepted: true }));
      this.comparisons.countPriceMove(host, compareOffers(before?.offers ?? [], asIfAccepted).changes);
    }
    const last = before ?? { name, identifiers, offers: [], checkedBy: '', unpricedRuns: 0 };
    const checked = { checkedAt: at, recall: null, missedBy: null, absence: undefined };
    return { product: this.comparisons.countUnpriced({ ...last, id, ...this.placeOf(page, before), ...checked }) };
  }

  private *accepted(page: ProductObservation, before: KnownProduct | undefined): Generator<ShopLine> {
    const { runId, announcer, retention } = this.run;
    const { product: seen, at, host } = page;
    const isKnown = before !== undefined && hasBeenAccepted(before);
    const returned = isKnown ? undefined : this.known.removed.find(seen, page.loadedUrl);
    // A resumed run may hold an old observation of a product that a later run has since removed.
    if (returned && returned.removedAt > at) return;
    if (returned) this.returnedKeys.add(keyOfRemoved(returned));

    const remembered = returned ? everyOfferOf(returned) : (before?.removedOffers ?? []);
    const unexpired = remembered.filter(({ removedAt }) => !retention.hasExpired(removedAt));
    const { changes, offers, removedOffers } = compareOffers(before?.offers ?? [], seen.offers, unexpired);
    const isFirstLook = before?.checkedBy !== runId;
    if (isKnown && isFirstLook) this.comparisons.countPriceMove(host, changes);
    if (changes.length > 0 && hasSameValidators(before?.recall, seen.recall)) {
      this.staleHosts.add(host);
      this.comparisons.of(host).staleValidators = !(host in this.known.distrustedValidators);
    }
    const place = this.placeOf(page, before);
    yield* announcer.announce(changes, place, seen);
    yield {
      product: {
        id: seen.id,
        name: seen.name,
        // A listing's card names no SKU, which does not mean that the product lost it.
        identifiers: seen.identifiers.length > 0 ? seen.identifiers : (before?.identifiers ?? []),
        ...place,
        offers,
        ...(removedOffers.length > 0 && { removedOffers }),
        recall: nextRecall(page, before?.recall ?? null, isFirstLook),
        checkedAt: at,
        checkedBy: runId,
        unpricedRuns: 0,
        missedBy: null,
      },
    };
  }

  /** A product keeps its own URL when another URL happened to lead to it first. */
  private placeOf(page: ProductObservation, before: KnownProduct | undefined): Place {
    const keepsUrl =
      before?.id === page.product.id &&
      before.url !== page.url &&
      (this.run.observations.at(before.url)?.duplicateOf === before.id || this.known.products.atUrl(page.url));
    const { url, inputUrl, userData } = keepsUrl ? before : page;
    return { url, inputUrl, userData, host: page.host, loadedUrl: page.loadedUrl };
  }
}

/** An address can be handed from product to product, so several removed ones can have one id. */
function keyOfRemoved({ id, removedAt }: RemovedProduct): string {
  return `${id} ${removedAt}`;
}

function everyOfferOf({ offers, removedOffers = [], removedAt }: RemovedProduct): RemovedOffer[] {
  return [...removedOffers, ...offers.map((offer) => ({ ...offer, removedAt }))];
}
