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
/** These are part of real attributes too ("Contact material"), so they count only as the whole label. */
const OF_THE_SALE_ALONE = new Vocabulary([
  'phoneLabel',
  'saving',
  'selling',
  'member',
  'unit',
  'description',
  'specifications',
  'inStock',
  'available',
  'fee',
]);
/**
 * "Quantity" and "Category" are attributes only in a table of specifications. In the buy box they are an input and a
 * link.
 */
const ONLY_IN_TABLES = new Vocabulary(['quantity', 'category']);
const MEASURES = new Vocabulary(['measure']);
const PHONE_LABELS = new Vocabulary(['phoneLabel']);
const SALE_VALUES = new Vocabulary(['inStock', 'outOfStock', 'buy', 'loadMore']);
const SAVINGS = new Vocabulary(['saving']);
const MOST_WORDS = 9;
const SHORT_VALUE = 30;

/**
 * Whether a label and its value describe the product, and not its price, its delivery or the shop. `isTitled` says that
 * the page calls their list the specifications.
 */
export function isAttribute(name: string, value: string, isTitled = true): boolean {
  if (name.endsWith('?') || name === value || name.split(' ').length > MOST_WORDS || /[{}<>]/.test(name)) return false;
  if (name.includes('(') !== name.includes(')') || (!isTitled && ONLY_IN_TABLES.topicOf(name))) return false;
  if (OF_THE_SALE_ALONE.topicOf(name) || (OF_THE_SALE.topicIn(name) && !MEASURES.topicIn(name))) return false;
  if (/^\D{0,3}\d[\d ().-]{7}/.test(value) && PHONE_LABELS.topicIn(name)) return false;
  if (!isTitled && value.length <= SHORT_VALUE && SALE_VALUES.topicIn(value)) return false;
  if (
    value.includes('%') &&
    (/^-\s?\d+\s?%/.test(value) || SAVINGS.topicIn(`${name} ${value.slice(0, SHORT_VALUE)}`)) &&
    !isTitled
  )
    return false;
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
