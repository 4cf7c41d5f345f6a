import { distance } from 'fastest-levenshtein';

/** A short word may have one typing error. A longer one may have two, or one in every `LETTERS_PER_EDIT` letters. */
const LONGEST_SHORT_WORD = 3;
const LETTERS_PER_EDIT = 4;
const SHORTEST_ABBREVIATION = 3;
const COMPARED_LENGTH = 100;

/** The known word that `typed` most likely means, if any is close. */
export function closestWord(typed: string, known: readonly string[]): string | undefined {
  const word = lettersOf(typed);
  const [nearest] = known
    .map((candidate) => ({ candidate, edits: distance(word, lettersOf(candidate)) }))
    .sort((a, b) => a.edits - b.edits);
  if (nearest && nearest.edits <= Math.max(word.length > LONGEST_SHORT_WORD ? 2 : 1, word.length / LETTERS_PER_EDIT))
    return nearest.candidate;
  // A shortened name, as `proxy` for `proxyConfiguration` or `urls` for `startUrls`.
  return word.length < SHORTEST_ABBREVIATION
    ? undefined
    : known.find((candidate) => lettersOf(candidate).includes(word));
}

function lettersOf(word: string): string {
  return word
    .slice(0, COMPARED_LENGTH)
    .toLowerCase()
    .replace(/[\s_-]/g, '');
}
