import type { Element } from 'domhandler';
import type { Amount } from '../../page/layout/amounts.js';
import type { Layout } from '../../page/layout/layout.js';
import type { Piece } from '../../page/layout/pieces.js';
import { Zone } from '../../page/layout/zones.js';
import { elementsNamed } from '../../page/page.js';
import { childrenOf, closest, contains, parentOf, within } from '../../page/tree.js';
import { compareAmounts } from '../../values/money.js';
import { readCondition } from '../../values/price-conditions.js';
import { hasWording } from '../../values/wording.js';

/** The words after an amount that qualify it, such as "with club card". */
export interface Note {
  text: string;
  /** The index of the note's last piece. The next amount must not take those pieces as its label. */
  last: number;
  /** The note continues the amount's own line. One on a separate line may be an advertisement. */
  isAttached: boolean;
  /** Words between this amount and the next that could belong to either. */
  contested?: string;
}

const LONGEST_NOTE = 90;
/** An element with more pieces of text than this, besides the amount, holds more than the amount and its note. */
const MOST_WORDS_PIECES = 4;
const MOST_PIECES_ABOVE = 2;
const MOST_LEVELS = 5;
const CONTINUES = /^[\s(*–—-]*\p{Ll}|^[(*–—-]/u;
const ENDS_AS_LABEL = /[:：]$/;

export function noteOf(layout: Layout, amount: Amount, previous: Amount | undefined, next: Amount | undefined): Note {
  const suffix = amount.after.trim();
  if (next && next.first <= amount.last) {
    const isOwn = !/\p{L}/u.test(amount.before) && !ENDS_AS_LABEL.test(suffix) && isAboutFirst(suffix, amount, next);
    const contested = !isOwn && CONTINUES.test(suffix) ? suffix : '';
    return { text: isOwn ? suffix : '', last: amount.last, isAttached: true, contested };
  }
  const holder = holderOf(layout, amount);
  const row = parentOf(holder);
  const pieces = row ? piecesAfter(layout, amount, next, row) : [];
  const [first] = pieces;
  const alone: Note = { text: suffix.slice(0, LONGEST_NOTE), last: amount.last, isAttached: true };
  if (!row || !first) return alone;

  const noteFrom = (taken: Piece[], isAttached: boolean): Note => ({
    text: [suffix, ...taken.map(({ text }) => text)].join(' ').trim().slice(0, LONGEST_NOTE),
    last: taken.at(-1)?.index ?? amount.last,
    isAttached,
  });
  const isOwnRow =
    ![previous?.element, next?.element, layout.heading, layout.shownButton?.element].some(
      (other) => other && contains(row, other),
    ) && layout.placeAfter(row) - layout.placeOf(row) <= amount.last - amount.first + 1 + MOST_WORDS_PIECES;
  const line = closest(first.element, (part) => part === row || parentOf(part) === row) ?? row;
  const inLine = pieces.filter(({ element }) => (line === row ? element === row : contains(line, element)));
  const { text } = noteFrom(inLine, false);
  const continues = /\p{L}/u.test(suffix) || CONTINUES.test(first.text);
  if (isOwnRow) return noteFrom(pieces, continues || pieces.length === 1);
  if (ENDS_AS_LABEL.test(text) || (next && line !== row && contains(line, next.element))) return alone;
  if (next && next.first === (inLine.at(-1)?.index ?? 0) + 1) {
    const isOwn = isAboutFirst(text, amount, next) || areCaptioned(layout, holder, line, next);
    return isOwn ? noteFrom(inLine, true) : { ...alone, contested: continues ? text : '' };
  }
  const isCaption = !!previous && areCaptioned(layout, holderOf(layout, previous), line, amount);
  return continues || isCaption ? noteFrom(inLine, true) : readCondition(text) ? noteFrom(inLine, false) : alone;
}

/** The words before the amount in a small element that holds nothing else, however long they are. */
export function wordsAbove(layout: Layout, amount: Amount, box: Element): string {
  const holder = holderOf(layout, amount);
  // A club's logo may be all that says whose price it is.
  const logo = within(holder, elementsNamed(layout.page, 'img'), (image) => image)[0]?.attribs.alt?.slice(
    0,
    LONGEST_NOTE,
  );
  if (logo && readCondition(logo)) return logo;
  const row = parentOf(holder);
  const start = row && contains(box, row) ? layout.placeOf(row) : amount.first;
  if (!row || layout.placeAfter(row) - start > amount.last - amount.first + 1 + MOST_PIECES_ABOVE) return '';
  const isPlain = ({ zones, control, text }: Piece): boolean =>
    zones === amount.piece.zones && control === amount.piece.control && text.length <= LONGEST_NOTE;
  return layout.pieces
    .slice(start, amount.first)
    .filter(isPlain)
    .map(({ text }) => text)
    .join(' ');
}

/** The largest element that holds the amount's own pieces of text and no others. */
function holderOf(layout: Layout, { element, first, last }: Amount): Element {
  let holder = element;
  for (let level = 0, part = parentOf(element); part && level < MOST_LEVELS; level++, part = parentOf(part)) {
    if (layout.placeOf(part) < first || layout.pieces[last + 1] === undefined) break;
    if (contains(part, (layout.pieces[last + 1] as Piece).element)) break;
    holder = part;
  }
  const following = layout.pieces[last + 1];
  // Text that shares the amount's element makes that element the row.
  return following && contains(holder, following.element) ? (childrenOf(holder)[0] ?? holder) : holder;
}

function piecesAfter(layout: Layout, amount: Amount, next: Amount | undefined, row: Element): Piece[] {
  const end = Math.min(next?.first ?? Infinity, amount.last + 1 + MOST_WORDS_PIECES);
  const pieces: Piece[] = [];
  for (const piece of layout.pieces.slice(amount.last + 1, end)) {
    if (piece.zones & ~amount.piece.zones & (Zone.dialog | Zone.hidden)) continue;
    const isButton = piece.control && piece.control !== amount.piece.control && piece.control.name !== 'a';
    if (!contains(row, piece.element) || isButton || piece.text.length > LONGEST_NOTE || piece.text === layout.name)
      break;
    pieces.push(piece);
  }
  return pieces;
}

/** Between two amounts, "with club card" belongs to the lower one, and "without club card" to the higher one. */
function isAboutFirst(words: string, first: Amount, second: Amount): boolean {
  const condition = hasWording(words, 'deposit') ? 'deposit' : readCondition(words);
  return condition !== null && compareAmounts(first.amount, second.amount) < 0 === (condition !== 'waived');
}

/**
 * Whether amounts and lines of text alternate, starting with an amount. Each line then describes the amount before it.
 */
function areCaptioned(layout: Layout, firstHolder: Element, line: Element, second: Amount): boolean {
  const row = parentOf(firstHolder);
  const secondHolder = holderOf(layout, second);
  if (!row || line === row || parentOf(secondHolder) !== row) return false;
  const siblings = childrenOf(row);
  const isLike = (other: Element | undefined): boolean =>
    other?.name === line.name && other.attribs.class === line.attribs.class;
  const [firstAt, secondAt] = [siblings.indexOf(firstHolder), siblings.indexOf(secondHolder)];
  return (
    secondAt === firstAt + 2 &&
    isLike(siblings[firstAt + 1]) &&
    isLike(siblings[secondAt + 1]) &&
    !isLike(siblings[firstAt - 1]) &&
    !isLike(firstHolder)
  );
}
