import type { Field, FieldValue, MoneyRole, Source } from './fields.js';
import type { Stage } from './reasons.js';
import type { ConflictCandidate } from './record.js';

export type SelectorMatch = 'primary' | 'fallback' | 'unmatched';

/** Which sources and selectors supported a record, for metrics and change tracking. Plain JSON. */
export interface Evidence {
  /** Per filled field, the sources that proposed the winning value. */
  supporters: Partial<Record<Field, Source[]>>;
  /** Per field with a configured selector, which rule matched. */
  selectors: Partial<Record<Field, SelectorMatch>>;
  /** The competing selling prices, best first. */
  priceCandidates: ConflictCandidate[];
  /** Per variant id, the sources that proposed its price. */
  variantPriceSupporters: Record<string, Source[]>;
  /** Names the learned layout that a crawl read the page with (empty for none), if a layout could change the record. */
  layoutDigest?: string;
}

export interface ExplainedCandidate extends ConflictCandidate {
  field: Field;
  role: MoneyRole | null;
  /** `product`, `variant <id>` or `other`. */
  subject: string;
  verdict: 'won' | 'agreed' | 'lost' | 'set-aside';
  why: string;
  /** What the source proposed, when a stage read it otherwise. */
  proposed?: { value: FieldValue; role: MoneyRole | null };
  /** What each stage made of it, in order. */
  stages: { stage: Stage; code: string; why: string }[];
}

export interface Explanation {
  candidates: ExplainedCandidate[];
  /** Blocks that could not be read, and other things met on the way. */
  notes: string[];
}
