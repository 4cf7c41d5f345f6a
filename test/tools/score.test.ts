import { describe, expect, test } from 'vitest';
import { matchesLabel } from '../../bench/accuracy/compare.js';
import { isSetAside } from '../../bench/accuracy/corpus.js';
import { formatMisses } from '../../bench/accuracy/misses.js';
import * as score from '../../bench/accuracy/score.js';
import { calibrationError } from '../../bench/accuracy/score-confidence.js';
import { scoreConfidence, scoreSource } from '../../bench/accuracy/score-sources.js';
import { stripMarkup } from '../../bench/accuracy/strip-markup.js';

function page(label, answer, more = {}) {
  return {
    id: 'kettle',
    label: { url: 'https://shop.example/kettle', kind: 'product', ...label },
    answer,
    status: 'accepted' as const,
    variantCount: 1,
    confidence: {},
    reason: null,
    candidates: [],
    notes: [],
    ...more,
  };
}

function candidate(source, value, verdict, points = 1) {
  return { field: 'price', value, raw: value, source, location: 'offers.price', score: points, verdict, why: '' };
}

test.each([
  ['price', '12.50', '12.5', true],
  ['price', '12.51', '12.5', false],
  ['gtin', '0614141304172', '614141304172', true],
  ['sku', 'ab-1', 'AB-1', false],
  ['name', 'Kettle, 2 L', 'KETTLE 2L', true],
  ['name', 'Чайник', 'Кружка', false],
  ['availability', 'Discontinued', 'OutOfStock', true],
  ['availability', 'PreOrder', 'InStock', true],
  ['availability', null, 'OutOfStock', false],
] as const)('%s %s against %s is %s', (field, value, label, isSame) => {
  expect(matchesLabel(field, value, [label])).toBe(isSame);
});

describe('F1', () => {
  test.each([
    ['a right value', ['5', '6'], '6.00', [1, 0, 0]],
    ['a wrong value', ['5'], '6', [0, 1, 1]],
    ['a value where there is none', [], '6', [0, 1, 0]],
    ['no value', ['5'], null, [0, 0, 1]],
    ['rightly no value', [], null, [0, 0, 0]],
    ['no label', undefined, '6', [0, 0, 0]],
  ])('counts %s', (_, label, price, counts) => {
    expect(Object.values(score.countField([page({ price: label }, { price })], 'price'))).toEqual(counts);
  });

  test('is the harmonic mean of precision and recall', () => {
    expect(score.f1({ truePositives: 3, falsePositives: 1, falseNegatives: 3 })).toBe(0.6);
    expect(score.f1({ truePositives: 0, falsePositives: 0, falseNegatives: 0 })).toBeNull();
  });

  test('takes unknown availability as in stock, and scores the out-of-stock class apart', () => {
    const pages = [
      page({ availability: ['InStock'] }, {}),
      page({ availability: ['InStock'] }, { availability: 'OutOfStock' }),
      page({ availability: ['OutOfStock'] }, {}),
      page({ availability: ['OutOfStock'] }, { availability: 'Discontinued' }),
    ];
    expect(Object.values(score.countField(pages, 'availability'))).toEqual([2, 2, 2]);
    expect(Object.values(score.countOutOfStock(pages))).toEqual([1, 1, 1]);
  });
});

test('each share has its own denominator', () => {
  const pages = [
    page({ price: ['5'], variantCount: 1 }, { price: '5' }),
    page({ price: [], variantCount: 3 }, {}),
    page({ price: ['5'] }, { price: '6' }),
    page({ price: ['5'] }, { price: '5' }, { status: 'quarantined' }),
    page({}, {}, { status: 'not-a-product' }),
    page({ kind: 'listing' }, {}, { status: 'quarantined' }),
    page({ kind: 'other' }, {}, { status: 'not-a-product' }),
  ];
  expect(score.usable(pages)).toEqual({ count: 2, of: 4 });
  expect(score.wrongAccepted(pages)).toEqual({ count: 1, of: 3 });
  expect(score.quarantined(pages)).toEqual({ count: 1, of: 5 });
  expect(score.missedProducts(pages)).toEqual({ count: 1, of: 5 });
  expect(score.falseProducts(pages)).toEqual({ count: 1, of: 2 });
  expect(score.rightVariantCounts(pages)).toEqual({ count: 1, of: 2 });
});

test('a source is credited for any right candidate, and judged on its best competing one', () => {
  const pages = [
    [candidate('json-ld', '5', 'set-aside'), candidate('json-ld', '6', 'won')],
    [candidate('json-ld', '5', 'won'), candidate('json-ld', '7', 'lost', 0.5), candidate('heuristic', '5', 'agreed')],
    [candidate('heuristic', '5', 'won')],
  ].map((candidates) => page({ price: ['5'] }, {}, { candidates }));
  expect(scoreSource(pages, 'json-ld', 'price')).toEqual({
    proposesRight: { count: 2, of: 3 },
    precision: { count: 1, of: 2 },
    onlySupplier: 1,
  });
});

test('confidence is scored in bands', () => {
  const bands = scoreConfidence([
    page({ price: ['5'] }, { price: '6' }, { confidence: { price: 0.2 } }),
    page({ price: ['5'] }, { price: '5' }, { confidence: { price: 1 } }),
    page({ price: ['5'] }, {}, { confidence: { price: 0 } }),
  ]);
  expect([bands[0], bands.at(-1)]).toEqual([
    { count: 0, of: 1 },
    { count: 1, of: 1 },
  ]);
});

test('calibration error is the gap between confidence and the share right, bin by bin', () => {
  const prices = (confidence, right, wrong) =>
    Array.from({ length: right + wrong }, (_, index) => ({ confidence, isRight: index < right }));
  expect(calibrationError([...prices(0.9, 9, 1), ...prices(0.5, 5, 5)])).toBeCloseTo(0);
  // Too sure in one bin and too modest in another do not cancel out.
  expect(calibrationError([...prices(1, 8, 2), ...prices(0.3, 5, 5)])).toBeCloseTo(0.2);
});

test('misses show their candidates', () => {
  const miss = page({ price: ['5'] }, { price: '6' }, { candidates: [candidate('rdfa', '5', 'lost')] });
  const text = formatMisses([miss], []);
  expect(text).toContain('price: expected ["5"], got "6"');
  expect(text).toContain('* "5" rdfa');
  expect(formatMisses([miss], ['sku'])).not.toContain('kettle');
});

test('about a third of shops is set aside, each with all its hosts', () => {
  const shops = Array.from({ length: 600 }, (_, index) => `shop${index}`);
  const setAside = shops.filter((shop) => isSetAside(`https://${shop}.example/`));
  expect(Math.abs(setAside.length - 200)).toBeLessThan(40);
  expect(shops.filter((shop) => isSetAside(`https://www.${shop}.test/p`))).toEqual(setAside);
});

test('stripping leaves the visible page as it was', () => {
  const html = `<meta property="og:title" content="K"><SCRIPT>a = "<p itemprop=x>"</SCRIPT ><link rel="canonical" href="/k">
<p itemscope class='a"b' typeof="Offer">Tea &amp; <b itemprop=price content=5 rel="gr:x">€5</b></p>`;
  expect(stripMarkup(html)).toBe('<link rel="canonical" href="/k">\n<p class="a&quot;b">Tea &amp; <b>€5</b></p>');
});
