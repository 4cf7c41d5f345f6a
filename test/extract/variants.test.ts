import { describe, expect, it } from 'vitest';
import { accepted, buyBox, jsonLd, NAME, offer, page, quarantined, read, URL_OF_PAGE } from './pages.js';

const SIZES = [
  ['S', 30, 'InStock'],
  ['M', 40, 'OutOfStock'],
  ['L', 50, 'InStock'],
];
const CANONICAL = `<link rel="canonical" href="${URL_OF_PAGE}">`;
const at = (suffix, more = {}) => ({ url: URL_OF_PAGE + suffix, ...more });

const group = (sizes = SIZES, urlOf = (size) => `${URL_OF_PAGE}?size=${size}`) =>
  jsonLd({
    '@type': 'ProductGroup',
    hasVariant: sizes.map(([size, price, availability]) => ({
      '@type': 'Product',
      sku: `CK-${size}`,
      size,
      image: `/${size}.jpg`,
      offers: offer(price, { availability, url: urlOf(size) }),
    })),
  });

const microdataOffers = (sizes) =>
  `<div itemscope itemtype="https://schema.org/Product"><meta itemprop="name" content="${NAME}">${sizes
    .map(
      ([size, price]) =>
        `<div itemprop="offers" itemscope itemtype="https://schema.org/Offer"><meta itemprop="sku" content="CK-${size}"><meta itemprop="price" content="${price}"><meta itemprop="priceCurrency" content="GBP"></div>`,
    )
    .join('')}</div>`;

const select = (selected) =>
  `<label for="s">Size</label><select id="s" name="size">${SIZES.map(([size]) => `<option ${size === selected ? 'selected' : ''}>${size}</option>`).join('')}</select>`;
const pricesOf = ({ variants }) => variants.map(({ price }) => price);

describe('selection', () => {
  it.each(['?size=M', '#size=M', '?sku=CK-M', '?utm_source=mail&size=m'])(
    'follows the URL %s over the default that the page shows',
    (suffix) => {
      const record = accepted(buyBox(`<p class="price">£30.00</p>${select('S')}`, group()), at(suffix));
      expect(record).toMatchObject({
        price: '40.00',
        sku: 'CK-M',
        availability: 'OutOfStock',
        image: 'https://shop.example/M.jpg',
        options: { Size: 'M' },
        lowPrice: '30.00',
        highPrice: '50.00',
        softConflicts: [],
      });
      expect(record.variants.map(({ selected }) => selected)).toEqual([false, true, false]);
    },
  );

  it('follows the path', () => {
    expect(
      accepted(
        page(
          '',
          group(SIZES, (size) => `${URL_OF_PAGE}/${size}`),
        ),
        at('/L'),
      ).sku,
    ).toBe('CK-L');
  });

  it('then follows the page’s selected state', () => {
    expect(accepted(buyBox(select('L'), group()))).toMatchObject({ price: '50.00', sku: 'CK-L', variantId: 'CK-L' });
  });

  it('with none selected, gives the price shown and is in stock if any variant is', () => {
    const record = accepted(buyBox('<p class="price">From £40.00</p>', group(SIZES.slice(1))));
    expect(record).toMatchObject({ price: '40.00', availability: 'InStock', variantId: null });
  });

  it('is out of stock when all are', () => {
    expect(accepted(page('', group(SIZES.map(([size, price]) => [size, price, 'OutOfStock'])))).availability).toBe(
      'OutOfStock',
    );
  });

  it('takes markup about another variant for no conflict', () => {
    const html = page('', group() + jsonLd({ sku: 'CK-S', offers: offer(30) }));
    expect(accepted(html, at('?size=L'))).toMatchObject({ price: '50.00', sku: 'CK-L' });
  });

  it('does not pass off the default’s price as that of a variant which the URL selects and the page does not price', () => {
    const html = buyBox(`<p class="price">£30.00 – £50.00</p>${select('S')}`);
    expect(quarantined(html, at('?size=L'))).toMatchObject({ price: null, lowPrice: '30.00', highPrice: '50.00' });
  });
});

