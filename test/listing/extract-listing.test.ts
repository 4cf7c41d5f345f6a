import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extractListing, InputError } from '../../src/index.js';
import { readListing } from '../../src/listing/read-listing.js';
import { parsePage } from '../../src/page/parse-page.js';
import { htmlPage, productPage, shopProduct } from '../helpers/shop-pages.js';

const URL_OF_PAGE = 'https://shop.example/kettles';
const price = (text) => `<span class="price">${text}</span>`;
const card = (n, inner = price(`€${n}0.00`), href = `/products/kettle-${n}`) =>
  `<li class="item"><a href="${href}"><img src="/i/${n}.jpg" alt=""></a><h3><a href="${href}">Kettle ${n}</a></h3>${inner}</li>`;
const cards = (...numbers) => `<ul>${numbers.map((n) => card(n)).join('')}</ul>`;
const page = (main, { head = '', around = '' } = {}) =>
  htmlPage('Kettles', `${around}<main><h1>Kettles</h1>${main}</main>`, head);
const extract = (html, url = URL_OF_PAGE) => extractListing(html, { url });
const listingOf = (html, url = URL_OF_PAGE) => readListing(parsePage(html, new URL(url)));
const namesOf = (html) => extract(html).products.map(({ name }) => name);
const firstCard = (inner) => listingOf(page(`<ul>${card(1, inner)}${card(2)}${card(3)}</ul>`)).cards[0];
const jsonLd = (value) => `<script type="application/ld+json">${JSON.stringify(value)}</script>`;
const itemList = (prices) =>
  jsonLd({
    '@type': 'ItemList',
    itemListElement: prices.map((amount, n) => ({
      '@type': 'ListItem',
      item: {
        '@type': 'Product',
        name: `Kettle ${n + 1}`,
        url: `/products/kettle-${n + 1}`,
        offers: { '@type': 'Offer', price: amount, priceCurrency: 'EUR' },
      },
    })),
  });

test('gives each card, and the next page', () => {
  const sale = card(1, '<p><del>€30.00</del> <ins>€24.50</ins></p><button>Add to cart</button>');
  const html = page(`<ul>${sale}${card(2, `${price('€20.00')}<span>Sold out</span>`)}</ul><a href="?page=2">Next</a>`);
  const common = (n) => ({
    url: `https://shop.example/products/kettle-${n}`,
    image: `https://shop.example/i/${n}.jpg`,
  });
  expect(extractListing(Buffer.from(html), { url: URL_OF_PAGE })).toEqual({
    products: [
      {
        ...common(1),
        name: 'Kettle 1',
        price: '24.50',
        regularPrice: '30.00',
        currency: 'EUR',
        availability: 'InStock',
      },
      {
        ...common(2),
        name: 'Kettle 2',
        price: '20.00',
        regularPrice: null,
        currency: 'EUR',
        availability: 'OutOfStock',
      },
    ],
    nextPageUrl: 'https://shop.example/kettles?page=2',
  });
});

test('sets a brand apart from the name, and keeps a word with a search term in it whole', () => {
  const html = page(cards(1, 2))
    .replace('Kettle 1', '<span>Acme</span><span>Kettle</span>')
    .replace('Kettle 2', 'Tea<b>kettle</b>');
  expect(namesOf(html)).toEqual(['Acme Kettle', 'Teakettle']);
});

test('refuses bad arguments, and no page', () => {
  expect(() => extractListing('<p>', { url: 'kettles' })).toThrow(InputError);
  expect(() => extractListing(null as never, { url: URL_OF_PAGE })).toThrow(InputError);
  for (const html of ['', '<li><a href=', '<div>'.repeat(5_000)])
    expect(extract(html)).toEqual({ products: [], nextPageUrl: null });
});

