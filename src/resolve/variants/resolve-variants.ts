import type { Candidate } from '../../model/candidate.js';
import type { Field } from '../../model/fields.js';
import type { Page } from '../../page/page.js';
import { compareAmounts } from '../../values/money.js';
import { candidatesFor, type Decision, decide } from '../decide.js';
import { judgeVariantPrice } from '../doubt/price-confidence.js';
import { gtinClaims, skuClaims } from '../identifiers.js';
import { amountOf, isSelling } from '../price/claims.js';
import { sourcesInOtherCurrency } from '../price/currency.js';
import { findExplainedPrices } from '../role/explained-prices.js';
import type { Rules } from '../rules.js';
import type { JoinedVariant } from './join.js';
import { normalisedPathOf } from './select.js';
import { isBasePriceKnown, withSurcharge } from './surcharges.js';

export const VARIANT_FIELDS = [
  'name',
  'price',
  'regularPrice',
  'currency',
  'availability',
  'sku',
  'gtin',
  'image',
] as const;
type VariantField = (typeof VARIANT_FIELDS)[number];

const DISCREDITED_CONFIDENCE = 0.3;
const DISCREDITED = `${DISCREDITED_CONFIDENCE.toFixed(2)}: its source was wrong about the price of the variant that the page shows`;

export interface ResolvedVariant {
  joined: JoinedVariant;
  decisions: Record<VariantField, Decision>;
  /** It has a page of its own, and this one does not hold its price. */
  isElsewhere: boolean;
}

interface Product {
  lead: JoinedVariant | undefined;
  selected: JoinedVariant | undefined;
  decisions: Record<Field, Decision>;
}

/** Decides each variant's fields by the same vote as the product's. */
export function resolveVariants(
  page: Page,
  variants: JoinedVariant[],
  product: Product,
  rules: Rules,
): ResolvedVariant[] {
  const whole = product.decisions;
  const ownPrices = new Set(candidatesFor('price', variants).filter(isSelling).map(amountOf));
  const isRange = whole.lowPrice.winner !== undefined && whole.lowPrice.winner.value !== whole.highPrice.winner?.value;
  const isOnePrice = !isRange && [...ownPrices].every((amount) => amount === whole.price.winner?.value);
  const leadClaims = new Set(
    product.lead ? candidatesFor('price', [product.lead]).filter(isSelling).map(amountOf) : [],
  );
  const isLeadOverruled =
    whole.price.conflict === 'hard' ||
    (whole.price.ruling !== 'trust' && !leadClaims.has(whole.price.winner?.value as string));

  const maySurcharge = isBasePriceKnown(variants, product.selected);

  const foreign = sourcesInOtherCurrency(whole.currency);

  return variants.map((joined) => {
    const own = (field: Field): Candidate[] => candidatesFor(field, [joined]);
    const vote = (field: Field): Decision => decide(field, { candidates: own(field) }, rules);
    const prices = own('price').filter(isSelling);
    const isSelected = joined === product.selected;
    const isElsewhere = prices.length === 0 && !isSelected && isOtherPage(joined.url, page);
    const sharesPrice =
      isSelected ||
      (prices.length === 0 ? isOnePrice && !isElsewhere && !joined.isPricedApart : joined === product.lead);
    let price = sharesPrice
      ? whole.price
      : decide('price', { candidates: prices, excused: findExplainedPrices(prices, [joined], rules) }, rules);
    // A price that was overruled for the lead variant is just as doubtful for another variant with the same amount.
    if (
      !sharesPrice &&
      isLeadOverruled &&
      leadClaims.has(price.winner?.value as string) &&
      rules.mayQuarantine('price')
    ) {
      price = { ...whole.price, conflict: 'hard' };
    }
    // The source's prices are in another currency than the page shows, and this variant does not name its currency.
    if (!sharesPrice && own('currency').length === 0 && price.winner?.sources.every((source) => foreign.has(source)))
      price = decide(
        'price',
        { candidates: prices, excused: new Map(prices.map((one) => [one, { code: 'converted-price' }])) },
        rules,
      );
    if (!sharesPrice && isDiscredited(price, whole.price) && rules.mayQuarantine('price')) {
      const doubt = { code: 'low-confidence', detail: DISCREDITED } as const;
      price = { ...price, conflict: 'hard', confidence: DISCREDITED_CONFIDENCE, doubt };
    }
    price = judgeVariantPrice(price, whole.price, rules);
    const above = own('regularPrice').filter(
      (regular) => price.winner && compareAmounts(amountOf(regular), price.winner.value as string) > 0,
    );
    const currency =
      own('currency').length > 0 && !sharesPrice && (foreign.size > 0 || !whole.currency.claims.excused?.size)
        ? vote('currency')
        : whole.currency;
    const decisions = {
      name: vote('name'),
      price,
      regularPrice: sharesPrice ? whole.regularPrice : decide('regularPrice', { candidates: above }, rules),
      currency: whole.currency.conflict === 'hard' || whole.currency.ruling ? whole.currency : currency,
      availability: isSelected ? whole.availability : vote('availability'),
      sku: decide('sku', skuClaims(own('sku'), [joined], true), rules),
      gtin: decide('gtin', gtinClaims(own('gtin'), false), rules),
      image: vote('image'),
    };
    if (maySurcharge && joined.surcharge && prices.length === 0) {
      decisions.price = withSurcharge(whole.price, joined, rules);
      decisions.regularPrice = withSurcharge(whole.regularPrice, joined, rules);
    }
    return { joined, decisions, isElsewhere };
  });
}

/**
 * Whether a witness showed all the sources of this variant's price to be wrong about the variant that the page shows.
 */
function isDiscredited({ winner, conflict }: Decision, { settledBy, rivals }: Decision): boolean {
  const overruled = rivals.flatMap(({ sources }) => sources);
  return !!settledBy && conflict !== 'hard' && !!winner?.sources.every((source) => overruled.includes(source));
}

function isOtherPage(address: string | null, page: Page): boolean {
  const url = address ? URL.parse(address) : null;
  if (!url) return false;
  const path = normalisedPathOf(url);
  return (
    path !== normalisedPathOf(page.url) &&
    !(page.canonicalUrl && path === normalisedPathOf(page.canonicalUrl) && url.search !== '')
  );
}
