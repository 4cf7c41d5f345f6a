import { expect, test } from 'vitest';
import { AWKWARD_PAGES } from '../../bench/scaling/awkward-pages.js';
import { PAST_LIMITS } from '../../bench/scaling/limit-pages.js';
import { PAGE_URL, pageWith } from '../../bench/scaling/page-parts.js';
import { VARIANT_PAGES } from '../../bench/scaling/variant-pages.js';
import { extractProduct } from '../../src/index.js';
import { PAGE_LIMITS } from '../../src/model/limits.js';

const extract = (html) => extractProduct(html, { url: PAGE_URL });

test.each(PAST_LIMITS)('a page past the limit on $name is refused with that reason', ({ page, limit }) => {
  expect(extract(page())).toEqual({
    status: 'not-a-product',
    pageKind: 'too-large',
    reason: `The page is past the limit of ${limit}.`,
  });
});

test('a page of exactly the largest size is read', () => {
  const bare = Buffer.byteLength(pageWith('<script></script>'));
  const page = Buffer.from(pageWith(`<script>${' '.repeat(PAGE_LIMITS.bytes - bare)}</script>`));
  expect(extract(page)).toMatchObject({ status: 'accepted', record: { price: '49.90' } });
});

test.each(VARIANT_PAGES)('all of 200 variants in $name are listed', ({ page }) => {
  expect(extract(page(200)).record.variants).toHaveLength(200);
});

test.each(AWKWARD_PAGES)('a page with $name still gives its product', ({ page, size }) => {
  expect(extract(page(Math.ceil(size / 4))).record?.name).toMatch(/^Copper Kettle/);
  expect({}).not.toHaveProperty('polluted');
});
