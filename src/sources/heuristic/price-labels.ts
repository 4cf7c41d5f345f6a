import type { Element } from 'domhandler';
import type { Amount } from '../../page/layout/amounts.js';
import type { Layout } from '../../page/layout/layout.js';
import type { Piece } from '../../page/layout/pieces.js';
import { Zone } from '../../page/layout/zones.js';
import { closest, contains, parentOf } from '../../page/tree.js';
import { hasWording, isOnlyWording } from '../../values/wording.js';

/** How many ancestors of an amount may still describe that amount. */
export const OWN_LEVELS = 5;
const LONGEST_LABEL = 70;
const LONGEST_BLOCK_LABEL = 24;
const MOST_LABEL_PIECES = 4;
const BLOCKS = /^(div|p|li|ul|h\d|section|tr|table|form)$/;

/** Text just before the amount: in its own box, or a short label next to that, as in `<dt>Was</dt><dd>£10</dd>`. */
export function labelBefore(
  layout: Layout,
  amount: Amount,
  previous: Amount | undefined,
  box: Element,
  lastTaken = previous?.last ?? -1,
): string {
  if (previous && previous.last >= amount.first) return '';
  let label = '';
  for (let at = amount.first - 1; at > lastTaken && at >= amount.first - MOST_LABEL_PIECES; at--) {
    const piece = layout.pieces[at] as Piece;
    if (piece.zones & ~amount.piece.zones & (Zone.dialog | Zone.hidden)) continue;
    if (piece.text.length > LONGEST_LABEL || isControl(piece, amount)) break;
    if (layout.heading && contains(layout.heading, piece.element)) break;
    const shared = closest(amount.element, (part) => contains(part, piece.element), OWN_LEVELS);
    if (!shared) break;
    const isInBox = contains(box, piece.element);
    if (
      !isInBox &&
      (shared !== parentOf(box) || isTakenBy(previous, piece, shared) || /\p{L}/u.test(label + amount.before))
    )
      break;
    if (!isSameLine(piece, amount, shared) && (label !== '' || !readsAsLabel(piece.text))) break;
    label = `${piece.text} ${label}`;
  }
  return label.trim();
}

export function labelAfter(layout: Layout, amount: Amount, next: Amount | undefined, box: Element): string {
  if (next && next.first <= amount.last) return '';
  let label = '';
  for (
    let at = amount.last + 1;
    at < (next?.first ?? layout.pieces.length) && at <= amount.last + MOST_LABEL_PIECES;
    at++
  ) {
    const piece = layout.pieces[at] as Piece;
    if (piece.zones & ~amount.piece.zones & (Zone.dialog | Zone.hidden)) continue;
    const shared = closest(amount.element, (part) => contains(part, piece.element), OWN_LEVELS);
    if (!shared || label.length > LONGEST_LABEL) break;
    if (
      !contains(box, piece.element) &&
      ((shared !== parentOf(box) && shared !== box) || isTakenBy(next, piece, shared))
    )
      break;
    label += ` ${piece.text.slice(0, LONGEST_LABEL)}`;
  }
  return label.trim();
}

/** The label in the table cell before the amount's cell, or one that ends in a colon in a neighbouring element. */
export function labelInRow(layout: Layout, amount: Amount, previous: Amount | undefined): string {
  const label = layout.pieces[amount.first - 1];
  if (!label || label.control || label.index <= (previous?.last ?? -1) || label.zones & ~amount.piece.zones) return '';
  if (amount.before !== '' || label.text === layout.name || label.text.length > LONGEST_LABEL) return '';
  const cell = closest(amount.element, ({ name }) => name === 'td' || name === 'dd', OWN_LEVELS);
  const row = cell && layout.placeOf(cell) === amount.first ? parentOf(cell) : null;
  if (row && contains(row, label.element)) return readsAsLabel(label.text) ? label.text : '';
  const isNear = closest(amount.element, (part) => contains(part, label.element), OWN_LEVELS) !== null;
  return isNear && /[:：]$/.test(label.text) ? label.text : '';
}

export function captionOf(layout: Layout, index: number, box: Element): string {
  const { after, last } = layout.amounts[index] as Amount;
  const end = layout.placeAfter(box);
  if ((layout.amounts[index + 1]?.first ?? Infinity) < end) return '';
  const pieces = layout.pieces.slice(last + 1, end).filter(({ zones, control }) => !(zones & Zone.hidden) && !control);
  return [after, ...pieces.map(({ text }) => text)].join(' ').trim().slice(0, LONGEST_LABEL);
}

/** Whether the piece shares a smaller element with the other amount. */
function isTakenBy(other: Amount | undefined, piece: Piece, shared: Element): boolean {
  if (!other) return false;
  const holder = closest(piece.element, (part) => contains(part, other.piece.element), OWN_LEVELS);
  return holder !== null && holder !== shared && contains(shared, holder);
}

function isControl(piece: Piece, amount: Amount): boolean {
  // In "plus shipping from 6.90", the word is a link to the rates.
  if (amount.before !== '' && isOnlyWording(piece.text, 'shipping')) return false;
  return piece.control !== null && piece.control !== amount.piece.control && piece.control.name !== 'label';
}

function isSameLine(piece: Piece, amount: Amount, shared: Element): boolean {
  const blockBelow = (element: Element): boolean =>
    closest(element, (part) => part === shared || BLOCKS.test(part.name)) !== shared;
  return !blockBelow(piece.element) && !blockBelow(amount.element);
}

/**
 * Text in a separate block is a label only if it ends in a colon or is a few words. "Free delivery" above a price is
 * not one.
 */
function readsAsLabel(text: string): boolean {
  const isSentence = /\s\p{L}{4,}[.!]$/u.test(text);
  return /[:：]$/.test(text) || (text.length <= LONGEST_BLOCK_LABEL && !isSentence && !hasWording(text, 'free'));
}
