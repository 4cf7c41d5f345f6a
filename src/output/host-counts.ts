import { FIELDS, type Field, type Source } from '../model/fields.js';
import {
  isProductOutcome,
  OUTCOMES,
  type OutcomeName,
  type PageOutcome,
  type ProductOutcome,
} from '../model/outcome.js';
import type { Witness } from '../model/shop-profile.js';
import { type Counts, increment, shareOf, zeroCounts } from './counts.js';
import type { HostMetrics, SelectorCoverage } from './summary.js';

/** Coverage is summed in whole ten-thousandths, which add up the same in any order, so merged shards equal one run. */
const COVERAGE_UNIT = 10_000;

/** One host's pages, as sums only. */
export interface HostCounts {
  outcomes: Record<OutcomeName, number>;
  rows: { accepted: number; quarantined: number };
  loadedWith: { http: number; browser: number };
  notModified: number;
  coverageSum: number;
  filled: Counts<Field>;
  conflicts: Counts<Field>;
  selectors: Partial<Record<Field, SelectorCoverage>>;
  soleSource: Partial<Record<Source, Counts<Field>>>;
  settledBy: Counts<Witness>;
  /** The currencies of the accepted pages. */
  currencies: Counts<string>;
}

export function noHostCounts(): HostCounts {
  return {
    outcomes: zeroCounts(OUTCOMES),
    rows: { accepted: 0, quarantined: 0 },
    loadedWith: { http: 0, browser: 0 },
    notModified: 0,
    coverageSum: 0,
    filled: {},
    conflicts: {},
    selectors: {},
    soleSource: {},
    settledBy: {},
    currencies: {},
  };
}

export function countPage(counts: HostCounts, page: PageOutcome): void {
  counts.outcomes[page.outcome]++;
  const { loadedWith } = isProductOutcome(page) ? page.record : page;
  if (loadedWith) counts.loadedWith[loadedWith]++;
  if (isProductOutcome(page)) countProduct(counts, page);
}

function countProduct(counts: HostCounts, { outcome, record, rows, evidence, notModified }: ProductOutcome): void {
  for (const { status } of rows) counts.rows[status]++;
  if (notModified) counts.notModified++;
  if (outcome === 'accepted' && record.currency) increment(counts.currencies, record.currency);
  if (outcome === 'accepted' && record.settledBy) increment(counts.settledBy, record.settledBy);
  counts.coverageSum += Math.round(record.structuredCoverage * COVERAGE_UNIT);

  for (const field of FIELDS) {
    if (record.fieldSources[field] !== 'none') increment(counts.filled, field);
    const isDisputed = record.conflicts.some((conflict) => conflict.field === field && conflict.candidates.length > 1);
    if (isDisputed || record.softConflicts.includes(field)) increment(counts.conflicts, field);

    const match = evidence.selectors[field];
    if (match) {
      counts.selectors[field] ??= { primary: 0, fallback: 0, unmatched: 0 };
      counts.selectors[field][match]++;
    }
    const [source, second] = evidence.supporters[field] ?? [];
    if (source && !second) {
      counts.soleSource[source] ??= {};
      increment(counts.soleSource[source], field);
    }
  }
}

export function metricsOf(counts: HostCounts): HostMetrics {
  const products = counts.outcomes.accepted + counts.outcomes.quarantined;
  const rates = (byField: Counts<Field>, fields: Field[]): Counts<Field> =>
    Object.fromEntries(fields.map((field) => [field, shareOf(byField[field] ?? 0, products)]));
  const { http, browser } = counts.loadedWith;
  // Records from feeds and cards are left out, since they say nothing of the pages' markup. Their name has that source
  // alone.
  const pages = products - (counts.soleSource.feed?.name ?? 0) - (counts.soleSource.card?.name ?? 0);
  return {
    outcomes: counts.outcomes,
    products,
    notModified: counts.notModified,
    conflicts: counts.conflicts,
    conflictRate: rates(
      counts.conflicts,
      FIELDS.filter((field) => counts.conflicts[field]),
    ),
    structuredCoverage: pages === 0 ? null : shareOf(counts.coverageSum, pages * COVERAGE_UNIT),
    fillRate: rates(counts.filled, products === 0 ? [] : FIELDS),
    selectorCoverage: counts.selectors,
    browserShare: shareOf(browser, http + browser),
    soleSource: counts.soleSource,
    settledBy: counts.settledBy,
  };
}
