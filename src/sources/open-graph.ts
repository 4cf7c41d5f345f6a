import type { DescribedProduct } from '../model/candidate.js';
import type { Field } from '../model/fields.js';
import { titlesOf } from '../page/identity.js';
import type { CandidateTraits, Proposals } from './proposals.js';

const PRICE_TAGS = ['product:price:amount', 'og:price:amount', 'og:product:price:amount', 'product:price', 'og:price'];

const TAGS_OF_FIELD: Partial<Record<Field, string[]>> = {
  description: ['og:description', 'description'],
  brand: ['product:brand', 'og:brand'],
  currency: ['product:sale_price:currency', 'product:price:currency', 'og:price:currency', 'og:product:price:currency'],
  regularPrice: ['product:original_price:amount', 'og:price:standard_amount'],
  availability: ['product:availability', 'og:availability', 'og:product:availability'],
  sku: ['product:sku', 'product:retailer_part_no'],
  productId: ['product:retailer_item_id'],
  gtin: ['product:gtin', 'product:ean', 'product:upc', 'product:isbn', 'og:upc', 'og:ean', 'book:isbn'],
  mpn: ['product:mfr_part_no'],
  condition: ['product:condition', 'og:condition'],
  image: ['og:image:secure_url', 'og:image', 'twitter:image'],
};

/** OpenGraph and the product tags that catalogue advertising reads. They describe the page, so always its own product. */
export function readOpenGraph(proposals: Proposals): DescribedProduct[] {
  const { page } = proposals;
  const product = proposals.product('meta', 'own');
  const propose = (field: Field, tags: string[], traits?: CandidateTraits): boolean =>
    tags.some((tag) => proposals.add(product, field, page.meta.get(tag)?.[0], locationOf(tag), traits));

  if (page.meta.has('og:title')) proposals.add(product, 'name', titlesOf(page)[0], locationOf('og:title'));
  for (const [field, tags] of Object.entries(TAGS_OF_FIELD)) propose(field as Field, tags);
  proposals.add(product, 'images', page.meta.get('og:image'), locationOf('og:image'));

  const currency = product.candidates.find(({ field }) => field === 'currency')?.raw;
  const hasSalePrice = /[1-9]/.test(page.meta.get('product:sale_price:amount')?.[0] ?? '');
  if (hasSalePrice) propose('price', ['product:sale_price:amount'], { currency });
  propose(hasSalePrice ? 'regularPrice' : 'price', PRICE_TAGS, { currency });
  propose('price', ['product:pretax_price:amount'], { role: 'net' });
  return [product];
}

function locationOf(tag: string): string {
  return `meta[property="${tag}"]`;
}
