import { describe, expect, test } from 'vitest';
import { InputError } from '../../../src/index.js';
import { accepted, BUY, buyBox, extract, jsonLd, NAME, offer, page, read, siteConfig } from '../pages.js';

const PRICE = '<p class="price">£30.00</p>';
const inBox = (html, head = '', options = {}) => accepted(buyBox(PRICE + html, head), options);
const around = (before, after = '', head = '') =>
  accepted(page(`${before}<div><h1>${NAME}</h1>${PRICE}${BUY}</div>${after}`, head));
const meta = (text) => `<meta name="description" content="${text}">`;
const TEXT = 'Hammered by hand from one sheet of copper, this kettle heats evenly and lasts for generations.';

describe('the description', () => {
  test('is never the footer, however it is named', () => {
    const footer =
      '<div id="navFooter"><div class="footer-desc">Stream millions of songs and read our magazine</div></div>';
    expect(around('', footer).description).toBeNull();
  });

  test.each([
    [
      'filler',
      '<div class="description">Lorem ipsum dolor sit amet, consectetur adipiscing elit. </div>'.repeat(3),
      '',
    ],
    ['a prompt', '<div class="description">Use this text to share information about your product.</div>', ''],
    ['the name again', '', jsonLd({ offers: offer(30), description: NAME })],
    ["the shop's meta text", '', meta('Shop has the best homeware, with free delivery.')],
  ])('is not %s', (_, body, head) => {
    expect(around('', body, head).description).toBeNull();
  });

  test('joins the summary and the long text, and no table', () => {
    const long = 'This kettle whistles when it boils. Its handle is ash wood. '.repeat(6).trim();
    const blocks = [long, `Kettle ${'Part 12 '.repeat(45)}`].map((text) => `<div class="description">${text}</div>`);
    const html = `<p class="short-description">${TEXT}</p>${blocks.join('')}`;
    expect(around('', html, jsonLd({ offers: offer(30), description: TEXT })).description).toBe(`${TEXT} ${long}`);
  });

  test('is a meta text about the product, or the unnamed text that it quotes', () => {
    expect(around('', '', meta(TEXT)).description).toBe(TEXT);
    const quoted = around('', `<div><p>${TEXT}</p><p>Polish it monthly.</p></div>`, meta(`${TEXT.slice(0, 60)}…`));
    expect(quoted.description).toBe(`${TEXT} Polish it monthly.`);
  });
});

test.each([
  ['<p>Manufactured by: Acme</p>', { brand: 'Acme' }],
  ['<p>Brand: <a href="/acme"><img src="/a.png" alt="Acme"></a></p>', { brand: 'Acme' }],
  ['<a id="bylineInfo" href="/stores/1">Visit the Acme Store</a>', { brand: 'Acme' }],
  ['<p>by <a href="/brands/acme">Acme</a></p>', { brand: 'Acme' }],
  ['<a href="/manufacturer/acme"><img src="/a.png" alt="Acme logo"></a>', { brand: 'Acme' }],
  ['<table><caption>Processor</caption><tr><td>Brand</td><td>Chipco</td></tr></table>', { brand: null }],
  ['<div class="page-footer-links"><a href="/brands/acme">Acme</a></div>', { brand: null }],
  ['<p>Product Code: Product 15</p>', { sku: 'Product 15', skuKind: 'sku' }],
  ['<p>Model: DVD-RPMK</p><input type="hidden" name="products_id" value="4">', { sku: 'DVD-RPMK', mpn: 'DVD-RPMK' }],
  ['<p>Model: X-200</p><p>SKU: 4711</p>', { sku: '4711', mpn: 'X-200' }],
  ['<p>Dispatched from and sold by Acme Ltd</p>', { seller: 'Acme Ltd' }],
  ['<a href="/seller/77">Kettle World</a>', { seller: 'Kettle World' }],
  ['<div class="rating"><span>4,6</span> <a href="#r">(1.204)</a></div>', { rating: 4.6, reviewCount: 1204 }],
  ['<span aria-label="Rated 4.5 out of 5 stars"></span>', { rating: 4.5 }],
  ['<div class="stars"><i style="width: 90%"></i></div> <a href="#r">12 reviews</a>', { rating: 4.5, reviewCount: 12 }],
  ['<div class="reviews-badge">9.2/10</div>', { rating: 4.6 }],
  ['<div class="rating" data-rating="5" data-count="0"></div>', { rating: null }],
  ['<div class="seller-rating">4.9 out of 5</div>', { rating: null }],
  ['<p>(£6.00 / 100 g)</p>', { unitPrice: '6.00', unitPricePer: '100 g' }],
  ['<p>£15.00 per litre</p>', { unitPrice: '15.00', unitPricePer: '1 l' }],
  ['<p>(1 kg = £4.90)</p>', { unitPrice: '4.90', unitPricePer: '1 kg' }],
  ['<p>Prix au kg : £4.90</p>', { unitPrice: '4.90', unitPricePer: '1 kg' }],
  ['<p>or £5.00 / month</p>', { unitPrice: null, unitPricePer: null }],
  ['<p>Shipping: £3.95</p>', { shippingPrice: '3.95' }],
  ['<p>+ £3.95 delivery</p>', { shippingPrice: '3.95' }],
  ['<p>Free delivery</p>', { shippingPrice: '0.00' }],
  ['<p>送料無料</p>', { shippingPrice: '0.00' }],
  ['<p>Free delivery on orders over £50</p>', { shippingPrice: null }],
  ['<p>Free shipping for members</p>', { shippingPrice: null }],
  ['<p>Standard delivery £3.95</p><p>Express delivery £7.95</p>', { shippingPrice: null }],
  ['<p>31 units in stock</p>', { stockQuantity: 31 }],
  ['<p>Only 3 left in stock - order soon</p>', { stockQuantity: 3 }],
  ['<p>Nur noch 2 Stück auf Lager</p>', { stockQuantity: 2 }],
  ['<p>More than 10 available</p>', { stockQuantity: null }],
  ['<p>In stock in 3 days</p>', { stockQuantity: null }],
])('%s gives %o', (html, expected) => {
  expect(inBox(html)).toMatchObject(expected);
});

