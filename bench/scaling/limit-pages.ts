import { PAGE_LIMITS } from '../../src/model/limits.js';
import { jsonLd, NAME, OFFER, PRODUCT, pageWith, priceAt, repeat, state, times } from './page-parts.js';
import { VARIANT_PAGES } from './variant-pages.js';

export interface LimitPage {
  name: string;
  /** What the refusal must name, or `null` for a page that is just within the limits. */
  limit: string | null;
  page(): string;
}

const { bytes, elements, attributes, domDepth, jsonDepth, scriptValues, markupItems, candidates, variants } =
  PAGE_LIMITS;
const ROOM = 2_000;

function filled(piece: string): string {
  return piece.repeat(Math.floor((bytes - ROOM) / Buffer.byteLength(piece)));
}

function nested(depth: number): string {
  return `${'{"product":'.repeat(depth)}{"@type":"Product","name":"${NAME}","price":"49.90"}${'}'.repeat(depth)}`;
}

function jsonLdWith(item: string, count: number): string {
  return pageWith(jsonLd(`{"@type":"Product","x":[${item.repeat(count)}0]}`));
}

function stateWith(key: string, item: string, count: number): string {
  return pageWith(state(`{"product":{"name":"${NAME}","price":49.9},${key}:[${item.repeat(count)}0]}`));
}

function manyCandidates(): string {
  const product = {
    ...PRODUCT,
    sku: 'CK-1',
    brand: 'Emberlode',
    mpn: 'K1',
    offers: { ...OFFER, availability: 'InStock' },
  };
  return jsonLd(times(candidates / 5, () => product));
}

function named(limit: number, what: string): string {
  return `${limit.toLocaleString('en')} ${what}`;
}

const MARKUP_ITEMS = named(markupItems, 'markup items');
const JSON_DEPTH = named(jsonDepth, 'levels of nested JSON');

export const PAST_LIMITS: LimitPage[] = [
  { name: 'bytes', limit: named(bytes, 'bytes'), page: () => pageWith('x'.repeat(bytes)) },
  { name: 'elements', limit: named(elements, 'elements'), page: () => pageWith(filled('<br>')) },
  { name: 'DOM depth', limit: named(domDepth, 'nested elements'), page: () => pageWith(filled('<div>')) },
  { name: 'JSON-LD depth', limit: JSON_DEPTH, page: () => pageWith(jsonLd(nested(jsonDepth + 5))) },
  { name: 'JSON-LD depth, 900,000', limit: JSON_DEPTH, page: () => pageWith(jsonLd(nested(900_000))) },
  { name: 'state depth', limit: JSON_DEPTH, page: () => pageWith(state(nested(jsonDepth + 5))) },
  { name: 'attributes', limit: named(attributes, 'attributes'), page: () => pageWith(`<p ${filled('a ')}>`) },
  {
    name: 'state values',
    limit: named(scriptValues, 'values in scripts'),
    page: () => stateWith('"x"', filled('{},'), 1),
  },
  { name: 'JSON-LD items', limit: MARKUP_ITEMS, page: () => jsonLdWith('{},', 3 * markupItems) },
  { name: 'microdata items', limit: MARKUP_ITEMS, page: () => pageWith('<br itemscope>'.repeat(markupItems + 1)) },
  { name: 'candidates', limit: named(candidates, 'candidates'), page: () => pageWith(manyCandidates()) },
  ...VARIANT_PAGES.map(({ name, page }) => ({
    name: `variants in ${name}`,
    limit: named(variants, 'variants'),
    page: () => page(variants + 1),
  })),
];

export const WITHIN_LIMITS: LimitPage[] = Object.entries({
  'text to the size limit': () => pageWith(`<p>${filled('Kettles boil wäter. ')}</p>`),
  'entities to the size limit': () => pageWith(`<p>${filled('&amp;')}</p>`),
  'prices in one text to the size limit': () => pageWith(`<p>${filled('$1 ')}</p>`),
  'a description to the size limit': () =>
    pageWith(jsonLd(`{"@type":"Product","description":"${filled('2" pot ')}",}`)),
  'inner quotes to the mending limit': () =>
    pageWith(jsonLd(`{"@type":"Product","description":"${'2" '.repeat(1_300_000)}",}`)),
  'statements to the size limit': () =>
    pageWith(`<script>__NUXT__=(function(a){${filled('a;')}return {price:1}}())</script>`),
  'attributes to the limit': () => pageWith(`<p ${repeat(attributes - ROOM, (i) => `a${i} `)}></p>`),
  'JSON-LD items to the limit': () =>
    jsonLdWith('{"a":1,"b":2,"c":3,"d":4,"e":5,"f":6,"g":7,"h":8},', markupItems - ROOM),
  'broken JSON-LD to the limit': () => jsonLdWith('{"a":"b",},', markupItems - ROOM),
  'state to the limit': () => stateWith('"x"', '{},', scriptValues / 2 - ROOM),
  'a script literal to the limit': () => stateWith('x', '{a:1},', 400_000),
  'elements to the limit': () => pageWith(repeat(elements - 20, (i) => `<p class="c${i}" id="i${i}">Tea ${i}</p>`)),
  'priced elements to the limit': () => pageWith(repeat(elements - 20, (i) => `<p class="price">€${priceAt(i)}</p>`)),
  'microdata to the limit': () => pageWith('<p itemscope><b itemprop="x">Tea</b></p>'.repeat(markupItems - 20)),
  'variants to the limit': () => VARIANT_PAGES.at(-1)?.page(variants) ?? '',
}).map(([name, page]) => ({ name, limit: null, page }));
