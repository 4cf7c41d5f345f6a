import type { ChangeKind } from '../../model/change.js';
import { isUnavailable } from '../../values/availability.js';
import { compareAmounts } from '../../values/money.js';
import type { KnownOffer, RemovedOffer } from '../state/stored-shop.js';
import type { SeenOffer } from './observation.js';
import { pairOffers } from './pair-offers.js';

export interface OfferChange {
  change: ChangeKind;
  before: KnownOffer | null;
  after: SeenOffer | null;
}

export interface ComparedOffers {
  changes: OfferChange[];
  /** The offers to remember, as on sale and as removed. */
  offers: KnownOffer[];
  removedOffers: RemovedOffer[];
}

/** What changed between a product's known offers and those on its page. */
export function compareOffers(
  known: readonly KnownOffer[],
  seen: readonly SeenOffer[],
  removed: readonly RemovedOffer[] = [],
): ComparedOffers {
  const pairs = pairOffers(known, seen);
  const unpaired = seen.filter((offer) => offer.isAccepted && !pairs.has(offer));
  const returns = pairOffers(removed, unpaired);
  const changes: OfferChange[] = [];
  const offers: KnownOffer[] = [];
  // A card lists no variants, and a page may not list those that its feed does. Variants that appear when the product
  // is read in another way are therefore not new.
  const areVariantsFirstSeen =
    known.length === 1 && known[0]?.variantId === null && known[0].readFrom !== seen[0]?.readFrom;

  for (const after of seen) {
    const before = pairs.get(after);
    if (!after.isAccepted) {
      if (before) offers.push(before);
      continue;
    }
    // An offer that returns gets a `new` row, and then a row for each difference from its last known values.
    if (!before && (!areVariantsFirstSeen || returns.has(after))) changes.push({ change: 'new', before: null, after });
    const last = before ?? returns.get(after);
    if (last) changes.push(...kindsOfChange(last, after).map((change) => ({ change, before: last, after })));
    offers.push(offerToStore(last, after));
  }

  const returned = new Set(returns.values());
  const removedOffers = removed.filter((offer) => !returned.has(offer));
  const listsVariants = seen.some(({ variantId }) => variantId !== null);
  const paired = new Set(listsVariants ? pairs.values() : []);
  const sources = new Set(seen.filter(({ isAccepted }) => isAccepted).map(({ source }) => source));
  for (const before of known) {
    if (before.variantId === null || paired.has(before)) continue;
    // A variant is removed only if the source that listed it is still on the page. Otherwise only the source may be
    // gone.
    if (sources.has(before.source)) {
      changes.push({ change: 'removed', before, after: null });
      removedOffers.push({ ...before, removedAt: new Date().toISOString() });
    } else {
      offers.push(before);
    }
  }
  return { changes, offers, removedOffers };
}

/** The known offers with the price and stock that another page gives them. No offer is added, dropped or renamed. */
export function offersAsKnown(known: readonly KnownOffer[], seen: readonly SeenOffer[]): SeenOffer[] {
  const seenByKnown = new Map([...pairOffers(known, seen)].map(([after, before]) => [before, after]));
  return known.map((offer) => {
    const { price = null, currency = null, availability = null, isAccepted = false } = seenByKnown.get(offer) ?? {};
    return { ...offer, price, currency, availability, isAccepted, isSelected: false };
  });
}

export function removalsOf(known: readonly KnownOffer[]): OfferChange[] {
  const variants = known.filter(({ variantId }) => variantId !== null);
  return (variants.length > 0 ? variants : known).map((before) => ({ change: 'removed', before, after: null }));
}

/** A value that the page no longer gives is unknown, not changed. */
function kindsOfChange(before: KnownOffer, after: SeenOffer): ChangeKind[] {
  const kinds: ChangeKind[] = [];
  if (after.price !== null) {
    const isSame = before.price !== null && compareAmounts(before.price, after.price) === 0;
    if (!isSame || before.currency !== after.currency) kinds.push('price');
  }
  if (after.availability !== null && after.availability !== before.availability) {
    // Many pages mention stock only once there is none, and a card says "in stock" where the page says "few left". In
    // such cases only a change between available and unavailable counts.
    const isComparable = before.availability !== null && before.readFrom === after.readFrom;
    if (isComparable || isUnavailable(after.availability) !== isUnavailable(before.availability))
      kinds.push('availability');
  }
  return kinds;
}

function offerToStore(before: KnownOffer | undefined, after: SeenOffer): KnownOffer {
  const { isSelected: _, isAccepted: __, ...offer } = after;
  const { price, currency } = after.price === null && before ? before : after;
  const marks = after.marks.length === 0 && before ? before.marks : after.marks;
  return { ...offer, marks, price, currency, availability: after.availability ?? before?.availability ?? null };
}
