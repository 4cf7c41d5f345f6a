import { expect, test } from 'vitest';
import { acceptedRecordSchema } from '../../bench/fuzz/record-schema.js';
import { makeTrial, TARGETS, type Target } from '../../bench/fuzz/targets.js';
import { PAGE_URL, pageWith } from '../../bench/scaling/page-parts.js';
import { extractProduct } from '../../src/index.js';

test.each(Object.keys(TARGETS) as Target[])(
  'damaged %s never throw, and an accepted record fits the schema',
  (target) => {
    const outcomes = new Set();
    for (let index = 0; index < 200; index++) {
      const { run } = makeTrial(target, '1', index);
      expect(() => outcomes.add(run()), `npm run fuzz -- --target ${target} --inputs ${index + 1}`).not.toThrow();
    }
    // Inputs that were all refused at the door would show nothing.
    expect(outcomes.size).toBeGreaterThan(1);
  },
);

test.each([
  { price: '0.00' },
  { currency: null },
  { regularPrice: '1.00' },
  { image: 'javascript:1' },
  { gtin: '123' },
])('the schema refuses a record with %o', (fault) => {
  const { record } = extractProduct(pageWith(''), { url: PAGE_URL });
  expect(acceptedRecordSchema.safeParse(record).success).toBe(true);
  expect(acceptedRecordSchema.safeParse({ ...record, ...fault }).success).toBe(false);
});
