import { wordOverlap } from '../identity/names.js';
import type { Candidate } from '../model/candidate.js';
import type { Comparison } from '../model/field-table.js';
import { type Availability, type Field, type FieldValue, fieldRow } from '../model/fields.js';
import { isUnavailable } from '../values/availability.js';
import { LONGEST_GTIN } from '../values/identifiers.js';
import { comparableText, wordsOf } from '../values/text.js';

/** Only this many characters of a text are compared. */
const COMPARED_LENGTH = 300;
/** Of the longer of two texts, this many times `COMPARED_LENGTH` is searched for the shorter one's words. */
const LONGER_TEXT_FACTOR = 4;
/** Two texts agree if their words overlap this much, or if the longer has this share of the shorter one's words. */
const LEAST_OVERLAP = 0.6;
const LEAST_SHARE_CONTAINED = 0.8;
/** A shorter file name, such as `1` or `main`, does not identify a picture without the rest of its URL. */
const SHORTEST_DISTINCT_FILE_NAME = 8;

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
  gtin: { key: (value) => value.padStart(LONGEST_GTIN, '0'), areCompatible: never },
  wording: { key: lettersOf, areCompatible: (a, b) => overlaps(String(a), String(b)) },
  stock: {
    key: String,
    areCompatible: (a, b) => isUnavailable(a as Availability) === isUnavailable(b as Availability),
  },
  // A page has many pictures, breadcrumb trails and internal ids, so values of these three kinds never conflict.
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
  const others = new Set(wordsOf(longer.slice(0, LONGER_TEXT_FACTOR * COMPARED_LENGTH)));
  return (
    wordOverlap(words, others) >= LEAST_OVERLAP ||
    [...words].filter((word) => others.has(word)).length >= LEAST_SHARE_CONTAINED * words.size
  );
}

/**
 * A picture's file name without its size and extension, since shops serve one picture from several hosts and in several
 * sizes, as `kettle-red_200x200.jpg`.
 */
function pictureName(url: string): string {
  const name =
    url
      .split('?')[0]
      ?.split('/')
      .at(-1)
      ?.replace(/([_-]\d{2,4}x\d{0,4})?\.\w+$/, '') ?? '';
  return name.length >= SHORTEST_DISTINCT_FILE_NAME ? name : url;
}
