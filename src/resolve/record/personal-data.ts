import type { Candidate } from '../../model/candidate.js';
import { FREE_TEXT_FIELDS } from '../../model/fields.js';
import { screenPersonalData } from '../../values/personal-data.js';
import { comparableText } from '../../values/text.js';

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
    if (!FREE_TEXT_FIELDS.has(candidate.field) || this.screened.has(candidate)) return this.found.has(candidate);
    this.screened.add(candidate);
    const texts = [candidate.value].flat().map(String);
    // A seller whom one source types as a person is one in every source.
    const screenings = texts.map((text) =>
      screenPersonalData(candidate.field, text, { isPerson: this.persons.has(comparableText(text)) }),
    );
    if (!screenings.some(({ found }) => found)) return false;
    this.found.add(candidate);
    if (!this.redacts) return true;
    const redacted = screenings.map((screening) => screening.redacted);
    candidate.value = Array.isArray(candidate.value) ? redacted : redacted.join();
    candidate.raw = redacted.join().slice(0, Math.max(candidate.raw.length, 40));
    return true;
  }
}
