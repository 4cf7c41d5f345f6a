import type { Element } from 'domhandler';
import { Zone } from '../../../page/layout/zones.js';
import { withAsciiDigits } from '../../../values/characters.js';
import { Vocabulary } from '../../../values/detail-wording.js';
import type { Line } from './lines.js';
import type { Pair } from './pairs.js';
import type { ProductArea } from './product-area.js';

const STOCK_TOPICS = ['limited', 'inStock', 'available', 'stockLabel'] as const;
const STOCK = new Vocabulary(STOCK_TOPICS);
const STOCK_AND_PIECES = new Vocabulary([...STOCK_TOPICS, 'remaining', 'unitOfSale', 'quantity']);
const ONE_NUMBER = /^[^\d<>+≥]*(\d{1,3}(?:[ .,]\d{3})+|\d{1,6})[^\d<>+%]*$/;
const LONGEST_STATEMENT = 60;
/** A stock count is looked for within this many pieces of text from the heading. */
const REACH = 60;

/**
 * The number in "31 units in stock" or "Only 3 left". Every other word has to be one for stock or for pieces, which
 * keeps out "In stock in 3 days", "Available in 4 colours" and "More than 10 available".
 */
export function findStockQuantity(
  lines: readonly Line[],
  pairs: readonly Pair[],
  area: ProductArea,
): { count: string; element: Element } | undefined {
  const valueOfLabel = new Map(pairs.map((pair) => [pair.label, `${pair.name} ${pair.value}`]));
  const stated = new Map<string, Element>();
  for (const { text: own, first, distance } of lines) {
    if (distance > REACH || first.zones & (Zone.hidden | Zone.dialog)) continue;
    const text = valueOfLabel.get(first) ?? own;
    if (text.length > LONGEST_STATEMENT) continue;
    for (const clause of withAsciiDigits(text).split(/[!|]|[,.] | [-–] |\((?!\d)/)) {
      const count = ONE_NUMBER.exec(clause)?.[1];
      if (count && STOCK.topicIn(clause) && STOCK_AND_PIECES.covers(clause) && area.holds(first.element))
        stated.set(count, first.element);
    }
  }
  // Several different counts belong to variants or to branches, so none is taken.
  const [only, ...others] = stated;
  return only && others.length === 0 ? { count: only[0], element: only[1] } : undefined;
}
