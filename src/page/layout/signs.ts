import type { Element } from 'domhandler';
import { hasCurrencySign } from '../../values/price-text.js';
import { childrenOf, closest, contains, endOf, orderOf } from '../tree.js';
import type { Piece } from './pieces.js';

/** How many ancestors are searched for the element that holds both a number and its sign. */
const SHARED_HOLDER_LEVELS = 3;
/** An element with more children is not searched for a currency icon. */
const MOST_CHILDREN_WITH_ICON = 4;

/** Neighbouring pieces that are read as one text. */
export interface Span {
  text: string;
  first: number;
  last: number;
}

const LONGEST_NUMBER = 24;
const LONGEST_NEIGHBOUR = 40;
const LEADING_SIGN = /[$£¥₹₩]$/;
const WITH_CENTS = /\d[.,]\d\d$/;
/** `1299,-` marks money, but names no currency. */
const NO_CENTS = /[.,:][-–—]$/;
const NUMBER_AT_EDGE = /^\p{Nd}|[\p{Nd}–-]$/u;
const ONLY_NUMBER = /^\p{Nd}[\p{Nd}\s.,'’٫٬]*$/u;

/** Icon fonts draw the signs that text fonts lack. */
const SIGN_OF_ICON: [RegExp, string][] = [
  [/inr|rupee/, '₹'],
  [/rub(le)?|rouble/, '₽'],
  [/try|lira/, '₺'],
  [/sar|riyal/, 'SAR'],
  [/aed|dirham/, 'AED'],
  [/azn|manat/, 'AZN'],
  [/ils|she[kq]el/, '₪'],
  [/euro?/, '€'],
  [/gbp|sterling/, '£'],
  [/usd|dollar/, '$'],
];
const ICON_NAME = new RegExp(
  `(?:^|[\\s_-])(${SIGN_OF_ICON.map(([name]) => name.source).join('|')})(?:-sign|-symbol)?(?:\\s|$)`,
);

/**
 * Extends a number by a currency sign in a neighbouring element. With a sign on each side, the one nearer in the DOM is
 * taken.
 */
export function withSign(pieces: readonly Piece[], span: Span, used: number): Span {
  if (
    span.text.length > LONGEST_NUMBER ||
    !NUMBER_AT_EDGE.test(span.text) ||
    hasCurrencySign(span.text.replace(NO_CENTS, ''))
  )
    return span;
  const { element } = pieces[span.first] as Piece;
  const [previous, next] = [span.first - 1 > used ? pieces[span.first - 1] : undefined, pieces[span.last + 1]];
  const distanceTo = (neighbour: Piece, edge: string | undefined): number =>
    neighbour.text.length <= LONGEST_NEIGHBOUR && edge && !/\p{Nd}/u.test(edge) && hasCurrencySign(edge)
      ? treeDistance(element, neighbour.element)
      : Infinity;
  const before =
    previous && /^\p{Nd}/u.test(span.text) ? distanceTo(previous, previous.text.split(' ').at(-1)) : Infinity;
  const after = next && /[\p{Nd}–-]$/u.test(span.text) ? distanceTo(next, next.text.split(/[ /]/)[0]) : Infinity;
  const takesNext = next && after !== Infinity && !leadsNextNumber(next, pieces[next.index + 1], span.text, after);
  if (previous && before !== Infinity && (before <= after || !takesNext)) {
    return { text: `${previous.text} ${span.text}`, first: previous.index, last: span.last };
  }
  if (takesNext) return { text: `${span.text} ${next.text}`, first: span.first, last: next.index };
  const drawn = ONLY_NUMBER.test(span.text) && drawnSignAt(element);
  return drawn ? { ...span, text: `${drawn} ${span.text}` } : span;
}

/** The size of the smallest element that holds both. */
function treeDistance(element: Element, other: Element): number {
  const holder = closest(element, (parent) => contains(parent, other), SHARED_HOLDER_LEVELS);
  return holder ? endOf(holder) - orderOf(holder) : Infinity;
}

/** A name or a rating that ends in a number must not take the sign of the price after it. */
function leadsNextNumber(sign: Piece, following: Piece | undefined, number: string, distance: number): boolean {
  if (/^[^\s/]+ \p{Nd}/u.test(sign.text)) return true;
  if (!following || /[ /]/.test(sign.text) || !/^\p{Nd}/u.test(following.text)) return false;
  const rival = treeDistance(following.element, sign.element);
  if (rival !== distance) return rival < distance;
  return LEADING_SIGN.test(sign.text) || (WITH_CENTS.test(following.text) && !WITH_CENTS.test(number));
}

function drawnSignAt(element: Element): string | undefined {
  if (element.children.length > MOST_CHILDREN_WITH_ICON) return undefined;
  const besides = [element.prev, element.prev?.prev, element.next, element.next?.next];
  for (const icon of [...childrenOf(element), ...besides]) {
    if (!icon || !('attribs' in icon) || !/^(i|span|svg)$/.test(icon.name)) continue;
    const name = ICON_NAME.exec(icon.attribs.class ?? '')?.[1];
    const [only] = icon.children;
    const isDrawn = icon.name === 'svg' || !only || ('data' in only && only.data.trim().length <= 1);
    if (name && isDrawn) return SIGN_OF_ICON.find(([icons]) => icons.test(name))?.[1];
  }
  return undefined;
}
