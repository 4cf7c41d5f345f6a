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
  isDetour: boolean;
}

const KINDS_IN_ORDER: MatchKind[] = ['url', 'gtin', 'mpn'];

/** One offer for each rival product that matched: the variant that the user's product is. */
export function settleMatches(own: OwnProduct, matches: readonly Match[]): ComparedOffer[] {
  return groupedBy(matches, ({ offer }) => `${offer.shown.host} ${offer.product.groupId}`).flatMap((ofProduct) => {
    const chosen = exactest(own, ofProduct).map((rivals) => agreedOffer(rivals, ofProduct));
    return [...new Map(chosen.map((offer) => [offer.variantId, offer])).values()];
  });
}

/** The matches that say the most about the variant. Each of the user's URLs may name a variant of its own. */
function exactest(own: OwnProduct, matches: Match[]): Match[][] {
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

/** When several variants remain, a price is safe only if they all have it. */
function agreedOffer(rivals: Match[], all: Match[]): ComparedOffer {
  // A variant that another page prices is listed on this one too, without its price.
  const offers = groupedBy(rivals, variantOf).map(
    (same) => (same.find(({ offer }) => offer.shown.price !== null) ?? (same[0] as Match)).offer.shown,
  );
  const offer = offers.find(({ availability }) => !isUnavailable(availability)) ?? (offers[0] as RivalOffer['shown']);
  const kinds = all.filter((match) => variantOf(match) === offer.variantId).map(({ by }) => by);
  const matchedBy = KINDS_IN_ORDER.find((kind) => kinds.includes(kind)) as MatchKind;
  const isAgreed = offers.every(({ price, currency }) => price === offer.price && currency === offer.currency);
  const { product, isFromPrice } = (rivals[0] as Match).offer;
  // A page with our GTIN is that very product, so its range is over sellers.
  if (isAgreed && (!isFromPrice || kinds.includes('gtin'))) return { ...offer, matchedBy };
  const { url, name } = product;
  return { ...offer, matchedBy, url, name, variantId: null, price: null, notRanked: 'variant-unclear' };
}

function variantOf({ offer }: Match): string | null {
  return offer.shown.variantId;
}

function countVariants(matches: readonly Match[]): number {
  return new Set(matches.map(variantOf)).size;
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
