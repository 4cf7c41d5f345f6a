import { wordsOf } from '../values/text.js';

/** A long name is recognised by this many of its words, since slugs cut it short. */
const ENOUGH_SHARED_WORDS = 4;

/** The Dice coefficient of two sets of words. */
export function wordOverlap(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  return shared === 0 ? 0 : (2 * shared) / (a.size + b.size);
}

/** Whether a part of an address spells out most of one of the names, and a number if the name has any. */
export function spellsName(addressPart: string, names: readonly string[]): boolean {
  const words = new Set(wordsOf(addressPart));
  return names.some((name) => {
    const nameWords = wordsOf(name);
    const shared = nameWords.filter((word) => words.has(word)).length;
    const numbers = nameWords.filter((word) => /\d/.test(word));
    const spellsNumbers = numbers.length === 0 || numbers.some((number) => words.has(number));
    return shared >= ENOUGH_SHARED_WORDS || (shared > nameWords.length / 2 && spellsNumbers);
  });
}
