import type { Candidate, DescribedProduct } from '../model/candidate.js';
import type { RevisionCode, Stage } from '../model/reasons.js';

type Change = Partial<Pick<Candidate, 'value' | 'otherReadings' | 'role' | 'weak' | 'isWithdrawn'>>;

/**
 * The changes that one stage makes to candidates. The originals are not modified: the next stage gets annotated copies.
 */
export class Annotations {
  private readonly copies = new Map<Candidate, Candidate>();
  private readonly derived = new Map<DescribedProduct, Candidate[]>();

  constructor(private readonly stage: Stage) {}

  /** The candidate with this stage's annotations so far. */
  current(candidate: Candidate): Candidate {
    return this.copies.get(candidate) ?? candidate;
  }

  revise(candidate: Candidate, code: RevisionCode, change: Change): void {
    const from = this.current(candidate);
    if (Object.entries(change).every(([key, value]) => from[key as keyof Change] === value)) return;
    this.copies.set(candidate, { ...from, ...change, revision: { stage: this.stage, code, from } });
  }

  /** Adds a candidate that follows from a revised one, such as the currency of an amount that now leads. */
  derive(description: DescribedProduct, candidate: Candidate): void {
    this.derived.set(description, [...(this.derived.get(description) ?? []), candidate]);
  }

  applyTo(descriptions: readonly DescribedProduct[]): readonly DescribedProduct[] {
    if (this.copies.size === 0 && this.derived.size === 0) return descriptions;
    const annotated = (candidates: readonly Candidate[]): Candidate[] => candidates.map((one) => this.current(one));
    return descriptions.map((description) => ({
      ...description,
      candidates: [...annotated(description.candidates), ...(this.derived.get(description) ?? [])],
      variants: description.variants.map((variant) => ({ ...variant, candidates: annotated(variant.candidates) })),
    }));
  }
}

/** The candidate as its source proposed it. */
export function asProposed(candidate: Candidate): Candidate {
  return candidate.revision ? asProposed(candidate.revision.from) : candidate;
}
