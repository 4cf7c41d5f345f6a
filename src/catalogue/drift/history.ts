import type { Settings } from '../../config/input.js';
import { siteConfigFor } from '../../config/site-config.js';
import type { Field } from '../../model/fields.js';
import { addCounts, shareOf } from '../../output/counts.js';
import { metricsOf, noHostCounts } from '../../output/host-counts.js';
import type { TrendPoint } from '../../output/summary.js';
import type { Tally } from '../../output/tally.js';
import type { Comparison, HostRun, ShopHead } from '../state/stored-shop.js';

const RUNS_KEPT = 30;

/** Adds this run to each host's history. A run that commits twice stays one run. */
export function extendHistory(
  history: ShopHead['history'],
  comparisons: ReadonlyMap<string, Comparison>,
  { runId, tally }: { runId: string; tally: Tally },
): ShopHead['history'] {
  const runsByHost = new Map(history.map(({ host, runs }) => [host, runs]));
  for (const [host, comparison] of comparisons) {
    const runs = runsByHost.get(host) ?? [];
    const firstCommit = runs.find((run) => run.runId === runId);
    const { products, outcomes, structuredCoverage, conflicts, selectorCoverage } = metricsOf(
      tally.hosts.get(host)?.counts ?? noHostCounts(),
    );
    const run: HostRun = {
      runId,
      at: new Date().toISOString(),
      products,
      quarantined: outcomes.quarantined,
      structuredCoverage,
      conflicts,
      selectors: selectorCoverage,
      stalePrices: comparison.stalePrices,
      // The first commit has already dropped the removed products, and counted the moves that it saw.
      expected: Math.max(comparison.expected, firstCommit?.expected ?? 0),
      moves: firstCommit ? addCounts({ ...firstCommit.moves }, comparison.moves) : comparison.moves,
    };
    runsByHost.set(host, [...runs.filter((other) => other !== firstCommit), run].slice(-RUNS_KEPT));
  }
  return [...runsByHost].map(([host, runs]) => ({ host, runs }));
}

/** The fields whose conflicts matter to a price monitor, less those that a person has already ruled on. */
export function watchedFields(host: string, { criticalFields, siteConfigs }: Settings): Field[] {
  const url = URL.parse(`https://${host}`);
  const trust = (url && siteConfigFor(siteConfigs, url)?.trust) ?? {};
  const fields = new Set<Field>(['price', 'currency', 'availability', ...criticalFields]);
  return [...fields].filter((field) => !trust[field]);
}

export function trendOf(runs: readonly HostRun[], fields: readonly Field[]): TrendPoint[] {
  return runs.map(({ at, products, quarantined, conflicts, structuredCoverage, stalePrices }) => {
    const troubled = Math.max(quarantined, ...fields.map((field) => conflicts[field] ?? 0));
    const conflictRate = products === 0 ? null : shareOf(troubled, products);
    return { at, products, structuredCoverage, conflictRate, stalePrices };
  });
}
