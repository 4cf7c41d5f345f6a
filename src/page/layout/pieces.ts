import { Element, type ParentNode, Text } from 'domhandler';
import { collapseSpace } from '../../values/text.js';
import { hasWording } from '../../values/wording.js';
import type { Page } from '../page.js';
import { isRendered, textOf } from '../text.js';
import { closest, contains, orderOf, parentOf } from '../tree.js';
import { Zone, type ZoneReader } from './zones.js';

/** One text node of the rendered page. */
export interface Piece {
  index: number;
  text: string;
  element: Element;
  zones: number;
  /** The link, button or label that it is in. */
  control: Element | null;
}

export interface Pieces {
  pieces: Piece[];
  /** By element order. */
  zones: Uint8Array;
  /** By element order: the index of the first piece at or after the element's start. */
  firstPiece: Uint32Array;
}

const CONTROLS = new Set(['a', 'button', 'label']);
const LONGEST_SECTION_TITLE = 80;

/** Reads the page's text in order. What encloses the heading is the product's own, whatever it is called. */
export function readPieces(page: Page, heading: Element | null, reader: ZoneReader): Pieces {
  const pieces: Piece[] = [];
  const zones = new Uint8Array(page.elements.length);
  const firstPiece = new Uint32Array(page.elements.length);
  const relatedSections = findRelatedSections(page, heading);
  const add = (raw: string, element: Element, control: Element | null): void => {
    const text = raw.trim();
    if (text === '') return;
    const spaced = /\s\s|[\n\t]/.test(text) ? collapseSpace(text) : text;
    pieces.push({ index: pieces.length, text: spaced, element, zones: zones[orderOf(element)] as number, control });
  };

  const visit = (parent: ParentNode, inherited: number, control: Element | null): void => {
    for (const node of parent.children) {
      if (node instanceof Text) {
        if (parent instanceof Element) add(node.data, parent, control);
        continue;
      }
      if (!(node instanceof Element)) continue;
      const order = orderOf(node);
      firstPiece[order] = pieces.length;
      if (!isRendered(node) && !(node.name === 'head' && heading && contains(node, heading))) continue;
      let own = inherited;
      if (!heading || !contains(node, heading)) {
        if (node.name !== 'body' && node.name !== 'html') own |= reader.zonesOf(node);
        if (node.name === 'header' && (!heading || order < orderOf(heading))) own |= Zone.frame;
        if (relatedSections.has(node)) own |= Zone.related;
      }
      zones[order] = own;
      if (node.name === 'input') add(labelOfInput(node), node, node);
      else visit(node, own, CONTROLS.has(node.name) || node.attribs.role === 'button' ? node : control);
    }
  };
  visit(page.document, 0, null);
  return { pieces, zones, firstPiece };
}

function labelOfInput({ attribs }: Element): string {
  return /^(submit|button|image)$/i.test(attribs.type ?? '')
    ? (attribs.value ?? attribs.alt ?? attribs.title ?? '')
    : '';
}

/** Sections that open with a title such as "You may also like". */
function findRelatedSections(page: Page, heading: Element | null): Set<Element> {
  const sections = new Set<Element>();
  if (!heading) return sections;
  for (const element of page.elements) {
    if (element.name.length !== 2 || !/^h[2-4]$/.test(element.name) || element === heading) continue;
    const title = textOf(element, { limit: LONGEST_SECTION_TITLE });
    if (title.length >= LONGEST_SECTION_TITLE || !hasWording(title, 'related')) continue;
    const opensWithTitle = (section: Element): boolean => orderOf(element) - orderOf(section) <= 5;
    const section = closest(element, (part) => {
      const outer = parentOf(part);
      return !outer || contains(outer, heading) || !opensWithTitle(outer);
    });
    if (section) sections.add(section);
  }
  return sections;
}
