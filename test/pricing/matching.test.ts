import { describe, expect, test } from 'vitest';
import { extractProduct } from '../../src/index.js';
import { Matcher } from '../../src/pricing/compare/matcher.js';
import { Schedule } from '../catalogue/visits.js';
import { conclude } from './concluding.js';
import { GTINS, type Rival, rivalPage } from './rival-pages.js';

const [GTIN, OTHER_GTIN, THIRD_GTIN] = GTINS;

/** Compares one own product with a page on each of the shops a.example, b.example and so on. */
async function compare(own: object, rivals: (Rival & { path?: string; landsOn?: string })[], input = {}) {
  const schedule = new Schedule(input);
  const pages = rivals.map(({ path = '/products/kettle', landsOn, ...rival }, n) => ({
    origin: `https://${'abcdefghij'[n]}.example`,
    path,
    landsOn,
    html: rivalPage(rival),
  }));
  const product = { sku: 'OURS', name: 'Gooseneck Kettle', price: '50', currency: 'EUR', ...own };
  const { comparison, summary } = await conclude(schedule.storages, await schedule.run(pages), schedule.settings(), [
    product,
  ]);
  const [row] = comparison;
  const offers = row.offers.map(({ host, price, matchedBy, notRanked }) =>
    [host[0], price, matchedBy, notRanked].filter(Boolean).join(' '),
  );
  return { row, offers, summary };
}

test('rivals match by URL, GTIN, or brand and MPN, and never by name', async () => {
  const own = {
    gtin: GTIN,
    brand: 'Fernhollow',
    mpn: 'GK-100',
    urls: ['http://www.a.example/products/kettle/?utm_source=x'],
  };
  const { row, offers } = await compare(own, [
    { price: '40.00', gtin: OTHER_GTIN },
    { price: '45.00', gtin: GTIN },
    { price: '50.00', brand: 'FERNHOLLOW GmbH', mpn: 'gk 100' },
    { price: '1.00' },
    { price: '2.00', brand: 'Other', mpn: 'GK-100' },
    { price: '3.00', brand: 'Fernhollow', mpn: 'GK-100+' },
    { price: '4.00', brand: 'Fernhollow', mpn: 'GK-100', gtin: OTHER_GTIN },
  ]);
  expect(offers).toEqual(['a 40.00 url', 'b 45.00 gtin', 'c 50.00 mpn']);
  expect(row).toMatchObject({
    price: '50.00',
    cheapestPrice: '40.00',
    cheapestHost: 'a.example',
    cheapestUrl: 'https://a.example/products/kettle',
    gapPercent: 25,
    rank: 3,
  });
});

test('only a new, accepted offer in stock, in our currency and on our tax basis, is ranked', async () => {
  const rivals = [
    { price: '55.00' },
    { price: '11.00', stalePrice: '19.00' },
    { price: '12.00', condition: 'Used' },
    { price: '13.00', stock: 'OutOfStock' },
    { price: '14.00', currency: 'CHF' },
    { price: '15.00', taxIncluded: false },
  ].map((rival) => ({ ...rival, gtin: GTIN }));
  const { row, offers } = await compare({ gtin: GTIN }, rivals);
  expect(offers).toEqual([
    'a 55.00 gtin',
    'b gtin quarantined',
    'c 12.00 gtin not-new',
    'd 13.00 gtin not-in-stock',
    'e 14.00 gtin other-currency',
    'f 15.00 gtin other-tax-basis',
  ]);
  expect(row).toMatchObject({ cheapestPrice: '55.00', gapPercent: -9.09, rank: 1 });
  expect((await compare({ gtin: GTIN, taxIncluded: false }, rivals)).row.cheapestPrice).toBe('15.00');
});

test('a list without currencies is taken to be in that of most rivals, and says so', async () => {
  const rivals = ['SEK', 'EUR', 'EUR'].map((currency) => ({ price: '45.00', currency, gtin: GTIN }));
  const most = await compare({ gtin: GTIN, currency: undefined }, rivals);
  expect([most.row.currency, most.row.rank, most.summary.hints]).toEqual([
    'EUR',
    3,
    [expect.stringContaining('taken to be in EUR')],
  ]);
  expect((await compare({ gtin: GTIN, currency: undefined }, rivals.slice(0, 2))).row.rank).toBeNull();
});

