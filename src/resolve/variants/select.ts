import { withoutTracking } from '../../identity/same-page.js';
import { decodeUrlPart, segmentsOf } from '../../identity/url-parts.js';
import type { OptionPicker } from '../../model/candidate.js';
import type { Availability } from '../../model/fields.js';
import type { Page } from '../../page/page.js';
import { isUnavailable } from '../../values/availability.js';
import { comparableText } from '../../values/text.js';
import { candidatesFor } from '../decide.js';
import type { JoinedVariant } from './join.js';

export interface Selection {
  variant: JoinedVariant | undefined;
  by: 'url' | 'page' | 'default' | null;
  /** The variants that the URL leaves open: all of them, those of one colour, or just one. */
  open: JoinedVariant[];
  /** The variant that the page's HTML shows, when it says. A script may go on to show the URL's. */
  shown: JoinedVariant | undefined;
}

/** Selects by the URL, then by the page's selected state, then by its default. */
export function selectVariant(page: Page, variants: JoinedVariant[], pickers: OptionPicker[]): Selection {
  const open = narrowByUrl(page, variants);
  const shown = only(variants.filter(({ state }) => state === 'selected')) ?? only(narrowByPickers(variants, pickers));
  if (open.length === 1 && variants.length > 1) return { variant: open[0], by: 'url', open, shown };
  if (shown && open.includes(shown)) return { variant: shown, by: 'page', open, shown };
  // A sold-out default is ignored, since templates name the first variant as the default even when shoppers are shown
  // one that is in stock.
  const fallback = open.find(
    (variant) => variant.state === 'default' && (!isSoldOut(variant) || open.every(isSoldOut)),
  );
  return { variant: fallback, by: fallback ? 'default' : null, open, shown };
}

export function isSoldOut(variant: JoinedVariant): boolean {
  const stated = candidatesFor('availability', [variant]);
  return stated.length > 0 && stated.every(({ value }) => isUnavailable(value as Availability));
}

function only<Item>(items: Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}

/** The query's parameters, and the fragment's when it is written like a query. */
export function parametersOf(url: URL): [string, string][] {
  const fragment = url.hash.includes('=') ? new URLSearchParams(url.hash.replace(/^#[/!?]*/, '')) : [];
  return [...withoutTracking(url).searchParams, ...fragment].filter(([, value]) => value !== '');
}

export function normalisedPathOf(url: URL): string {
  return segmentsOf(url).join('/');
}

/** Parameters that hold a small number for other reasons than to name a variant. */
const NOT_A_CHOICE = /^(qty|quantity|page|p|start|position|pos|index|lang|currency|v|view)$/i;

/** What each agreement between the page's address and a variant counts for. An option's label counts for one. */
const MATCH = { parameter: 2, path: 4, exact: 8 } as const;
const SHORTEST_ID_IN_PATH = 5;

function narrowByUrl(page: Page, variants: JoinedVariant[]): JoinedVariant[] {
  const parameters = parametersOf(page.url).filter(([name]) => !NOT_A_CHOICE.test(name) || name === 'v');
  const pairs = new Set(parameters.map(([name, value]) => `${name}=${value}`.toLowerCase()));
  const fragment = decodeUrlPart(page.url.hash.slice(1)).toLowerCase();
  const fragmentParts = fragment.includes('=') ? [] : fragment.split('/').filter(Boolean);
  const values = new Set([...parameters.map(([, value]) => value.toLowerCase()), ...fragmentParts]);
  // PrestaShop writes a choice as `#/2-size-m`.
  const labels = new Set([...values, ...fragmentParts.map((part) => part.split('-').at(-1) ?? '')].map(comparableText));
  const path = normalisedPathOf(page.url);
  const segments = new Set(segmentsOf(page.url).map((segment) => segment.replace(/\.html?$/, '')));

  const scores = variants.map((variant) => {
    const url = variant.url ? URL.parse(variant.url) : null;
    const own = [...Object.entries(variant.urlParameters), ...(url ? parametersOf(url) : [])];
    const references = [
      variant.id,
      ...['sku', 'gtin'].flatMap((field) => candidatesFor(field as 'sku', [variant]).map(({ value }) => value)),
    ]
      .filter((reference) => typeof reference === 'string')
      .map((reference) => reference.toLowerCase());
    let score =
      new Set(own.map(([name, value]) => `${name}=${value}`.toLowerCase()).filter((pair) => pairs.has(pair))).size *
      MATCH.parameter;
    if (url && normalisedPathOf(url) === path)
      score += url.hash.length > 1 && url.hash === page.url.hash ? MATCH.exact : MATCH.path;
    if (
      references.some(
        (reference) => values.has(reference) || (reference.length >= SHORTEST_ID_IN_PATH && segments.has(reference)),
      )
    )
      score += MATCH.exact;
    return (
      score +
      (labels.size === 0
        ? 0
        : Object.values(variant.options).filter((label) => labels.has(comparableText(label))).length)
    );
  });
  // Sometimes only a few variants have a URL, and it is the page's own. A match of the bare path then selects no
  // variant.
  const best = scores.reduce((highest, score) => Math.max(highest, score), 0);
  const hasOtherPages = variants.some(({ url }) => url && normalisedPathOf(new URL(url)) !== path);
  return best === MATCH.path && !hasOtherPages && pairs.size === 0
    ? variants
    : variants.filter((_, index) => scores[index] === best);
}

function narrowByPickers(variants: JoinedVariant[], pickers: OptionPicker[]): JoinedVariant[] {
  const chosen = pickers.flatMap(({ choices }) => choices.filter(({ selected }) => selected));
  const labels = new Set(chosen.flatMap(({ label, value }) => [comparableText(label), comparableText(value ?? label)]));
  if (labels.size === 0) return [];
  return variants.filter(({ options }) => {
    const values = Object.values(options);
    return values.length > 0 && values.every((value) => labels.has(comparableText(value)));
  });
}
