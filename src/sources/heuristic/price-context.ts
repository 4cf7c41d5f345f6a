import type { Element } from 'domhandler';
import { type Amount, PRICE_NAME } from '../../page/layout/amounts.js';
import type { Layout } from '../../page/layout/layout.js';
import { namesOf } from '../../page/layout/names.js';
import type { Piece } from '../../page/layout/pieces.js';
import { Zone } from '../../page/layout/zones.js';
import { closest, contains, parentOf } from '../../page/tree.js';
import { compareAmounts } from '../../values/money.js';
import { isOnlyWording } from '../../values/wording.js';

/** The words and class names that belong to one amount and not to its neighbours. */
export interface PriceContext {
  before: string;
  after: string;
  /** The part of `after` in the amount's own text node. */
  suffix: string;
  /** The text after the amount within `box`, if that holds no further amount. */
  caption: string;
  /** Of the elements that hold this amount and no other, innermost first. */
  ownNames: string[];
  /** Of the few elements above those. */
  outerNames: string;
  /** The largest element that holds this amount and no other. */
  box: Element;
  followsLowerAmount: boolean;
  followsHigherAmount: boolean;
  isEmphasised: boolean;
  /** The length of the running text that the amount's element is set in. */
  proseAround: number;
}

const OWN_LEVELS = 5;
const OUTER_LEVELS = 3;
const MOST_PIECES_IN_BOX = 8;
const LONGEST_LABEL = 70;
const LARGE_TYPE = /font-size:\s*((1[89]|[2-6]\d)p[xt]|(1\.[3-9]|[2-4])[\d.]*r?em|(x+-)?large)/i;

export function contextOf(layout: Layout, index: number): PriceContext {
  const amount = layout.amounts[index] as Amount;
  const previous = neighbour(layout.amounts, index, -1);
  const next = neighbour(layout.amounts, index, 1);
  const isOwn = (element: Element): boolean =>
    ![previous, next].some((other) => other && contains(element, other.piece.element)) &&
    !(layout.heading && contains(element, layout.heading)) &&
    layout.placeAfter(element) - layout.placeOf(element) <= MOST_PIECES_IN_BOX;

  const ownNames: string[] = [];
  let box = amount.piece.element;
  for (let part: Element | null = box; part && ownNames.length < OWN_LEVELS && isOwn(part); part = parentOf(part)) {
    ownNames.push(namesOf(part));
    box = part;
  }
  let outerNames = '';
  let outer = ownNames.length > 0 ? parentOf(box) : box;
  for (let level = 0; outer && level < OUTER_LEVELS; level++, outer = parentOf(outer))
    outerNames += ` ${namesOf(outer)}`;

  return {
    before:
      `${labelBefore(layout, amount, previous, box) || labelInRow(layout, amount, previous)} ${amount.before}`.trim(),
    after: `${amount.after} ${labelAfter(layout, amount, next, box)}`.trim(),
    suffix: amount.after.trim(),
    caption: captionOf(layout, index, box),
    ownNames,
    outerNames,
    box,
    followsLowerAmount: !!previous && amount.first - previous.last <= 2 && isAbove(amount, previous),
    followsHigherAmount: layout.amounts
      .slice(Math.max(0, index - 2), index)
      .some((other) => amount.first - other.last <= MOST_PIECES_IN_BOX && isAbove(other, amount)),
    isEmphasised: isEmphasised(amount, ownNames),
    proseAround: proseAround(layout, amount),
  };
}

function captionOf(layout: Layout, index: number, box: Element): string {
  const { after, last } = layout.amounts[index] as Amount;
  const end = layout.placeAfter(box);
  if ((layout.amounts[index + 1]?.first ?? Infinity) < end) return '';
  const pieces = layout.pieces.slice(last + 1, end).filter(({ zones, control }) => !(zones & Zone.hidden) && !control);
  return [after, ...pieces.map(({ text }) => text)].join(' ').trim().slice(0, LONGEST_LABEL);
}

function proseAround({ pieces }: Layout, { element, first, last }: Amount): number {
  const lengths = [pieces[first - 1], pieces[last + 1]].map((piece) =>
    piece?.element === parentOf(element) && piece.element.name === 'p' ? piece.text.length : 0,
  );
  return lengths.includes(0) || PRICE_NAME.test(namesOf(element)) ? 0 : lengths.reduce((sum, length) => sum + length);
}

function isAbove(a: Amount, b: Amount): boolean {
  return compareAmounts(a.amount, b.amount) > 0;
}

function isEmphasised({ piece }: Amount, ownNames: string[]): boolean {
  if (closest(piece.element, ({ name }) => /^(h[1-4]|strong|b|ins|big)$/.test(name), 2)) return true;
  if (closest(piece.element, ({ attribs }) => LARGE_TYPE.test(attribs.style ?? ''), 2)) return true;
  return ownNames.some((names) => /\b(fs-[1-3]|fs-[2-4]\d|text-\d?xl|h[1-3]|large|big|bold)\b/.test(names));
}

/** The cell before the one that the amount opens, or a label with a colon in a column of its own. */
function labelInRow(layout: Layout, amount: Amount, previous: Amount | undefined): string {
  const label = layout.pieces[amount.first - 1];
  if (!label || label.control || label.index <= (previous?.last ?? -1) || label.zones & ~amount.piece.zones) return '';
  if (amount.before !== '' || label.text === layout.name || label.text.length > LONGEST_LABEL) return '';
  const cell = closest(amount.element, ({ name }) => name === 'td' || name === 'dd', OWN_LEVELS);
  const row = cell && layout.placeOf(cell) === amount.first ? parentOf(cell) : null;
  if (row && contains(row, label.element)) return readsAsLabel(label.text) ? label.text : '';
  const isNear = closest(amount.element, (part) => contains(part, label.element), OWN_LEVELS) !== null;
  return isNear && /[:：]$/.test(label.text) ? label.text : '';
}

/** The nearest amount of another value: pages repeat one for screen readers. */
function neighbour(amounts: readonly Amount[], index: number, step: 1 | -1): Amount | undefined {
  for (let at = index + step, tries = 0; tries < 4; at += step, tries++) {
    if (amounts[at]?.amount !== amounts[index]?.amount) return amounts[at];
  }
  return undefined;
}

/** Text just before the amount: in its own box, or a short label next to that, as in `<dt>Was</dt><dd>£10</dd>`. */
function labelBefore(layout: Layout, amount: Amount, previous: Amount | undefined, box: Element): string {
  if (previous && previous.last >= amount.first) return '';
  let label = '';
  for (let at = amount.first - 1; at > (previous?.last ?? -1) && at >= amount.first - 4; at--) {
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

function labelAfter(layout: Layout, amount: Amount, next: Amount | undefined, box: Element): string {
  if (next && next.first <= amount.last) return '';
  let label = '';
  for (let at = amount.last + 1; at < (next?.first ?? layout.pieces.length) && at <= amount.last + 4; at++) {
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

const BLOCKS = /^(div|p|li|ul|h\d|section|tr|table|form)$/;

function isSameLine(piece: Piece, amount: Amount, shared: Element): boolean {
  const blockBelow = (element: Element): boolean =>
    closest(element, (part) => part === shared || BLOCKS.test(part.name)) !== shared;
  return !blockBelow(piece.element) && !blockBelow(amount.element);
}

/** A block of its own labels the next one only if it is a few words; "Free delivery" above a price is a promise. */
function readsAsLabel(text: string): boolean {
  return /[:：]$/.test(text) || text.length <= 24;
}
