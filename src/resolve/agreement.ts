import type { Candidate } from '../model/candidate.js';
import type { Availability, Field, FieldValue } from '../model/fields.js';
import { wordOverlap } from '../page/identity.js';
import { isUnavailable } from '../values/availability.js';
import { comparableText, wordsOf } from '../values/text.js';

const COMPARED_LENGTH = 300;

/** Candidates with one key mean the same, and vote together. */
export function meaningKey({ field, value }: Pick<Candidate, 'field' | 'value'>): string {
  switch (field) {
    case 'name':
    case 'brand':
    case 'seller':
    case 'description':
    case 'breadcrumbs':
    case 'sku':
    case 'mpn':
      return comparableText(String(value).slice(0, COMPARED_LENGTH)) || String(value);
    case 'gtin':
      return String(value).padStart(14, '0');
    case 'image':
      return pictureName(String(value));
    default:
      return String(value);
  }
}

/** Whether two values that differ can both be right, as a name and its longer form can. Those are no conflict. */
export function areCompatible(field: Field, a: FieldValue, b: FieldValue): boolean {
  switch (field) {
    case 'name':
    case 'brand':
    case 'seller':
    case 'description':
      return overlaps(String(a), String(b));
    case 'availability':
      return isUnavailable(a as Availability) === isUnavailable(b as Availability);
    // A page has many pictures, trails and internal ids.
    case 'image':
    case 'images':
    case 'breadcrumbs':
    case 'productId':
      return true;
    default:
      return false;
  }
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