describe('the list', () => {
  const disagreeing = page(
    microdataOffers([
      ['S', 30],
      ['M', 44],
      ['L', 50],
    ]),
    group(),
  );

  it('is joined across sources', () => {
    expect(accepted(page(microdataOffers(SIZES.toReversed()) + select(), group())).variants).toMatchObject([
      {
        id: 'CK-S',
        options: { Size: 'S' },
        price: '30.00',
        currency: 'GBP',
        availability: 'InStock',
        url: `${URL_OF_PAGE}?size=S`,
        source: 'json-ld',
      },
      { id: 'CK-M', price: '40.00' },
      { id: 'CK-L', price: '50.00' },
    ]);
  });

  it('withholds a disputed price, nested and as a row', () => {
    const record = accepted(disagreeing);
    expect(pricesOf(record)).toEqual(['30.00', null, '50.00']);
    expect(record.softConflicts).toContain('variants');
    expect(read(disagreeing, { variants: 'rows' }).rows.map(({ status }) => status)).toEqual([
      'accepted',
      'quarantined',
      'accepted',
    ]);
    quarantined(disagreeing, at('?size=M'));
  });

  it('withholds a price that equals the crossed-out one', () => {
    const html = buyBox(
      `<p class="price"><del>£30.00</del> £24.00</p>${select('S')}`,
      group(SIZES.map(([size]) => [size, 30, 'InStock'])),
    );
    expect(pricesOf(accepted(html))).toEqual(['24.00', null, null]);
  });

  it.each([
    ['sellers', [offer(30, { seller: 'North', sku: 'A1' }), offer(28, { seller: 'South', sku: 'B2' })]],
    [
      'new and used',
      [
        offer(20, { itemCondition: 'UsedCondition', sku: 'U1' }),
        offer(30, { itemCondition: 'NewCondition', sku: 'N1' }),
      ],
    ],
    [
      'quantity tiers',
      [offer(25, { name: 'Ten or more', eligibleQuantity: { minValue: 10 } }), offer(30, { name: 'One' })],
    ],
  ])('does not hold %s', (_, offers) => {
    expect(accepted(page('', jsonLd({ offers })))).toMatchObject({ price: '30.00', variants: [] });
  });

  it('is read from RDFa', () => {
    const offers = SIZES.map(
      ([size, price]) =>
        `<div property="offers" typeof="Offer"><meta property="sku" content="CK-${size}"><meta property="price" content="${price}"><meta property="priceCurrency" content="GBP"></div>`,
    );
    expect(
      pricesOf(
        accepted(
          page(
            `<div vocab="https://schema.org/" typeof="Product"><h1 property="name">${NAME}</h1>${offers.join('')}</div>`,
          ),
        ),
      ),
    ).toEqual(['30.00', '40.00', '50.00']);
  });

  it('is read from one picker, with the price of the whole product', () => {
    const radios = ['Red', 'Blue - Sold out'].map(
      (label, n) => `<input type="radio" name="colour" id="c${n}" value="${n + 1}"><label for="c${n}">${label}</label>`,
    );
    expect(
      accepted(
        buyBox(
          `<p class="price">£30.00</p><fieldset><legend>Colour</legend>${radios.join('')}</fieldset><select name="quantity"><option>1</option><option>2</option></select>`,
        ),
      ).variants,
    ).toMatchObject([
      { options: { Colour: 'Red' }, price: '30.00', availability: null },
      { options: { Colour: 'Blue' }, availability: 'OutOfStock' },
    ]);
  });

  it("adds a choice's surcharge to the price", () => {
    const html = buyBox(
      '<p class="price">£30.00</p><select name="option[7]" aria-label="Size"><option value="1">Small</option><option value="2">Large (+£5.00)</option></select>',
    );
    expect(pricesOf(accepted(html))[1]).toBe('35.00');
  });

  it('gives no price to choices that load another page', () => {
    expect(
      pricesOf(accepted(buyBox(`<p class="price">£30.00</p><form action="/switch">${select('M')}</form>`))),
    ).toEqual([null, '30.00', null]);
  });

  it('invents no combinations of two pickers', () => {
    expect(
      accepted(
        buyBox(
          `<p class="price">£30.00</p>${select()}<select name="colour"><option>Red</option><option>Blue</option></select>`,
        ),
      ).variants,
    ).toEqual([]);
  });

  it('is left out under off, which still honours the URL', () => {
    expect(accepted(page('', group()), at('?size=L', { variants: 'off' }))).toMatchObject({
      price: '50.00',
      variants: [],
    });
  });
});

describe('ids', () => {
  const idOf = (html, suffix = '') => accepted(html, at(suffix)).id;
  const html = page('', CANONICAL + group());

  it('differ by the variant that the URL selects, under one groupId', () => {
    const records = ['', '?size=S', '?size=L'].map((suffix) => accepted(html, at(suffix)));
    expect(new Set(records.map(({ id }) => id)).size).toBe(3);
    expect(new Set(records.map(({ groupId }) => groupId)).size).toBe(1);
  });

  it('do not follow the default variant, the price or tracking', () => {
    const withDefault = (size) =>
      buyBox(select(size), `<link rel="canonical" href="${URL_OF_PAGE}?size=${size}">${group(SIZES.toReversed())}`);
    expect([idOf(withDefault('S')), idOf(withDefault('L')), idOf(html, '?gclid=1')]).toEqual(Array(3).fill(idOf(html)));
  });

  it('of rows are those of records whose URL selects the variant', () => {
    expect(
      read(html, { variants: 'rows' }).rows.map(({ record }) => [record.id, record.price, record.variants]),
    ).toEqual(SIZES.map(([size, price]) => [idOf(html, `?size=${size}`), `${price}.00`, []]));
  });

  it('keep a reference that is all that names the product', () => {
    const [first, second] = [1, 2].map((n) =>
      accepted(page('', jsonLd({ offers: offer(5) })), { url: `https://shop.example/fiche.php?ref=A${n}` }),
    );
    expect(first.id).not.toBe(second.id);
  });

  it('ignore a canonical link to the home page', () => {
    const wrong = page('', `<link rel="canonical" href="/">${jsonLd({ offers: offer(5) })}`);
    expect(idOf(wrong, '-2')).not.toBe(idOf(wrong));
  });

  it('tie variants on their own pages together, and name the pages to follow', () => {
    const pageOf = (own) =>
      page(
        '',
        jsonLd({
          '@type': 'ProductGroup',
          hasVariant: ['red', 'blue'].map((color) => ({
            '@type': 'Product',
            url: `${URL_OF_PAGE}-${color}`,
            ...(color === own && { color, sku: `CK-${color}`, offers: offer(30) }),
          })),
        }),
      );
    const [red, blue] = ['red', 'blue'].map((color) => read(pageOf(color), at(`-${color}`)));
    expect(red.variantUrls).toEqual([`${URL_OF_PAGE}-blue`]);
    expect(pricesOf(red.extraction.record)).toEqual(['30.00', null]);
    expect(red.extraction.record.groupId).toBe(blue.extraction.record.groupId);
    expect(red.extraction.record.id).not.toBe(blue.extraction.record.id);
  });
});
