import type { Candidate, DescribedProduct } from '../model/candidate.js';
import type { Availability } from '../model/fields.js';
import { isUnavailable } from '../values/availability.js';
import { type Claims, candidatesFor } from './decide.js';
import type { Selection } from './variants/select.js';

/** The selected variant's stock. With none selected, the product is in stock if any variant is. */
export function stockClaims(
  descriptions: readonly DescribedProduct[],
  { variant, by, open, shown }: Selection,
): Claims {
  const ofProduct = candidatesFor('availability', descriptions);
  if (variant) {
    const own = candidatesFor('availability', [variant]);
    if (own.length === 0) return { candidates: ofProduct };
    const isShown = shown ? shown === variant : by !== 'url';
    return {
      candidates: [
        ...own,
        ...ofProduct.filter(({ source }) => source === 'selector' || (source === 'heuristic' && isShown)),
      ],
    };
  }
  const stated = open.map((other) => candidatesFor('availability', [other]));
  const isBuyable = (claims: Candidate[]): boolean =>
    claims.length > 0 && claims.every(({ value }) => !isUnavailable(value as Availability));
  const buyable =
    stated.find((claims) => isBuyable(claims) && claims.some(({ value }) => value === 'InStock')) ??
    stated.find(isBuyable);
  if (buyable) return { candidates: [...buyable, ...ofProduct.filter((claim) => isBuyable([claim]))] };
  const areAllKnown = stated.every((claims) => claims.length > 0);
  return { candidates: [...((areAllKnown && stated[0]) || []), ...ofProduct] };
}
