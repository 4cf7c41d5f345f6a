import type { DescribedProduct } from '../../model/candidate.js';
import type { Proposals } from '../proposals.js';
import { describeClaims } from './describe.js';
import { findProducts } from './find-products.js';
import { claimsOf } from './ownership.js';
import { findPayloads } from './payloads/find-payloads.js';
import { describeShopCurrency } from './shop-currency.js';

/** The page's own product as its scripts and attributes describe it. Nothing is evaluated. */
export function readEmbeddedState(proposals: Proposals): DescribedProduct[] {
  const { page, notes } = proposals;
  const findings = [...findPayloads(page, notes)].flatMap(findProducts);
  const currency = describeShopCurrency(proposals);
  // Shopify's templates write every amount in hundredths, so a theme's own objects usually do too.
  const prefersCents = currency.some(({ location }) => location.startsWith('Shopify'));
  return [...describeClaims(claimsOf(findings, page), proposals, prefersCents), ...currency];
}
