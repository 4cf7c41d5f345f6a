import { deflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { unpackRecall } from '../../src/catalogue/recall.js';
import { accepted, buyBox } from '../extract/pages.js';

test('a recalled record that is older than some keys comes out with all of them', () => {
  const record = accepted(buyBox('<p class="price">£30.00</p>'));
  const { specifications, custom, readFrom, variantsTruncated, ...older } = structuredClone(record);
  delete older.fieldSources.specifications;
  const packed = { record: older, rows: [{ status: 'accepted', record: older }], evidence: {}, variantUrls: [] };
  const page = unpackRecall({ packedOutcome: deflateRawSync(JSON.stringify(packed)).toString('base64') });
  expect([page.record, page.rows[0].record]).toEqual([record, record]);
});
