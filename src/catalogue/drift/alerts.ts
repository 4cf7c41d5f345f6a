import { FIELDS, type Field } from '../../model/fields.js';
import { countOf, percent } from '../../output/counts.js';
import type { Alert, AlertKind, SelectorCoverage } from '../../output/summary.js';
import { RUNS_UNTIL_STALE } from '../changes/host-comparisons.js';
import { DISTRUST_DAYS } from '../recall.js';
import type { HostRun } from '../state/stored-shop.js';

// docs/scheduling.md states these thresholds.
const SMALLEST_SAMPLE = 10;
const BASELINE_RUNS = 7;
const CONFLICT_RISE = 0.15;
const FEWEST_CONFLICTS = 3;
const COVERAGE_FALL = 0.2;
const STALE_SHARE = 0.05;
const COMMON_SELECTOR_SHARE = 0.5;

interface Drift {
  now: HostRun;
  fields: readonly Field[];
  /** The median over recent runs, which one bad day does not move. `null` when a sample is too small to compare. */
  usual(measure: (run: HostRun) => number | null): number | null;
}

const CHECKS: Record<AlertKind, (drift: Drift) => string | null> = {
  'product-count': missingProducts,
  'conflict-rate': risingConflicts,
  coverage: fallingCoverage,
  selector: brokenSelectors,
  'price-shift': shiftedPrices,
  'stale-prices': stalePrices,
};

/** Compares a host's latest run with those before it. */
export function alertsFor(host: string, runs: readonly HostRun[], fields: readonly Field[]): Alert[] {
  const now = runs.at(-1);
  if (!now) return [];
  const isSample = ({ products }: HostRun): boolean => products >= SMALLEST_SAMPLE;
  const baseline = isSample(now) ? runs.slice(0, -1).filter(isSample).slice(-BASELINE_RUNS) : [];
  const usual: Drift['usual'] = (measure) => median(baseline.flatMap((run) => measure(run) ?? []));
  return Object.entries(CHECKS).flatMap(([kind, check]) => {
    const message = check({ now, fields, usual });
    return message ? [{ host, kind: kind as AlertKind, message }] : [];
  });
}

function missingProducts({ now: { products, expected, trouble } }: Drift): string | null {
  const hasCollapsed = expected >= SMALLEST_SAMPLE ? products * 2 < expected : expected > 0 && products === 0;
  const known = `${expected.toLocaleString('en')} ${expected === 1 ? 'was' : 'were'} known`;
  return [hasCollapsed && `Found ${countOf(products, 'product')} where ${known}.`, trouble].filter(Boolean).join(' ');
}

function risingConflicts({ now, fields, usual }: Drift): string | null {
  const rise = (what: string, count: (run: HostRun) => number): string | null => {
    const [before, rate] = [usual((run) => count(run) / run.products), count(now) / now.products];
    if (before === null || count(now) < FEWEST_CONFLICTS || rate - before < CONFLICT_RISE) return null;
    return `${what} ${percent(rate)} of ${countOf(now.products, 'product')}, up from ${percent(before)}.`;
  };
  const byField = fields.map((field) =>
    rise(`Sources disagree on the ${field} of`, (run) => run.conflicts[field] ?? 0),
  );
  return byField.filter(Boolean).join(' ') || rise('Quarantine holds', (run) => run.quarantined);
}

function fallingCoverage({ now, usual }: Drift): string | null {
  const before = usual((run) => (run.config === now.config ? run.structuredCoverage : null));
  if (before === null || now.structuredCoverage === null || before - now.structuredCoverage < COVERAGE_FALL)
    return null;
  return `Structured coverage fell from ${percent(before)} to ${percent(now.structuredCoverage)}.`;
}

function brokenSelectors({ now, usual }: Drift): string | null {
  const fall = (field: Field, what: string, matches: (coverage: SelectorCoverage) => number): string | null => {
    const share = ({ selectors: { [field]: coverage } }: HostRun): number | null =>
      coverage ? matches(coverage) / (coverage.primary + coverage.fallback + coverage.unmatched) : null;
    const [before, after] = [usual(share), share(now)];
    if (before === null || after === null || after * 2 >= before) return null;
    // A selector for something rare, such as a sale price, comes and goes without being broken.
    if (before < COMMON_SELECTOR_SHARE) return null;
    return `${what} for ${field} matched ${percent(after)} of pages, down from ${percent(before)}.`;
  };
  const messages = FIELDS.map(
    (field) =>
      fall(field, 'The selectors', ({ primary, fallback }) => primary + fallback) ??
      fall(field, 'The primary selector', ({ primary }) => primary),
  );
  return messages.filter(Boolean).join(' ') || null;
}

function shiftedPrices({ now: { moves } }: Drift): string | null {
  const { compared, up, down, currency } = moves;
  const [count, how] =
    up >= Math.max(down, currency) ? [up, 'rose'] : down >= currency ? [down, 'fell'] : [currency, 'changed currency'];
  if (compared < SMALLEST_SAMPLE || count * 2 < compared) return null;
  return `The prices of ${count.toLocaleString('en')} of ${countOf(compared, 'product')} ${how} at once.`;
}

function stalePrices({ now }: Drift): string | null {
  const sample = Math.max(now.products, now.expected, now.stalePrices);
  return [
    sample >= SMALLEST_SAMPLE &&
      now.stalePrices >= sample * STALE_SHARE &&
      `${countOf(now.stalePrices, 'product')} had no accepted price for ${RUNS_UNTIL_STALE} runs or more.`,
    now.staleValidators &&
      `A page changed while its ETag or Last-Modified did not, so earlier runs may have repeated old prices. The host's pages are loaded in full for the next ${DISTRUST_DAYS} days.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function median(values: number[]): number | null {
  const sorted = values.toSorted((a, b) => a - b);
  const [low, high] = [sorted[Math.floor((sorted.length - 1) / 2)], sorted[Math.floor(sorted.length / 2)]];
  return low === undefined || high === undefined ? null : (low + high) / 2;
}
