import { describe, expect, it } from 'vitest';
import { extractionSettingsSchema } from '../../src/config/extraction-settings.js';
import { readPage } from '../../src/extract/read-page.js';
import { extractProduct } from '../../src/index.js';
import { storedReviewCode } from '../../src/model/review-code.js';
import { parsePage } from '../../src/page/parse-page.js';
import { findOwnDescriptions } from '../../src/resolve/main-product.js';
import { resolveProduct } from '../../src/resolve/resolve-product.js';
import { Rules } from '../../src/resolve/rules.js';
import { readSources } from '../../src/sources/index.js';

const url = 'https://shop.example/p/kettle';
const settings = extractionSettingsSchema.parse({});
const pageOf = (body: string, offer?: object) =>
  `<html lang="en-GB"><title>Copper Kettle</title>${
    offer
      ? `<script type="application/ld+json">${JSON.stringify({ '@type': 'Product', name: 'Copper Kettle', offers: offer })}</script>`
      : ''
  }<h1>Copper Kettle</h1>${body}<button>Add to basket</button>`;
const unrounded = pageOf('<p class="price">£224.90</p>', { price: 224.904, priceCurrency: 'GBP' });

describe("the resolver's stages", () => {
  it.each([
    unrounded,
    pageOf('<p class="price">£44.90</p>', [{ price: 39.5 }, { price: 44.9, priceCurrency: 'GBP' }]),
    pageOf('<p class="price">$10.00</p><p class="price">$30.00</p>', { price: 30, priceCurrency: 'CAD' }),
  ])('leave what the sources proposed as it was (%#)', (html) => {
    const page = parsePage(html, new URL(url));
    const own = findOwnDescriptions(page, readSources(page, undefined).products);
    const before = structuredClone(own);
    const { descriptions } = resolveProduct(page, own, new Rules(settings, undefined));
    expect(descriptions.flatMap(({ candidates }) => candidates).some(({ revision }) => revision)).toBe(true);
    expect(own).toEqual(before);
  });

  it('explain what was proposed and what each stage made of it', () => {
    const { candidates } = readPage(unrounded, { url }, settings).explain();
    expect(candidates.filter(({ field, source }) => field === 'price' && source === 'json-ld')).toMatchObject([
      {
        value: '224.90',
        proposed: { value: '224.904' },
        stages: [
          { stage: 'reading', code: 'rounded' },
          { stage: 'vote', code: 'won' },
        ],
      },
    ]);
  });
});

describe('reviewCode', () => {
  it.each([
    [null, pageOf('<p class="price">£49.00</p>')],
    ['sources-disagree', pageOf('<p class="price">£49.00</p>', { price: 60, priceCurrency: 'GBP' })],
    ['no-price', pageOf('', { availability: 'InStock' })],
    ['invalid-currency', pageOf('', { price: 60, priceCurrency: 'ABC' })],
    ['ambiguous-separator', pageOf('', { price: '224.904', priceCurrency: 'EUR' })],
  ])('is %s, also for a record stored without one', (code, html) => {
    const { record } = extractProduct(html, { url }) as { record: { reviewCode: null; reviewReason: string | null } };
    expect(record.reviewCode).toBe(code);
    expect(storedReviewCode({ reviewReason: record.reviewReason })).toBe(code);
  });
});
