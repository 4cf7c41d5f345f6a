import { isSamePage } from '../../identity/same-page.js';
import type { RunResult } from '../monitor.js';
import type { ShopObservations } from '../state/journal.js';
import type { KnownShop } from '../state/known-shops.js';
import { hasBeenAccepted, type KnownProduct } from '../state/stored-shop.js';
import { type Finding, findingOn, type RunView } from './absence.js';
import { isAccepted, type ProductObservation } from './observation.js';
import { HostEvidence } from './removal-rule.js';

export interface SurveyedRun extends Omit<RunResult, 'tally'> {
  observations: ShopObservations;
  rechecks: ReadonlySet<string>;
}

/** Matches a run's pages with a shop's known products, without deciding anything yet. */
export class ShopSurvey implements RunView {
  readonly observations: ShopObservations;
  readonly rechecks: ReadonlySet<string>;
  private readonly hosts = new Map<string, HostEvidence>();
  /** From a known product's id to the other id under which the run met it. */
  private readonly successorIds = new Map<string, string>();
  /** The ids of the known products that the run did not find under those ids. */
  private readonly unmetIds: string[] = [];

  /** `onPresent` is told of each accepted product that is still there. */
  constructor(
    private readonly known: KnownShop,
    private readonly run: SurveyedRun,
    onPresent?: (product: KnownProduct) => void,
  ) {
    this.observations = run.observations;
    this.rechecks = run.rechecks;
    if (known.products.size === 0) return;
    for (const page of run.observations.products()) this.notePredecessorOf(page);
    for (const product of known.products.all()) {
      const finding = findingOn(product, this);
      if (finding.is !== 'present') this.unmetIds.push(product.id);
      if (!hasBeenAccepted(product) || finding.is === 'unvisited' || finding.is === 'settled-elsewhere') continue;
      this.evidenceOn(product.host).count(
        finding.is === 'absent' ? finding : finding.is === 'unread' ? 'unread' : 'present',
      );
      if (finding.is === 'present') onPresent?.(product);
    }
  }

  *unmet(): Generator<[KnownProduct, Finding]> {
    for (const id of this.unmetIds) {
      const product = this.known.products.withId(id) as KnownProduct;
      yield [product, findingOn(product, this)];
    }
  }

  evidenceOn(host: string): HostEvidence {
    const evidence = this.hosts.get(host) ?? new HostEvidence();
    this.hosts.set(host, evidence);
    return evidence;
  }

  successorOf({ id }: KnownProduct): ProductObservation | undefined {
    const successorId = this.successorIds.get(id);
    return successorId === undefined ? undefined : this.observations.ofProduct(successorId);
  }

  /**
   * Whether the run finished without completing the product's start URL. A product that a limit or a shorter URL list
   * left out must not count against the shop.
   */
  wasOutOfReach({ inputUrl }: KnownProduct): boolean {
    const { stopReason, isComplete, observations } = this.run;
    return stopReason === 'finished' && observations.hasStart(inputUrl) && !isComplete(inputUrl);
  }

  private notePredecessorOf({ product: seen, loadedUrl }: ProductObservation): void {
    const earlier = isAccepted(seen) ? this.known.products.find(seen, loadedUrl) : undefined;
    if (!earlier || earlier.id === seen.id) return;
    // Another schedule may share the catalogue, and track the same product at an address of its own.
    const isOurs =
      this.observations.hasStart(earlier.inputUrl) || isSamePage(new URL(earlier.loadedUrl), new URL(loadedUrl));
    if (isOurs) this.successorIds.set(earlier.id, seen.id);
  }
}
