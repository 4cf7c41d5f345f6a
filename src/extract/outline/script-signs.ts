import type { Element } from 'domhandler';
import { namesOf } from '../../page/layout/names.js';
import type { Page } from '../../page/page.js';
import { textOf } from '../../page/text.js';
import { endOf, orderOf } from '../../page/tree.js';
import { hasWording } from '../../values/wording.js';

const GRID_TAG = /^(div|ul|ol|section|main)$/;
const GRID_NAME = /\b(products?|catalog(ue)?|collection|listing|list|grid|results|hits|items|plp|app|root)\b/;
const ENDLESS_NAME = /\b(infinite|endless|load-?more|show-?more|sentinel)/;
const ENDLESS_SCRIPT = /IntersectionObserver|onscroll|['"]scroll['"]/;
const LARGEST_SCRIPT_SEARCHED = 20_000;
/** An empty grid may hold a spinner or grey boxes, and a word such as "Loading". */
const PLACEHOLDER = { elements: 40, characters: 20 };
const GRID_TEXT = { limit: 100 };
const BUTTON_TEXT = { limit: 60 };

export function hasEmptyGrid({ elements }: Page): boolean {
  return elements.some(
    (element) =>
      GRID_TAG.test(element.name) &&
      endOf(element) - orderOf(element) <= PLACEHOLDER.elements &&
      GRID_NAME.test(namesOf(element)) &&
      textOf(element, GRID_TEXT).length <= PLACEHOLDER.characters,
  );
}

export function loadsMoreByScript({ elements, scripts }: Page): boolean {
  return (
    elements.some(offersMore) ||
    scripts.some(({ text }) => text.length < LARGEST_SCRIPT_SEARCHED && ENDLESS_SCRIPT.test(text))
  );
}

function offersMore(element: Element): boolean {
  if (ENDLESS_NAME.test(namesOf(element))) return true;
  const isControl = element.name === 'button' || element.name === 'a' || element.attribs.role === 'button';
  const isPlainLink = /^(\/|https?:)/.test(element.attribs.href ?? '');
  return isControl && !isPlainLink && hasWording(textOf(element, BUTTON_TEXT), 'loadMore');
}
