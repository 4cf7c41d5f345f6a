import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/index.js';
import { accepted, BUY, buyBox, extract, jsonLd, offer, page, quarantined } from './pages.js';

const plain = buyBox('<p class="price">£48.00</p>');
const unknownCondition = '<p><b class="price">£39.00</b> <span>velmora tasken</span></p><p class="price">£48.00</p>';
const siteConfigs = (config) => ({ siteConfigs: [{ host: 'shop.example', reason: 'checked by hand', ...config }] });

describe('minPriceConfidence', () => {
  it('quarantines a price below it, and not one that reaches it', () => {
    const confidence = accepted(plain).fieldConfidence.price;
    accepted(plain, { minPriceConfidence: confidence });
    expect(quarantined(plain, { minPriceConfidence: confidence + 0.005 })).toMatchObject({
      price: '48.00',
      reviewCode: 'low-confidence',
      fieldConfidence: { price: confidence },
    });
  });

  it('says what is unexplained, and shows the other amount to the reviewer', () => {
    const record = quarantined(buyBox(unknownCondition, jsonLd({ offers: offer(39) })));
    expect(record.reviewReason).toContain('unknown words');
    expect(record.fieldConfidence.price).toBeLessThanOrEqual(0.5);
    expect(record.conflicts[0].candidates.map(({ value }) => value)).toContain('48.00');
  });

  it.each([
    ['a setting of 0', { minPriceConfidence: 0 }],
    ['the lenient policy', { conflictPolicy: 'lenient', minPriceConfidence: 1 }],
    ['a price that is not critical', { criticalFields: ['sku'] }],
    ["a person's trust", { minPriceConfidence: 1, ...siteConfigs({ trust: { price: 'json-ld' } }) }],
  ])('gives way to %s', (_, options) => {
    expect(accepted(buyBox(unknownCondition, jsonLd({ offers: offer(39) })), options).price).toBe('39.00');
  });

  it.each([-0.1, 70, 'high'])('refuses %s', (minPriceConfidence) => {
    expect(() => extract(plain, { minPriceConfidence })).toThrow(InputError);
  });
});

describe('a short name', () => {
  const cap = (head = '') => page(`<div><h1>Cap</h1><p class="price">£12.00</p>${BUY}</div>`, head, { title: 'Cap' });

  it('is held back on the word of one source', () => {
    expect(quarantined(cap()).reviewCode).toBe('short-name');
  });

  it.each([
    ['a second source gives it', cap('<meta property="og:title" content="Cap">'), {}],
    ['a site config trusts its source', cap(), siteConfigs({ trust: { name: 'heuristic' } })],
    ["a site config's selector gives it", cap(), siteConfigs({ selectors: { name: 'h1' } })],
  ])('is valid when %s', (_, html, options) => {
    expect(accepted(html, options).name).toBe('Cap');
  });
});
