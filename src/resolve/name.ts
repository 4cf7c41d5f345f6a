import { comparableText } from '../values/text.js';
import { type Claims, candidatesFor, type Subjects } from './decide.js';

/**
 * The candidates for the name. A heading that is only the brand is set aside, since fashion shops put the name on the
 * line below it.
 */
export function nameClaims(subjects: Subjects): Claims {
  const candidates = candidatesFor('name', subjects);
  const brands = new Set(candidatesFor('brand', subjects).map(({ value }) => comparableText(String(value))));
  const branded = candidates.filter(
    ({ value, source }) => source === 'heuristic' && brands.has(comparableText(String(value))),
  );
  const excused = candidates.some((name) => !branded.includes(name)) ? branded : [];
  return { candidates, excused: new Map(excused.map((name) => [name, { code: 'brand-as-name' }])) };
}
