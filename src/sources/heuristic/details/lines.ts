import type { Element } from 'domhandler';
import type { Piece } from '../../../page/layout/pieces.js';
import { elementsNamed, type Page } from '../../../page/page.js';
import { isInline } from '../../../page/text.js';
import { parentOf } from '../../../page/tree.js';
import type { ProductArea } from './product-area.js';

/** Text that a shopper reads as one line or paragraph: the pieces of one block, up to a line break. */
export interface Line {
  text: string;
  block: Element;
  first: Piece;
  last: Piece;
  /** In pieces of text from the heading. */
  distance: number;
}

/** Specifications lie far below the heading, but not further than this. */
const REACH = 900;
const MOST_LINES = 3_000;

/** The lines near enough to the heading to be about the product, in order. */
export function readLines(page: Page, area: ProductArea): Line[] {
  const { layout } = area;
  const breaks = new Set(elementsNamed(page, 'br').map((element) => layout.placeOf(element)));
  const lines: Line[] = [];
  let line: Line | undefined;
  for (const piece of layout.pieces) {
    if (!area.mayHold(piece.zones)) continue;
    const block = blockOf(piece.element);
    if (
      line?.block === block &&
      line.last.index === piece.index - 1 &&
      !breaks.has(piece.index) &&
      !opensNextFact(line, piece)
    ) {
      line.text += isJoined(piece) ? piece.text : ` ${piece.text}`;
      line.last = piece;
      continue;
    }
    const distance = area.distanceOf(piece.index);
    line = distance <= REACH ? { text: piece.text, block, first: piece, last: piece, distance } : undefined;
    if (line && lines.push(line) >= MOST_LINES) break;
  }
  return lines;
}

/** "SKU: 12" and "Brand: Acme" may be two spans of one block that CSS puts on separate lines. */
function opensNextFact(line: Line, { text, element }: Piece): boolean {
  return /^[^:：\d]{2,30}[:：]/.test(text) && element !== line.block && /[:：]\s?\S/.test(line.text);
}

function blockOf(element: Element): Element {
  let block = element;
  while (isInline(block) && parentOf(block)) block = parentOf(block) as Element;
  return block;
}

/**
 * Pieces are trimmed and joined again with a space. Punctuation and a superscript such as "²" or "®" must not get one.
 */
function isJoined({ text, element }: Piece): boolean {
  return element.name === 'sup' || element.name === 'sub' || /^[:：,.;)®™]/.test(text);
}