describe.each(['nested', 'rows'])('with variants %s', (variants) => {
  const sizes = [
    { size: 'S', sku: 'AP-S', price: '20.00', gtin: GTIN },
    { size: 'L', sku: 'AP-L', price: '26.00', gtin: OTHER_GTIN },
  ];
  const page = 'https://a.example/products/kettle';
  const samePrice = sizes.map((size) => ({ ...size, price: '20.00' }));
  const ownMpns = sizes.map((size) => ({ ...size, gtin: undefined, mpn: `M-${size.size}` }));

  test.each([
    ['its GTIN', { gtin: OTHER_GTIN }, { variants: sizes }, ['a 26.00 gtin']],
    ["its GTIN on the product's page", { gtin: OTHER_GTIN, urls: [page] }, { variants: sizes }, ['a 26.00 url']],
    ['its own URL', { urls: [`${page}?variant=AP-L`] }, { variants: sizes }, ['a 26.00 url']],
    [
      'its own URL, as crawled',
      { urls: [`${page}?variant=AP-L`] },
      { variants: sizes, path: '/products/kettle?variant=AP-L' },
      ['a 26.00 url'],
    ],
    ["its SKU on the product's page", { sku: 'ap-l', urls: [page] }, { variants: sizes }, ['a 26.00 url']],
    ['its own MPN', { brand: 'Fernhollow', mpn: 'M-L' }, { variants: ownMpns, brand: 'Fernhollow' }, ['a 26.00 mpn']],
    ['nothing, where the prices differ', { urls: [page] }, { variants: sizes }, ['a url variant-unclear']],
    ['nothing, where the prices agree', { urls: [page] }, { variants: samePrice }, ['a 20.00 url']],
    [
      "the family's MPN",
      { brand: 'Fernhollow', mpn: 'AP' },
      { variants: sizes, brand: 'Fernhollow', mpn: 'AP' },
      ['a mpn variant-unclear'],
    ],
    ['a GTIN that none has', { gtin: THIRD_GTIN }, { variants: sizes }, []],
  ])('a variant is known by %s', async (_, own, rival, expected) => {
    expect((await compare(own, [rival], { variants })).offers).toEqual(expected);
  });
});

test('the start of a range is not the price of a product that only its URL names', () => {
  const url = 'https://a.example/products/kettle';
  const { record } = extractProduct(rivalPage({ price: '40.00', gtin: GTIN }), { url });
  const own = [
    { sku: 'A', price: '1', urls: [url] },
    { sku: 'B', price: '1', gtin: GTIN },
  ];
  const matcher = new Matcher(own);
  matcher.addRecord({ ...record, lowPrice: '40.00', highPrice: '90.00' }, 'accepted');
  expect(own.map((product) => matcher.take(product, () => true).offers[0].notRanked)).toEqual([
    'variant-unclear',
    null,
  ]);
});

test('a redirect is followed, unless it ends at another product', async () => {
  const own = { gtin: GTIN, urls: ['https://a.example/old', 'https://b.example/old', 'https://z.example/never'] };
  const moved = { path: '/old', landsOn: '/products/new', price: '40.00' };
  const { row, offers } = await compare(own, [moved, { ...moved, gtin: OTHER_GTIN }]);
  expect(offers).toEqual(['a 40.00 url']);
  expect(row.missedUrls).toEqual([
    { url: 'https://b.example/old', reason: expect.stringContaining('another product') },
    { url: 'https://z.example/never', reason: expect.stringContaining('did not reach') },
  ]);
});

test("a category's URL matches none of its products, and a URL that repeats a record matches that", () => {
  const [category, alias] = ['https://a.example/kettles', 'https://a.example/p/7'];
  const own = [category, alias].map((url, n) => ({ sku: `S${n}`, price: '1', urls: [url] }));
  const { record } = extractProduct(rivalPage({ price: '40.00' }), { url: 'https://a.example/products/kettle' });
  const matcher = new Matcher(own);
  matcher.addSkipped({ url: category, outcome: 'notAProduct', reason: 'It is a listing.', duplicateOf: null });
  matcher.addSkipped({ url: alias, outcome: 'duplicate', reason: '', duplicateOf: record.id });
  matcher.addRecord({ ...record, inputUrl: category }, 'accepted');
  expect(own.map((product) => matcher.take(product, () => true))).toMatchObject([
    { offers: [], missedUrls: [{ reason: 'It is a listing.' }] },
    { offers: [{ price: '40.00', matchedBy: 'url' }], missedUrls: [] },
  ]);
});
