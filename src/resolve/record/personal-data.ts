import type { Candidate } from '../../model/candidate.js';
import type { Field } from '../../model/fields.js';
import { screenPersonalData } from '../../values/personal-data.js';
import { comparableText } from '../../values/text.js';

const FREE_TEXT: ReadonlySet<Field> = new Set(['name', 'description', 'brand', 'seller']);

/** The one place where personal data is found in what sources propose, and taken out unless the user asked only for a flag. */
export class PersonalDataScreen {
  private readonly found = new Set<Candidate>();
  private readonly screened = new Set<Candidate>();
  private readonly persons: Set<string>;

  constructor(
    candidates: readonly Candidate[],
    private readonly redacts: boolean,
  ) {
    this.persons = new Set(
      candidates.filter(({ isPerson }) => isPerson).map(({ value }) => comparableText(String(value))),
    );
  }

  /** Screens a candidate that is about to be shown, and says whether it held personal data. */
  screen(candidate: Candidate): boolean {
    if (!FREE_TEXT.has(candidate.field) || this.screened.has(candidate)) return this.found.has(candidate);
    this.screened.add(candidate);
    const text = String(candidate.value);
    // A seller whom one source types as a person is one in every source.
    const isPerson = candidate.field === 'seller' && this.persons.has(comparableText(text));
    const { found, redacted } = screenPersonalData(candidate.field, text, { isPerson });
    if (!found) return false;
    this.found.add(candidate);
    if (this.redacts) [candidate.value, candidate.raw] = [redacted, redacted.slice(0, candidate.raw.length + 20)];
    return true;
  }
}
