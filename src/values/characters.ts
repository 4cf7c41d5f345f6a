/** `unspaced` letters belong to scripts in which a word can end anywhere: Chinese, Japanese, Korean, Thai. */
export const Kind = { other: 1, space: 2, digit: 3, letter: 4, unspaced: 5 } as const;
export type Kind = (typeof Kind)[keyof typeof Kind];

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}ー]/u;

/** Filled as characters are met: a look-up is far cheaper than a Unicode property test. */
const kinds = new Uint8Array(0x10000);

/** Outside the text, the kind is `other`. */
export function kindAt(text: string, index: number): Kind {
  if (index < 0 || index >= text.length) return Kind.other;
  const code = text.charCodeAt(index);
  kinds[code] ||= classify(String.fromCharCode(code));
  return kinds[code] as Kind;
}

function classify(character: string): Kind {
  if (/[\s\u061c\u200b\u200c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]/.test(character)) return Kind.space;
  if (/\p{Nd}/u.test(character)) return Kind.digit;
  if (/[ºª]/.test(character) || !/[\p{L}\p{M}\u00ad]/u.test(character)) return Kind.other;
  return UNSPACED.test(character) ? Kind.unspaced : Kind.letter;
}

/** A quick superset of the characters that `withAsciiDigits` changes. */
const MAYBE_FOREIGN_DIGIT = /[\u0660-\u1fff\ua620-\uabff\ud800-\udbff\uff0c-\uff19]/;
const FOREIGN_NUMBER = /[^\P{Nd}0-9](?:[.,٫٬⹁，．]?\p{Nd}){0,60}|(?<=\d)[٫٬，．](?=\d)/gu;
const SEPARATORS: Record<string, string> = { '٫': '٫', '٬': "'", '⹁': "'", '，': ',', '．': '.', '.': '.', ',': ',' };
const DIGIT = /\p{Nd}/u;

/** In any script. The Unicode test is slow, so it comes last. */
export function hasDigit(text: string): boolean {
  return /\d/.test(text) || (MAYBE_FOREIGN_DIGIT.test(text) && DIGIT.test(text));
}

/** The text with every script's digits as 0 to 9. It keeps its length, so positions in it hold for the original. */
export function withAsciiDigits(text: string): string {
  if (!MAYBE_FOREIGN_DIGIT.test(text)) return text;
  return text.replace(FOREIGN_NUMBER, (number) =>
    Array.from(number, (character) => SEPARATORS[character] ?? digitValue(character))
      .join('')
      .padEnd(number.length, '\u200b'),
  );
}

/** Unicode lays out each script's digits in order from zero. */
function digitValue(digit: string): number {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (DIGIT.test(String.fromCodePoint(zero - 1))) zero--;
  return (code - zero) % 10;
}
