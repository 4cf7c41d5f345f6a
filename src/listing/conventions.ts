import { learnCanonicalForm } from '../identity/canonical.js';
import { digest, productIdOf } from '../identity/product-id.js';
import { siteOf } from '../identity/shop.js';
import type { ProductSummary, SummaryVariant } from '../model/product-summary.js';
import type { ProductRecord } from '../model/record.js';
import { isUnavailable } from '../values/availability.js';
import { compareAmounts } from '../values/money.js';

/** A product as its feed or card gave it, and as its own page did. */
export interface Sample {
  summary: ProductSummary;
  record: ProductRecord;
}

const LEAD_RULES = ['default', 'cheapest', 'first'] as const;

/** How a shop's product pages fill in what its feed or cards leave open. It is learnt from samples. */
export interface Conventions {
  /** The currency to use when the feed names none. */
  currency: string | null;
  /** The variant whose price a page leads with. */
  lead: (typeof LEAD_RULES)[number];
  /** The address that a product's id is made from. */
  canonicalOf(url: URL): URL;
  groupIdOf(summary: ProductSummary, id: string): string;
}

export function leadVariantOf(variants: SummaryVariant[], rule: Conventions['lead']): SummaryVariant | undefined {
  if (rule === 'first') return variants[0];
  const isSoldOut = ({ availability }: SummaryVariant): number => Number(isUnavailable(availability));
  const [cheapest] = variants.toSorted(
    (a, b) => compareAmounts(a.price ?? '0', b.price ?? '0') || isSoldOut(a) - isSoldOut(b),
  );
  return (rule === 'default' && variants.find(({ isDefault }) => isDefault)) || cheapest;
}

/**
 * Picks, of each kind of convention, the first that fits every sample. If none fits, the first is used, and the later
 * comparison of the samples fails.
 */
export function learnConventions(samples: Sample[]): Conventions {
  const fitting = <Choice>(choices: readonly Choice[], fits: (choice: Choice, sample: Sample) => boolean): Choice =>
    choices.find((choice) => samples.every((sample) => fits(choice, sample))) ?? (choices[0] as Choice);
  const addressForms = samples.flatMap(({ summary, record }) =>
    [record.canonicalUrl, record.url].flatMap(
      (own) => (own && learnCanonicalForm(new URL(summary.url), new URL(own))) || [],
    ),
  );
  return {
    currency: samples[0]?.record.currency ?? null,
    lead: fitting(LEAD_RULES, (rule, { summary, record }) => {
      const price = leadVariantOf(summary.variants, rule)?.price;
      return !price || !record.price || compareAmounts(price, record.price) === 0;
    }),
    canonicalOf: fitting(
      [(url: URL): URL => url, ...addressForms],
      (form, { summary, record }) => productIdOf(form(new URL(summary.url)), summary) === record.id,
    ),
    groupIdOf: fitting(GROUP_IDS, (groupIdOf, { summary, record }) => groupIdOf(summary, record.id) === record.groupId),
  };
}

/**
 * The ways in which a shop's pages may form a group id: from the product's id, or from the shop's own id or SKU, either
 * for every product or only for those with variants.
 */
const GROUP_IDS: Conventions['groupIdOf'][] = [
  (_, id) => id,
  ...(['productId', 'sku'] as const).flatMap((key) =>
    [true, false].map((needsVariants): Conventions['groupIdOf'] => (summary, id) => {
      const isNamed = summary[key] && (!needsVariants || summary.variants.length > 0);
      return isNamed ? digest(`${siteOf(new URL(summary.url))} group ${summary[key]}`) : id;
    }),
  ),
];
