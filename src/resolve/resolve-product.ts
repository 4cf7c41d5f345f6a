import type { Candidate, DescribedProduct } from '../model/candidate.js';
import { type Availability, FIELDS, type Field, fieldRow } from '../model/fields.js';
import type { ExcuseCode } from '../model/reasons.js';
import type { Page } from '../page/page.js';
import { isUnavailable } from '../values/availability.js';
import { isCurrencyCode } from '../values/currency.js';
import { compareAmounts } from '../values/money.js';
import {
  type Claims,
  candidatesFor,
  type Decision,
  decide,
  type Excuse,
  preferBallot,
  type Subjects,
} from './decide.js';
import { decideDetails } from './details/index.js';
import { checkLonePrice } from './doubt/lone-price.js';
import { holdIfDoubtful, judgePrice } from './doubt/price-confidence.js';
import { gtinClaims, productIdClaims, skuClaims } from './identifiers.js';
import { Ids } from './ids.js';
import { nameClaims } from './name.js';
import { amountOf } from './price/claims.js';
import { decideCurrency } from './price/currency.js';
import { decideLeadPrice } from './price/lead-price.js';
import { decideRange } from './price/range.js';
import { findStruckBeside } from './price/struck-beside.js';
import { readAmounts } from './reading/amounts.js';
import { readSigns } from './reading/signs.js';
import { findShownOffers } from './role/shown-offers.js';
import { findShownLead } from './role/shown-price.js';
import { isPlainlyShown, type Rules } from './rules.js';
import { gatherFamily } from './variants/family.js';
import type { JoinedVariant } from './variants/join.js';
import { checkSelection, findLeadVariant } from './variants/lead.js';
import { type ResolvedVariant, resolveVariants } from './variants/resolve-variants.js';
import { type Selection, selectVariant } from './variants/select.js';
import { decideLearnedFields } from './witness/learned-fields.js';
import { settlePrice } from './witness/settle-price.js';
import type { Testimony } from './witness/testimony.js';

const ABOUT_OTHER_VARIANT: ReadonlySet<ExcuseCode | undefined> = new Set([
  'variant-not-priced',
  'other-variants-price',
]);

export type Decisions = Record<Field, Decision>;

export interface Resolution {
  id: string;
  ids: Ids;
  /** The product's descriptions, as the stages left them. */
  descriptions: readonly DescribedProduct[];
  decisions: Decisions;
  variants: ResolvedVariant[];
  selected: JoinedVariant | undefined;
  /** Set when the page would give another price or stock, or be in doubt, without its style sheets. */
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
  // With no SKU for the whole product, the lead variant's identifiers stand in.
  const identify = (field: Field): Candidate[] =>
    lead && ofSelected('sku').length === 0 ? candidatesFor(field, [lead]) : ofSelected(field);
  const goingWith = (price: Decision): Partial<Decisions> => ({
    price,
    currency: keepWithPrice(decideCurrency(page, withLead, rules, price), price),
    regularPrice: decide('regularPrice', regularClaims(page, descriptions, lead, price), rules),
    taxIncluded: decide('taxIncluded', { candidates: statedWithPrice('taxIncluded', withLead, price) }, rules),
  });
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
  Object.assign(decisions, decideRange(descriptions, variants, decisions.price, rules));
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
  return readAmounts(descriptions, likelyCurrency ?? null).applyTo(descriptions);
}

/** The best guess at a disputed currency is the one that came with the price, and the shown one if both did. */
function keepWithPrice(currency: Decision, price: Decision): Decision {
  if (price.rivals.length > 0)
    return preferBallot(currency, ({ sources }) => sources.includes(price.winner?.lead.source ?? 'selector'));
  if (currency.conflict !== 'hard') return currency;
  return preferBallot(
    currency,
    ({ candidates, value }) => isCurrencyCode(value as string) && candidates.some(isPlainlyShown),
  );
}

/** What a source says about a price that did not win is not about the record's price. */
function statedWithPrice(field: Field, subjects: Subjects, price: Decision): Candidate[] {
  const dissenting = new Set(price.claims.candidates.map(({ source }) => source));
  return candidatesFor(field, subjects).filter(
    ({ source }) => price.winner?.sources.includes(source) || !dissenting.has(source),
  );
}

function regularClaims(
  page: Page,
  descriptions: readonly DescribedProduct[],
  lead: JoinedVariant | undefined,
  price: Decision,
): Claims {
  const ofLead = lead ? candidatesFor('regularPrice', [lead]) : [];
  const ofProduct = descriptions.filter((description) =>
    candidatesFor('price', [description]).every(
      (claim) => !ABOUT_OTHER_VARIANT.has(price.claims.excused?.get(claim)?.code),
    ),
  );
  const candidates = [...ofLead, ...statedWithPrice('regularPrice', ofProduct, price)];
  const isPageRead = descriptions.some(({ source }) => source === 'heuristic');
  if (candidates.length === 0 && price.winner && isPageRead)
    candidates.push(...findStruckBeside(page, price.winner.value as string));
  const excused = new Map<Candidate, Excuse>();
  for (const candidate of candidates) {
    if (!price.winner || compareAmounts(amountOf(candidate), price.winner.value as string) <= 0) {
      excused.set(candidate, { code: 'not-above-price' });
    }
  }
  return { candidates, excused };
}

/** The selected variant's stock. With none selected, the product is in stock if any variant is. */
function stockClaims(descriptions: readonly DescribedProduct[], { variant, by, open, shown }: Selection): Claims {
  const ofProduct = candidatesFor('availability', descriptions);
  if (variant) {
    const own = candidatesFor('availability', [variant]);
    if (own.length === 0) return { candidates: ofProduct };
    const isShown = shown ? shown === variant : by !== 'url';
    return {
      candidates: [
        ...own,
        ...ofProduct.filter(({ source }) => source === 'selector' || (source === 'heuristic' && isShown)),
      ],
    };
  }
  const stated = open.map((other) => candidatesFor('availability', [other]));
  const isBuyable = (claims: Candidate[]): boolean =>
    claims.length > 0 && claims.every(({ value }) => !isUnavailable(value as Availability));
  const buyable =
    stated.find((claims) => isBuyable(claims) && claims.some(({ value }) => value === 'InStock')) ??
    stated.find(isBuyable);
  if (buyable) return { candidates: [...buyable, ...ofProduct.filter((claim) => isBuyable([claim]))] };
  const areAllKnown = stated.every((claims) => claims.length > 0);
  return { candidates: [...((areAllKnown && stated[0]) || []), ...ofProduct] };
}
