import { selectAll } from 'css-select';
import { type AnyNode, type Element, isTag } from 'domhandler';
import type { Page } from '../page/page.js';
import { textOf } from '../page/text.js';
import { compareAmounts } from '../values/money.js';
import { findAmounts } from '../values/price-text.js';

/** A thousands separator may stand before the last three digits, so only those can be searched for as text. */
const DIGITS_IN_GROUP = 3;
const MOST_SELECTORS = 3;
const MOST_ELEMENTS = 5;
const MOST_ANCESTORS = 4;
const LONGEST_PRICE_TEXT = 40;
const NEVER_PRICES = new Set(['script', 'style', 'option']);
/** Names with digits are often generated, and differ from page to page or from one release of the shop to the next. */
const LASTING_NAME = /^[a-z][a-z_-]{2,}$/i;

/** Selectors that find nothing but this amount on the page, made of names that the shop's other pages should share. */
export function selectorsShowing(amount: string, page: Page): string[] {
  const lastDigits = amount.replace(/\..*/, '').slice(-DIGITS_IN_GROUP);
  const shows = (element: Element): boolean => {
    const text = textOf(element);
    if (text.length > LONGEST_PRICE_TEXT || !text.includes(lastDigits)) return false;
    const amounts = findAmounts(text, { locale: page.locale ?? undefined });
    return amounts.length === 1 && compareAmounts(amounts[0]?.amount ?? '0', amount) === 0;
  };
  const leaves = page.elements.filter(
    (element) => !NEVER_PRICES.has(element.name) && !element.children.some(isTag) && shows(element),
  );
  const selectors = leaves.slice(0, MOST_ELEMENTS).flatMap(selectorsForElement);
  return [...new Set(selectors)]
    .filter((css) => selectAll<AnyNode, Element>(css, page.document).every(shows))
    .slice(0, MOST_SELECTORS);
}

/** By the element's own names first, then by those of an ancestor. */
function selectorsForElement(element: Element): string[] {
  const own = attributeSelectorsOf(element);
  const selectors = [...own];
  let ancestor = element.parent;
  for (let depth = 0; depth < MOST_ANCESTORS && ancestor && isTag(ancestor); depth++, ancestor = ancestor.parent) {
    for (const outer of attributeSelectorsOf(ancestor)) selectors.push(`${outer} ${own[0] ?? element.name}`);
  }
  return selectors;
}

function attributeSelectorsOf({ attribs }: Element): string[] {
  const isLasting = (name: string): boolean => LASTING_NAME.test(name);
  return Object.entries(attribs).flatMap(([name, value]) => {
    if (name === 'class') return value.split(/\s+/).flatMap((word) => (isLasting(word) ? `.${word}` : []));
    if (!isLasting(value)) return [];
    return name === 'id' ? `#${value}` : /^(?:data-[a-z-]+|itemprop)$/.test(name) ? `[${name}="${value}"]` : [];
  });
}
