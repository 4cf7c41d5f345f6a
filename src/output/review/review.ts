import type { SiteConfig } from '../../config/site-config.js';
import type { Field, Source } from '../../model/fields.js';
import type { SnapshotRef } from '../../model/outcome.js';
import type { Conflict } from '../../model/record.js';

export type PatternKind =
  'source-off' | 'tax-ratio' | 'factor-100' | 'wrong-currency' | 'price-jump' | 'failed-validation';

/** One way to settle a group: a site config to add to the input as it stands. */
export interface Suggestion {
  title: string;
  /** The price or other value that this choice gives for one of the group's pages. */
  example: string | null;
  siteConfig: SiteConfig;
  /** Settings of the host's present config that contradict this one, and must be removed. */
  replaces: string[];
  /** The values that the group's example must then have. */
  gives?: Partial<Record<Field, string>>;
}

export interface ConflictGroup {
  pattern: PatternKind;
  description: string;
  fields: Field[];
  sources: Source[];
  count: number;
  firstSeenAt: string;
  exampleUrl: string;
  /** Each has been tried on the example's saved page. */
  suggestions: Suggestion[];
  /** The values of the example for which no config was found. */
  unsettled?: string[];
  /** The example's saved page. */
  snapshot?: SnapshotRef | null;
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
