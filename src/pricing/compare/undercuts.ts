import type { ComparedOffer, ComparisonRow } from '../../model/comparison.js';
import { percentAbove } from '../../values/money.js';
import { isCheaper } from './rank.js';

/** A rival that could not be read is remembered for this long, so that its return is not posted as a new undercut. */
const REMEMBERED_MILLIS = 30 * 86_400_000;

/** What is stored of an offer that was below the user's price. */
export interface KnownUndercut {
  /** The record's id and the variant's. */
  offer: string;
  /** By how many percent it was below. */
  depth: number;
  seenAt: string;
}

/** An offer that is further below the user's price than it was. */
export interface Undercut {
  row: ComparisonRow;
  offer: ComparedOffer;
  depth: number;
  /** `null` when it was not below before. */
  earlierDepth: number | null;
}

/** Compares who undercuts a product now with who did. `offers` are those that this run read itself. */
export function trackUndercuts(
  row: ComparisonRow,
  offers: readonly ComparedOffer[],
  earlier: readonly KnownUndercut[],
  now: string,
): { known: KnownUndercut[]; deepened: Undercut[] } {
  const priced = new Set(offers.filter(({ price }) => price !== null).map(comparedOfferKey));
  const known = earlier.filter(
    ({ offer, seenAt }) => !priced.has(offer) && Date.parse(now) - Date.parse(seenAt) < REMEMBERED_MILLIS,
  );
  const deepened: Undercut[] = [];
  for (const offer of offers) {
    if (!isCheaper(offer, row.price)) continue;
    const depth = Math.abs(percentAbove(offer.price as string, row.price) ?? 0);
    const earlierDepth = earlier.find((undercut) => undercut.offer === comparedOfferKey(offer))?.depth ?? null;
    known.push({ offer: comparedOfferKey(offer), depth, seenAt: now });
    if (earlierDepth === null || depth > earlierDepth) deepened.push({ row, offer, depth, earlierDepth });
  }
  return { known, deepened };
}

function comparedOfferKey({ id, variantId }: ComparedOffer): string {
  return `${id} ${variantId}`;
}
