import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseSettings } from '../../src/config/input.js';
import { readPage } from '../../src/extract/read-page.js';
import { learnShopProfile } from '../../src/index.js';
import { accepted, BUY, buyBox, extract, jsonLd, offer, page, quarantined, siteConfig, URL_OF_PAGE } from './pages.js';

const STALE = buyBox('<p class="price">£49.00</p>', jsonLd({ offers: offer(55) }));
const withWitnesses = (html, prices, settings = {}, profile = undefined) => {
  const pricesElsewhere = Object.entries(prices).map(([source, price]) => ({ source, price, currency: 'GBP' }));
  return readPage(html, { url: URL_OF_PAGE, pricesElsewhere, profile }, parseSettings(settings));
};

describe('a card or a feed', () => {
  it.each([
    ['card', '49.00'],
    ['feed', '49.00'],
    ['card', '55.00'],
  ])('a %s at %s settles a dispute, and the dissent stays', (source, price) => {
    const reading = withWitnesses(STALE, { [source]: price });
    expect(reading.extraction).toMatchObject({
      status: 'accepted',
      record: { price, settledBy: source, softConflicts: ['price'] },
    });
    expect(reading.explain().candidates).toContainEqual(
      expect.objectContaining({ source, verdict: 'agreed', stages: [expect.objectContaining({ stage: 'witness' })] }),
    );
  });

  it.each([
    ['it takes no side', { card: '12.00' }, {}],
    ['the two take different sides', { card: '49.00', feed: '55.00' }, {}],
    ['the policy is strict', { card: '49.00' }, { conflictPolicy: 'strict' }],
    ['the source is switched off', { card: '49.00' }, siteConfig({ disabledSources: ['card'] })],
  ])('settles nothing when %s', (_, prices, settings) => {
    expect(withWitnesses(STALE, prices, settings).extraction.status).toBe('quarantined');
  });

  it('does not deliver the other variants’ prices from the markup that it showed to be stale', () => {
    const offers = [
      offer(55, { sku: 'S', name: 'Small', url: `${URL_OF_PAGE}?variant=1` }),
      offer(65, { sku: 'L', name: 'Large', url: `${URL_OF_PAGE}?variant=2` }),
    ];
    const html = buyBox('<p class="price">£49.00</p>', jsonLd({ offers }));
    const { extraction } = withWitnesses(html, { card: '49.00' });
    expect(extraction).toMatchObject({ status: 'accepted', record: { price: '49.00', highPrice: '49.00' } });
    expect(extraction.record.variants.map(({ price }) => price)).not.toContain('65.00');
    const { rows } = withWitnesses(html, { card: '49.00' }, { variants: 'rows' });
    expect(rows.find(({ record }) => record.sku === 'L').status).toBe('quarantined');
  });

  it('overrules neither a person nor a page that agrees with itself', () => {
    const trusting = withWitnesses(STALE, { card: '49.00' }, siteConfig({ trust: { price: 'json-ld' } }));
    expect(trusting.extraction.record).toMatchObject({ price: '55.00', settledBy: null });
    const agreed = buyBox('<p class="price">£49.00</p>', jsonLd({ offers: offer(49) }));
    expect(withWitnesses(agreed, { card: '45.00', feed: '45.00' }).extraction).toEqual(extract(agreed));
  });

  it.each([
    '<p class="price">£49.00</p><p>Members: £45.00</p>',
    '<p class="price">£49.00</p><p>Hearth Circle: <b class="price">£45.00</b></p>',
    '<p><span class="price">£49.00</span> <span class="price">£45.00</span> for the Hearth Circle</p>',
  ])('does not vouch for what may be a member’s price in %s', (box) => {
    for (const head of ['', jsonLd({ offers: offer(55) })]) {
      const html = buyBox(box, head);
      expect(withWitnesses(html, { card: '45.00' }).extraction).toEqual(extract(html));
    }
  });
});

