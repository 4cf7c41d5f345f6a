import type { Element } from 'domhandler';
import { type Amount, PRICE_NAME } from '../../page/layout/amounts.js';
import type { Layout } from '../../page/layout/layout.js';
import { namesOf } from '../../page/layout/names.js';
import { closest, contains, parentOf, UpTo } from '../../page/tree.js';
import { compareAmounts } from '../../values/money.js';
import { readCondition } from '../../values/price-conditions.js';
import { captionOf, labelAfter, labelBefore, labelInRow, OWN_LEVELS } from './price-labels.js';
import { type Note, noteOf, wordsAbove } from './price-notes.js';

const MOST_REPEATS_TRIED = 4;

/** The words and class names that belong to one amount and not to its neighbours. */
export interface PriceContext {
  before: string;
  after: string;
  /** The part of `after` in the amount's own text node. */
  suffix: string;
  /** The text after the amount within `box`, if that holds no further amount. */
  caption: string;
  note: Note;
  /** Set when the amount is in the label of an option that is a subscription, wherever in it the words stand. */
  conditionOfChoice: 'subscription' | null;
  /** The line above the amount, when that is too long to be its label. */
  above: string;
  /** The class names of the elements that hold this amount and no other, innermost first. */
  ownNames: string[];
  /** The class names of the few elements above those. */
  outerNames: string;
  /** The largest element that holds this amount and no other. */
  box: Element;
  followsLowerAmount: boolean;
  followsHigherAmount: boolean;
  isEmphasised: boolean;
  /** The length of the running text that the amount's element is set in. */
  proseAround: number;
}

const OUTER_LEVELS = 3;
const MOST_PIECES_IN_BOX = 8;
const LARGE_TYPE = /font-size:\s*((1[89]|[2-6]\d)p[xt]|(1\.[3-9]|[2-4])[\d.]*r?em|(x+-)?large)/i;

/**
 * The card whose amounts are being read. Its own class names and its product's name are not taken as an amount's label.
 */
export interface Scope {
  element: Element;
  name: string | null;
}

export function contextOf(layout: Layout, index: number, scope?: Scope): PriceContext {
  const amount = layout.amounts[index] as Amount;
  const previous = neighbour(layout.amounts, index, -1);
  const next = neighbour(layout.amounts, index, 1);
  const isOwn = (element: Element): boolean =>
    element !== scope?.element &&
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

  const taken = wordsTakenBy(layout, previous, amount);
  const label =
    labelBefore(layout, amount, previous, box, taken?.last) || (taken ? '' : labelInRow(layout, amount, previous));
  const prefix = taken && previous?.last === amount.first ? '' : amount.before;
  return {
    before: afterName(`${label} ${prefix}`.trim(), scope?.name ?? layout.name),
    above: label ? '' : afterName(wordsAbove(layout, amount, box), scope?.name ?? layout.name),
    conditionOfChoice: isSubscriptionChoice(layout, amount) ? 'subscription' : null,
    note: noteOf(layout, amount, previous, next),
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

function isSubscriptionChoice(layout: Layout, { piece: { control } }: Amount): boolean {
  if (control?.name !== 'label') return false;
  const start = layout.placeOf(control);
  const pieces = layout.pieces.slice(start, Math.min(layout.placeAfter(control), start + 2 * MOST_PIECES_IN_BOX));
  return readCondition(pieces.map(({ text }) => text).join(' ')) === 'subscription';
}

/** The previous amount's note, where it runs up to this amount. */
function wordsTakenBy(layout: Layout, previous: Amount | undefined, amount: Amount): Note | undefined {
  if (!previous || amount.first - previous.last > MOST_PIECES_IN_BOX) return undefined;
  const note = noteOf(layout, previous, undefined, amount);
  const isBetween = previous.last >= amount.first || (note.last > previous.last && note.last === amount.first - 1);
  return note.text !== '' && note.isAttached && isBetween ? note : undefined;
}

/** The name may stand right before the price, and "Club Soda" is no label for a member's price. */
function afterName(label: string, name: string | null): string {
  const at = name ? label.lastIndexOf(name) : -1;
  return name && at >= 0 ? label.slice(at + name.length).trim() : label;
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
  if (closest(piece.element, ({ name }) => /^(h[1-4]|strong|b|ins|big)$/.test(name), UpTo.grandparent)) return true;
  if (closest(piece.element, ({ attribs }) => LARGE_TYPE.test(attribs.style ?? ''), UpTo.grandparent)) return true;
  return ownNames.some((names) => /\b(fs-[1-3]|fs-[2-4]\d|text-\d?xl|h[1-3]|large|big|bold)\b/.test(names));
}

/** The nearest amount of another value: pages repeat one for screen readers. */
function neighbour(amounts: readonly Amount[], index: number, step: 1 | -1): Amount | undefined {
  for (let at = index + step, tries = 0; tries < MOST_REPEATS_TRIED; at += step, tries++) {
    if (amounts[at]?.amount !== amounts[index]?.amount) return amounts[at];
  }
  return undefined;
}
