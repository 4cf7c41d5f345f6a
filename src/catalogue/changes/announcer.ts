import { CHANGE_KINDS, type Change, type Offer } from '../../model/change.js';
import { identifiersInMarks, percentOfChange } from '../../output/change-keys.js';
import { zeroCounts } from '../../output/counts.js';
import type { KnownOffer, ShopHead, ShopLine } from '../state/stored-shop.js';
import type { OfferChange } from './compare-offers.js';
import type { SeenProduct } from './observation.js';

/** Turns one shop's differences into rows of the changes dataset, each change once. */
export class Announcer {
  /** The counts for the whole run, which commits more than once when it is stopped and resumed. */
  readonly run: NonNullable<ShopHead['lastRun']>;
  hasAnnounced = false;
  private readonly detectedAt = new Date().toISOString();
  private readonly sharedGroups = new Set<string>();
  private readonly withOwnRecord = new Set<string>();
  private readonly announced = new Set<string>();

  constructor(runId: string, lastRun: ShopHead['lastRun']) {
    this.run = {
      runId,
      changeCounts: lastRun?.runId === runId ? { ...lastRun.changeCounts } : zeroCounts(CHANGE_KINDS),
    };
  }

  /**
   * Notes a record of one variant, so that its changes are announced once. URLs that select different variants of one
   * product give several records, and each lists all the variants.
   */
  noteRecord({ id, groupId, offers }: SeenProduct): void {
    if (id === groupId) return;
    this.sharedGroups.add(groupId);
    const selected = offers.find(({ isSelected, isAccepted }) => isSelected && isAccepted);
    if (selected) this.withOwnRecord.add(variantKey(groupId, selected));
  }

  *announce(
    changes: readonly OfferChange[],
    { host, userData }: Pick<Change, 'host' | 'userData'>,
    product: SeenProduct | null = null,
  ): Generator<ShopLine> {
    for (const offerChange of changes) {
      const { change, before, after } = offerChange;
      const offer = after ?? before;
      if (!offer || (product && this.isRepeat(offerChange, offer, product))) continue;
      const { rowId: id, variantId, url, name } = offer;
      const row: Change = {
        change,
        id,
        variantId,
        url,
        name,
        before: before && publicPart(before),
        after: after && publicPart(after),
        runId: this.run.runId,
        detectedAt: this.detectedAt,
        host,
        ...identifiersInMarks(offer.marks),
        userData,
        percent: change === 'price' ? percentOfChange(before, after) : null,
      };
      this.hasAnnounced = true;
      this.run.changeCounts[change]++;
      yield { change: row };
    }
  }

  private isRepeat({ change, after }: OfferChange, offer: KnownOffer, { id, groupId }: SeenProduct): boolean {
    if (offer.variantId === null || !this.sharedGroups.has(groupId)) return false;
    const variant = variantKey(groupId, offer);
    if (after && this.withOwnRecord.has(variant)) return !(after.isSelected && id !== groupId);
    const key = `${change} ${variant} ${after?.price} ${after?.availability}`;
    if (this.announced.has(key)) return true;
    this.announced.add(key);
    return false;
  }
}

function variantKey(groupId: string, { variantId, marks }: KnownOffer): string {
  return `${groupId} ${variantId} ${marks.join()}`;
}

function publicPart({ price, currency, availability }: Offer): Offer {
  return { price, currency, availability };
}
