import type { Candidate, DescribedProduct } from '../model/candidate.js';
import { FIELDS, type Field, fieldRow } from '../model/fields.js';
import type { Page } from '../page/page.js';
import { candidatesFor, type Decision, decide } from './decide.js';
import { decideDetails } from './details/index.js';
import { checkLonePrice } from './doubt/lone-price.js';
import { holdIfDoubtful, judgePrice } from './doubt/price-confidence.js';
import { gtinClaims, productIdClaims, skuClaims } from './identifiers.js';
import { Ids } from './ids.js';
import { nameClaims } from './name.js';
import { decideWithPrice } from './price/companions.js';
import { decideCurrency } from './price/currency.js';
import { decideLeadPrice } from './price/lead-price.js';
import { decideRange } from './price/range.js';
import { settleAmounts } from './reading/amounts.js';
import { readSigns } from './reading/signs.js';
import { findShownOffers } from './role/shown-offers.js';
import { findShownLead } from './role/shown-price.js';
import type { Rules } from './rules.js';
import { stockClaims } from './stock.js';
import { gatherFamily } from './variants/family.js';
import type { JoinedVariant } from './variants/join.js';
import { checkSelection, findLeadVariant } from './variants/lead.js';
import { type ResolvedVariant, resolveVariants } from './variants/resolve-variants.js';
import { selectVariant } from './variants/select.js';
import { decideLearnedFields } from './witness/learned-fields.js';
import { settlePrice } from './witness/settle-price.js';
import type { Testimony } from './witness/testimony.js';

export type Decisions = Record<Field, Decision>;

export interface Resolution {
  id: string;
  ids: Ids;
  /** The product's descriptions, as the stages left them. */
  descriptions: readonly DescribedProduct[];
  decisions: Decisions;
  variants: ResolvedVariant[];
  selected: JoinedVariant | undefined;
  /** Set if, without its style sheets, the page would give another price or stock, or would be in doubt. */
  settledBy?: 'style-sheet';
}

/**
 * Decides every field of the page's own product and of its variants. No stage changes a candidate: each
 * returns annotations, and the next one reads annotated copies.
 */
export function resolveProduct(
  page: Page,
  proposed: readonly DescribedProduct[],
  rules: Rules,
  testimony?: Testimony,
): Resolution {
  const family = gatherFamily(readValues(page, findShownLead(proposed).applyTo(proposed), rules));
  const descriptions = findShownOffers(family.descriptions).applyTo(family.descriptions);

  const pickers = descriptions.flatMap((description) => description.pickers ?? []);
  const selection = checkSelection(selectVariant(page, family.variants, pickers), descriptions);
  const lead = findLeadVariant(selection, descriptions);
  const withLead = lead ? [lead, ...descriptions] : descriptions;
  const hasVariants = family.variants.length > 0 || family.strayPrices.size > 0;
  /** The selected variant's own value, or else the product's. */
  const ofSelected = (field: Field): Candidate[] => {
    const own = selection.variant ? candidatesFor(field, [selection.variant]) : [];
    return own.length > 0 ? own : candidatesFor(field, descriptions);
  };

  const price = decideLeadPrice(descriptions, { family, selection, lead }, rules);
  // When the product as a whole has no SKU, the lead variant's identifiers are used.
  const identify = (field: Field): Candidate[] =>
    lead && ofSelected('sku').length === 0 ? candidatesFor(field, [lead]) : ofSelected(field);
  const goingWith = (price: Decision): Partial<Decisions> =>
    decideWithPrice(page, price, { descriptions, lead }, rules);
  const special: Partial<Decisions> = {
    name: decide('name', nameClaims(descriptions), rules),
    ...goingWith(price),
    availability: decide('availability', stockClaims(descriptions, selection), rules),
    sku: decide('sku', skuClaims(identify('sku'), withLead, hasVariants), rules),
    gtin: decide('gtin', gtinClaims([...new Set([...identify('gtin'), ...ofSelected('gtin')])], hasVariants), rules),
    productId: decide('productId', productIdClaims(page, descriptions), rules),
  };
  const detailed = { descriptions, variants: family.variants, selected: selection.variant, lead };
  Object.assign(special, decideDetails(page, detailed, special, rules));
  const decisions = Object.fromEntries(
    FIELDS.map((field) => {
      const candidates = fieldRow(field).scope === 'variant' ? ofSelected(field) : candidatesFor(field, descriptions);
      return [field, special[field] ?? decide(field, { candidates }, rules)];
    }),
  ) as Decisions;
  decisions.price = checkLonePrice(page, decisions, rules);
  decisions.price = judgePrice(page, decisions, descriptions, rules);
  const witnessed = testimony ? settlePrice(decisions.price, descriptions, testimony, rules) : decisions.price;
  if (witnessed !== decisions.price) Object.assign(decisions, goingWith(holdIfDoubtful(witnessed, rules)));
  if (testimony?.learned) Object.assign(decisions, decideLearnedFields(decisions, testimony.learned.product, rules));
  if (!decisions.name.winner && lead)
    decisions.name = decide('name', { candidates: candidatesFor('name', [lead]) }, rules);

  const variants = resolveVariants(page, family.variants, { lead, selected: selection.variant, decisions }, rules);
  Object.assign(decisions, decideRange(descriptions, variants, decisions, rules));
  const { groupKey } = descriptions.find((description) => description.groupKey) ?? {};
  const ids = new Ids(page, family.variants, groupKey, decisions.sku.winner?.value as string | undefined);
  return {
    id: ids.ofRecord(selection, family.loneVariantIds),
    ids,
    descriptions,
    decisions,
    variants,
    selected: selection.variant,
  };
}

/** The reading stage: currency signs first, since a currency says how its amounts are written. */
function readValues(page: Page, proposed: readonly DescribedProduct[], rules: Rules): readonly DescribedProduct[] {
  const descriptions = readSigns(page, proposed, rules).applyTo(proposed);
  const subjects = descriptions.flatMap((product) => [product, ...product.variants.slice(0, 1)]);
  const likelyCurrency = decideCurrency(page, subjects, rules).winner?.value as string | undefined;
  return settleAmounts(descriptions, likelyCurrency ?? null).applyTo(descriptions);
}
