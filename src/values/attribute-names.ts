import { Vocabulary } from './detail-wording.js';
import { findAmounts, hasCurrencySign } from './price-text.js';

/** A label with one of these anywhere in it is about the sale. */
const OF_THE_SALE = new Vocabulary([
  'shopTerms',
  'shipping',
  'priceLabel',
  'regular',
  'instalment',
  'stockLabel',
  'sellerLabel',
  'reviews',
  'choose',
  'buy',
]);
/** These are part of real attributes too: "Contact material", "Package quantity". */
const OF_THE_SALE_ALONE = new Vocabulary([
  'phoneLabel',
  'quantity',
  'saving',
  'selling',
  'member',
  'unit',
  'category',
  'description',
  'specifications',
  'inStock',
  'available',
  'fee',
]);
const MEASURES = new Vocabulary(['measure']);
const MOST_WORDS = 9;

/** Whether a label and its value describe the product, and not its price, its delivery or the shop. */
export function isAttribute(name: string, value: string): boolean {
  if (name.endsWith('?') || name.split(' ').length > MOST_WORDS || /[{}<>]|\$\{/.test(name)) return false;
  if (OF_THE_SALE_ALONE.topicOf(name) || (OF_THE_SALE.topicIn(name) && !MEASURES.topicIn(name))) return false;
  return !isMoney(value) && !isMoney(name) && !/^(?:https?:|www\.)\S+$|\{\{|^\S+@\S+\.\w+$/.test(value);
}

const LONGEST_PRICE_LINE = 80;

function isMoney(text: string): boolean {
  if (text.length > LONGEST_PRICE_LINE || !/\d/.test(text) || !hasCurrencySign(text)) return false;
  // "2 ft", "5 lm" and "3 R" hold what is a currency's sign somewhere, so letters alone need cents or a long number.
  return findAmounts(text, {}).some(
    ({ currencyRaw, start, end }) =>
      currencyRaw && /\p{Sc}|[.,]\d\d(?!\d)|\d[ .,]?\d{3}|[円원元]/u.test(text.slice(start, end)),
  );
}
