import type { KnownOffer } from '../state/stored-shop.js';
import type { SeenOffer } from './observation.js';

/** For each offer on the page, what was known of it. An offer without an entry is new. */
export function pairOffers(known: readonly KnownOffer[], seen: readonly SeenOffer[]): Map<SeenOffer, KnownOffer> {
  const simple = known.find(({ variantId }) => variantId === null);
  const variants = known.filter((offer) => offer !== simple);
  const [first] = seen;
  if (first?.variantId === null) {
    const before = simple ?? closestTo(first, variants) ?? variants[0];
    return new Map(before ? [[first, before]] : []);
  }
  if (simple && variants.length === 0) {
    const variant =
      closestTo(simple, seen) ?? seen.find(({ isSelected }) => isSelected) ?? (simple.readFrom && cheapestOf(seen));
    return new Map(variant ? [[variant, simple]] : []);
  }
  return pairVariants(variants, seen);
}

/** A card that shows one price for a product with variants shows the lowest. */
function cheapestOf(offers: readonly SeenOffer[]): SeenOffer | undefined {
  return offers.filter(({ price }) => price !== null).sort((a, b) => Number(a.price) - Number(b.price))[0];
}

/** A variant's id can change with the source that lists it, so those left over are paired by SKU, GTIN or options. */
function pairVariants(known: readonly KnownOffer[], seen: readonly SeenOffer[]): Map<SeenOffer, KnownOffer> {
  const pairs = new Map<SeenOffer, KnownOffer>();
  const unpaired = new Map(known.map((offer) => [offer.variantId, offer]));
  const pair = (offer: SeenOffer, before: KnownOffer | null | undefined): void => {
    if (before && unpaired.delete(before.variantId)) pairs.set(offer, before);
  };
  for (const offer of seen) pair(offer, unpaired.get(offer.variantId));

  // A SKU, GTIN or set of options that several variants share cannot pair any of them.
  const byMark = new Map<string, KnownOffer | null>();
  for (const offer of known) for (const mark of offer.marks) byMark.set(mark, byMark.has(mark) ? null : offer);
  for (const offer of seen) {
    if (!pairs.has(offer)) pair(offer, offer.marks.map((mark) => byMark.get(mark)).find(Boolean));
  }
  return pairs;
}

/** The variant that a product stood for, when a page starts or stops listing its variants. */
function closestTo<Variant extends KnownOffer>(product: KnownOffer, variants: readonly Variant[]): Variant | undefined {
  const samePrice = variants.filter(({ price }) => price === product.price);
  const marked = variants.filter(({ marks }) => marks.some((mark) => product.marks.includes(mark)));
  if (marked.length === 1) return marked[0];
  return samePrice.find(({ availability }) => availability === product.availability) ?? samePrice[0];
}
