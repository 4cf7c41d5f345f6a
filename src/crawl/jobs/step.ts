import type { CrawlFacts, DepthReport } from '../../output/summary.js';
import type { SkippedCount } from '../../output/tally.js';
import type { PageReport } from '../discovery/report.js';
import type { ReportVersion1 } from '../discovery/report-version-1.js';
import type { Witnessed } from '../witnesses/witnesses.js';
import type { Start } from './job.js';

/**
 * All that one finished job changed in the run, as the ledger stores it. A resumed run applies the same steps again.
 * The shape is part of the ledger's format version.
 */
export interface Step {
  /** The job's key. */
  done: string;
  /** The page gave a record with this id. */
  productId?: string;
  /** Other names under which that record must not be stored again: its rows' ids and its fingerprint. */
  claims?: string[];
  /** Short hashes of that record's name and SKU, from `marksOf`. */
  marks?: number;
  /** The entries of a remote URL list. */
  starts?: Start[];
  /** What discovery learnt. */
  report?: PageReport;
  /** The same in version 1 of the ledger. */
  lesson?: ReportVersion1;
  notes?: Note[];
  /** The record came from a feed or a card, so the job loaded no page. */
  isUnloaded?: true;
  witnessed?: Witnessed;
  /** The job ended because its host was in trouble, and a resumed run does it again. */
  givenUp?: { host: string; counted?: SkippedCount };
}

/** Something for the summary. */
export type Note =
  | { kind: 'incomplete'; inputUrl: string; host: string; reason: string }
  | { kind: 'blockedHost'; host: string; reason: string }
  | { kind: 'inputProblem'; problem: CrawlFacts['inputProblems'][number] }
  | { kind: 'depth'; report: DepthReport }
  | { kind: 'hint'; topic: string; text: string };
