import { describe, expect, it } from 'vitest';
import { extractProduct } from '../../src/index.js';
import {
  accepted,
  buyBox,
  extract,
  jsonLd,
  microdata,
  NAME,
  offer,
  openGraph,
  page,
  quarantined,
  rdfa,
  read,
  siteConfig,
} from './pages.js';

const gbp = (price, more = {}) => microdata({ price, priceCurrency: 'GBP', ...more });
const disputed = page(gbp('1199.00'), jsonLd({ offers: offer('1299.00') }));

describe('voting', () => {
  it('reads JSON-LD alone', () => {
    expect(accepted(page('', jsonLd({ sku: 'CK-1', offers: offer(1299) })))).toMatchObject({
      name: NAME,
      price: '1299.00',
      currency: 'GBP',
      sku: 'CK-1',
      skuKind: 'sku',
      structuredCoverage: 1,
      variants: [],
      lowPrice: null,
      fieldSources: { name: 'json-ld', price: 'json-ld', gtin: 'none' },
      fieldConfidence: { gtin: 0 },
    });
  });

  it('reads microdata alone', () => {
    expect(accepted(page(gbp('1299.00')))).toMatchObject({
      price: '1299.00',
      fieldSources: { price: 'microdata', name: 'microdata' },
    });
  });

  it('credits JSON-LD when microdata agrees, and is surer', () => {
    const markup = jsonLd({ offers: offer('1299.00') });
    const both = accepted(page(gbp('1299.00'), markup));
    expect(both).toMatchObject({
      priceMinor: 129900,
      fieldSources: { price: 'json-ld' },
      softConflicts: [],
      conflicts: [],
    });
    expect(both.fieldConfidence.price).toBeGreaterThan(accepted(page('', markup)).fieldConfidence.price);
  });

  it('quarantines when they disagree, with the best guess and both candidates', () => {
    const record = quarantined(disputed);
    expect(record.price).toBe('1299.00');
    expect(record.reviewReason).toBe(
      'Sources disagree on price (1299.00 from json-ld against 1199.00 from microdata).',
    );
    expect(record.conflicts).toMatchObject([
      {
        field: 'price',
        candidates: [
          { value: '1299.00', source: 'json-ld', location: 'script[0].offers.price', score: 0.95 },
          { value: '1199.00', source: 'microdata', score: 0.85 },
        ],
      },
    ]);
  });

  it('resolves each field by itself', () => {
    const html = page(microdata({ availability: 'https://schema.org/SoldOut' }), jsonLd({ offers: offer('1299.00') }));
    expect(accepted(html)).toMatchObject({
      availability: 'OutOfStock',
      fieldSources: { price: 'json-ld', availability: 'microdata' },
    });
  });

  it.each([
    ['1,299', 'GBP', 'en-GB'],
    ['1 299,00 zł', 'PLN', 'pl'],
  ])('takes %s and 1299.00 for one price', (written, priceCurrency, lang) => {
    const html = page(microdata({ price: written }), jsonLd({ offers: offer('1299.00', { priceCurrency }) }), { lang });
    expect(accepted(html, { conflictPolicy: 'strict' })).toMatchObject({
      price: '1299.00',
      currency: priceCurrency,
      softConflicts: [],
    });
  });

  it('lets two weaker sources that agree outscore a stronger one', () => {
    const html = page(gbp('1199.00') + rdfa('1199.00'), jsonLd({ offers: offer('1299.00') }));
    expect(accepted(html, { conflictPolicy: 'lenient' })).toMatchObject({
      price: '1199.00',
      fieldSources: { price: 'microdata' },
      softConflicts: ['price'],
    });
    expect(quarantined(html).conflicts[0].candidates[0].score).toBe(1.19);
  });

  it('counts a source once, however often it repeats a value', () => {
    const html = page(gbp('1199.00').repeat(3), jsonLd({ offers: offer('1299.00') }));
    expect(quarantined(html).price).toBe('1299.00');
  });

  it('prefers the visible description to a cut-down one', () => {
    const full = 'Hand-beaten copper with a tin lining. It holds two litres and suits every kind of hob.';
    const cut = 'Hand-beaten copper with a…';
    const head = `${jsonLd({ description: cut, offers: offer(49) })}<meta property="og:description" content="${cut}">`;
    expect(accepted(buyBox(`<div class="product-description"><p>${full}</p></div>`, head))).toMatchObject({
      description: full,
      fieldSources: { description: 'heuristic' },
    });
  });

  it('takes no other block for the description', () => {
    const description = 'Hand-beaten copper with a tin lining, for every kind of hob.';
    const html = buyBox(
      '<p class="description">This item is gift eligible</p>',
      jsonLd({ description, offers: offer(49) }),
    );
    expect(accepted(html).description).toBe(description);
  });

  it('prefers the heading to a name written for search engines', () => {
    const html = buyBox('', jsonLd({ name: 'Buy the best copper kettle online', offers: offer(49) }));
    expect(accepted(html).name).toBe(NAME);
  });
});

