import {
  isProductOutcome,
  type PageOutcome,
  type ProductOutcome,
  type QuarantineRow,
  type SnapshotRef,
} from '../../model/outcome.js';
import type { Conflict } from '../../model/record.js';
import { type ReviewCode, storedReviewCode } from '../../model/review-code.js';
import { type Dispute, differsByFactor100, disputeOf, marginOf, taxPercentOf } from './disputes.js';
import type { PatternKind, ReviewSample } from './review.js';

const MOST_PATTERNS = 30;
const MOST_SAMPLES = 10;
const MOST_CANDIDATES = 8;
const LONGEST_TEXT = 200;
const DOUBTS: (ReviewCode | null)[] = ['low-confidence', 'unmarked-price'];

/** Quarantined pages of one host that went wrong in the same way. */
export interface NotedPattern {
  kind: PatternKind;
  /** Equal for pages that the same site configs would settle. */
  cause: string;
  taxPercent: number | null;
  /** The largest factor by which a price moved. */
  priceJump: number;
  /** The text of a price that has no currency, which may hold an ambiguous sign. */
  priceWithoutCurrency: string | null;
  disputes: Dispute[];
  reason: string;
  count: number;
  firstSeenAt: string;
  exampleUrl: string;
  /** The example's saved page. The first release stored none. */
  snapshot?: SnapshotRef | null;
}

/** What is kept of a host's quarantined pages. It is bounded, and the same in whatever order they come. */
export interface ReviewNotes {
  patterns: NotedPattern[];
  samples: ReviewSample[];
}

export function reviewNotesOf(page: PageOutcome): ReviewNotes | null {
  if (!isProductOutcome(page)) return null;
  const row = page.rows.find((candidate) => candidate.status === 'quarantined')?.record;
  if (!row) return null;
  const sample = sampleOf(row);
  return { patterns: [notedPatternOf(page, row, sample)], samples: [sample] };
}

export function joinReviewNotes(first: ReviewNotes, second: ReviewNotes): ReviewNotes {
  if (second.samples.length === 0) return first;
  return {
    patterns: joinPatterns([...first.patterns, ...second.patterns]).slice(0, MOST_PATTERNS),
    samples: [...first.samples, ...second.samples]
      .sort((a, b) => a.margin - b.margin || (a.url < b.url ? -1 : 1))
      .slice(0, MOST_SAMPLES),
  };
}

/** Joins equal patterns, and puts the largest first. */
export function joinPatterns(patterns: readonly NotedPattern[]): NotedPattern[] {
  const joined = new Map<string, NotedPattern>();
  for (const pattern of patterns) {
    const key = `${pattern.kind} ${pattern.taxPercent} ${pattern.cause}`;
    const same = joined.get(key);
    joined.set(key, same ? joinPattern(same, pattern) : pattern);
  }
  return [...joined.values()].sort((a, b) => b.count - a.count || (a.exampleUrl < b.exampleUrl ? -1 : 1));
}

function joinPattern(a: NotedPattern, b: NotedPattern): NotedPattern {
  return {
    ...(a.exampleUrl < b.exampleUrl ? a : b),
    count: a.count + b.count,
    priceJump: Math.max(a.priceJump, b.priceJump),
    firstSeenAt: (a.firstSeenAt < b.firstSeenAt ? a : b).firstSeenAt,
  };
}

function notedPatternOf(page: ProductOutcome, row: QuarantineRow, sample: ReviewSample): NotedPattern {
  // A price in doubt may have no rival, and can still be confirmed by trusting its source.
  const fewestSides = DOUBTS.includes(storedReviewCode(row)) ? 1 : 2;
  const disputes = page.priceJump
    ? []
    : row.conflicts.map(disputeOf).filter(({ sides }) => sides.length >= fewestSides);
  const lacksCurrency = row.price !== null && row.currency === null;
  const taxPercent = disputes.map(taxPercentOf).find(Boolean) ?? null;
  const kind = page.priceJump ? 'price-jump' : classifyDisputes(disputes, taxPercent);
  const rivals = disputes.map(({ field, sides }) => [field, sides.map((side) => side.source + side.location).sort()]);
  const failure = kind === 'failed-validation' ? storedReviewCode(row) : '';
  return {
    kind,
    cause: JSON.stringify([rivals, lacksCurrency, failure]),
    taxPercent: kind === 'tax-ratio' ? taxPercent : null,
    priceJump: page.priceJump ?? 0,
    priceWithoutCurrency: lacksCurrency ? shorten(page.evidence.priceCandidates.map(({ raw }) => raw).join(' ')) : null,
    disputes: disputes.map(({ field, sides }) => ({
      field,
      sides: sides.map((side) => ({ ...side, value: shorten(side.value) })),
    })),
    reason: sample.reviewReason,
    count: 1,
    firstSeenAt: row.firstSeenAt,
    exampleUrl: row.url,
    snapshot: row.snapshot,
  };
}

function classifyDisputes(disputes: Dispute[], taxPercent: number | null): PatternKind {
  if (disputes.every(({ sides }) => sides.length < 2)) return 'failed-validation';
  if (disputes.some(({ field }) => field === 'currency')) return 'wrong-currency';
  if (disputes.some(differsByFactor100)) return 'factor-100';
  return taxPercent === null ? 'source-off' : 'tax-ratio';
}

function sampleOf(row: QuarantineRow): ReviewSample {
  return {
    id: row.id,
    url: row.url,
    name: row.name && shorten(row.name),
    reviewReason: row.reviewReason ?? '',
    conflicts: row.conflicts.map(shortenConflict),
    margin: marginOf(row.conflicts),
    firstSeenAt: row.firstSeenAt,
    snapshot: row.snapshot,
  };
}

function shortenConflict({ field, candidates }: Conflict): Conflict {
  return {
    field,
    candidates: candidates.slice(0, MOST_CANDIDATES).map((candidate) => ({
      ...candidate,
      value: typeof candidate.value === 'object' ? shorten(candidate.value.join(', ')) : shortenValue(candidate.value),
      raw: shorten(candidate.raw),
    })),
  };
}

function shortenValue(value: string | number | boolean): string | number | boolean {
  return typeof value === 'string' ? shorten(value) : value;
}

function shorten(text: string): string {
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT).replace(/[\ud800-\udbff]$/, '')}…` : text;
}
