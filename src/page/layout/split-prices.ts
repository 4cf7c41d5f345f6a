import { type AnyNode, Element, Text } from 'domhandler';
import { hasCurrencySign } from '../../values/price-text.js';
import { isInline, isRendered } from '../text.js';
import { closest, contains, UpTo } from '../tree.js';
import { namesOf } from './names.js';

/** In characters. Longer text beside a part of a number is more than a currency sign. */
const LONGEST_SIGN = 4;
/** How many ancestors are searched for the element that holds both the units and the cents. */
const SHARED_HOLDER_LEVELS = 3;
const LONGEST_TEXT_AROUND = 6;
const LONGEST_WHOLE_PART = 12;
/** How many characters at the end of a text are searched for the whole part of a number. */
const SEARCHED_END = 24;

interface Fragment {
  text: string;
  element: Element;
}

/** Ends in a whole number, perhaps with its decimal mark: `€47`, `1.299,`. */
const WHOLE_PART = /(?<![\d.,])(\d{1,3}(?:[.,\s'’]\d{3}){1,3}|\d{1,9})\s?([.,]?)$/;
const CONTINUES_NUMBER = /^[\d.,'’\p{Sc}–—-]/u;
const CENTS_NAME = /cent|decimal|fraction|penn|minor|sup\b|small|dec\b/;
const MOST_FRAGMENTS = 60;
const MOST_GROUPS = 3;

interface Joined {
  text: string;
  /** The index of the last fragment used. */
  last: number;
}

/** Joins a number whose thousands or cents stand in other elements, as in `47<sup>95</sup>` or `<b>1.</b><i>210</i>`. */
export function joinNumber(fragments: readonly Fragment[], index: number): Joined {
  const { element, text } = fragments[index] as Fragment;
  let joined: Joined = { text, last: index };
  if (!CONTINUES_NUMBER.test(fragments[index + 1]?.text ?? '')) return joined;
  for (let groups = 0; groups < MOST_GROUPS; groups++) {
    const longer = joinGroup(fragments, element, joined);
    if (!longer) break;
    joined = longer;
  }
  return joinCents(fragments, { element, text: joined.text }, joined.last);
}

/** Components that format numbers give each group of three digits, and each separator, an element. */
function joinGroup(fragments: readonly Fragment[], element: Element, { text, last }: Joined): Joined | undefined {
  const [, digits, ownMark] = WHOLE_PART.exec(text.slice(-SEARCHED_END)) ?? [];
  const hasMarkBetween = /^[.,'’]$/.test(fragments[last + 1]?.text ?? '');
  const at = last + (hasMarkBetween ? 2 : 1);
  const group = fragments[at];
  const [, lead, three] = /^([.,]?)(\d{3}(?:[.,]\d{0,2})?)$/.exec(group?.text ?? '') ?? [];
  if (!digits || /^0|\d{4}/.test(digits) || !group || !three || !isInline(group.element)) return undefined;
  const mark = ownMark || (hasMarkBetween ? fragments[last + 1]?.text : lead);
  const holder = closest(element, (parent) => contains(parent, group.element), UpTo.parent);
  // Two numbers with no separator, such as "1" and "299", are joined only if their elements have the same class and no
  // other text is near.
  const isSpaced =
    !!holder &&
    text === digits &&
    group.element.attribs.class === element.attribs.class &&
    ![fragments[last - 1], fragments[at + 1]].some(
      (other) => other && contains(holder, other.element) && other.text.length > LONGEST_SIGN,
    );
  return holder && (mark || isSpaced)
    ? { text: `${text.replace(/\s?[.,]$/, '')}${mark || ' '}${three}`, last: at }
    : undefined;
}

function joinCents(fragments: readonly Fragment[], whole: Fragment, index: number): Joined {
  const unjoined = { text: whole.text, last: index };
  const [, digits, ownMark] = WHOLE_PART.exec(whole.text.slice(-SEARCHED_END)) ?? [];
  if (!digits) return unjoined;
  let last = index + 1;
  let mark = ownMark;
  let sign = '';
  const between = fragments[last]?.text ?? '';
  if (/^[.,]$/.test(between)) [mark, last] = [between, last + 1];
  else if (/^\p{Sc}$/u.test(between) && !/\p{Sc}/u.test(whole.text)) [sign, last] = [between, last + 1];

  const cents = fragments[last];
  if (!cents || !closest(whole.element, (parent) => contains(parent, cents.element), SHARED_HOLDER_LEVELS))
    return unjoined;
  const [, lead, fraction, rest = ''] =
    /^([.,]|\p{Sc})?\s?(\d{2,3}|[-–—]{1,2})(?![\d.,]*\d)(\D{0,24})$/u.exec(cents.text) ?? [];
  if (!fraction || /^\s?%/.test(rest)) return unjoined;
  if (lead === '.' || lead === ',') mark = lead;
  else if (lead) sign = lead;
  if (!mark && (!/^\d\d$/.test(fraction) || !looksLikeCents(fragments, index, last, rest))) return unjoined;

  const stem = whole.text.replace(/\s?[.,]$/, '');
  const decimals = /\d/.test(fraction) ? `${mark || (digits.includes('.') ? ',' : '.')}${fraction}` : '';
  return { text: `${stem}${decimals}${sign && ` ${sign}`}${rest}`, last };
}

function looksLikeCents(fragments: readonly Fragment[], first: number, last: number, rest: string): boolean {
  const [whole, cents] = [fragments[first], fragments[last]] as [Fragment, Fragment];
  if (closest(cents.element, ({ name }) => name === 'sup' || name === 'small', UpTo.parent)) return true;
  if (rest.trim().length > LONGEST_SIGN || cents.element === whole.element) return false;
  if (CENTS_NAME.test(namesOf(cents.element))) return true;
  // One small element holds the two numbers, a currency sign and no other number.
  const holder = closest(whole.element, (parent) => contains(parent, cents.element), UpTo.parent);
  if (!holder || !isInline(cents.element)) return false;
  const around = [fragments[first - 1], fragments[last + 1]]
    .filter((next) => next && contains(holder, next.element))
    .map((next) => next?.text)
    .join(' ');
  return (
    !/\d/.test(around) &&
    around.length <= LONGEST_TEXT_AROUND &&
    whole.text.length <= LONGEST_WHOLE_PART &&
    hasCurrencySign(`${around} ${whole.text} ${rest}`)
  );
}

/** The text of an element that holds a price, with split numbers joined. */
export function joinSplitNumber(element: Element): string {
  const fragments: Fragment[] = [];
  const collect = (node: AnyNode, parent: Element): void => {
    if (fragments.length >= MOST_FRAGMENTS) return;
    if (node instanceof Text && node.data.trim()) fragments.push({ text: node.data.trim(), element: parent });
    else if (node instanceof Element && isRendered(node)) for (const child of node.children) collect(child, node);
  };
  for (const child of element.children) collect(child, element);
  const parts: string[] = [];
  for (let index = 0; index < fragments.length; index++) {
    const { text, last } = joinNumber(fragments, index);
    parts.push(text);
    index = last;
  }
  return parts.join(' ');
}