describe('policies', () => {
  const explained = buyBox('<p class="price"><del>£60.00</del> £45.00</p>', jsonLd({ offers: offer(60) }));

  it('quarantines an explained difference only under strict', () => {
    expect(accepted(explained)).toMatchObject({ price: '45.00', regularPrice: '60.00', softConflicts: ['price'] });
    expect(
      quarantined(explained, { conflictPolicy: 'strict' }).conflicts[0].candidates.map(({ value }) => value),
    ).toEqual(['45.00', '60.00']);
  });

  it('lets trust rule for an explained claim under strict', () => {
    const html = buyBox('<p class="price"><del>£60.00</del> £45.00</p>', jsonLd({ offers: offer(60) }) + openGraph(60));
    expect(accepted(html, siteConfig({ conflictPolicy: 'strict', trust: { price: 'open-graph' } })).price).toBe(
      '60.00',
    );
  });

  it('quarantines one against one, though one is weak', () => {
    expect(quarantined(page('', jsonLd({ offers: offer(60) }) + openGraph(52))).price).toBe('60.00');
  });

  it('quarantines only on critical fields', () => {
    expect(accepted(disputed, { criticalFields: ['gtin'] }).softConflicts).toEqual(['price']);
  });

  it('guesses the clearly shown price in a dispute', () => {
    expect(quarantined(buyBox('<p class="price">£45.00</p>', jsonLd({ offers: offer(60) }))).price).toBe('45.00');
  });

  it('will not guess which of two unmarked prices is crossed out when markup names the higher', () => {
    quarantined(buyBox('<p class="price"><span>£60.00</span><span>£45.00</span></p>', jsonLd({ offers: offer(60) })));
  });

  it.each([
    ['CK-100', 'ZX-999', 'quarantined'],
    ['CK-100', 'CK-100-RED', 'accepted'],
    ['CK-100', '48213', 'accepted'],
  ])('SKU %s against %s is %s', (first, second, status) => {
    expect(extract(page(microdata({}, { sku: second }), jsonLd({ sku: first, offers: offer(49) }))).status).toBe(
      status,
    );
  });

  it('takes the one that markup names of a price and its conversion', () => {
    const box = '<p class="price">88,01 лв. <span>/ 45,00 €</span></p>';
    expect(
      accepted(buyBox(box, jsonLd({ offers: offer(45, { priceCurrency: 'EUR' }) }), { lang: 'bg' })),
    ).toMatchObject({ price: '45.00', currency: 'EUR' });
  });

  it('sets aside markup that repeats an amount shown in another currency', () => {
    const box = '<p class="price">£45.00</p><p>Other currencies</p><p>Dirham: 210.00 AED</p>';
    expect(accepted(buyBox(box, jsonLd({ offers: offer(210) })))).toMatchObject({ price: '45.00', currency: 'GBP' });
  });

  it.each([
    ['£45.00 inc VAT', '£37.50 ex VAT', 37.5],
    ['£37.50 ex VAT', '£45.00 inc VAT', 45],
  ])('gives the price with tax for %s, %s and markup of %d', (first, second, marked) => {
    const html = buyBox(
      `<p class="price">${first}</p><p class="price">${second}</p>`,
      jsonLd({ offers: offer(marked) }),
    );
    expect(accepted(html)).toMatchObject({ price: '45.00', taxIncluded: true });
  });

  it('votes for the offer in the currency that the page shows', () => {
    const offers = [offer(58, { priceCurrency: 'USD' }), offer(45)];
    expect(accepted(buyBox('<p class="price">£45.00</p>', jsonLd({ offers })))).toMatchObject({
      price: '45.00',
      currency: 'GBP',
      variants: [],
      highPrice: null,
    });
  });

  it('settles an unrounded price by the one shown', () => {
    const html = buyBox(
      '<p class="price">224,90 €</p>',
      jsonLd({ offers: offer('224.904', { priceCurrency: 'EUR' }) }),
      { lang: 'de' },
    );
    expect(accepted(html, { conflictPolicy: 'strict' }).price).toBe('224.90');
  });
});

