import type { Element } from 'domhandler';
import type { Page } from '../../../page/page.js';
import { textOf } from '../../../page/text.js';
import { within } from '../../../page/tree.js';

const LONGEST_LABEL = 100;

export function elementsWithin(page: Page, outer: Element, name: string): Element[] {
  return within(outer, page.elements, (element) => element).filter((element) => element.name === name);
}

export function labelOf(element: Element): string {
  return textOf(element, { limit: LONGEST_LABEL });
}

const labelsOfPage = new WeakMap<Page, Map<string, Element>>();

/** The text of the label for a form control, up to a colon, after which themes repeat the chosen value. */
export function labelFor(page: Page, id: string | undefined): string | null {
  let labels = labelsOfPage.get(page);
  if (!labels) {
    const all = page.elements.filter(({ name, attribs }) => name === 'label' && attribs.for);
    labels = new Map(all.reverse().map((label) => [label.attribs.for as string, label]));
    labelsOfPage.set(page, labels);
  }
  const label = labels.get(id ?? '');
  return (label && labelOf(label).split(':')[0]?.trim()) || null;
}
