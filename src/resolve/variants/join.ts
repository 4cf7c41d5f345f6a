import type { Candidate, DescribedProduct, DescribedVariant } from '../../model/candidate.js';
import type { Source } from '../../model/fields.js';
import { LimitExceeded, PAGE_LIMITS } from '../../model/limits.js';
import { LONGEST_GTIN } from '../../values/identifiers.js';
import { wordsOf } from '../../values/text.js';
import { candidatesFor } from '../decide.js';

/** Each of these outweighs any difference in the number of variants. */
const SEVERAL_VARIANTS_RANK = 1e6;
const PRICED_LIST_RANK = 2e5;
const UNPRICED_LIST_RANK = 1e5;
const MOST_CANDIDATES_KEPT = 50;

/** One variant, as all sources together describe it. */
export interface JoinedVariant extends Omit<DescribedVariant, 'location'> {
  /** The source that listed it. */
  source: Source;
}

export interface Family {
  variants: JoinedVariant[];
  /** Prices of variants that could not be joined to the list. They still explain a source's figure. */
  strayPrices: Set<string>;
}

/** Joins the sources' lists by id, SKU, GTIN, address or options. The others are matched against the fullest list. */
export function joinVariants(descriptions: readonly DescribedProduct[]): Family {
  const nameWords = candidatesFor('name', descriptions).map(({ value }) => wordsOf(String(value)));
  const lists = descriptions
    .filter(({ variants }) => variants.length > 0)
    .sort((a, b) => listRankOf(b) - listRankOf(a));
  const family: Family = { variants: [], strayPrices: new Set() };
  const byKey = new Map<string, JoinedVariant>();
  for (const { source, variants } of lists) {
    const entries = distinctEntries(variants, nameWords);
    const taken = new Set<JoinedVariant>();
    const matches = entries.map(({ keys }) => {
      const match = keys.map((key) => byKey.get(key)).find((known) => known && !taken.has(known));
      if (match) taken.add(match);
      return match;
    });
    // A list that shares no key with the variants so far may hold the same ones under other names, so it adds none.
    const mayExtend =
      family.variants.length === 0 ||
      (taken.size > 0 && taken.size === Math.min(family.variants.length, entries.length) && source !== 'heuristic');
    for (const [index, { variant, keys }] of entries.entries()) {
      let joined = matches[index];
      if (joined) merge(joined, variant);
      else if (mayExtend) {
        joined = { ...variant, source, candidates: [...variant.candidates] };
        if (family.variants.push(joined) > PAGE_LIMITS.variants)
          throw new LimitExceeded('variants', PAGE_LIMITS.variants);
      } else for (const { value } of candidatesFor('price', [variant])) family.strayPrices.add(value as string);
      if (joined) for (const key of keys) if (!byKey.has(key)) byKey.set(key, joined);
    }
  }
  return family;
}

/** Ranks a source's list of variants: those with prices first, then those without, and a picker's list last. */
function listRankOf({ source, variants }: DescribedProduct): number {
  const isPriced = variants.some(({ candidates }) => candidates.some(({ field, weak }) => field === 'price' && !weak));
  return (
    (variants.length > 1 ? SEVERAL_VARIANTS_RANK : 0) +
    (source === 'heuristic' ? 0 : isPriced ? PRICED_LIST_RANK : UNPRICED_LIST_RANK) +
    variants.length
  );
}

function merge(joined: JoinedVariant, variant: DescribedVariant): void {
  joined.id ??= variant.id;
  joined.url ??= variant.url;
  joined.isPricedApart ||= variant.isPricedApart;
  joined.surcharge ??= variant.surcharge;
  joined.state = joined.state === 'selected' ? 'selected' : (variant.state ?? joined.state);
  if (Object.keys(variant.options).length > Object.keys(joined.options).length) joined.options = variant.options;
  if (Object.keys(joined.urlParameters).length === 0) joined.urlParameters = variant.urlParameters;
  joined.candidates.push(...variant.candidates);
}

/** Each variant once, with the keys that it shares with no other in its list. */
function distinctEntries(
  variants: DescribedVariant[],
  nameWords: string[][],
): { variant: DescribedVariant; keys: string[] }[] {
  const entries = new Map<string | DescribedVariant, { variant: DescribedVariant; keys: string[] }>();
  for (const variant of variants) {
    const keys = joinKeysOf(variant, nameWords);
    const identity = keys.join('\n') || variant;
    const known = entries.get(identity);
    if (known)
      known.variant = {
        ...known.variant,
        candidates: [...known.variant.candidates.slice(0, MOST_CANDIDATES_KEPT), ...variant.candidates],
      };
    else entries.set(identity, { variant, keys });
  }
  const uses = new Map<string, number>();
  for (const { keys } of entries.values()) for (const key of keys) uses.set(key, (uses.get(key) ?? 0) + 1);
  return [...entries.values()].map(({ variant, keys }) => ({
    variant,
    keys: keys.filter((key) => uses.get(key) === 1),
  }));
}

function joinKeysOf(
  { id, url, options, urlParameters, candidates }: DescribedVariant,
  nameWords: string[][],
): string[] {
  const stated = (field: Candidate['field']): string | undefined =>
    candidates.find((c) => c.field === field)?.value as string | undefined;
  const query = url?.split('#')[0]?.split('?')[1];
  const parameters = Object.entries(urlParameters).map(([name, value]) => `${name}=${value}`);
  const name = stated('name');
  // A variant's id and SKU share the `ref` key, since markup gives the id as the SKU of a variant that has none.
  const keys = [
    ...[id, stated('sku'), stated('productId')].map((reference) => reference && `ref ${reference.toLowerCase()}`),
    stated('gtin') && `gtin ${stated('gtin')?.padStart(LONGEST_GTIN, '0')}`,
    query ? `query ${query.split('&').sort().join('&')}` : url && `url ${url}`,
    parameters.length > 0 && `query ${parameters.sort().join('&')}`,
    wordsKey(wordsOf(Object.values(options).join(' '))),
    name && wordsKey(withoutProductName(wordsOf(name), nameWords)),
  ];
  return [...new Set(keys.filter((key) => typeof key === 'string' && key !== ''))] as string[];
}

function wordsKey(words: string[]): string {
  return words.length > 0 ? `options ${words.toSorted().join(' ')}` : '';
}

/** "Seagrass Basket - Large" is the variant "Large". */
function withoutProductName(words: string[], names: string[][]): string[] {
  const prefix = names.find((name) => name.length > 0 && name.every((word, index) => words[index] === word));
  return words.slice(prefix?.length ?? 0);
}