describe('a price that nothing confirms', () => {
  const faraway = `${'<p>It boils water.</p>'.repeat(12)}<p>Descaler is £4.00 a box</p>`;
  const state = (price) =>
    `<script id="__NEXT_DATA__" type="application/json">${JSON.stringify({ props: { product: { slug: 'copper-kettle', name: NAME, price, currency: 'GBP' } } })}</script>`;

  it('is quarantined when it is a guess, and left out when the product cannot be bought', () => {
    expect(quarantined(buyBox(`<p>SKU: CK-100</p>${faraway}`))).toMatchObject({
      price: '4.00',
      reviewReason: expect.stringMatching(/does not mark/),
    });
    expect(accepted(buyBox(faraway, jsonLd({ offers: { availability: 'Discontinued' } }))).price).toBeNull();
  });

  it('is left out when a sold-out page keeps it only in markup', () => {
    const soldOut = (shown) =>
      page(
        `<h1>${NAME}</h1>${shown}<p class="stock">No longer available</p>${'<p>It boils water.</p>'.repeat(70)}`,
        jsonLd({ offers: offer(1249, { availability: 'Discontinued' }) }),
      );
    expect(accepted(soldOut('')).price).toBeNull();
    expect(accepted(soldOut('<p>1.249 crowns</p>')).price).toBe('1249.00');
  });

  it('is quarantined when the page marks another amount as clearly', () => {
    const text = '<p>It boils water.</p>'.repeat(6);
    const box = `${text}<p class="price">£45.00</p>${text}<p class="price">£52.00</p>`;
    expect(accepted(buyBox(box).replace('<button', '<button data-price="45"')).price).toBe('45.00');
    expect(
      quarantined(buyBox(box))
        .conflicts[0].candidates.map(({ value }) => value)
        .sort(),
    ).toEqual(['45.00', '52.00']);
    expect(accepted(buyBox(box, jsonLd({ offers: offer(52) }))).price).toBe('52.00');
  });

  it('from state stands against markup, but not against markup that the page shows', () => {
    const head = jsonLd({ offers: offer(45) }) + state(39.5);
    quarantined(buyBox('', head));
    quarantined(buyBox('<p class="price">£39.50</p>', head));
    expect(accepted(buyBox('<p class="price">£45.00</p>', head)).price).toBe('45.00');
  });

  it('is quarantined when it may count cents', () => {
    expect(quarantined(page('', state(11000))).reviewReason).toMatch(/cents/);
    expect(accepted(page('', state(110))).price).toBe('110.00');
    expect(accepted(buyBox('<p>£110</p>', state(11000))).price).toBe('110.00');
  });
});

describe('validation', () => {
  it.each([
    [{ offers: offer(0, { availability: 'InStock' }) }, /no price/],
    [{ offers: offer(-5, { availability: 'InStock' }) }, /price/],
    [{ offers: offer(5, { priceCurrency: 'XYZ' }) }, /ISO 4217/],
    [{ name: 'Mug', offers: offer(5) }, /three characters/],
  ])('quarantines %j, even under lenient', (product, reason) => {
    expect(quarantined(page('', jsonLd(product), { title: '' }), { conflictPolicy: 'lenient' }).reviewReason).toMatch(
      reason,
    );
  });

  it('accepts a short Chinese name, and an unavailable product with no price', () => {
    expect(accepted(page('', jsonLd({ name: '铜壶', offers: offer(5) }), { title: '铜壶' })).name).toBe('铜壶');
    expect(accepted(page('', jsonLd({ offers: { availability: 'Discontinued' } })))).toMatchObject({
      price: null,
      priceMinor: null,
      availability: 'Discontinued',
    });
  });

  it('settles a dollar sign by the language of a page that declares none', () => {
    const box = (text) => buyBox(`<p class="price">$45.00</p><p>${text}</p>`, '', { lang: '' });
    expect(accepted(box('Free shipping with your order, and the lid too.')).currency).toBe('USD');
    expect(quarantined(box('Envío gratis con tu pedido.')).currency).toBeNull();
  });

  it('has no default currency', () => {
    expect(quarantined(page('', jsonLd({ offers: { price: 5 } }), { lang: 'en' }))).toMatchObject({
      price: '5.00',
      currency: null,
    });
  });
});

