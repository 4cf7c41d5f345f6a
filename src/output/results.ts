import type { Settings } from '../config/input.js';
import type { RecordStore } from '../model/storage.js';
import { emptyHostsOf } from './empty-hosts.js';
import { metricsOf } from './host-counts.js';
import { renderMetrics } from './prometheus.js';
import { type ReportContent, renderReport } from './report/report.js';
import { reviewOf } from './review/conflict-groups.js';
import { type RunResults, writeShardResults } from './shard-results.js';
import type { Summary } from './summary.js';

/** The site configs that its `review` suggests are only proposals, until they have been tried on the saved pages. */
export function summarise({ facts, tally, findings }: RunResults, { siteConfigs }: Settings): Summary {
  const hosts = [...tally.hosts].sort(([a], [b]) => (a < b ? -1 : 1));
  return {
    formatVersion: 1,
    ...facts,
    outcomes: { ...tally.outcomes },
    rows: tally.rows(),
    alerts: findings?.alerts ?? [],
    changes: findings?.changeCounts ?? null,
    hosts: Object.fromEntries(hosts.map(([host, { counts }]) => [host, metricsOf(counts)])),
    review: Object.fromEntries(
      hosts
        .filter(([, { review }]) => review.samples.length > 0)
        .map(([host, { review, counts }]) => [host, reviewOf(review, { siteConfigs, currencies: counts.currencies })]),
    ),
    hostsWithoutProducts: emptyHostsOf(hosts, facts),
  };
}

/** Writes `SUMMARY`, `METRICS` and `REPORT`, and for a shard what is needed to merge it with the others. */
export async function writeResults(
  store: RecordStore,
  { summary, content, results }: { summary: Summary; content: ReportContent; results: RunResults },
  settings: Settings,
): Promise<void> {
  await Promise.all([
    store.setValue('SUMMARY', summary),
    store.setValue('METRICS', renderMetrics(summary), { contentType: 'text/plain; charset=utf-8' }),
    store.setValue('REPORT', renderReport(summary, content, settings), { contentType: 'text/html; charset=utf-8' }),
    settings.shard && writeShardResults(store, results),
  ]);
}