describe('the main list', () => {
  test.each([
    ['a carousel', `<div class="swiper">${cards(4, 5, 6, 7, 8)}</div>`],
    ['a side column', `<aside>${cards(4, 5)}</aside>`],
    ['a titled box', `<section><h2>You may also like</h2>${cards(4, 5, 6, 7)}</section>`],
    ['a box of best sellers', `<div id="bestSellers">${cards(4, 5, 6, 7)}</div>`],
  ])('leaves out %s, before or after it', (_, box) => {
    for (const main of [
      `${box}<div class="grid">${cards(1, 2, 3)}</div>`,
      `<div class="grid">${cards(1, 2, 3)}</div>${box}`,
    ]) {
      expect(namesOf(page(main))).toEqual(['Kettle 1', 'Kettle 2', 'Kettle 3']);
      expect(listingOf(page(main)).sideUrls).toContain('https://shop.example/products/kettle-4');
    }
  });

  test('may be one card, beside a longer carousel', () => {
    expect(namesOf(page(`${cards(1)}<div class="carousel">${cards(4, 5, 6)}</div>`))).toEqual(['Kettle 1']);
  });

  test('runs over rows, the last of which has one card', () => {
    const row = (...numbers) =>
      `<div class="row">${numbers.map((n) => card(n).replace(/\bli\b/g, 'div')).join('')}</div>`;
    expect(namesOf(page(row(1, 2) + row(3, 4) + row(5)))).toHaveLength(5);
  });

  test('has a card without a price, and a promoted one', () => {
    const promoted = `<div class="ad">${card(3).replace(/\bli\b/g, 'article')}</div>`;
    const { products } = extract(page(`<ul>${card(1)}${card(2, '')}${promoted}${card(4)}${card(5)}</ul>`));
    expect(products.map((product) => product.price)).toEqual(['10.00', null, '30.00', '40.00', '50.00']);
  });

  test('has no prices at all where they need a login', () => {
    const list = [1, 2, 3].map((n) => card(n, '<p>Log in to see prices</p>')).join('');
    expect(extract(page(`<ul>${list}</ul>`)).products.map((product) => product.price)).toEqual([null, null, null]);
  });

  test('keeps routes in fragments, and follows links that scripts make', () => {
    const routed = [1, 2].map((n) => card(n, undefined, `#/kettle/${n}`)).join('');
    expect(listingOf(page(`<ul>${routed}</ul>`), 'https://shop.example/').cards[1].url).toBe(
      'https://shop.example/#/kettle/2',
    );
    const scripted = [1, 2, 3].map(
      (n) => `<div onclick="location.href='/p/${n}'"><h3>Kettle ${n}</h3>${price('€5.00')}</div>`,
    );
    expect(extract(page(scripted.join(''))).products[2].url).toBe('https://shop.example/p/3');
  });

  test('links to the product, not to its brand, the terms of delivery or the basket', () => {
    const rows = [1, 2, 3].map(
      (n) => `<tr><td><a class="brand" href="/brands/acme">Acme</a></td><td><a href="/p/${n}">Kettle ${n}</a></td>
        <td>${n}9,00 € <a href="/delivery">Versandkosten</a></td><td><a href="/cart?add=${n}">Kaufen</a></td></tr>`,
    );
    const [first] = extract(page(`<table>${rows.join('')}</table>`)).products;
    expect(first).toMatchObject({ url: 'https://shop.example/p/1', name: 'Kettle 1', price: '19.00' });
  });

  test.each([
    [
      'price filters',
      page(`<ul>${[1, 2, 3].map((n) => `<li><a href="?max=${n}0">Under €${n}0</a></li>`).join('')}</ul>`),
    ],
    ['subcategories', page(`<ul>${[1, 2, 3].map((n) => card(n, '')).join('')}</ul>`)],
    ['articles', page(`<ul>${card(1, '<p>Raised $5m</p>')}${[2, 3, 4, 5].map((n) => card(n, '')).join('')}</ul>`)],
    ["a product's page", productPage(shopProduct(1), { extra: cards(4, 5, 6) })],
  ])('is not %s', (_, html) => expect(namesOf(html)).toEqual([]));
});

