import type { ChangeKind } from '../../model/change.js';
import { isUnavailable } from '../../values/availability.js';
import { compareAmounts } from '../../values/money.js';
import type { KnownOffer } from '../state/stored-shop.js';
import type { SeenOffer } from './observation.js';
import { pairOffers } from './pair-offers.js';

export interface OfferChange {
  change: ChangeKind;
  before: KnownOffer | null;
  after: SeenOffer | null;
}

/** What changed between a product's known offers and those on its page, and the offers to remember. */
export function compareOffers(
  known: readonly KnownOffer[],
  seen: readonly SeenOffer[],
): { changes: OfferChange[]; offers: KnownOffer[] } {
  const pairs = pairOffers(known, seen);
  const changes: OfferChange[] = [];
  const offers: KnownOffer[] = [];

  for (const after of seen) {
    const before = pairs.get(after) ?? null;
    if (after.isAccepted) {
      changes.push(...kindsOfChange(before, after).map((change) => ({ change, before, after })));
      offers.push(remembered(before, after));
    } else if (before) {
      offers.push(before);
    }
  }

  const listsVariants = seen.some(({ variantId }) => variantId !== null);
  const paired = new Set(listsVariants ? pairs.values() : []);
  const sources = new Set(seen.filter(({ isAccepted }) => isAccepted).map(({ source }) => source));
  for (const before of known) {
    if (before.variantId === null || paired.has(before)) continue;
    // Only the source that listed a variant can show it to be gone. When that source vanishes, the variant may not have.
    if (sources.has(before.source)) changes.push({ change: 'removed', before, after: null });
    else offers.push(before);
  }
  return { changes, offers };
}

export function removalsOf(known: readonly KnownOffer[]): OfferChange[] {
  const variants = known.filter(({ variantId }) => variantId !== null);
  return (variants.length > 0 ? variants : known).map((before) => ({ change: 'removed', before, after: null }));
}

/** A value that the page no longer gives is unknown, not changed. */
function kindsOfChange(before: KnownOffer | null, after: SeenOffer): ChangeKind[] {
  if (!before) return ['new'];
  const kinds: ChangeKind[] = [];
  if (after.price !== null) {
    const isSame = before.price !== null && compareAmounts(before.price, after.price) === 0;
    if (!isSame || before.currency !== after.currency) kinds.push('price');
  }
  if (after.availability !== null && after.availability !== before.availability) {
    // Many pages speak of stock only once there is none.
    if (before.availability !== null || isUnavailable(after.availability)) kinds.push('availability');
  }
  return kinds;
}

function remembered(before: KnownOffer | null, after: SeenOffer): KnownOffer {
  const { isSelected: _, isAccepted: __, ...offer } = after;
  const { price, currency } = after.price === null && before ? before : after;
  return { ...offer, price, currency, availability: after.availability ?? before?.availability ?? null };
}
