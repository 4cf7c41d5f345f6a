import assert from 'node:assert/strict';
import { z } from 'zod';
import { extractionSettingsSchema } from '../../src/config/extraction-settings.js';
import { readPage } from '../../src/extract/read-page.js';
import { extractListing } from '../../src/index.js';
import { parseBrokenJson } from '../../src/sources/json-repair.js';
import { parseAvailability, readButtonWording } from '../../src/values/availability.js';
import { parseGtin, parseIdentifier } from '../../src/values/identifiers.js';
import { screenPersonalData } from '../../src/values/personal-data.js';
import { findAmounts, hasCurrencySign, parseMarkupAmount, parsePrice } from '../../src/values/price-text.js';
import { inventedProducts, shopifySite } from '../../test/helpers/feed-shops.js';
import { listingPage, shopProducts } from '../../test/helpers/shop-pages.js';
import { mutateAttribute, mutateJsonInPage, mutateText, PRICE_PIECES } from './mutations.js';
import { Random } from './random.js';
import { acceptedRecordSchema } from './record-schema.js';
import { SEEDS, type Seed } from './seeds.js';

export interface Trial {
  input: string | Buffer;
  url?: string;
  /** Throws on a fault. Otherwise names what came of the input, which shows how deep the inputs reach. */
  run(): string;
}

type Mutation = (html: string, random: Random) => string;

const PAGES = SEEDS.map(({ html }) => html);
const JSON_TEXTS = PAGES.flatMap((html) =>
  [...html.matchAll(/json"[^>]*>([\s\S]*?)<\/script>/g)].map((m) => m[1] ?? ''),
);
const MARKUP_SEEDS = SEEDS.filter(({ html }) => /ld\+json|itemscope|typeof=|property=/.test(html));
const STATE_SEEDS = SEEDS.filter(({ html }) => /<script(?![^>]*ld\+json)|data-product_variations/.test(html));
const LISTING_URL = new URL('https://shop.example/collections/all');
const LISTINGS = [shopifySite(inventedProducts(30))(LISTING_URL) as string, listingPage('Shelves', shopProducts(4))];
const LOCALES = [undefined, 'en-GB', 'de', 'ar-KW', 'ja-JP', 'es-CL', 'x', 'constructor'];
const URL_ENDINGS = ['', '', '', '', '?variant=70001', '?size=%', '#/1-size-s', '?__proto__=1', '/%E0%A4'];
const SETTINGS = [
  {},
  { conflictPolicy: 'lenient', variants: 'rows' },
  { conflictPolicy: 'strict', variants: 'off' },
].map((settings) => extractionSettingsSchema.parse(settings));
const PLAIN_AMOUNT = /^(0|[1-9]\d*)(\.\d*[1-9])?$/;

const damageText: Mutation = (html, random) => mutateText(html, random, PAGES);

function mutate(text: string, random: Random, mutations: Mutation[]): string {
  let mutated = text;
  for (let left = 1 + random.below(4); left > 0; left--) mutated = random.pick(mutations)(mutated, random);
  return mutated;
}

function priceTrial(random: Random): Trial {
  const input = Array.from({ length: 1 + random.below(12) }, () => random.pick(PRICE_PIECES)).join('');
  const hints = { locale: random.pick(LOCALES), decimalSeparator: random.pick([undefined, undefined, '.', ',', '€']) };
  const run = () => {
    const found = findAmounts(input, hints);
    for (const [index, { start, end }] of found.entries()) {
      assert(start >= (found[index - 1]?.end ?? 0) && start < end && end <= input.length, 'amounts overlap');
    }
    const { amount } = parsePrice(input, hints);
    const readings = [...found, parseMarkupAmount(input, hints)].flatMap((one) =>
      one ? [one.amount, ...one.otherReadings] : [],
    );
    for (const reading of amount ? [amount, ...readings] : readings) assert.match(reading, PLAIN_AMOUNT);
    for (const read of [hasCurrencySign, parseAvailability, readButtonWording, parseGtin, parseIdentifier]) read(input);
    const screening = screenPersonalData('description', input);
    assert.equal(screening.found, screening.redacted !== input);
    return amount ? 'amount' : 'none';
  };
  return { input, run };
}

function jsonTrial(random: Random): Trial {
  const input = mutate(random.pick(JSON_TEXTS), random, [(text) => mutateText(text, random, JSON_TEXTS)]);
  return { input, run: () => (parseBrokenJson(input) === undefined ? 'unreadable' : 'read') };
}

function pageTrial(random: Random, seeds: Seed[], mutations: Mutation[], asBytes = false): Trial {
  const seed = random.pick(seeds);
  const html = mutate(seed.html, random, mutations);
  const input = asBytes ? Buffer.from(html, random.pick(['utf8', 'utf8', 'latin1', 'utf16le'] as const)) : html;
  const url = seed.url + random.pick(URL_ENDINGS);
  const settings = random.pick(SETTINGS);
  const run = () => {
    const { extraction, rows, explain } = readPage(input, { url }, settings);
    explain();
    assert(!('polluted' in {}), 'Object.prototype was changed');
    if (extraction.status === 'not-a-product') assert.doesNotMatch(extraction.reason, /^Extraction failed/);
    for (const row of [extraction, ...rows]) {
      const error = row.status === 'accepted' && acceptedRecordSchema.safeParse(row.record).error;
      if (error) assert.fail(z.prettifyError(error));
    }
    return extraction.status;
  };
  return { input, url, run };
}

function listingTrial(random: Random): Trial {
  const input = mutate(random.pick(LISTINGS), random, [damageText, damageText, mutateAttribute]);
  const url = LISTING_URL.href + random.pick(URL_ENDINGS);
  const run = () => {
    const { products } = extractListing(input, { url });
    for (const { url: address, price } of products) assert(URL.canParse(address) && /^\d+(\.\d+)?$/.test(price ?? '1'));
    return products.length > 0 ? 'list' : 'none';
  };
  return { input, url, run };
}

export const TARGETS = {
  listings: listingTrial,
  prices: priceTrial,
  'json-repair': jsonTrial,
  'embedded-state': (random) => pageTrial(random, STATE_SEEDS, [mutateJsonInPage, mutateJsonInPage, damageText]),
  markup: (random) => pageTrial(random, MARKUP_SEEDS, [mutateJsonInPage, mutateAttribute]),
  pages: (random) => pageTrial(random, SEEDS, [damageText, damageText, mutateAttribute], random.oneIn(3)),
} satisfies Record<string, (random: Random) => Trial>;

export type Target = keyof typeof TARGETS;

export function makeTrial(target: Target, seed: string, index: number): Trial {
  return TARGETS[target](new Random(`${target} ${seed} ${index}`));
}
