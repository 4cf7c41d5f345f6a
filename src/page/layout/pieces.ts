import type { Element, ParentNode } from 'domhandler';
import { hasCurrencySign } from '../../values/price-text.js';
import { collapseSpace } from '../../values/text.js';
import { hasWording } from '../../values/wording.js';
import { elementsNamed, type Page } from '../page.js';
import { isRendered, textOf } from '../text.js';
import { closest, contains, countWithin, endOf, orderOf, parentOf, UpTo } from '../tree.js';
import { Zone, type ZoneReader } from './zones.js';

/** A section opens with a title that is among its first this many elements. */
const TITLE_DEPTH = 5;

/**
 * One text node of the rendered page. It is a class because V8 would allocate an object literal in the old generation,
 * where it would keep the page's whole tree in memory.
 */
export class Piece {
  constructor(
    readonly index: number,
    readonly text: string,
    readonly element: Element,
    readonly zones: number,
    /** The link, button or label that it is in. */
    readonly control: Element | null,
  ) {}
}

export interface Pieces {
  pieces: Piece[];
  /** By element order. */
  zones: Uint16Array;
  /** By element order: the index of the first piece at or after the element's start. */
  firstPiece: Uint32Array;
}

const LONGEST_SECTION_TITLE = 80;
const LONGEST_BUY_BOX = 300;
/** The buy box is looked for within this many pieces of text after the heading. */
const BUY_BOX_REACH = 30;
const ELSEWHERE = Zone.frame | Zone.related;

/** Reads the page's text in order. The heading's ancestors count as product content, whatever their class names say. */
export function readPieces(page: Page, heading: Element | null, reader: ZoneReader): Pieces {
  const pieces: Piece[] = [];
  const zones = new Uint16Array(page.elements.length);
  const firstPiece = new Uint32Array(page.elements.length);
  const relatedSections = findRelatedSections(page, heading);
  const headingOrder = heading ? orderOf(heading) : Infinity;
  const add = (raw: string, element: Element, control: Element | null): void => {
    const text = raw.trim();
    if (text === '') return;
    const spaced = /\s\s|[\n\t]/.test(text) ? collapseSpace(text) : text;
    pieces.push(new Piece(pieces.length, spaced, element, zones[orderOf(element)] as number, control));
  };

  /**
   * The first buy button below the heading is the product's, even inside an element with a class such as `footer` or
   * `best-seller`.
   */
  const isBuyBox = (element: Element): boolean => {
    const start = firstPiece[headingOrder] as number;
    return (
      pieces.length - start <= BUY_BOX_REACH &&
      countWithin(element, page.anchors) <= 1 &&
      countWithin(element, elementsNamed(page, 'img')) === 0 &&
      closest(heading as Element, (part) => contains(part, element) && part.name !== 'body', UpTo.grandparent) !==
        null &&
      !pieces.slice(start).some(({ text }) => hasCurrencySign(text) || hasWording(text, 'buy')) &&
      hasWording(textOf(element, { limit: LONGEST_BUY_BOX }), 'buy')
    );
  };

  const visit = (parent: ParentNode, inherited: number, control: Element | null): void => {
    for (const node of parent.children) {
      if (node.type === 'text') {
        if (parent.type !== 'root') add(node.data, parent as Element, control);
        continue;
      }
      if (!('attribs' in node)) continue;
      const order = orderOf(node);
      firstPiece[order] = pieces.length;
      if (!isRendered(node) && !(node.name === 'head' && heading && contains(node, heading))) continue;
      let own = inherited;
      if (inherited & Zone.frame) own |= reader.zonesInFrame(node);
      else if (order > headingOrder || endOf(node) < headingOrder) {
        if (node.name !== 'body' && node.name !== 'html') own |= reader.zonesOf(node);
        if (node.name === 'header' && order < headingOrder && countWithin(node, page.anchors) > 0) own |= Zone.frame;
        if (own & ~inherited & ELSEWHERE && order > headingOrder && isBuyBox(node)) own &= ~ELSEWHERE | inherited;
        if (relatedSections.size > 0 && relatedSections.has(node)) own |= Zone.related;
      }
      zones[order] = own;
      if (node.name === 'input') add(labelOfInput(node), node, node);
      else
        visit(
          node,
          own,
          node.name === 'a' || node.name === 'button' || node.name === 'label' || node.attribs.role === 'button'
            ? node
            : control,
        );
    }
  };
  visit(page.document, 0, null);
  return { pieces, zones, firstPiece };
}

function labelOfInput({ attribs }: Element): string {
  // Older shops show the price in a field that their scripts rewrite.
  if (attribs.readonly !== undefined && attribs.type !== 'hidden' && /price/i.test(attribs.name ?? ''))
    return attribs.value ?? '';
  return /^(submit|button|image)$/i.test(attribs.type ?? '')
    ? (attribs.value ?? attribs.alt ?? attribs.title ?? '')
    : '';
}

/** Sections that open with a title such as "You may also like". */
function findRelatedSections(page: Page, heading: Element | null): Set<Element> {
  const sections = new Set<Element>();
  if (!heading) return sections;
  for (const element of elementsNamed(page, 'h2', 'h3', 'h4')) {
    if (element === heading) continue;
    const title = textOf(element, { limit: LONGEST_SECTION_TITLE });
    if (title.length >= LONGEST_SECTION_TITLE || !hasWording(title, 'related')) continue;
    const opensWithTitle = (section: Element): boolean => orderOf(element) - orderOf(section) <= TITLE_DEPTH;
    const section = closest(element, (part) => {
      const outer = parentOf(part);
      return !outer || contains(outer, heading) || !opensWithTitle(outer);
    });
    if (section) sections.add(section);
  }
  return sections;
}
