import { readdirSync, readFileSync } from 'node:fs';
import { decodePage } from '../../src/page/decode.js';
import { SAMPLES } from '../../test/sources/embedded-state/platform-samples.js';
import { AWKWARD_PAGES } from '../scaling/awkward-pages.js';
import { PAGE_URL, pageWith } from '../scaling/page-parts.js';
import { VARIANT_PAGES } from '../scaling/variant-pages.js';

export interface Seed {
  name: string;
  url: string;
  html: string;
}

const CASES = new URL('../../fixtures/cases/', import.meta.url);

export const CASE_PAGES: Seed[] = readdirSync(CASES).map((name) => ({
  name,
  url: JSON.parse(readFileSync(new URL(`${name}/expected.json`, CASES), 'utf8')).url,
  html: decodePage(readFileSync(new URL(`${name}/page.html`, CASES))),
}));

/** Small, valid pages that between them reach every source. */
export const SEEDS: Seed[] = [
  ...CASE_PAGES,
  ...[...VARIANT_PAGES, ...AWKWARD_PAGES].map(({ name, page }) => ({ name, url: PAGE_URL, html: page(3) })),
  ...Object.entries(SAMPLES).map(([name, { wrap, data }]) => ({ name, url: PAGE_URL, html: pageWith(wrap(data)) })),
];
