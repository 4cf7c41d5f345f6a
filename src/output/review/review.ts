import type { SiteConfig } from '../../config/site-config.js';
import type { Field, Source } from '../../model/fields.js';
import type { Conflict } from '../../model/record.js';
import type { SnapshotRef } from '../outcome.js';

export type PatternKind =
  'source-off' | 'tax-ratio' | 'factor-100' | 'wrong-currency' | 'price-jump' | 'failed-validation';

/** One way to settle a group: a whole site config, valid input as it stands. */
export interface Suggestion {
  title: string;
  /** The price or other value that this choice gives for one of the group's pages. */
  example: string | null;
  siteConfig: SiteConfig;
  /** The input already has a config for this very host, and this one takes its place. */
  replaces: boolean;
  /** Headers and cookies of the existing config that may be secret, and so are not repeated. */
  withheld: string[];
}

export interface ConflictGroup {
  pattern: PatternKind;
  description: string;
  fields: Field[];
  sources: Source[];
  count: number;
  firstSeenAt: string;
  exampleUrl: string;
  suggestions: Suggestion[];
}

export interface ReviewSample {
  id: string;
  url: string;
  name: string | null;
  reviewReason: string;
  conflicts: Conflict[];
  /** The winner's lead over the runner-up, from 0 (a tie) to 1 (no rival). */
  margin: number;
  firstSeenAt: string;
  snapshot: SnapshotRef | null;
}

export interface HostReview {
  /** Largest first. */
  groups: ConflictGroup[];
  /** The records nearest the decision boundary. */
  samples: ReviewSample[];
}
