import { Kind, kindAt } from './characters.js';
import { foldLetters } from './text.js';

const FIRST_NON_ASCII = 0x80;
const LOWER_CASE_BIT = 0x20;
const LOWER_CASE_A = 97;
const ALPHABET_LENGTH = 26;

/**
 * A text split for phrase matching: words without case or accents, with their positions. Punctuation is left out. It is
 * a class, and its lists are copies, because V8 would allocate literals that last as long as a page in its old generation.
 */
export class Tokens {
  constructor(
    readonly text: string,
    readonly words: string[],
    readonly starts: number[],
    readonly ends: number[],
  ) {}
}

/** Every number is one of these two words, so that one phrase covers "3 in stock" and "12 in stock". */
export const SOME_NUMBER = '1';
export const ZERO = '0';

const MEANINGFUL_SYMBOLS = '/%+#×';
const FOLDED_WORDS_KEPT = 20_000;
const LONGEST_WORD = 40;
const foldedWords = new Map<string, string>();

export function tokenise(text: string): Tokens {
  const words: string[] = [];
  const starts: number[] = [];
  const ends: number[] = [];
  for (let start = 0, end = 1; start < text.length; start = end++) {
    const kind = kindAt(text, start);
    if (kind === Kind.space) continue;
    let word: string;
    if (kind === Kind.letter) {
      let bitsOfAny = text.charCodeAt(start);
      let bitsOfAll = bitsOfAny;
      for (; kindAt(text, end) === Kind.letter; end++) {
        const code = text.charCodeAt(end);
        bitsOfAny |= code;
        bitsOfAll &= code;
      }
      word = text.slice(start, end);
      if (bitsOfAny >= FIRST_NON_ASCII) word = foldWord(word);
      else if (!(bitsOfAll & LOWER_CASE_BIT)) word = word.toLowerCase();
    } else if (kind === Kind.digit) {
      while (kindAt(text, end) === Kind.digit || (isSeparator(text[end]) && kindAt(text, end + 1) === Kind.digit))
        end++;
      word = text[start] === '0' && !/[1-9]/.test(text.slice(start, end)) ? ZERO : SOME_NUMBER;
    } else {
      word = text.charAt(start);
      if (kind === Kind.other && !MEANINGFUL_SYMBOLS.includes(word)) continue;
    }
    words.push(word);
    starts.push(start);
    ends.push(end);
  }
  return new Tokens(text, words.slice(), starts.slice(), ends.slice());
}

/** The first word, if the text opens with one in plain letters. It costs far less than all of them. */
export function plainFirstWord(text: string): string | undefined {
  let end = 0;
  while (end < text.length && ((text.charCodeAt(end) | LOWER_CASE_BIT) - LOWER_CASE_A) >>> 0 < ALPHABET_LENGTH) end++;
  return end > 0 && kindAt(text, end) !== Kind.letter ? text.slice(0, end).toLowerCase() : undefined;
}

function isSeparator(character: string | undefined): boolean {
  return character === '.' || character === ',';
}

function foldWord(word: string): string {
  if (word.length > LONGEST_WORD) return word;
  let folded = foldedWords.get(word);
  if (folded === undefined) {
    if (foldedWords.size >= FOLDED_WORDS_KEPT) foldedWords.clear();
    // The word is copied, since a string sliced from a page would keep the whole page in memory while it is cached.
    const own = [...word].join('');
    folded = foldLetters(own);
    foldedWords.set(own, folded);
  }
  return folded;
}

/** What stands between a word and the one before it. */
export function gapBefore({ text, starts, ends }: Tokens, index: number): string {
  return text.slice(ends[index - 1] ?? 0, starts[index] ?? text.length);
}
