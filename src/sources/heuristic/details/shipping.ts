import type { Element } from 'domhandler';
import { Zone } from '../../../page/layout/zones.js';
import { Vocabulary } from '../../../values/detail-wording.js';
import { findAmounts, type PriceHints } from '../../../values/price-text.js';
import { findWording, hasWording } from '../../../values/wording.js';
import type { Line } from './lines.js';
import type { Pair } from './pairs.js';
import type { ProductArea } from './product-area.js';

const CONDITIONS = new Vocabulary(['threshold', 'from', 'member', 'conditional', 'instalment', 'saving']);
/** How many words before an amount are read as its label. */
const LABEL_WORDS = 3;
/** Some languages say "free shipping" in one word. */
const FREE_SHIPPING =
  /versandkostenfreie?|portofrei|gratisversand|fraktfritt|fraktfri|fragtfri|送料無料|무료\s?배송|包[邮郵]|免[运運][费費]?|ส่งฟรี|freeship/i;
/** Any other word beside "free shipping" may be a condition: "on your first order", "sign in for". */
const PLAINLY_FREE = new Vocabulary(['shipping', 'free', 'taxIncluded']);
const LONGEST_STATEMENT = 100;
/** A shipping cost is looked for within this many pieces of text from the heading. */
const REACH = 50;

/** The cost of shipping one piece, if the buy box states one amount, or says "free" and sets no condition anywhere. */
export function findShippingPrice(
  lines: readonly Line[],
  pairs: readonly Pair[],
  area: ProductArea,
  hints: PriceHints,
): { amount: string; element: Element } | undefined {
  const valueOfLabel = new Map(pairs.map((pair) => [pair.label, `${pair.name} ${pair.value}`]));
  const stated = new Map<string, Element>();
  for (const { text: own, first, distance } of lines) {
    if (distance > REACH || first.zones & (Zone.hidden | Zone.dialog | Zone.struck)) continue;
    const text = valueOfLabel.get(first) ?? own;
    const isOneWord = FREE_SHIPPING.test(text);
    if (text.length > LONGEST_STATEMENT || !(isOneWord || hasWording(text, 'shipping'))) continue;
    if (!area.holds(first.element)) continue;
    const isFree = isOneWord || hasWording(text, 'free');
    const amounts = findAmounts(text, hints).filter(({ currencyRaw }) => currencyRaw);
    // The product's own price may stand in the same line: "12,90 € zzgl. 4,95 € Versand".
    const amount = amounts.findLast(({ start, end }) => isAtShippingWord(text.slice(0, start), text.slice(end)));
    if (!isFree && amounts.length === 0) continue;
    const hasSeveral = amounts.filter(({ start }) => start >= (findWording(text, 'shipping')?.start ?? 0)).length > 1;
    if (hasSeveral || CONDITIONS.topicIn(text) || (isFree && (amount?.amount ?? '0') !== '0')) return undefined;
    if (amount) stated.set(amount.amount, first.element);
    else if (
      isFree &&
      !/[*\d]/.test(text) &&
      PLAINLY_FREE.covers(text.replace(FREE_SHIPPING, '').replace(/\bstandard\b/i, ''))
    )
      stated.set('0', first.element);
  }
  const [only, ...others] = stated;
  return only && others.length === 0 ? { amount: only[0], element: only[1] } : undefined;
}

/** "Shipping: $5", "+ $5 shipping" and "$5 shipping", but not "$20 plus shipping". */
function isAtShippingWord(before: string, after: string): boolean {
  const lastWords = before.trim().split(' ').slice(-LABEL_WORDS).join(' ');
  if (hasWording(lastWords, 'shipping')) return !/\d/.test(before);
  const wordAfter = findWording(after, 'shipping');
  const isAdded = /(?:\+|plus|zzgl\.?)\s?$/i.test(before);
  return (
    wordAfter !== null &&
    /^\s*(?:(?:for|de|di)\s)?$/.test(after.slice(0, wordAfter.start)) &&
    (isAdded || before === '')
  );
}
