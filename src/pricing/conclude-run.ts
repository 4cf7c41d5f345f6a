import type { Change } from '../model/change.js';
import { type ComparisonCounts, type ComparisonRow, standingOf } from '../model/comparison.js';
import type { RowStore } from '../model/storage.js';
import type { ReportContent } from '../output/report/report.js';
import { summarise, writeResults } from '../output/results.js';
import type { RunResults } from '../output/shard-results.js';
import type { Summary } from '../output/summary.js';
import { changesDatasetOf, type StoredChange, withEveryChangeKey } from './changes/stored-changes.js';
import { type Comparison, compareRun } from './compare/compare-run.js';
import { CHANGE_CSV, COMPARISON_CSV } from './csv-formats.js';
import { storeCsv } from './csv-record.js';
import { rowsOfRun } from './dataset-rows.js';
import type { FinishedRun } from './finished-run.js';
import { Notifier } from './notify/notifier.js';
import { ChartHistories } from './report/chart-histories.js';
import { ShownChanges } from './report/shown-changes.js';
import { shownProducts } from './report/shown-products.js';
import { checkSuggestions } from './review/check-suggestions.js';

/**
 * Ends a run: compares, writes `CHANGES`, posts the digests, and writes the summary and the report. All of it is made
 * from what is stored, so it is the same for a resumed run and for one that was split into shards.
 */
export async function concludeRun(results: RunResults, run: FinishedRun): Promise<Summary> {
  const { settings, storages } = run;
  const { findings } = results;
  const summary = summarise(results, settings);
  // A parallel run that lost a shard has failed too, but the others' results are sound.
  const hasBrokenOff = summary.stopReason === 'failed' && summary.unfinishedShards.length === 0;
  // The run that started the shards answers for all of them.
  if (settings.parentRunId || hasBrokenOff) return concludeBriefly(summary, results, run);

  await checkSuggestions(summary.review, settings, storages);
  const comparison = await compare(run, summary);
  const notifier = await Notifier.open(run, findings);
  const shown = new ShownChanges();
  const histories = new ChartHistories();
  const changeCount = Object.values(summary.changes ?? {}).reduce((sum, count) => sum + count, 0);
  const dataset = findings && (await changesDatasetOf(findings.name, storages));
  if (dataset) {
    const changes = changesOfRun(dataset, summary.runId, changeCount, (change) => {
      shown.add(change);
      notifier.addChange(change);
    });
    await storeCsv(run, 'CHANGES', CHANGE_CSV, changes);
  }
  if (settings.notifications?.length) summary.notifications = await notifier.post(summary, comparison?.undercuts ?? []);

  const content: ReportContent = {
    findings,
    changes: shown.rows(histories),
    comparison: shownProducts(comparison?.rows ?? [], histories),
  };
  if (dataset) await histories.read(dataset, summary.runId, changeCount);
  await writeResults(storages.runStore, { summary, content, results }, settings);

  // These come last, so that a callback which throws costs nothing that is stored or posted.
  if (dataset && run.onChange)
    for await (const change of changesOfRun(dataset, summary.runId, changeCount)) await run.onChange(change);
  if (run.onComparison) for (const row of comparison?.rows ?? []) await run.onComparison(row);
  return summary;
}

/** Writes the summary and the report without reading anything back from the storage. */
async function concludeBriefly(
  summary: Summary,
  results: RunResults,
  { storages, settings }: FinishedRun,
): Promise<Summary> {
  for (const group of Object.values(summary.review).flatMap(({ groups }) => groups)) group.suggestions = [];
  const content = { findings: results.findings, changes: [], comparison: [] };
  await writeResults(storages.runStore, { summary, content, results }, settings);
  return summary;
}

async function* changesOfRun(
  dataset: RowStore,
  runId: string,
  count: number,
  look?: (change: Change) => void,
): AsyncGenerator<Change> {
  for await (const row of rowsOfRun<StoredChange>(dataset, runId, count)) {
    const change = withEveryChangeKey(row);
    look?.(change);
    yield change;
  }
}

async function compare(run: FinishedRun, summary: Summary): Promise<Comparison | null> {
  if (run.ownProducts.length === 0) return null;
  if (summary.stopReason === 'aborted') {
    summary.hints = [...summary.hints, 'Your products are compared when the run has been resumed and has ended.'];
    return null;
  }
  const comparison = await compareRun(run.ownProducts, run, summary);
  await run.storeComparison(comparison.rows);
  await storeCsv(run, 'COMPARISON', COMPARISON_CSV, comparison.rows);
  summary.comparison = countStandings(comparison.rows);
  summary.hints = [...summary.hints, ...comparison.hints];
  return comparison;
}

function countStandings(rows: readonly ComparisonRow[]): ComparisonCounts {
  const counts = { products: rows.length, undercut: 0, cheapest: 0, unranked: 0, unmatched: 0 };
  for (const row of rows) counts[standingOf(row)]++;
  return counts;
}
