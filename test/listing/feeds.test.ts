import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FeedFault } from '../../src/listing/feeds/feed-platform.js';
import { locateFeed, platformOf } from '../../src/listing/feeds/index.js';
import { sampleOrderOf, sampleSizeFor } from '../../src/listing/sampling.js';
import { isClear } from '../../src/listing/summary-record.js';
import { parsePage } from '../../src/page/parse-page.js';
import { inventedProducts, json, shopifySite, wooSite } from '../helpers/feed-shops.js';

const ORIGIN = 'https://shop.example';
const locate = (html, path) => locateFeed(parsePage(html, new URL(path, ORIGIN)));

/** Reads a site's feed without a server. */
async function readFeed(site, path = '/') {
  const location = locate(site(new URL(path, ORIGIN)), path);
  const result = { products: [], asked: [], fault: null };
  const load = async (url) => {
    result.asked.push(url.replace(ORIGIN, ''));
    const { status = 200, body, headers = {} } = site(new URL(url)) ?? { status: 404 };
    if (status !== 200) throw new FeedFault(`HTTP ${status}`);
    return { text: body, headers };
  };
  try {
    for await (const batch of platformOf(location).read(location, load)) result.products.push(...batch);
  } catch (error) {
    if (!(error instanceof FeedFault)) throw error;
    result.fault = error.message;
  }
  return result;
}

const onPage = (number, answer) => (url, usual) =>
  /products(\.json)?$/.test(url.pathname) &&
  !url.searchParams.has('type') &&
  url.searchParams.get('page') === String(number)
    ? answer(usual)
    : undefined;
const edited = (edit) => onPage(1, (usual) => ({ ...usual, body: JSON.stringify(edit(JSON.parse(usual.body))) }));

describe('finding a feed', () => {
  const shopifyPage = '<script>Shopify.shop = "a.example";</script>';
  test.each([
    ['/', { root: `${ORIGIN}/`, category: null }],
    ['/fr-ca/collections/lamps?sort_by=price&page=2', { root: `${ORIGIN}/fr-ca/`, category: 'lamps' }],
    ['/collections/lamps/brass', { category: null }],
    ['/collections/lamps?filter.v.availability=1', { category: null }],
  ])('of Shopify from %s', (path, location) => expect(locate(shopifyPage, path)).toMatchObject(location));

  test.each([
    ['tax-product_cat term-2024 term-49', '/c/2024/', { category: '49', listsWholeShop: false }],
    ['tax-product_cat term-49', '/c/lamps/?min_price=5', { category: null }],
    ['post-type-archive-product', '/shop/', { listsWholeShop: true }],
    ['post-type-archive-product', '/?s=lamp&post_type=product', { listsWholeShop: false }],
  ])('of WooCommerce from %s at %s', (classes, path, location) => {
    expect(locate(`<body class="woocommerce ${classes}">`, path)).toMatchObject({
      root: `${ORIGIN}/wp-json/`,
      ...location,
    });
  });

  test('on no other platform, and on no other site', () => {
    expect(locate('<link rel="https://api.w.org/" href="/wp-json/"><body class="blog">', '/')).toBeNull();
    expect(
      locate('<link rel="https://api.w.org/" href="https://other.example/"><body class="woocommerce">', '/'),
    ).toBeNull();
  });
});

describe('Shopify', () => {
  test('gives products and variants', async () => {
    const { products, fault } = await readFeed(shopifySite(inventedProducts(6), { prefix: '/de' }), '/de');
    expect(fault).toBeNull();
    expect(products[3]).toMatchObject({
      url: `${ORIGIN}/de/products/harbour-piece-3`,
      name: 'Harbour Piece No. 3',
      description: 'Harbour Piece No. 3 is made by the harbour & lasts.',
      sku: 'HH-3-0',
      price: '18.9',
      regularPrice: '33',
      currency: 'EUR',
      variants: [],
    });
    expect(products[5].variants).toMatchObject([
      { id: '40000050', options: { Size: 'Small' }, price: '20.9', availability: 'OutOfStock', isDefault: false },
      { id: '40000051', options: { Size: 'Medium' }, price: '24.9', availability: 'InStock', isDefault: true },
      { id: '40000052', price: '28.9', isDefault: false },
    ]);
  });

  test('goes by collection past 25,000, and by the sitemap for a product in none', async () => {
    const products = inventedProducts(25_300);
    products[25_299].category = 'uncollected';
    // Small entries keep this quick. Only their handles matter.
    const site = shopifySite(products, { inFeed: products.map((product) => ({ ...product, variants: [] })) });
    const read = await readFeed(site);
    expect(read.fault).toBeNull();
    expect(read.products.map(({ url }) => url.split('/').at(-1)).sort()).toEqual(
      products.map(({ handle }) => handle).sort(),
    );
    expect(read.asked).not.toContain('/products.json?limit=250&page=101');
  });

  test('leaves to their pages the products after an early end, and a list of variants that may be cut', async () => {
    const products = inventedProducts(260);
    products[0].variants = Array.from({ length: 250 }, (_, n) => ({ ...products[0].variants[0], id: n + 1 }));
    const read = await readFeed(shopifySite(products, { intercept: onPage(2, () => json({ products: [] })) }));
    expect([read.products.length, read.products.filter(isClear).length]).toEqual([260, 249]);
  });
});

