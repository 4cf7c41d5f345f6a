import { wordOverlap } from '../identity/names.js';
import type { Candidate } from '../model/candidate.js';
import type { Comparison } from '../model/field-table.js';
import { type Availability, type Field, type FieldValue, fieldRow } from '../model/fields.js';
import { isUnavailable } from '../values/availability.js';
import { comparableText, wordsOf } from '../values/text.js';

const COMPARED_LENGTH = 300;

interface Comparer {
  key: (value: string) => string;
  areCompatible: (a: FieldValue, b: FieldValue) => boolean;
}

const never = (): boolean => false;
const always = (): boolean => true;
const lettersOf = (value: string): string => comparableText(value.slice(0, COMPARED_LENGTH)) || value;

const COMPARERS: Record<Comparison, Comparer> = {
  exact: { key: String, areCompatible: never },
  code: { key: lettersOf, areCompatible: never },
  gtin: { key: (value) => value.padStart(14, '0'), areCompatible: never },
  wording: { key: lettersOf, areCompatible: (a, b) => overlaps(String(a), String(b)) },
  stock: {
    key: String,
    areCompatible: (a, b) => isUnavailable(a as Availability) === isUnavailable(b as Availability),
  },
  // A page has many pictures, trails and internal ids, so these three never conflict.
  picture: { key: pictureName, areCompatible: always },
  'any-wording': { key: lettersOf, areCompatible: always },
  any: { key: String, areCompatible: always },
};

/** Candidates with one key mean the same, and vote together. */
export function meaningKey({ field, value }: Pick<Candidate, 'field' | 'value'>): string {
  return COMPARERS[fieldRow(field).comparison].key(String(value));
}

/** Whether two values that differ can both be right, as a name and its longer form can. Those are no conflict. */
export function areCompatible(field: Field, a: FieldValue, b: FieldValue): boolean {
  return COMPARERS[fieldRow(field).comparison].areCompatible(a, b);
}

function overlaps(a: string, b: string): boolean {
  const [shorter, longer] = (a.length <= b.length ? [a, b] : [b, a]) as [string, string];
  const words = new Set(wordsOf(shorter.slice(0, COMPARED_LENGTH)));
  const others = new Set(wordsOf(longer.slice(0, 4 * COMPARED_LENGTH)));
  return wordOverlap(words, others) >= 0.6 || [...words].filter((word) => others.has(word)).length >= 0.8 * words.size;
}

/** Shops serve one picture from several hosts and in several sizes. */
function pictureName(url: string): string {
  const name =
    url
      .split('?')[0]
      ?.split('/')
      .at(-1)
      ?.replace(/([_-]\d{2,4}x\d{0,4})?\.\w+$/, '') ?? '';
  return name.length >= 8 ? name : url;
}
