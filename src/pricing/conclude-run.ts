import type { Change } from '../model/change.js';
import { type ComparisonCounts, type ComparisonRow, standingOf } from '../model/comparison.js';
import { changeCountOf } from '../output/findings.js';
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
  const summary = summarise(results, settings);
  // A parallel run that lost a shard has failed too, but the others' results are sound.
  const hasBrokenOff = summary.stopReason === 'failed' && summary.unfinishedShards.length === 0;
  // The run that started the shards compares and posts for all of them.
  if (settings.parentRunId || hasBrokenOff) return concludeBriefly(summary, results, run);

  const { content, comparisonRows } = await publishResults(summary, results, run).catch(async (error) => {
    // The summary is still written when the comparison or the notifications fail.
    await concludeBriefly({ ...summary, stopReason: 'failed' }, results, run).catch(() => {});
    throw error;
  });
  await writeResults(storages.runStore, { summary, content, results }, settings);

  // Callbacks come last, so that one which throws cannot prevent anything from being stored or posted.
  if (run.onChange) for await (const change of changesOfRun(summary, run)) await run.onChange(change);
  if (run.onComparison) for (const row of comparisonRows) await run.onComparison(row);
  return summary;
}

/**
 * Stores and posts the comparison and the changes, notes them in `summary`, and returns what the report shows of them.
 */
async function publishResults(
  summary: Summary,
  { findings }: RunResults,
  run: FinishedRun,
): Promise<{ content: ReportContent; comparisonRows: ComparisonRow[] }> {
  const { settings, storages } = run;
  await checkSuggestions(summary, run);
  const { rows: comparisonRows = [], undercuts = [] } = (await compareOwnProducts(run, summary)) ?? {};
  const notifier = await Notifier.open(run, findings);
  const shown = new ShownChanges();
  const onChange = (change: Change): void => {
    shown.add(change);
    notifier.addChange(change);
  };
  if (findings) await storeCsv(run, 'CHANGES', CHANGE_CSV, changesOfRun(summary, run, onChange));
  if (settings.notifications?.length) summary.notifications = await notifier.post(summary, undercuts);

  const histories = new ChartHistories();
  const content = { findings, changes: shown.rows(histories), comparison: shownProducts(comparisonRows, histories) };
  if (findings)
    await histories.read(await changesDatasetOf(findings.name, storages), summary.runId, changeCountOf(summary));
  return { content, comparisonRows };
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
  summary: Summary,
  { settings, storages }: FinishedRun,
  onChange?: (change: Change) => void,
): AsyncGenerator<Change> {
  if (!settings.catalogueName) return;
  const dataset = await changesDatasetOf(settings.catalogueName, storages);
  for await (const row of rowsOfRun<StoredChange>(dataset, summary.runId, changeCountOf(summary))) {
    const change = withEveryChangeKey(row);
    onChange?.(change);
    yield change;
  }
}

async function compareOwnProducts(run: FinishedRun, summary: Summary): Promise<Comparison | null> {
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
