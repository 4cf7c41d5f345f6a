import { expect, it } from 'vitest';
import { pagesOf } from '../../../fixtures/buy-boxes/full-page.js';
import { extractProduct } from '../../../src/index.js';

export * from '../../../fixtures/buy-boxes/full-page.js';

/** A test for each buy box. With the status `either`, the record may be held back, but not accepted with other values. */
export function testBuyBoxes(boxes) {
  for (const box of boxes) {
    it(box[0], () => {
      for (const { html, url, status, fields } of pagesOf(box)) {
        const extraction = extractProduct(html, { url });
        if (status !== 'either') expect(extraction).toMatchObject({ status, record: fields });
        else if (extraction.status !== 'quarantined') expect(extraction).toMatchObject({ record: fields });
      }
    });
  }
}
