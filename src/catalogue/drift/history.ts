import type { Settings } from '../../config/input.js';
import { siteConfigFor } from '../../config/site-host.js';
import type { Field } from '../../model/fields.js';
import { conflictRateOf } from '../../output/conflict-rate.js';
import { addCounts } from '../../output/counts.js';
import { metricsOf, noHostCounts } from '../../output/host-counts.js';
import type { TrendPoint } from '../../output/summary.js';
import type { Tally } from '../../output/tally.js';
import { digestOf } from '../digest.js';
import type { Comparison, HostRun, ShopHead } from '../state/stored-shop.js';

const RUNS_KEPT = 30;

/** Adds this run to each host's history. A run that commits twice stays one run. */
export function extendHistory(
  history: ShopHead['history'],
  comparisons: ReadonlyMap<string, Comparison>,
  { runId, tally, settings }: { runId: string; tally: Tally; settings: Settings },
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
      config: configDigestOf(host, settings),
      stalePrices: comparison.stalePrices,
      trouble: comparison.trouble,
      staleValidators: comparison.staleValidators ?? firstCommit?.staleValidators,
      // The first commit has already dropped the removed products, and counted the moves that it saw.
      expected: Math.max(comparison.expected, firstCommit?.expected ?? 0),
      moves: firstCommit ? addCounts({ ...firstCommit.moves }, comparison.moves) : comparison.moves,
    };
    runsByHost.set(host, [...runs.filter((other) => other !== firstCommit), run].slice(-RUNS_KEPT));
  }
  return [...runsByHost].map(([host, runs]) => ({ host, runs }));
}

/**
 * A digest of the settings that lower structured coverage on purpose, so that changing them is not reported as a change
 * in the shop.
 */
function configDigestOf(host: string, { siteConfigs }: Settings): string | undefined {
  const url = URL.parse(`https://${host}`);
  const { trust, selectors, currency } = (url && siteConfigFor(siteConfigs, url)) ?? {};
  const isSet = currency || Object.keys({ ...trust, ...selectors }).length > 0;
  return isSet ? digestOf(JSON.stringify([trust, selectors, currency])) : undefined;
}

export function trendOf(runs: readonly HostRun[], fields: readonly Field[]): TrendPoint[] {
  return runs.map((run) => {
    const { at, products, quarantined, structuredCoverage, stalePrices } = run;
    return { at, products, quarantined, structuredCoverage, conflictRate: conflictRateOf(run, fields), stalePrices };
  });
}
