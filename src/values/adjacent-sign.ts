import { Kind, kindAt } from './characters.js';
import { lookUpSign, type Sign } from './currency.js';
import { matchAt } from './written-number.js';

/** A currency code has up to three letters, and one more character shows whether it ends there. */
const CODE_WINDOW = 4;
const MODEL_NUMBER_WINDOW = 10;

export interface FoundSign extends Sign {
  start: number;
  end: number;
}

const LONGEST_SIGN = 10;
const WIDEST_GAP = 4;
/** Two abbreviations that make one sign: "бел. руб.", "ر. س". */
const SPACED_SIGN = /[а-яء-ي]{1,3}\.\s[а-яء-ي]{1,3}\.?(?![а-яء-ي])/iy;
/** As "5 R" and "4K" these are sizes; as money they come first. */
const LEADING_ONLY = /^(?:[RKNPQSE]|RM|S\/)$/;
/** As "DIN 933" and "p. 12" these are references; as money they come last. */
const TRAILING_ONLY = /^(?:din\.?|[pd]\.?|ft\.?|km|kn|euros?|đ|zl|le[ik]|¢|원|円|元|[,.:/]-)$/i;

/** The sign that ends just before `index`, not reaching back past `floor`. */
export function signBefore(text: string, index: number, floor: number): FoundSign | null {
  let end = skipSpace(text, index, -1);
  // "US$:12.99"
  if (text[end - 1] === ':') end--;
  const first = Math.max(floor, chunkEdge(text, end, -1));
  for (let start = first; start < end; start++) {
    if (isInsideWord(text, start)) continue;
    const written = text.slice(start, end);
    const sign = lookUpSign(written) ?? (written.endsWith('.') ? lookUpCode(written.slice(0, -1)) : undefined);
    if (!sign || TRAILING_ONLY.test(written) || endsModelNumber(text, start, floor)) continue;
    // "US $", "CAD $"
    const outerEnd = skipSpace(text, start, -1);
    const outerStart = Math.max(floor, chunkEdge(text, outerEnd, -1));
    const outer = outerStart < outerEnd && outerEnd < start ? text.slice(outerStart, outerEnd) : '';
    const joined = isSignPrefix(text, outer, outerStart) ? lookUpSign(outer + written) : undefined;
    return joined ? found(joined, outerStart, end) : found(sign, start, end);
  }
  return null;
}

/** The sign that starts just after `index`. */
export function signAfter(text: string, index: number): FoundSign | null {
  const start = skipSpace(text, index, 1);
  const spaced = matchAt(SPACED_SIGN, text, start)?.[0];
  const spacedSign = spaced ? lookUpSign(spaced.replace(/\s/g, '')) : undefined;
  if (spaced && spacedSign) return found(spacedSign, start, start + spaced.length);
  for (let end = chunkEdge(text, start, 1); end > start; end--) {
    if (isInsideWord(text, end)) continue;
    const written = text.slice(start, end);
    const sign = lookUpSign(written);
    if (!sign || LEADING_ONLY.test(written)) continue;
    // "$ CA", "F CFA"
    const outerStart = skipSpace(text, end, 1);
    const outer =
      outerStart > end ? /^[A-Z]{2,3}(?![\p{L}$])/u.exec(text.slice(outerStart, outerStart + CODE_WINDOW))?.[0] : '';
    const joined = outer ? lookUpSign(written + outer) : undefined;
    return joined && outer ? found(joined, start, outerStart + outer.length) : found(sign, start, end);
  }
  return null;
}

/** The index after skipping up to `WIDEST_GAP` spaces, forwards or backwards. */
export function skipSpace(text: string, index: number, step: 1 | -1): number {
  const ahead = step === 1 ? 0 : -1;
  let at = index;
  while (Math.abs(at - index) < WIDEST_GAP && kindAt(text, at + ahead) === Kind.space) at += step;
  return at;
}

function found({ codes, certainty }: Sign, start: number, end: number): FoundSign {
  return { codes, certainty, start, end };
}

/** One letter joins a sign only where a price can begin: "Price: C $5", but not "Vitamin C $5". */
function isSignPrefix(text: string, word: string, start: number): boolean {
  if (/^[CR]$/.test(word)) return kindAt(text, skipSpace(text, start, -1) - 1) !== Kind.letter;
  return /^[A-Z]{2,3}$/.test(word);
}

/** Looks up a three-letter code that is written with a full stop, as in "INR. 499". */
function lookUpCode(text: string): Sign | undefined {
  return /^[a-z]{3}$/i.test(text) && !TRAILING_ONLY.test(text) ? lookUpSign(text) : undefined;
}

/** Where the run of characters that could be a sign ends. */
function chunkEdge(text: string, index: number, step: 1 | -1): number {
  const ahead = step === 1 ? 0 : -1;
  const limit = step === 1 ? Math.min(text.length, index + LONGEST_SIGN) : Math.max(0, index - LONGEST_SIGN);
  let at = index;
  for (; at !== limit; at += step) {
    const kind = kindAt(text, at + ahead);
    if (kind === Kind.space || kind === Kind.digit) break;
  }
  return at;
}

/**
 * Whether the sign is the end of a model number, as "KR" is in "P5-3080-KR 10GB". The second "kr" in "kr 10-kr 20" is
 * not.
 */
function endsModelNumber(text: string, start: number, floor: number): boolean {
  return (
    text[start - 1] === '-' &&
    /^\w-[A-Z]{1,2} \d+[A-Z]/.test(text.slice(Math.max(floor - 1, start - 2, 0), start + MODEL_NUMBER_WINDOW))
  );
}

function isInsideWord(text: string, index: number): boolean {
  return kindAt(text, index - 1) === Kind.letter && kindAt(text, index) === Kind.letter;
}
