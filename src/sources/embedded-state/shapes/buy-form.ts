import type { Element } from 'domhandler';
import { oncePerPage } from '../../../page/once-per-page.js';
import type { Page } from '../../../page/page.js';
import { textOf } from '../../../page/text.js';
import { within } from '../../../page/tree.js';
import { hasCurrencySign } from '../../../values/price-text.js';

const LONGEST_LABEL = 100;

export function elementsWithin(page: Page, outer: Element, name: string): Element[] {
  return within(outer, page.elements, (element) => element).filter((element) => element.name === name);
}

/** Without the price that some themes add, as in "500 g - £2.98". */
export function labelOf(element: Element): string {
  const text = textOf(element, { limit: LONGEST_LABEL });
  const cut = text.search(/\s[-–(]/);
  return cut > 0 && hasCurrencySign(text.slice(cut)) ? text.slice(0, cut) : text;
}

const labelsOf = oncePerPage((page) => {
  const labels = (page.byTag.get('label') ?? []).filter(({ attribs }) => attribs.for);
  return new Map(labels.reverse().map((label) => [label.attribs.for, label]));
});

/** The text of the label for a form control, up to a colon, after which themes repeat the chosen value. */
export function labelFor(page: Page, id: string | undefined): string | null {
  const label = labelsOf(page).get(id);
  return (label && labelOf(label).split(':')[0]?.trim()) || null;
}