test("a review app's own item gives the rating of the product that it names", () => {
  const rated = (name) =>
    jsonLd({ '@type': 'AggregateRating', ratingValue: 4.2, itemReviewed: { '@type': 'Thing', name } });
  expect([NAME, 'Teapot'].map((name) => inBox('', rated(name)).rating)).toEqual([4.2, null]);
});

test("an offer's markup gives its shipping rate and stock level", () => {
  const shippingDetails = { shippingRate: { value: 4.5, currency: 'GBP' } };
  const record = inBox('', jsonLd({ offers: offer(30, { shippingDetails, inventoryLevel: { value: 7 } }) }));
  expect(record).toMatchObject({ shippingPrice: '4.50', stockQuantity: 7, fieldSources: { shippingPrice: 'json-ld' } });
});

test("other prices have their kind and the page's wording", () => {
  const { price, otherPrices } = inBox('<p>Member price: £27.00</p><p>or 3 payments of £10.00</p><p>Save £5.00</p>');
  expect(price).toBe('30.00');
  expect(otherPrices).toEqual([
    { kind: 'member', price: '27.00', label: expect.stringContaining('Member price') },
    { kind: 'instalment', price: '10.00', label: expect.stringContaining('3 payments of') },
  ]);
});

describe('the category', () => {
  const trail = (...crumbs) => `<div class="breadcrumb">${crumbs.join('&nbsp;::&nbsp;')}</div>`;
  const [HOME, KETTLES] = ['<a href="/">Startseite</a>', '<a href="/c/kettles">Kettles</a>'];

  test('is the last crumb before the product, without separators', () => {
    expect(around(trail(HOME, KETTLES, NAME))).toMatchObject({
      category: 'Kettles',
      breadcrumbs: ['Startseite', 'Kettles', NAME],
    });
    expect(around(trail(HOME, KETTLES)).category).toBe('Kettles');
    expect(around(`<div>${HOME} › ${KETTLES}</div>`).category).toBe('Kettles');
  });

  test("is the markup's when the trail has only the home link", () => {
    const markup = jsonLd({ offers: offer(30), category: 'Home & Garden > Teaware' });
    expect(around(trail(HOME, NAME)).category).toBeNull();
    expect(around(trail(HOME, NAME), '', markup).category).toBe('Teaware');
    expect(around(trail(HOME, KETTLES, NAME), '', markup).category).toBe('Kettles');
  });
});

describe('custom fields', () => {
  test('hold the first text of their selectors, redacted', () => {
    const customFields = { warranty: ['.none', '.w'], manual: '.m@href', help: '.h', gone: '.none' };
    const html = '<p class="w"> 2 years</p><a class="m" href="/m.pdf">PDF</a><p class="h">a@mail.example</p>';
    const record = inBox(html, '', siteConfig({ customFields }));
    expect(record.custom).toEqual({ warranty: '2 years', manual: '/m.pdf', help: '[redacted]', gone: null });
    expect(record.fieldSources.custom).toBe('selector');
  });

  test.each(['{"__proto__":"p"}', '{"constructor":"p"}', '{"=cmd":"p"}', '{"":"p"}', '{"a":"p["}', '{"a":[]}', '[]'])(
    'refuse %s',
    (json) => expect(() => extract('', siteConfig({ customFields: JSON.parse(json) }))).toThrow(InputError),
  );
});