describe("a card's price", () => {
  test.each([
    ['<s>€30.00</s> <b>€24.00</b>', '24.00', '30.00'],
    ['<p>RRP: €30.00</p><p>Our price: €24.00</p>', '24.00', '30.00'],
    ['<b>€24.00</b><p>Save 20%</p><p>compared to €30.00</p>', '24.00', '30.00'],
    [`${price('€24.00')}<small>€4.80 / kg</small>`, '24.00', null],
    [`${price('€24.00')}<p>or 4 x €6.00</p>`, '24.00', null],
    [`${price('€24.00')}<p>Member price: €19.00</p>`, '24.00', null],
    ['<p><s>€24.00</s></p><p>Member price: €19.00</p>', '24.00', null],
    [`${price('€24.00')}<p>Ex Tax: €20.00</p>`, '24.00', null],
    [`${price('€24.00')}<p><a href="/offers/1">More offers from €21.00</a></p>`, '24.00', null],
    [`${price('€24.00')}<span hidden>€99.00</span>`, '24.00', null],
    [`<div class="product-price-and-shipping">${price('€24.00')}</div>`, '24.00', null],
    ['<p class="price--rrp">€30.00</p><p class="price--withoutTax">€24.00</p>', '24.00', '30.00'],
    ['<span class="price">€24<sup>95</sup></span>', '24.95', null],
  ])('%s is %s', (inner, amount, regularPrice) =>
    expect(firstCard(inner)).toMatchObject({ price: amount, regularPrice }),
  );

  test.each([
    [price('From €24.00'), 'range'],
    [price('€24.00 – €30.00'), 'range'],
    ['<p>Small €24.00</p><p>Large €30.00</p>', 'doubt'],
    ['<s>€30.00</s>', 'doubt'],
    ['<p>€24.00 with coupon</p>', 'doubt'],
    ['<p>€30.00</p><button>Add to cart for €24.00</button>', 'doubt'],
    [`${price('€24.00')}<p>Call for price</p>`, 'doubt'],
    [`${price('€24.00')}<s>€18.00</s>`, 'doubt'],
    [price('€0.00'), 'not-shown'],
  ])('%s is none', (inner, priceGap) =>
    expect(firstCard(inner)).toMatchObject({ price: null, regularPrice: null, priceGap }),
  );

  test("owes nothing to the card's class or to its name", () => {
    const list = ['Club Soda', 'Gift Card €50.00', 'Shipping Box'].map(
      (name, n) =>
        `<li class="product shipping-taxable"><a href="/p/${n}"><img src="/i.jpg"><span>${name}</span> <span>€4.00</span></a></li>`,
    );
    expect(extract(page(`<ul>${list.join('')}</ul>`)).products.map((product) => product.price)).toEqual([
      '4.00',
      '4.00',
      '4.00',
    ]);
  });

  test('is a range also in a list that is hidden until its script runs', () => {
    const range = '<span>€8.99</span><span>to</span><span>€11.99</span>';
    expect(listingOf(page(`<ul hidden>${card(1, range)}${card(2)}${card(3)}</ul>`)).cards[0].priceGap).toBe('range');
  });

  test('is in doubt when the markup has another', () => {
    const { products } = extract(page(cards(1, 2, 3), { head: itemList(['10.00', '27.00', '30']) }));
    expect(products.map((product) => product.price)).toEqual(['10.00', null, '30.00']);
  });

  test("has the site config's currency where its sign has several", () => {
    const html = page(cards(1, 2)).replaceAll('€', '$');
    const siteConfigs = [{ host: 'shop.example', currency: 'NZD', reason: 'It sells in New Zealand.' }];
    expect(extractListing(html, { url: URL_OF_PAGE, siteConfigs }).products[0].currency).toBe('NZD');
  });

  test('is read whatever the cards around it say', () => {
    const offer = fc.record({
      cents: fc.integer({ min: 100, max: 99_999 }),
      kind: fc.constantFrom('plain', 'sale', 'none', 'from'),
    });
    const property = fc.property(fc.array(offer, { maxLength: 8 }), (others) => {
      const offers = [{ cents: 999, kind: 'plain' }, { cents: 1999, kind: 'sale' }, ...others];
      const amountOf = (cents) => (cents / 100).toFixed(2);
      const list = offers.map(({ cents, kind }, n) => {
        const old = kind === 'sale' ? `<del>€${amountOf(cents * 2)}</del> ` : kind === 'from' ? 'From ' : '';
        return card(n, kind === 'none' ? '' : `<p class="price">${old}<span>€${amountOf(cents)}</span></p>`);
      });
      expect(extract(page(`<ul>${list.join('')}</ul>`)).products.map((product) => product.price)).toEqual(
        offers.map(({ cents, kind }) => (kind === 'plain' || kind === 'sale' ? amountOf(cents) : null)),
      );
    });
    fc.assert(property, { seed: 17, numRuns: 60 });
  });
});

