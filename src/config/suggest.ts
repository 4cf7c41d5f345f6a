import { distance } from 'fastest-levenshtein';

/** The known word that `typed` most likely means, if any is close. */
export function closestWord(typed: string, known: readonly string[]): string | undefined {
  const word = lettersOf(typed);
  const [nearest] = known
    .map((candidate) => ({ candidate, edits: distance(word, lettersOf(candidate)) }))
    .sort((a, b) => a.edits - b.edits);
  if (nearest && nearest.edits <= Math.max(word.length > 3 ? 2 : 1, word.length / 4)) return nearest.candidate;
  // A shortened name, as `proxy` for `proxyConfiguration` or `urls` for `startUrls`.
  return word.length < 3 ? undefined : known.find((candidate) => lettersOf(candidate).includes(word));
}

function lettersOf(word: string): string {
  return word
    .slice(0, 100)
    .toLowerCase()
    .replace(/[\s_-]/g, '');
}