describe('site configs', () => {
  const override = (setting, field) => ({ host: 'shop.example', setting, field, reason: 'Checked on the shop' });

  it('settles a conflict by trust, and records why', () => {
    expect(accepted(disputed, siteConfig({ trust: { price: 'microdata' } }))).toMatchObject({
      price: '1199.00',
      softConflicts: ['price'],
      overrides: [override('trust', 'price')],
    });
  });

  it('trusts one of two blocks by its location', () => {
    const html = page('', jsonLd({ offers: offer(42) }) + jsonLd({ offers: offer(47) }));
    quarantined(html, siteConfig({ trust: { price: 'json-ld' } }));
    expect(
      accepted(html, siteConfig({ trust: { price: { source: 'json-ld', location: 'script[1].offers.price' } } })).price,
    ).toBe('47.00');
  });

  it('reorders sources by precedence, which never switches quarantine off', () => {
    expect(quarantined(disputed, { precedence: { typed: ['microdata'] } }).price).toBe('1199.00');
    expect(
      quarantined(disputed, {
        precedence: { typed: ['json-ld'] },
        ...siteConfig({ precedence: { price: ['microdata'] } }),
      }),
    ).toMatchObject({ price: '1199.00', overrides: [override('precedence', 'price')] });
  });

  it('leaves out a disabled source, on subdomains too, and on no other host', () => {
    const settings = siteConfig({ disabledSources: ['json-ld'] });
    expect(accepted(disputed, { ...settings, url: 'https://uk.shop.example/copper-kettle' }).price).toBe('1199.00');
    expect(quarantined(disputed, { ...settings, url: 'https://othershop.example/copper-kettle' }).overrides).toEqual(
      [],
    );
  });

  it('falls back from one selector to the next, and reads attributes', () => {
    const html = page(`<h1>${NAME}</h1><template></template><i class="n" data-amount="12.5" data-code="EUR"></i>`);
    const reading = read(
      html,
      siteConfig({ selectors: { price: ['.gone', '.n@data-amount'], currency: '.n@data-code', sku: '.none' } }),
    );
    expect(reading.extraction).toMatchObject({
      status: 'accepted',
      record: { price: '12.50', currency: 'EUR', fieldSources: { price: 'selector' } },
    });
    expect(reading.evidence.selectors).toEqual({ price: 'fallback', currency: 'primary', sku: 'unmatched' });
    expect(reading.evidence.priceCandidates[0].score).toBe(0.4);
  });

  it('settles a dollar sign, but does not overrule a plain euro sign', () => {
    expect(accepted(buyBox('<p class="price">$45.00</p>'), siteConfig({ currency: 'NZD' }))).toMatchObject({
      currency: 'NZD',
      overrides: [override('currency', 'currency')],
    });
    expect(accepted(buyBox('<p class="price">€45.00</p>'), siteConfig({ currency: 'NZD' })).currency).toBe('EUR');
  });
});

describe('personal data', () => {
  const description = 'Model 4006381333931. Write to kettles@shop.example or call +44 20 7946 0958.';
  const html = page(
    '',
    jsonLd({ description, offers: offer(5, { seller: { '@type': 'Person', name: 'Example Person' } }) }),
  );

  it('is redacted by default', () => {
    const record = accepted(html);
    expect(record.personalData).toEqual(['description', 'seller']);
    expect(record.description).toContain('4006381333931');
    expect(JSON.stringify([record, read(html).explain()])).not.toMatch(/kettles@|7946|Example Person/);
  });

  it('is redacted in the visible trail too', () => {
    const record = accepted(
      buyBox(
        '<ol class="breadcrumb"><li>Kitchen</li><li>Ask kettles@shop.example</li></ol><p class="price">£45.00</p>',
      ),
    );
    expect(record).toMatchObject({
      breadcrumbs: ['Kitchen', 'Ask [redacted]'],
      personalData: ['breadcrumbs', 'category'],
    });
  });

  it('is only named under flag', () => {
    expect(accepted(html, { personalData: 'flag' })).toMatchObject({
      description,
      seller: 'Example Person',
      personalData: ['description', 'seller'],
    });
  });

  it('is redacted in conflict candidates and the review reason', () => {
    const record = quarantined(
      html.replace('<main>', `<main>${microdata({}, { description: 'Ask owner@shop.example about anything' })}`),
      { criticalFields: ['description'] },
    );
    expect(record.conflicts[0].candidates).toHaveLength(2);
    expect(JSON.stringify(record)).not.toMatch(/owner@|kettles@/);
  });
});

describe('the library', () => {
  it('names a bad option', () => {
    expect(() => extractProduct('', { url: 'kettle' })).toThrow(/url/);
    expect(() => extract('', { conflictPolicy: 'harsh' })).toThrow(/conflictPolicy/);
    expect(() => extract(undefined)).toThrow(/page/);
  });

  it('explains every candidate', () => {
    const prices = read(buyBox('<p class="price"><del>£60.00</del> £45.00</p>', jsonLd({ offers: offer(60) })))
      .explain()
      .candidates.filter(({ field }) => field === 'price');
    expect(prices).toMatchObject([
      { value: '45.00', verdict: 'won' },
      { value: '60.00', verdict: 'set-aside', why: 'It is the regular price that the page crosses out.' },
    ]);
  });
});
