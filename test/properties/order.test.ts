import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CASE_PAGES } from '../../bench/fuzz/seeds.js';
import { jsonLd, NAME, PAGE_URL, PRODUCT, pageWith, state } from '../../bench/scaling/page-parts.js';
import { extractProduct } from '../../src/index.js';
import { PAGE_SOURCES } from '../../src/model/fields.js';

const claim = fc.record({
  price: fc.constantFrom('49.90', '49.90', '54.50', '39.00'),
  currency: fc.constantFrom('EUR', 'EUR', 'EUR', 'GBP'),
  sku: fc.constantFrom('CK-1', 'CK-1', 'CK-2'),
  availability: fc.constantFrom('InStock', 'OutOfStock'),
});

const offer = ({ price, currency, availability }) => ({ price, priceCurrency: currency, availability });
const metas = (attribute, values) =>
  Object.entries(values)
    .map(([name, value]) => `<meta ${attribute}="${name}" content="${value}">`)
    .join('');
const asJsonLd = (own) => jsonLd({ ...PRODUCT, sku: own.sku, offers: { '@type': 'Offer', ...offer(own) } });

const SYNTAXES = [
  asJsonLd,
  (own) => `<div itemscope itemtype="https://schema.org/Product">${metas('itemprop', { name: NAME, sku: own.sku })}
<div itemprop="offers" itemscope itemtype="https://schema.org/Offer">${metas('itemprop', offer(own))}</div></div>`,
  (own) => `<div vocab="https://schema.org/" typeof="Product">${metas('property', { name: NAME, sku: own.sku })}
<div property="offers" typeof="Offer">${metas('property', offer(own))}</div></div>`,
  (own) => metas('property', { 'product:price:amount': own.price, 'product:price:currency': own.currency }),
  (own) => state({ product: { name: NAME, slug: 'copper-kettle', ...own } }),
];

const blocks = fc
  .tuple(...SYNTAXES.map((write) => fc.option(claim.map(write), { freq: 3, nil: '' })))
  .map((all) => all.filter(Boolean));
const shuffled = <Item>(items: Item[]) => fc.shuffledSubarray(items, { minLength: items.length });
const sourceOrder = shuffled([...PAGE_SOURCES]);

/** Sources are read in the order of `PAGE_SOURCES`, so the list is reordered for the length of the call. */
function extract(html, order: string[] | null = null, url = PAGE_URL) {
  const usual = [...PAGE_SOURCES];
  Object.assign(PAGE_SOURCES, order);
  try {
    return extractProduct(html, { url });
  } finally {
    Object.assign(PAGE_SOURCES, usual);
  }
}

test('the order in which sources are read never changes the result', () => {
  const page = fc.oneof(
    fc.constantFrom(...CASE_PAGES),
    blocks.map((all) => ({ html: pageWith(all.join('')), url: PAGE_URL })),
  );
  const property = fc.property(page, sourceOrder, ({ html, url }, order) => {
    expect(extract(html, order, url)).toEqual(extract(html, null, url));
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
});

test("the order of the sources' blocks on the page never changes the result", () => {
  const orders = blocks.chain((all) => fc.tuple(fc.constant(all), shuffled(all)));
  const property = fc.property(orders, ([first, second]) => {
    expect(extract(pageWith(second.join('')))).toEqual(extract(pageWith(first.join(''))));
  });
  fc.assert(property, { seed: 7, numRuns: 100 });
});

test('the order of two JSON-LD blocks never changes an accepted price, or whether it is accepted', () => {
  const outcome = (first, second) => {
    const { status, record } = extract(pageWith(asJsonLd(first) + asJsonLd(second)));
    return status === 'accepted' ? [record.price, record.currency] : status;
  };
  const property = fc.property(claim, claim, (a, b) => {
    expect(outcome(b, a)).toEqual(outcome(a, b));
  });
  fc.assert(property, { seed: 7, numRuns: 100 });
});
