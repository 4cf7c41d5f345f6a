import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { extractProduct } from '../../src/index.js';

const CASES = new URL('../../fixtures/cases/', import.meta.url);
/** What `npm run fixture` leaves for a person to fill in from the page. */
const UNFILLED = 'FILL IN';

function comparable(key, value) {
  if (typeof value !== 'string') return value;
  if (/price$/i.test(key)) return Number(value);
  return key === 'gtin' ? value.padStart(14, '0') : value;
}

function expectFields(actual, expected) {
  for (const [key, value] of Object.entries(expected)) {
    if (key !== 'variants') expect(comparable(key, actual[key]), key).toEqual(comparable(key, value));
    else {
      expect(actual.variants, 'variants').toHaveLength(value.length);
      for (const [index, variant] of value.entries()) expectFields(actual.variants[index], variant);
    }
  }
}

describe.each(readdirSync(CASES))('%s', (name) => {
  const text = readFileSync(new URL(`${name}/expected.json`, CASES), 'utf8');
  const { url, why, orQuarantined, ...expected } = JSON.parse(text);

  it(why, () => {
    expect(text, 'Write the expected values by reading the page').not.toContain(UNFILLED);
    expect(Object.keys(expected), 'Nothing is expected of this page').not.toHaveLength(0);
    const extraction = extractProduct(readFileSync(new URL(`${name}/page.html`, CASES)), { url });
    // Holding the record back is right too on such a page, and its price and SKU are then only a best guess.
    const { price: _, sku: __, currency: ___, ...undisputed } = expected;
    const isHeld = orQuarantined && extraction.status === 'quarantined';
    expectFields({ ...extraction, ...extraction.record }, isHeld ? undisputed : expected);
  });
});