/** A template with two amounts that nothing tells apart: the price, and above it the price of a larger pack. */
function wares(n, { marked = 10 + n, more = '', stock = 'In stock' } = {}) {
  const name = `Linen Napkin ${n}`;
  const body = `<div class="item"><h1>${name}</h1><div class="rows"><p class="a price">$${10 + n}.00</p>${more}
    <p class="b price">$${40 + n}.00</p></div><p class="k">LN-${n}0</p><p class="s">${stock}</p>${BUY}</div>`;
  const offers = offer(marked, { priceCurrency: 'CAD', availability: 'InStock' });
  const head = marked ? jsonLd({ name, sku: `LN-${n}0`, offers }) : '';
  return { page: page(body, head, { lang: 'en', title: name }), url: `https://shop.example/p/napkin-${n}` };
}
const taught = (options = () => ({})) => learnShopProfile([1, 2, 3, 4].map((n) => wares(n, options(n))));
const read = ({ page: html, url }, profile, settings = {}) => extract(html, { url, profile, ...settings });

describe('the learned layout', () => {
  const profile = JSON.parse(JSON.stringify(taught()));

  it('gives the price, currency and SKU of a page that has lost its markup', () => {
    expect(read(wares(9, { marked: 0 }), profile)).toMatchObject({
      status: 'accepted',
      record: {
        price: '19.00',
        currency: 'CAD',
        sku: 'LN-90',
        structuredCoverage: 0,
        fieldSources: { price: 'learned', sku: 'learned' },
      },
    });
  });

  it('settles stale markup, unless the policy is strict', () => {
    const stale = wares(9, { marked: 25 });
    expect(read(stale).status).toBe('quarantined');
    expect(read(stale, profile)).toMatchObject({
      status: 'accepted',
      record: { price: '19.00', settledBy: 'learned' },
    });
    expect(read(stale, profile, { conflictPolicy: 'strict' }).status).toBe('quarantined');
  });

  it('has no say on a page with an amount at a place that it has not seen', () => {
    const reduced = wares(9, { marked: 25, more: '<p class="z price">$15.00</p>' });
    expect(read(reduced, profile)).toEqual(read(reduced));
  });

  it('confirms the page’s own choice after a new build has renamed outer elements', () => {
    const plain = (n, marked, build) => {
      const name = `Slate Board ${n}`;
      const box = `<div class="${build}"><h1>${name}</h1><p class="cost"><b class="price">£${n}.00</b></p>${BUY}</div>`;
      return {
        page: page(box, jsonLd({ name, offers: offer(marked) }), { title: name }),
        url: `https://shop.example/p/${n}`,
      };
    };
    const learned = learnShopProfile([plain(21, 21, 'sc-abc'), plain(22, 22, 'sc-abc')]);
    expect(read(plain(23, 30, 'sc-xyz'), learned).record).toMatchObject({ price: '23.00', settledBy: 'learned' });
  });

  it('needs two products, and markup that the visible page bears out', () => {
    expect(learnShopProfile([wares(1), wares(1)]).layout).toBeNull();
    expect(taught((n) => ({ marked: 70 + n })).layout).toBeNull();
  });

  it('does not spread markup that names the wrong amount on every page', () => {
    const poisoned = taught((n) => ({ marked: 40 + n }));
    for (const marked of [0, 25]) {
      const { status, record } = read(wares(9, { marked }), poisoned);
      expect(status === 'quarantined' || record.price === '19.00').toBe(true);
    }
  });

  it('knows that one place holds the price outside a sale, and the old price in one', () => {
    const sale = (n, now, marked) => {
      const name = `Oak Tray ${n}`;
      const prices = `<span class="u price">£${20 + n}.00</span>${now ? ` <span class="v price">£${now}.00</span> -50%` : ''}`;
      const head = marked ? jsonLd({ name, offers: offer(marked) }) : '';
      return {
        page: page(`<div><h1>${name}</h1><p>${prices}</p>${BUY}</div>`, head, { title: name }),
        url: `https://shop.example/p/${n}`,
      };
    };
    const learned = learnShopProfile([sale(1, 0, 21), sale(3, 0, 23), sale(2, 11, 11), sale(4, 12, 12)]);
    expect(read(sale(8, 14, 99), learned).record).toMatchObject({
      price: '14.00',
      regularPrice: '28.00',
      settledBy: 'learned',
    });
    expect(read(sale(7, 0, 99), learned).record).toMatchObject({
      price: '27.00',
      regularPrice: null,
      settledBy: 'learned',
    });
  });

  it('is the same whatever the order of the pages', () => {
    const pages = [1, 2, 3, 4, 5].map((n) =>
      wares(n, { marked: n === 3 ? 43 : 10 + n, more: n > 3 ? '<p>Save $2.00</p>' : '' }),
    );
    const shuffled = fc.shuffledSubarray(pages, { minLength: pages.length });
    fc.assert(
      fc.property(shuffled, (order) => void expect(learnShopProfile(order)).toEqual(learnShopProfile(pages))),
      { seed: 1, numRuns: 5 },
    );
  });

  it('refuses what is no profile', () => {
    expect(() => extract(STALE, { profile: { layout: 1 } })).toThrow('profile: Must be a shop profile');
    expect(() => extract(STALE, { profile: { ...profile, formatVersion: 2 } })).toThrow('newer shelfvote');
  });
});

