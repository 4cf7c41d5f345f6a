import type { DescribedProduct } from '../../model/candidate.js';
import type { Proposals } from '../proposals.js';
import { cluesOf } from './clues.js';
import { containFault } from './contain-fault.js';
import { findProducts } from './find-products.js';
import type { Finding } from './finding.js';
import { describeGenericProduct } from './generic/product.js';
import { findPayloads } from './payloads/find-payloads.js';
import { describeShopCurrency } from './shop-currency.js';
import { ProductSubject } from './subject.js';

const MOST_LISTED = 500;
/** Keys such as `searchResults` are skipped on a product's page, but hold the products of a listing. */
const LIST_KEY = /^(search_?results?|products?_?list)/i;

/** The longest list of products in a page's state. Recommendations, baskets and the like are left out. */
export function readListedInState(proposals: Proposals): DescribedProduct[] {
  const { page, notes } = proposals;
  let longest: Finding[] = [];
  for (const payload of findPayloads(page, notes)) {
    const lists = new Map<string, Finding[]>();
    for (const finding of containFault(notes, () => findProducts(payload, (key) => LIST_KEY.test(key))) ?? []) {
      const position = finding.path.findLastIndex((step) => typeof step === 'number');
      if (position === -1 || cluesOf(finding, page).urls.length === 0) continue;
      const list = finding.path.toSpliced(position, 1).join('.');
      lists.set(list, lists.get(list) ?? []);
      lists.get(list)?.push(finding);
    }
    for (const list of lists.values()) if (list.length > longest.length) longest = list;
  }
  const prefersCents = describeShopCurrency(proposals).some(({ location }) => location.startsWith('Shopify'));
  return longest
    .slice(0, MOST_LISTED)
    .flatMap((finding) => containFault(notes, () => describeListedFinding(finding, proposals, prefersCents)) ?? []);
}

function describeListedFinding(finding: Finding, proposals: Proposals, prefersCents: boolean): DescribedProduct {
  const product = proposals.product(finding.payload.label, 'other');
  product.urls = cluesOf(finding, proposals.page).urls;
  const subject = new ProductSubject(proposals, product, false);
  if (finding.shape) finding.shape.describe(subject, finding);
  else describeGenericProduct(subject, finding.node, prefersCents);
  return product;
}
