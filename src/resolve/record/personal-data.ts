import type { Candidate } from '../../model/candidate.js';
import { FREE_TEXT_FIELDS } from '../../model/fields.js';
import { screenPersonalData } from '../../values/personal-data.js';
import { comparableText } from '../../values/text.js';

const LEAST_RAW_KEPT = 40;

/**
 * Finds personal data in the candidates, and redacts it unless the user asked only for a flag. Nothing else does this.
 */
export class PersonalDataScreen {
  /** By candidate: its redacted copy, or `null` when it holds no personal data. */
  private readonly screened = new Map<Candidate, Candidate | null>();
  private readonly persons: Set<string>;

  constructor(
    candidates: readonly Candidate[],
    private readonly redacts: boolean,
  ) {
    this.persons = new Set(
      candidates.filter(({ isPerson }) => isPerson).map(({ value }) => comparableText(String(value))),
    );
  }

  holdsPersonalData(candidate: Candidate): boolean {
    if (!FREE_TEXT_FIELDS.has(candidate.field)) return false;
    if (!this.screened.has(candidate)) this.screened.set(candidate, this.redact(candidate));
    return this.screened.get(candidate) !== null;
  }

  /** The candidate as a record or an explanation may show it. */
  shown(candidate: Candidate): Candidate {
    return (this.redacts && this.holdsPersonalData(candidate) && this.screened.get(candidate)) || candidate;
  }

  private redact(candidate: Candidate): Candidate | null {
    const texts = [candidate.value].flat().map(String);
    // If one source marks a seller as a person, that name is treated as a person's in every source.
    const isPerson = (text: string): boolean => this.persons.size > 0 && this.persons.has(comparableText(text));
    const screenings = texts.map((text) => screenPersonalData(candidate.field, text, { isPerson: isPerson(text) }));
    if (!screenings.some(({ found }) => found)) return null;
    const redacted = screenings.map((screening) => screening.redacted);
    return {
      ...candidate,
      value: Array.isArray(candidate.value) ? redacted : redacted.join(),
      raw: redacted.join().slice(0, Math.max(candidate.raw.length, LEAST_RAW_KEPT)),
    };
  }
}
