import type { Element } from 'domhandler';
import { hasDigit } from '../../values/characters.js';
import { anyOf, PRICE_WORDS, SHORT_PRICE_WORDS } from '../../values/code-words.js';
import { shiftAmount } from '../../values/money.js';
import { findAmounts, hasCurrencySign, type PriceHints } from '../../values/price-text.js';
import { hasWording } from '../../values/wording.js';
import { closest, commonAncestor, UpTo } from '../tree.js';
import { rawNamesOf } from './names.js';
import type { Piece } from './pieces.js';
import { type Span, withSign } from './signs.js';
import { joinNumber } from './split-prices.js';
import { Zone } from './zones.js';

/** Two numbers with a dash between them are no price range if the second is this many times the first. */
const WIDEST_RANGE_RATIO = 100;

/** An amount of money in the page's text. */
export interface Amount {
  amount: string;
  otherReadings: string[];
  currencyRaw: string | null;
  raw: string;
  /** The smallest element that holds all of it. */
  element: Element;
  /** The piece with its leading digits. */
  piece: Piece;
  /** The pieces that it spans. */
  first: number;
  last: number;
  /** The text of those pieces before and after the amount, up to a neighbouring amount. */
  before: string;
  after: string;
}

const LONGEST_PIECE = 300;
const LONGEST_BARE = 40;
const UP_TO_FIVE = /^\(?([0-4][.,]\d\d?|5[.,]00?|[1-5])\)?$/;
const RATING_NAME = /rating|stars?\b|score|review/i;
const OUT_OF_FIVE = /^(\/|\p{L}{1,3}( of)?) ?5\b|^[★☆]/u;
const NO_UNITS = /^[-–—][.,]$/;
const ONLY_NUMBER = /^\d[\d.,' ]*(,-)?$/;
const BARCODE = /^\d{10,}$/;
/** "68 dollars and 50 cents", for screen readers, beside the price that others see. */
const SPOKEN_CENTS = /^\s\p{L}{1,3}\s\d\d?\s(cent|pen)/u;
/** "₹ 6.49 lakh", with the zeros that the word stands for. */
const SCALE_WORDS: [RegExp, number][] = [
  [/^\s?(lakh|lac)s?\b/i, 5],
  [/^\s?(million|juta)\b/i, 6],
  [/^\s?crores?\b/i, 7],
];
const MOST_AMOUNTS = 3_000;
export const PRICE_NAME = new RegExp(anyOf(PRICE_WORDS, SHORT_PRICE_WORDS, 'preço', 'prc\\b', 'money', 'cost'), 'i');

/** A shop that draws its currency sign with a style sheet leaves a number with cents, close to the heading. */
const LONE_PRICE = /^\d{1,3}([.,\s'’]?\d{3})?[.,](\d\d|[-–—])$/;
const LONE_PRICE_REACH = 6;

/** Every amount outside the page's frame: a number with a currency sign, or a bare one that stands as a price does. */
export function findShownAmounts(pieces: readonly Piece[], headingPlace: number | null, hints: PriceHints): Amount[] {
  const amounts: Amount[] = [];
  let used = -1;
  for (let index = 0; index < pieces.length && amounts.length < MOST_AMOUNTS; index++) {
    const piece = pieces[index] as Piece;
    if (index <= used || piece.zones & Zone.frame || piece.text.length > LONGEST_PIECE) continue;
    if (!hasDigit(piece.text) || BARCODE.test(piece.text)) continue;
    const span = withSign(pieces, numberAt(pieces, index, used), used);
    const isAtHeading = headingPlace !== null && Math.abs(index - headingPlace) <= LONE_PRICE_REACH;
    // A crossed-out number beside a price needs no sign. Sizes are crossed out too, but have no price beside them.
    const isOldPrice = (): boolean =>
      (piece.zones & Zone.struck) !== 0 &&
      ONLY_NUMBER.test(span.text) &&
      !piece.control &&
      (span.first - used <= 1 || /\d[.,]\d|\p{Sc}/u.test(pieces[span.last + 1]?.text ?? ''));
    const mayBeBare = (): boolean =>
      span.text.length <= LONGEST_BARE &&
      (isNamedAsPrice(piece.element) || (isAtHeading && LONE_PRICE.test(span.text)) || isOldPrice()) &&
      !pieces[span.last + 1]?.text.startsWith('%') &&
      !isRating(span.text, piece, pieces[span.last + 1]);
    if (!hasCurrencySign(span.text) && !mayBeBare()) continue;
    const found = shareSignInRanges(
      findAmounts(span.text, hints, () => isNamedAsPrice(piece.element)),
      span.text,
    );
    if (found[0] && SPOKEN_CENTS.test(span.text.slice(found[0].end))) continue;
    const signed = found.filter(({ currencyRaw }) => currencyRaw);
    const kept =
      signed.length > 0 ? signed : found.filter((only) => found.length === 1 && isBare(span.text, only) && mayBeBare());
    if (kept.length === 0) continue;
    const element = commonAncestor((pieces[span.first] as Piece).element, (pieces[span.last] as Piece).element);
    for (const [at, { amount, otherReadings, currencyRaw, start, end }] of kept.entries()) {
      const after = span.text.slice(end, kept[at + 1]?.start);
      amounts.push({
        amount: scaledByWord(amount, after),
        otherReadings,
        currencyRaw,
        raw: span.text.slice(start, end),
        element: element ?? piece.element,
        piece,
        first: span.first,
        last: span.last,
        before: span.text.slice(kept[at - 1]?.end ?? 0, start),
        after,
      });
    }
    used = span.last;
  }
  return amounts;
}

/** The number that starts in a piece. In `<span>-,</span><sup>79</sup>` it started in the piece before. */
function numberAt(pieces: readonly Piece[], index: number, used: number): Span {
  const { text, last } = joinNumber(pieces, index);
  const units = index - 1 > used ? pieces[index - 1]?.text : undefined;
  const isCents = !!units && NO_UNITS.test(units) && /^\d\d(?![\d.,])/.test(text);
  return isCents ? { text: units + text, first: index - 1, last } : { text, first: index, last };
}

type Found = ReturnType<typeof findAmounts>[number];

/** `18 – 39 €` and `$18 - 39` give one sign for both ends. */
function shareSignInRanges(found: Found[], text: string): Found[] {
  return found.map((amount, index) => {
    const isRange = (low?: Found, high?: Found): boolean =>
      !!low &&
      !!high &&
      /^\s?[-–—~〜～]\s?$/.test(text.slice(low.end, high.start)) &&
      Number(low.amount) < Number(high.amount) &&
      Number(high.amount) < WIDEST_RANGE_RATIO * Number(low.amount);
    const [previous, next] = [found[index - 1], found[index + 1]];
    const isWholeText = found.length === 2 && !/\p{L}{4}/u.test(text.slice(0, found[0]?.start));
    const other = isRange(amount, next) ? next : isRange(previous, amount) ? previous : undefined;
    return amount.currencyRaw || !other || !isWholeText ? amount : { ...amount, currencyRaw: other.currencyRaw };
  });
}

function scaledByWord(amount: string, after: string): string {
  const [, zeros] = SCALE_WORDS.find(([word]) => word.test(after)) ?? [];
  return zeros ? shiftAmount(amount, zeros) : amount;
}

/** "4.75" below the heading is as often a rating as a price. */
function isRating(text: string, { element }: Piece, next: Piece | undefined): boolean {
  if (!UP_TO_FIVE.test(text)) return false;
  const named = closest(
    element,
    (part) => RATING_NAME.test(rawNamesOf(part)) || PRICE_NAME.test(rawNamesOf(part)),
    UpTo.grandparent,
  );
  const following = next?.text.slice(0, LONGEST_BARE) ?? '';
  if (named && !RATING_NAME.test(rawNamesOf(named))) return OUT_OF_FIVE.test(following);
  return !!named || OUT_OF_FIVE.test(following) || hasWording(following, 'reviews');
}

function isNamedAsPrice(element: Element): boolean {
  if (/qty|quantity/i.test(rawNamesOf(element))) return false;
  return closest(element, (parent) => PRICE_NAME.test(rawNamesOf(parent)), UpTo.parent) !== null;
}

/** Whether the number has only a label and punctuation around it, which rules out sizes, counts and dates. */
function isBare(text: string, { start, end }: { start: number; end: number }): boolean {
  return /^[\s*,.:–—-]*$/.test(text.slice(end)) && /^\W*$|:\s*$/.test(text.slice(0, start)) && !text.includes('(');
}
