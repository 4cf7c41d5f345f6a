import { isFromFormat1 } from '../state/retention.js';
import { hasBeenAccepted, type KnownProduct, type ShopLine } from '../state/stored-shop.js';
import { type Absence, type Finding, isSameInOtherMarket } from './absence.js';
import { compareOffers, offersAsKnown, removalsOf } from './compare-offers.js';
import type { HostComparisons } from './host-comparisons.js';
import type { NewAreas } from './new-areas.js';
import type { Observation, ProductObservation } from './observation.js';
import { judgeAbsence } from './removal-rule.js';
import type { ShopSurvey } from './shop-survey.js';
import type { ShopRun } from './shop-update.js';

/** Decides what becomes of the known products that a run did not find under their own ids. */
export class UnmetProducts {
  /** Ids of products to leave out of the state: they were served in place of a known product that may yet return. */
  readonly standIns = new Set<string>();
  /** The id that a product had before it moved, by its new id. */
  readonly formerIds = new Map<string, string>();
  /** Known products whose next state is decided here, so that a page with the same id does not continue them. */
  readonly decidedIds = new Set<string>();
  keepsFormat1 = false;
  private readonly waitingByHost = new Map<string, number>();
  /**
   * For each market that known products redirected to, how many of them have their known price there, minus how many
   * have another.
   */
  private readonly priceAgreement = new Map<string, number>();

  constructor(
    private readonly survey: ShopSurvey,
    private readonly run: ShopRun,
    private readonly comparisons: HostComparisons,
    private readonly newAreas: NewAreas,
  ) {}

  *lines(): Generator<ShopLine> {
    for (const [product, finding] of this.survey.unmet()) {
      if (finding.is === 'absent' && hasBeenAccepted(product)) this.noteAbsence(product, finding);
    }
    for (const [product, finding] of this.survey.unmet()) {
      this.decidedIds.add(product.id);
      yield* this.decide(product, finding);
    }
    for (const [host, waiting] of this.waitingByHost) {
      const lostControls = this.run.secondLook.hasLostControls(host);
      this.comparisons.of(host).trouble = this.survey.evidenceOn(host).describeTrouble(waiting, lostControls);
    }
  }

  private noteAbsence(product: KnownProduct, finding: Absence): void {
    const { kind, ending, landing } = finding;
    if (!landing) return;
    if (!this.judge(product, finding).isConfirmed) this.standIns.add(landing.product.id);
    if (kind !== 'other-market') return;
    this.newAreas.noteRedirectTo(ending);
    const { changes } = compareOffers(product.offers, offersAsKnown(product.offers, landing.product.offers));
    const agrees = isSameInOtherMarket(product, landing) && !changes.some(({ change }) => change === 'price');
    this.priceAgreement.set(ending, (this.priceAgreement.get(ending) ?? 0) + (agrees ? 1 : -1));
  }

  private *decide(product: KnownProduct, finding: Finding): Generator<ShopLine> {
    const { retention, head, stopReason } = this.run;
    if (finding.is === 'unvisited' && stopReason === 'finished' && retention.forgetsProduct(product, head)) return;
    if (finding.is === 'unvisited' || finding.is === 'settled-elsewhere' || finding.is === 'present') {
      return yield this.unchanged(product);
    }
    if (finding.is === 'moved') return yield* this.move(product, finding.to);
    if (hasBeenAccepted(product)) this.comparisons.of(product.host).expected++;
    if (finding.is === 'absent') return yield* this.absent(product, finding);
    yield this.unpriced(finding.page ? { ...product, absence: undefined, missedBy: null } : product, finding.page);
  }

  private *move(product: KnownProduct, to: ProductObservation): Generator<ShopLine> {
    if (!hasBeenAccepted(product)) return;
    if (this.standIns.has(to.product.id)) yield this.unpriced(product, to);
    else this.formerIds.set(to.product.id, product.id);
  }

  private *absent(product: KnownProduct, finding: Absence): Generator<ShopLine> {
    const { kind, landing, page } = finding;
    if (!hasBeenAccepted(product)) {
      if (kind === 'unreachable') yield this.unpriced(product, page);
      return;
    }
    const { isConfirmed, ...evidence } = this.judge(product, finding);
    const inOtherMarket = kind === 'other-market' && landing && isSameInOtherMarket(product, landing) ? landing : null;
    if (isConfirmed) return yield* inOtherMarket ? this.move(product, inOtherMarket) : this.remove(product);

    const waiting = { ...product, ...evidence };
    if (kind !== 'unreachable') this.waitingByHost.set(product.host, (this.waitingByHost.get(product.host) ?? 0) + 1);
    const isSecondRun = (evidence.absence?.runs ?? 0) > 1;
    if (!inOtherMarket || !isSecondRun || (this.priceAgreement.get(finding.ending) ?? 0) <= 0) {
      return yield this.unpriced(waiting, page);
    }
    // The other market has the same prices, so it can report them while the product waits under its known id.
    const { changes, offers } = compareOffers(
      product.offers,
      offersAsKnown(product.offers, inOtherMarket.product.offers),
    );
    yield* this.run.announcer.announce(changes, product);
    const checked = { checkedAt: inOtherMarket.at, checkedBy: this.run.runId, unpricedRuns: 0, recall: null };
    yield { product: { ...waiting, ...checked, offers } };
  }

  private *remove(product: KnownProduct): Generator<ShopLine> {
    yield* this.run.announcer.announce(removalsOf(product.offers), product);
    const removedAt = new Date().toISOString();
    yield { removed: { ...product, recall: null, absence: undefined, missedBy: null, removedAt } };
  }

  private judge(product: KnownProduct, finding: Absence): ReturnType<typeof judgeAbsence> {
    const { secondLook, stopReason, runId } = this.run;
    return judgeAbsence(product, finding, {
      host: this.survey.evidenceOn(product.host),
      secondLook: secondLook.resultFor(product) ?? (stopReason === 'aborted' ? 'doubtful' : 'not-possible'),
      runId,
    });
  }

  private unpriced(product: KnownProduct, page: Observation | undefined): ShopLine {
    // If the URL gave another page, its validators are dropped. With them, a later 304 could hide that the product is
    // back.
    const keepsRecall = !page || page.outcome === 'failed' || page.outcome === 'blocked';
    const checked = {
      ...product,
      recall: keepsRecall ? product.recall : null,
      checkedAt: page?.at ?? product.checkedAt,
    };
    return this.unchanged(this.comparisons.countUnpriced(checked));
  }

  private unchanged(product: KnownProduct): ShopLine {
    this.keepsFormat1 ||= isFromFormat1(product.checkedAt, this.run.head);
    return { product };
  }
}
