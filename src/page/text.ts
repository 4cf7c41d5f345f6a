import { type AnyNode, Element, Text } from 'domhandler';
import { collapseSpace } from '../values/text.js';

const UNRENDERED = new Set(['script', 'style', 'template', 'noscript', 'svg', 'head', 'iframe', 'textarea', 'object']);

const INLINE = new Set(
  'a abbr b bdi bdo big cite code data del em font i ins label mark nobr s slot small span strike strong sub sup time u wbr'.split(
    ' ',
  ),
);

export function isRendered(element: Element): boolean {
  return !UNRENDERED.has(element.name);
}

export function isInline(element: Element): boolean {
  return INLINE.has(element.name);
}

export interface TextOptions {
  /** Reading stops once about this many characters, or as many elements, have been met. */
  limit?: number;
  skip?: (element: Element) => boolean;
  /** Inline elements that are set apart by a space all the same. */
  standsApart?: (element: Element) => boolean;
}

const DEFAULT_LIMIT = 20_000;

/** An element's text as it reads on the page: blocks are set apart by a space, and scripts are left out. */
export function textOf(element: Element, { limit = DEFAULT_LIMIT, skip, standsApart }: TextOptions = {}): string {
  let text = '';
  let budget = limit;
  const visit = (node: AnyNode): void => {
    if (node instanceof Text) {
      const length = node.data.trim().length;
      text += length === 0 ? ' ' : node.data;
      budget -= length;
    } else if (node instanceof Element && (node === element || (isRendered(node) && !skip?.(node)))) {
      budget--;
      const gap = isInline(node) && !standsApart?.(node) ? '' : ' ';
      text += gap;
      for (const child of node.children) {
        if (budget <= 0) break;
        visit(child);
      }
      text += gap;
    }
  };
  visit(element);
  return collapseSpace(text).slice(0, limit);
}