describe('variants', () => {
  const select = (field, label, choices) =>
    `<select name="${field}" aria-label="${label}">${choices.map((text, at) => `<option value="${label}${at}" ${text.startsWith('*') ? 'selected' : ''}>${text.replace('*', '')}</option>`).join('')}</select>`;
  const listOf = ({ variants }) => variants.map(({ options, price }) => `${Object.values(options).join('/')} ${price}`);
  const script = (code) => `<script>${code}</script>`;

  test('add up the surcharges of several options', () => {
    const record = inBox(
      select('id[1]', 'Size', ['S', 'L (+£5.00)']) + select('id[2]', 'Lid', ['Tin', 'None (-£2.50)']),
    );
    expect(listOf(record)).toEqual(['S/Tin 30.00', 'S/None 27.50', 'L/Tin 35.00', 'L/None 32.50']);
    expect(record).toMatchObject({ price: '30.00', lowPrice: '27.50', highPrice: '35.00', variantsTruncated: false });
  });

  test('take no surcharge when the shown price may already hold one', () => {
    expect(inBox(select('id[1]', 'Size', ['*M (+£2.00)', 'L (+£5.00)'])).variants[1].price).toBeNull();
  });

  test("have their own size as rows, and not the shown one's stock count", () => {
    const html = buyBox(`${PRICE}<p>4 in stock</p>${select('id[1]', 'Size', ['*S', 'M', 'L (+£5.00)'])}`);
    const rows = read(html, { variants: 'rows' }).rows.map(({ record }) => [record.size, record.stockQuantity]);
    expect(rows).toEqual([
      ['S', 4],
      ['M', null],
      ['L', null],
    ]);
  });

  test("are BigCommerce's combinations, without its modifiers", () => {
    const attributes = {
      price: { without_tax: { value: 30, currency: 'GBP' } },
      in_stock_attributes: ['Size0', 'Colour0', 'Colour1'],
      available_modifier_values: ['Lid0', 'Lid1'],
    };
    const form = ['Size', 'Colour', 'Lid'].map((name, at) =>
      select(`attribute[${at}]`, name, [`${name} A`, `${name} B`]),
    );
    const { variants } = inBox(
      form.join(''),
      script(`var BCData = ${JSON.stringify({ product_attributes: attributes })};`),
    );
    expect(variants.map(({ availability }) => availability)).toEqual([null, null, 'OutOfStock', 'OutOfStock']);
    expect(variants[1].options).toEqual({ Size: 'Size A', Colour: 'Colour B' });
  });

  test("are the choices of PrestaShop's last picker, which the page does not price", () => {
    const attributes = {
      1: { id_attribute_group: 1, group: 'Size', name: 'S' },
      2: { id_attribute_group: 2, group: 'Colour', name: 'Red' },
    };
    const data = JSON.stringify({ id_product: 7, id_product_attribute: 70, name: NAME, price_amount: 30, attributes });
    const form = select('group[1]', 'Size', ['*S', 'L']) + select('group[2]', 'Colour', ['*Red', 'Blue']);
    const record = inBox(`${form}<div id="product-details" data-product='${data}'></div>`);
    expect(listOf(record)).toEqual(['S/Red 30.00', 'S/Blue null']);
    expect(record.variantsTruncated).toBe(true);
  });

  test("of PrestaShop 1.6 are priced with tax, if that gives the page's own price", () => {
    const combinations = {
      1: { attributes_values: { 1: 'S' }, price: 0 },
      2: { attributes_values: { 1: 'L' }, price: 5 },
    };
    const withBase = (base) =>
      script(
        `var combinations = ${JSON.stringify(combinations)}; var productBasePriceTaxExcl = ${base}; var productPrice = 30; var taxRate = 20;`,
      );
    expect(listOf(inBox('', withBase(25)))).toEqual(['S 30.00', 'L 36.00']);
    expect(listOf(inBox('', withBase(23)))).toEqual(['S null', 'L null']);
  });

  test.each([
    [249, false],
    [250, true],
  ])("%i of Shopify's are flagged as cut short: %s", (length, isCut) => {
    const variants = Array.from({ length }, (_, at) => ({ id: at + 1, price: 3000, public_title: `No ${at}` }));
    const record = inBox('', script(`var meta = ${JSON.stringify({ product: { id: 9, variants } })};`));
    expect([record.variants.length, record.variantsTruncated]).toEqual([length, isCut]);
  });
});
