import { segmentsOf } from '../../identity/url-parts.js';
import type { DescribedProduct } from '../../model/candidate.js';
import type { Proposals } from '../proposals.js';
import { containFault } from './contain-fault.js';
import { describeClaims } from './describe.js';
import { findProducts } from './find-products.js';
import type { Finding } from './finding.js';
import { claimsOf } from './ownership.js';
import { findPayloads } from './payloads/find-payloads.js';
import { describeScriptGallery } from './script-gallery.js';
import { describeShopCurrency } from './shop-currency.js';

/** The page's own product as its scripts and attributes describe it. Nothing is evaluated. */
export function readEmbeddedState(proposals: Proposals): DescribedProduct[] {
  const { page, notes } = proposals;
  const slug = segmentsOf(page.url).reduce(
    (longest, segment) => (segment.length > longest.length ? segment : longest),
    '/',
  );
  const holdsSlug = (key: string): boolean => key.includes(slug.replace(/\.html?$/, ''));
  const findings: Finding[][] = [];
  // One payload at a time, so that those without a product are freed at once.
  for (const payload of findPayloads(page, notes)) {
    findings.push(containFault(notes, () => findProducts(payload, holdsSlug)) ?? []);
  }
  const currency = describeShopCurrency(proposals);
  // Shopify's templates write every amount in hundredths, so a theme's own objects usually do too.
  const prefersCents = currency.some(({ location }) => location.startsWith('Shopify'));
  const products = describeClaims(claimsOf(findings.flat(), page, notes), proposals, prefersCents);
  return [...products, ...currency, ...(containFault(notes, () => describeScriptGallery(proposals)) ?? [])];
}