describe('style sheets', () => {
  const LINK = '<link rel="stylesheet" href="/theme.css?v=2">';
  const styled = (css) => ({ profile: learnShopProfile([], { 'https://shop.example/theme.css?v=1': css }) });
  const PAIR = buyBox(
    '<div class="box"><p class="x price">£60.00</p><p class="y price">Today £49.00</p></div>',
    LINK + jsonLd({ offers: offer(60) }),
  );
  const isStruck = (css) => extract(PAIR, styled(css)).record.settledBy === 'style-sheet';

  it('a class strikes out the price that stale markup gives', () => {
    expect(accepted(PAIR, styled('.x{text-decoration:line-through}'))).toMatchObject({
      price: '49.00',
      regularPrice: '60.00',
    });
  });

  it.each([
    ['.box > .x { text-decoration: line-through red }', true],
    ['.broken { color: ; ] } } .a{} .box p:first-child{text-decoration-line:line-through}', true],
    ['@media screen and (min-width: 48em) { .x { text-decoration: line-through } }', true],
    ['@layer base { @media (600px <= width) { .x { text-decoration: line-through } } }', true],
    ['.x { text-decoration: line-through !important } .box .x { text-decoration: none }', true],
    ['.box .x { text-decoration: none } .x { text-decoration: line-through }', false],
    ['@media (max-width: 600px) { .x { text-decoration: line-through } }', false],
    ['@media print { .x { text-decoration: line-through } }', false],
    ['.x:hover, .x::after, .on-sale .x { text-decoration: line-through }', false],
    ['/* .x { text-decoration: line-through } */', false],
  ])('%s strikes: %s', (css, strikes) => {
    expect(isStruck(css)).toBe(strikes);
  });

  it('a rule with an endless list of selectors costs only itself', () => {
    expect(isStruck(`${'.x,'.repeat(200_000)}.x{display:none} .x{text-decoration:line-through}`)).toBe(true);
  });

  it('an inline sheet needs no profile, and strict still quarantines', () => {
    const inline = PAIR.replace(LINK, '<style>.box .x{text-decoration:line-through}</style>');
    expect(accepted(inline).price).toBe('49.00');
    quarantined(inline, { conflictPolicy: 'strict' });
  });

  const NOTICES = buyBox(
    '<p class="price">£49.00</p><p class="stock n">Sold out</p><p class="stock y">In stock</p>',
    LINK,
  ).replace(BUY, '<p>SKU: CK17</p>');
  it.each([
    ['.n{display:none}', 'InStock'],
    ['.stock{display:none} .y{display:block}', 'InStock'],
    ['.y{visibility:hidden}', 'OutOfStock'],
    ['.n{display:none} .js .n{display:block} .y{display:none}', 'OutOfStock'],
  ])('%s leaves %s', (css, availability) => {
    expect(accepted(NOTICES, styled(css)).availability).toBe(availability);
  });

  it('a price that is hidden until scripts have run is still the price', () => {
    expect(accepted(NOTICES, styled('.price{display:none} .n{display:none}'))).toMatchObject({
      price: '49.00',
      availability: 'InStock',
    });
  });

  it('no text makes the parser throw', () => {
    const parts = [
      '.x',
      '{',
      '}',
      '@media',
      '(',
      ')',
      'display:none',
      ';',
      ',',
      '@import',
      '"',
      ':not(',
      '\\',
      '[',
      ' ',
      'text-decoration:line-through',
    ];
    const css = fc.array(fc.constantFrom(...parts), { maxLength: 30, size: 'max' }).map((chosen) => chosen.join(''));
    fc.assert(
      fc.property(css, (text) => extract(PAIR, styled(text)).status !== 'not-a-product'),
      { seed: 1, numRuns: 150 },
    );
    expect(isStruck('@media all{'.repeat(20_000))).toBe(false);
  });
});
