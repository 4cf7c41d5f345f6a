import { join, relative } from 'node:path';
import type { Settings } from '../config/input.js';
import type { CrawlStorages } from '../crawl/run/crawl-host.js';
import { foldersOf } from '../crawl/storage/local-storages.js';
import type { Change } from '../model/change.js';
import type { ComparisonRow } from '../model/comparison.js';
import { OUTCOMES } from '../model/outcome.js';
import { changesDatasetNameOf, type RowStore, rowCountOf } from '../model/storage.js';
import { changeCountOf } from '../output/findings.js';
import type { Summary } from '../output/summary.js';
import { changeCells, comparisonTable } from './pricing-text.js';
import { describeFindings, describeOutcomes } from './run-text.js';
import { tableLines } from './terminal-text.js';

export interface LocalResults {
  storages: CrawlStorages;
  directory: string;
  out: string | undefined;
  /** The user's own products with the widest gaps. */
  compared: ComparisonRow[];
}

const ROWS_LOOKED_AT = 1000;
const PAGES_SHOWN = 3;
const CHANGES_SHOWN = 10;

/** The end of a local run, with enough examples that a small one needs no look into its datasets. */
export async function describeLocalRun(summary: Summary, settings: Settings, results: LocalResults): Promise<string[]> {
  const { storages } = results;
  const ownRows = async (name: string, count: number): Promise<Record<string, unknown>[]> =>
    count > 0 ? (await lastRows(await storages.openDataset(name))).filter((row) => row.runId === summary.runId) : [];
  const quarantined = await ownRows(settings.quarantineDatasetName, summary.rows.quarantined);
  const changes = (await ownRows(
    changesDatasetNameOf(settings.catalogueName ?? ''),
    changeCountOf(summary),
  )) as Change[];
  const foundProducts = summary.outcomes.accepted + summary.outcomes.quarantined > 0;
  const skipped = (await lastRows(storages.skipped)).filter(
    ({ outcome }) => !foundProducts || (outcome !== 'notAProduct' && outcome !== 'duplicate'),
  );

  return [
    describeOutcomes(summary),
    ...quarantined.slice(0, PAGES_SHOWN).map(({ url, reviewReason }) => `  ${url}: ${reviewReason}`),
    ...skipped.slice(0, PAGES_SHOWN).map(({ url, reason }) => `  ${url}: ${reason}`),
    ...describeFindings(summary, {
      changes: changeLines(changes),
      comparison: comparisonTable(results.compared).map((line) => `  ${line}`),
    }),
    ...describePlaces(summary, settings, results),
  ];
}

async function lastRows(dataset: RowStore): Promise<Record<string, unknown>[]> {
  const total = await rowCountOf(dataset);
  return (await dataset.getData({ offset: Math.max(0, total - ROWS_LOOKED_AT), limit: ROWS_LOOKED_AT })).items;
}

/** The largest price moves first. New products are left out, since a first run has nothing else. */
function changeLines(changes: Change[]): string[] {
  const rows = changes
    .filter(({ change }) => change !== 'new')
    .sort((a, b) => Math.abs(b.percent ?? 0) - Math.abs(a.percent ?? 0))
    .slice(0, CHANGES_SHOWN)
    .map((change) => ['', ...changeCells(change)]);
  return tableLines(rows);
}

function describePlaces(summary: Summary, settings: Settings, { directory, out }: LocalResults): string[] {
  const { outcomes, rows } = summary;
  const folders = foldersOf(directory);
  const asTyped = (path: string): string => join(directory, relative(folders.root, path));
  const dataset = (name: string): string => join(directory, 'datasets', name);
  const hasSkipped = OUTCOMES.some((name) => name !== 'accepted' && name !== 'quarantined' && outcomes[name] > 0);
  const record = (file: string): string => asTyped(join(folders.runStore, file));
  const report = record('REPORT.html');
  const places = [
    rows.accepted > 0 && ['Records:', out ?? asTyped(folders.accepted)],
    rows.quarantined > 0 && ['Quarantined:', dataset(settings.quarantineDatasetName)],
    hasSkipped && ['Skipped:', asTyped(folders.skipped)],
    changeCountOf(summary) > 0 && ['Changes:', record('CHANGES.csv')],
    changeCountOf(summary) > 0 && ['All changes:', dataset(changesDatasetNameOf(settings.catalogueName ?? ''))],
    summary.comparison !== undefined && ['Comparison:', record('COMPARISON.csv')],
    ['Report:', rows.quarantined > 0 ? `${report} (it offers site configs that settle conflicts)` : report],
  ];
  return tableLines(places.filter((place) => place !== false));
}
