import { dig, flagOf } from '../state-value.js';
import type { AmountField, AmountTraits, Subject } from '../subject.js';
import { type Amount, collectAmounts } from './amounts.js';
import type { Members } from './field-keys.js';
import { TRAIT } from './price-keys.js';

/** What the words of a key add to an amount's score as the selling price, or take from it. */
const FINAL_BONUS = 16;
const SALE_BONUS = 8;
const GROSS_BONUS = 2;
const NET_PENALTY = 32;
const DOUBTFUL_PENALTY = 20;
/** Amounts within this ratio of each other differ only by rounding. */
const ROUNDING_RATIO = 1.005;
/** A whole number of this size with one of these endings, such as 12995, probably counts cents. */
const LEAST_LIKELY_CENTS = 10_000;
const USUAL_CENT_ENDINGS = [49, 90, 95, 99];

export interface PriceContext {
  /** The path from the subject's object to the one being read, ending in a dot. */
  prefix?: string;
  /** Whole numbers on this page are usually cents, as on Shopify. */
  prefersCents: boolean;
  /** The product is on sale, for variants that do not say so themselves. */
  isOnSale?: boolean | null;
  /** The object is a single variant, so a key such as `minPrice` gives its price and not a range. */
  isVariant?: boolean;
}

/** `unitPrice` is the price of a piece in one shop and of a kilogram in the next, so it is never taken for an old price. */
const PER_UNIT = /unit/i;
const BOUND = TRAIT.low | TRAIT.high;
/** Currencies in which an item of 10,000 or more is rarer than a price in cents. */
const LARGE_UNITS = /^(USD|EUR|GBP|CHF|CAD|AUD|NZD|SGD)$/;

/** Proposes the selling price, the list price and the range that an object's keys give. */
export function describePrices(subject: Subject, members: Members, context: PriceContext): void {
  const isOnSale = flagOf(members.all('onSale')[0]?.value) ?? context.isOnSale;
  const all = collectAmounts(members.node, subject.proposals.page.locale);
  const amounts = withoutIdleSalePrice(all, isOnSale).sort((a, b) => sellingPriceScoreOf(b) - sellingPriceScoreOf(a));
  const having = (mask: number, wanted: number): Amount[] =>
    amounts.filter(({ traits }) => (traits & (mask | TRAIT.member)) === wanted);
  const propose = (field: AmountField, amount: Amount | undefined, traits: AmountTraits = {}): void => {
    if (!amount) return;
    const key = (context.prefix ?? '') + amount.key.replace(/[^.]*\d{2}[^.]*/g, '*');
    const weak = traits.weak || (amount.traits & (TRAIT.doubtful | TRAIT.net)) !== 0;
    subject.amount(field, amount.raw, key, { ...scaleOf(amount, context), ...traits, weak });
    if (!subject.has('currency')) subject.add('currency', amount.currency, key, { weak });
  };

  const [low] = having(BOUND | TRAIT.regular, TRAIT.low);
  const [high] = having(BOUND | TRAIT.regular, TRAIT.high);
  const selling = having(BOUND | TRAIT.regular, 0);
  const listed = having(BOUND | TRAIT.regular, TRAIT.regular);
  const isRange = low !== undefined && high !== undefined && low.size !== high.size;
  const isOpenRange = low !== undefined && high === undefined && !context.isVariant;
  if (isRange || (isOpenRange && selling.length === 0)) {
    propose('lowPrice', low);
    propose('highPrice', high);
  }
  const price = selling[0] ?? (isRange || isOpenRange ? undefined : (low ?? listed[0]));
  if (!price) return;
  // With prices for several markets, nothing here says which of them the page shows.
  if (selling.some(({ currency }) => currency && price.currency && currency !== price.currency)) return;

  const isContested = selling.some((other) => contests(other, price));
  const isListOnly = (price.traits & TRAIT.regular) !== 0;
  const isStartingPrice = isRange || (high !== undefined && high.size > price.size) || isMarkedFrom(members);
  propose('price', price, { weak: isContested || isListOnly || isStartingPrice });
  const sameTax = ({ traits }: Amount): boolean => (traits & TRAIT.net) === (price.traits & TRAIT.net);
  const plainAbove =
    price.traits & (TRAIT.final | TRAIT.sale)
      ? selling.filter(({ traits, key }) => !(traits & TRAIT.gross) && !PER_UNIT.test(key))
      : [];
  const lowestListed = price === low ? having(BOUND | TRAIT.regular, TRAIT.low | TRAIT.regular) : [];
  const regular = [...lowestListed, ...listed, ...plainAbove].find((other) => sameTax(other) && isAbove(other, price));
  if (!isListOnly) propose('regularPrice', regular);
  const net = selling.find((other) => !sameTax(other) && isAbove(price, other));
  propose('price', net, { role: 'net' });
  propose('price', having(BOUND | TRAIT.regular, TRAIT.member)[0], { role: 'member' });
}

/** SAP Commerce marks the least price over a product's variants this way. */
function isMarkedFrom({ node }: Members): boolean {
  return dig(node, 'price', 'priceType') === 'FROM';
}

/** Some platforms keep a sale price while the sale is off. */
function withoutIdleSalePrice(amounts: Amount[], isOnSale: boolean | null | undefined): Amount[] {
  const isPlain = ({ traits }: Amount): boolean => !(traits & (TRAIT.sale | TRAIT.regular | TRAIT.member | BOUND));
  return isOnSale === false && amounts.some(isPlain) ? amounts.filter(({ traits }) => !(traits & TRAIT.sale)) : amounts;
}

function sellingPriceScoreOf({ traits }: Amount): number {
  const meaning = traits & TRAIT.final ? FINAL_BONUS : traits & TRAIT.sale ? SALE_BONUS : 0;
  const tax = traits & TRAIT.net ? -NET_PENALTY : traits & TRAIT.gross ? GROSS_BONUS : 0;
  return meaning + tax - (traits & TRAIT.doubtful ? DOUBTFUL_PENALTY : 0) - (traits & TRAIT.formatted ? 1 : 0);
}

function isAbove(a: Amount, b: Amount): boolean {
  return a.size > b.size * ROUNDING_RATIO;
}

/** Whether `other` could be the price instead: it is lower, or it is higher and its key scores at least as well. */
function contests(other: Amount, price: Amount): boolean {
  return isAbove(price, other) || (isAbove(other, price) && sellingPriceScoreOf(other) >= sellingPriceScoreOf(price));
}

function scaleOf({ places, size, currency, traits }: Amount, { prefersCents }: PriceContext): AmountTraits {
  if (places !== null) return { places };
  if (size < 100 || traits & TRAIT.formatted) return {};
  const looksLikeCents =
    size >= LEAST_LIKELY_CENTS && LARGE_UNITS.test(currency ?? '') && USUAL_CENT_ENDINGS.includes(size % 100);
  return prefersCents || looksLikeCents ? { places: 2, otherPlaces: 0 } : { otherPlaces: 2 };
}
