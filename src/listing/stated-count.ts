import type { Element } from 'domhandler';
import type { Layout } from '../page/layout/layout.js';
import { namesOf } from '../page/layout/names.js';
import { Zone } from '../page/layout/zones.js';
import { isInline, textOf } from '../page/text.js';
import { closest, parentOf, UpTo } from '../page/tree.js';
import { hasCurrencySign } from '../values/price-text.js';
import { hasWording } from '../values/wording.js';

const LONGEST_STATEMENT = 90;
/** How many pieces of text after the last card may still hold the count. */
const COUNT_REACH = 6;
/** The most words beside the numbers, as in "There are 57 products". */
const MOST_WORDS = 3;
/** A rounded count such as "500+" or "50,000", or a page size such as "24 per page". */
const ADVERTISEMENT = /\d\+|\d[,.]?000(?!\d)|\bpage\b/i;
const NUMBER = /\d{1,3}(?:[,.\u00a0\u202f]\d{3})+(?!\d)|\d+/g;
const COUNT_NAME =
  /\b((results?|products?|items?|search)-(count|total|number|found)|total-(count|products|items|results)|toolbar-amount)\b/;
const NOT_THE_COUNT = Zone.frame | Zone.hidden | Zone.dialog | Zone.option | Zone.breadcrumbs;

/** How many products the page says that its list has: "Showing 1–16 of 301", in any language, or "301 products". */
export function findStatedCount(layout: Layout, cards: Element[]): number | null {
  const [first, last] = [cards[0], cards.at(-1)];
  if (!first || !last) return null;
  const around = [
    ...layout.pieces.slice(0, layout.placeOf(first)).reverse(),
    ...layout.pieces.slice(layout.placeAfter(last)),
  ];
  const start = layout.heading ? Math.min(layout.placeOf(layout.heading), layout.placeOf(first)) : 0;
  const read = new Set<Element>();
  let plain: number | null = null;
  for (const { text, element, zones, control, index } of around) {
    if (zones & NOT_THE_COUNT || control || text.length > LONGEST_STATEMENT || !/\d/.test(text)) continue;
    // Each number of the sentence may be in an element of its own.
    const holder = isInline(element) && !/\p{L}/u.test(text) ? (parentOf(element) ?? element) : element;
    if (read.has(holder)) continue;
    read.add(holder);
    const statement = textOf(holder, { limit: LONGEST_STATEMENT });
    if (statement.length === LONGEST_STATEMENT || !/\p{L}/u.test(statement) || hasCurrencySign(statement)) continue;
    const numbers = (statement.match(NUMBER) ?? []).map((digits) => Number(digits.replace(/\D/g, '')));
    const total = totalAfterRange(numbers, cards.length);
    if (total !== null) return total;
    // "Over 50,000 products in stock" is an advertisement, and so is a count that stands far from the list.
    const isAtList = index >= start && index < layout.placeAfter(last) + COUNT_REACH;
    if (!isAtList || statement.split(' ').length > MOST_WORDS + numbers.length || ADVERTISEMENT.test(statement))
      continue;
    const isCount =
      hasWording(statement, 'listing') || closest(holder, (part) => COUNT_NAME.test(namesOf(part)), UpTo.parent);
    if (isCount) plain ??= plainTotal(numbers, cards.length);
  }
  return plain;
}

/**
 * The total in a text such as "1–16 of 301". The range must span exactly the cards on the page, and the total may come
 * before it, as in Japanese.
 */
function totalAfterRange(numbers: number[], shown: number): number | null {
  for (let at = 0; at + 1 < numbers.length; at++) {
    const [from, to] = numbers.slice(at, at + 2) as [number, number];
    const total = numbers[at + 2] ?? numbers[at - 1];
    if (to - from + 1 === shown && total !== undefined && total >= to) return total;
  }
  return null;
}

/** "301 products", or "16 of 301 products". */
function plainTotal(numbers: number[], shown: number): number | null {
  const total = numbers.at(-1) ?? 0;
  return total >= shown && (numbers.length === 1 || (numbers.length === 2 && numbers[0] === shown)) ? total : null;
}