describe('a list that scripts draw', () => {
  const state = (value) => `<script id="__NEXT_DATA__" type="application/json">${JSON.stringify(value)}</script>`;
  const entries = (...numbers) =>
    numbers.map((n) => ({ name: `Kettle ${n}`, url: `/products/kettle-${n}`, price: `${n}0.50`, currency: 'EUR' }));
  const head = state({ props: { searchResults: { items: entries(1, 2) }, recommendations: entries(4, 5, 6) } });

  test('comes from the markup', () => {
    expect(extract(page('', { head: itemList(['10.00', '20.00']) })).products).toMatchObject([
      { name: 'Kettle 1', price: '10.00', currency: 'EUR' },
      { name: 'Kettle 2', price: '20.00', currency: 'EUR' },
    ]);
  });

  test('comes from the state, without its recommendations', () => {
    expect(extract(page('', { head })).products.map((product) => product.price)).toEqual(['10.50', '20.50']);
  });

  test('takes the prices that its cards lack', () => {
    const list = [1, 2].map((n) => card(n, '<button>Add to cart</button>')).join('');
    expect(extract(page(`<ul>${list}</ul>`, { head })).products).toMatchObject([
      { price: '10.50' },
      { price: '20.50' },
    ]);
  });
});

test.each([
  ['<a rel="next" href="/kettles/page/3/">→</a>', '/kettles/page/3/'],
  [
    '<div class="pagination"><a href="?p=1">1</a><b>2</b><a href="?p=3">3</a><a href="?p=11">Next</a></div>',
    '/kettles?p=3',
  ],
  ['<nav class="pager"><a href="?o=9">»</a><a href="?o=1">›</a></nav>', '/kettles?o=1'],
  ['<a href="?seite=2" aria-label="Nächste Seite"></a>', '/kettles?seite=2'],
  ['<a href="?cursor=ab">Load more</a>', '/kettles?cursor=ab'],
  ['<a href="?page=2">Go to page 2</a>', '/kettles?page=2'],
  ['<a href="/blog?page=2">Older posts</a>', null],
  ['<a href="/blog">Show more</a>', null],
  ['<div class="pagination"><a href="?p=1">1</a><b>2</b><a class="disabled" href="?p=3">Next</a></div>', null],
  ['<a href="#" class="next">Next</a>', null],
])('the pager %s leads to %s', (pager, path) => {
  expect(extract(page(cards(1, 2, 3) + pager)).nextPageUrl).toBe(path && `https://shop.example${path}`);
});

test.each([
  ['<p>Showing 1–3 of 1,204 results</p>', 1204],
  ['<p>Artikel <b>4</b> bis <b>6</b> (von <b>24</b>)</p>', 24],
  ['<p>30件中 1-3件</p>', 30],
  ['<p>57 products</p>', 57],
  ['<p>12 per page</p>', null],
  ['<p>Over 50000 products</p>', null],
  ['<p>We keep more than 850 products in our warehouse</p>', null],
  ['<p>Free delivery in 1-3 days from €50</p>', null],
])('%s counts %s', (statement, count) => expect(listingOf(page(statement + cards(1, 2, 3))).statedCount).toBe(count));

test('the last page of a list that counts by offset has no next one', () => {
  const pager = '<div class="pager"><a href="?start=0">1</a><a href="?start=3">2</a><span>3</span></div>';
  expect(extract(page(cards(1, 2, 3) + pager), `${URL_OF_PAGE}?start=6`).nextPageUrl).toBeNull();
});

test('a category may be called "Best sellers", whatever its title', () => {
  expect(namesOf(htmlPage('Acme', `<h2>Acme</h2><div><h1>Best sellers</h1>${cards(1, 2, 3)}</div>`))).toHaveLength(3);
});