describe('WooCommerce', () => {
  test("reads amounts by the shop's own number of digits, and texts without their entities", async () => {
    const intercept = edited(([first, ...rest]) => [
      {
        ...first,
        name: '24&#8243; <b>Lamp</b>',
        prices: { price: '1590', regular_price: '1990', currency_minor_unit: 0 },
      },
      { ...rest[0], type: 'grouped' },
    ]);
    const { products } = await readFeed(wooSite(inventedProducts(2), { intercept }));
    expect(products).toMatchObject([{ name: '24″ Lamp', price: '1590', regularPrice: '1990' }, { price: null }]);
  });

  test('joins variations to their product, or leaves it to its page', async () => {
    const { products } = await readFeed(wooSite(inventedProducts(6)));
    expect(products[5].variants[1]).toMatchObject({
      id: '40000051',
      options: { Size: 'Medium' },
      price: '24.9',
      isDefault: true,
    });
    const intercept = (url) => (url.searchParams.has('type') ? { status: 400 } : undefined);
    const without = await readFeed(wooSite(inventedProducts(6), { intercept }));
    expect(without.products.map(isClear)).toEqual([true, true, true, true, true, false]);
  });

  test("asks a shop with many variations only for a category's own", async () => {
    const { products, asked } = await readFeed(wooSite(inventedProducts(4_600)), '/product-category/rugs/');
    expect([products.length, products.every(isClear)]).toEqual([1_150, true]);
    expect(asked.filter((path) => path.includes('variation') && !path.includes('parent='))).toHaveLength(1);
  });

  test.each([
    ['takes', () => undefined],
    ['refuses', (url) => (url.searchParams.has('category') ? { status: 404 } : undefined)],
    [
      'ignores',
      (url) =>
        url.searchParams.has('category')
          ? wooSite(inventedProducts(12))(new URL(url.href.replace('category=', 'x=')))
          : undefined,
    ],
  ])('gives a category with those below it, when the server %s the parameter', async (_, intercept) => {
    const { products } = await readFeed(wooSite(inventedProducts(12), { intercept }), '/product-category/lamps/');
    expect(products.map(({ category }) => category)).toEqual(['lamps', 'vases', 'lamps', 'vases', 'lamps', 'vases']);
  });

  test('works without pretty permalinks', async () => {
    const intercept = (_, usual) =>
      typeof usual === 'string' ? usual.replace('/wp-json/', '/index.php?rest_route=/') : undefined;
    const { products, asked } = await readFeed(wooSite(inventedProducts(3), { intercept }));
    expect([products.length, asked]).toEqual([3, ['/index.php?rest_route=/wc/store/v1/products&per_page=100&page=1']]);
  });

  test('knows by its total that it ended early', async () => {
    const intercept = onPage(2, (usual) => ({ ...usual, body: '[]' }));
    expect((await readFeed(wooSite(inventedProducts(250), { intercept }))).fault).toBe(
      'It gave 100 of the 250 products that it counts.',
    );
  });
});

describe.each([
  ['Shopify', shopifySite, 250],
  ['WooCommerce', wooSite, 100],
])("%s's feed", (_, siteOf, pageSize) => {
  const products = inventedProducts(260);
  test.each([
    ['is cut off', (usual) => ({ ...usual, body: usual.body.slice(0, 900) }), /cut off/],
    ['is a page', (usual) => ({ ...usual, body: '<html>Please log in</html>' }), /not JSON/],
    ['is an error in JSON', (usual) => ({ ...usual, body: '{"errors":"No"}' }), /not a list/],
    [
      'repeats the first',
      () =>
        siteOf(products)(
          new URL(pageSize === 250 ? '/products.json?limit=250' : '/wp-json/wc/store/v1/products?per_page=100', ORIGIN),
        ),
      /repeats/,
    ],
  ])('keeps its first page and reports a second that %s', async (_, answer, fault) => {
    const read = await readFeed(siteOf(products, { intercept: onPage(2, answer) }));
    expect(read.products).toHaveLength(pageSize);
    expect(read.fault).toMatch(fault);
  });

  test('gives a fault or well-formed amounts, whatever a member holds', async () => {
    const property = fc.asyncProperty(fc.nat(), fc.jsonValue({ maxDepth: 2 }), async (place, value) => {
      const intercept = edited((feed) => {
        const members = [];
        JSON.stringify(feed, function (key, member) {
          if (key) members.push([this, key]);
          return member;
        });
        const [holder, key] = members[place % members.length];
        holder[key] = value;
        return feed;
      });
      const read = await readFeed(siteOf(products.slice(4, 6), { intercept }));
      for (const { price } of read.products.flatMap((product) => [product, ...product.variants]))
        expect(price ?? '1').toMatch(/^\d+(\.\d+)?$/);
    });
    await fc.assert(property, { seed: 17, numRuns: 150 });
  });
});

describe('the sample', () => {
  test('is at least five, and one in 200', () => {
    expect([3, 301, 1_000, 20_000].map(sampleSizeFor)).toEqual([3, 5, 5, 100]);
  });

  test('opens with one of each kind, and has each product once', () => {
    const kindsOf = fc.array(fc.constantFrom('plain', 'sale', 'sold-out', 'variants'), { maxLength: 60 });
    const property = fc.property(kindsOf, fc.double({ min: 0, max: 0.999, noNaN: true }), (kinds, offset) => {
      const order = sampleOrderOf(kinds, offset);
      const { size } = new Set(kinds);
      expect(new Set(order.slice(0, size).map((place) => kinds[place])).size).toBe(size);
      expect(order.toSorted((a, b) => a - b)).toEqual([...kinds.keys()]);
    });
    fc.assert(property, { seed: 17 });
  });

  test('reaches every quarter of a long feed', () => {
    const first = sampleOrderOf(Array(1_000).fill('plain'), 0.3).slice(0, 6);
    expect(new Set(first.map((place) => Math.floor(place / 250))).size).toBe(4);
  });
});
