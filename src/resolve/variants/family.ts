import type { DescribedProduct, OptionPicker } from '../../model/candidate.js';
import type { Field } from '../../model/fields.js';
import { comparableText } from '../../values/text.js';
import { candidatesFor } from '../decide.js';
import { isSelling } from '../price/claims.js';
import { type Family, type JoinedVariant, joinVariants } from './join.js';

const OF_ONE_VARIANT: ReadonlySet<Field> = new Set(['price', 'regularPrice', 'availability', 'sku', 'gtin']);

export interface GatheredFamily extends Family {
  loneVariantIds: string[];
  /** The descriptions, with each candidate moved to what it describes: the product, or one of its variants. */
  descriptions: readonly DescribedProduct[];
}

/** The product's variants. A simple product has none: its lone default variant is folded into its description. */
export function gatherFamily(descriptions: readonly DescribedProduct[]): GatheredFamily {
  const family = joinVariants(descriptions);
  if (family.variants.length > 1) {
    const ofProduct = adoptDescriptionsOfOneVariant(descriptions, family.variants);
    nameOptions(
      family.variants,
      descriptions.flatMap(({ pickers }) => pickers ?? []),
    );
    return { ...family, loneVariantIds: [], descriptions: ofProduct };
  }
  const loneVariantIds = descriptions.flatMap(({ variants }) => variants.flatMap(({ id }) => id ?? []));
  return { ...family, variants: [], loneVariantIds, descriptions: descriptions.map(foldLoneVariant) };
}

function foldLoneVariant(description: DescribedProduct): DescribedProduct {
  if (description.variants.length === 0) return description;
  const stated = new Set(description.candidates.flatMap(({ field, isWithdrawn }) => (isWithdrawn ? [] : field)));
  const unstated = description.variants
    .flatMap(({ candidates }) => candidates)
    .filter(({ field }) => field !== 'name' && !stated.has(field));
  return { ...description, candidates: [...description.candidates, ...unstated], variants: [] };
}

/**
 * Markup for the product that carries one variant's SKU really describes that variant, which is then the page's
 * default.
 */
function adoptDescriptionsOfOneVariant(
  descriptions: readonly DescribedProduct[],
  variants: JoinedVariant[],
): DescribedProduct[] {
  const bySku = new Map<unknown, JoinedVariant | null>();
  for (const variant of variants) {
    for (const sku of new Set(candidatesFor('sku', [variant]).map(({ value }) => value)))
      bySku.set(sku, bySku.has(sku) ? null : variant);
  }
  const prices = new Set(candidatesFor('price', variants).map(({ value }) => value));
  return descriptions.map((description) => {
    const variant = bySku.get(candidatesFor('sku', [description])[0]?.value);
    if (!variant) return description;
    const price = candidatesFor('price', [description]).find(isSelling)?.value;
    const isAnothersPrice =
      prices.has(price ?? '') && !candidatesFor('price', [variant]).some(({ value }) => value === price);
    if (isAnothersPrice) return description;
    variant.state ??= 'default';
    if (description.source === 'heuristic' || description.variants.length > 0) return description;
    variant.candidates.push(...description.candidates.filter(({ field }) => OF_ONE_VARIANT.has(field)));
    const candidates = description.candidates.filter(({ field }) => field === 'sku' || !OF_ONE_VARIANT.has(field));
    return { ...description, candidates };
  });
}

/** Takes option names and labels from the page's pickers, where a source gives only `2-5l` or "Red / M". */
function nameOptions(variants: JoinedVariant[], pickers: OptionPicker[]): void {
  const choices = new Map<string, [name: string, label: string] | null>();
  for (const { name, choices: listed } of pickers.filter((picker) => picker.name !== 'Option')) {
    for (const { label } of listed) {
      const key = comparableText(label);
      choices.set(key, choices.has(key) && choices.get(key)?.[0] !== name ? null : [name, label]);
    }
  }
  if (choices.size === 0) return;
  for (const variant of variants) {
    const names = Object.keys(variant.options);
    if (names.some((name) => name !== 'Option')) continue;
    const text = variant.options.Option ?? String(candidatesFor('name', [variant])[0]?.value ?? '');
    const named = text.split(/\s[/–|-]\s|,\s/).flatMap((part) => {
      const choice = choices.get(comparableText(part));
      return choice ? [choice] : [];
    });
    if (named.length > 0 && (names.length === 0 || named.length === text.split(' / ').length))
      variant.options = Object.fromEntries(named);
  }
}
