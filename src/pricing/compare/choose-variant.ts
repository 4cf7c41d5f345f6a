import type { OwnProduct } from '../../config/own-products/schema.js';
import type { ComparedOffer, MatchKind } from '../../model/comparison.js';
import { isUnavailable } from '../../values/availability.js';
import { partNumberKey } from './own-index.js';
import type { RivalOffer } from './rival-offers.js';

/** One reason to take an offer for one of the user's own products. */
export interface Match {
  offer: RivalOffer;
  by: MatchKind;
  /** The key of the user's URL, for a match by URL. */
  page: string | null;
  /** That URL is this variant's own address. */
  namesVariant: boolean;
  /** That URL led to the offer's page without being its address. */
  isIndirect: boolean;
}

const KINDS_IN_ORDER: MatchKind[] = ['url', 'gtin', 'mpn'];

/** One offer for each rival product that matched: the variant that the user's product is. */
export function settleMatches(own: OwnProduct, matches: readonly Match[]): ComparedOffer[] {
  return groupedBy(matches, ({ offer }) => `${offer.shown.host} ${offer.product.groupId}`).flatMap((ofProduct) => {
    const chosen = mostSpecificMatches(own, ofProduct).map((rivals) => agreedOffer(rivals, ofProduct));
    return [...new Map(chosen.map((offer) => [offer.variantId, offer])).values()];
  });
}

/**
 * The most specific matches, grouped by the variant that they select. Each of the user's URLs may name its own variant.
 */
function mostSpecificMatches(own: OwnProduct, matches: Match[]): Match[][] {
  const byGtin = matches.filter(({ by }) => by === 'gtin');
  if (countVariants(byGtin) === 1) return [byGtin];

  const byVariantUrl = groupedBy(
    matches.filter(({ namesVariant }) => namesVariant),
    ({ page }) => page,
  ).filter((ofUrl) => countVariants(ofUrl) === 1);
  if (byVariantUrl.length > 0) return byVariantUrl;

  const codes = [own.mpn ?? [], own.sku].flat().map(partNumberKey);
  const narrowings = [
    byGtin,
    matches.filter(({ offer }) => offer.sku !== null && codes.includes(partNumberKey(offer.sku))),
    matches.filter(({ by }) => by === 'mpn'),
  ];
  return [
    narrowings.find((some) => countVariants(some) === 1) ?? narrowings.find((some) => some.length > 0) ?? matches,
  ];
}

/** The offer for these matches. If several variants remain, it has a price only if they all have the same one. */
function agreedOffer(rivals: Match[], all: Match[]): ComparedOffer {
  // A variant that another page prices is listed on this one too, without its price.
  const offers = groupedBy(rivals, variantIdOf).map(
    (same) => (same.find(({ offer }) => offer.shown.price !== null) ?? (same[0] as Match)).offer.shown,
  );
  const offer = offers.find(({ availability }) => !isUnavailable(availability)) ?? (offers[0] as RivalOffer['shown']);
  const kinds = all.filter((match) => variantIdOf(match) === offer.variantId).map(({ by }) => by);
  const matchedBy = KINDS_IN_ORDER.find((kind) => kinds.includes(kind)) as MatchKind;
  const isAgreed = offers.every(({ price, currency }) => price === offer.price && currency === offer.currency);
  const { product, isFromPrice } = (rivals[0] as Match).offer;
  // A page with the user's GTIN shows exactly that product, so its price range is over sellers and not over variants.
  if (isAgreed && (!isFromPrice || kinds.includes('gtin'))) return { ...offer, matchedBy };
  const { url, name } = product;
  return { ...offer, matchedBy, url, name, variantId: null, price: null, notRanked: 'variant-unclear' };
}

function variantIdOf({ offer }: Match): string | null {
  return offer.shown.variantId;
}

function countVariants(matches: readonly Match[]): number {
  return new Set(matches.map(variantIdOf)).size;
}

function groupedBy(matches: readonly Match[], keyOf: (match: Match) => string | null): Match[][] {
  const groups = new Map<string | null, Match[]>();
  for (const match of matches) {
    const group = groups.get(keyOf(match));
    if (group) group.push(match);
    else groups.set(keyOf(match), [match]);
  }
  return [...groups.values()];
}
