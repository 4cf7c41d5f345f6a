import { join, relative } from 'node:path';
import type { Settings } from '../config/input.js';
import type { CrawlStorages } from '../crawl/run/crawl-host.js';
import { foldersOf } from '../crawl/storage/local-storages.js';
import type { Change, Offer } from '../model/change.js';
import { OUTCOMES } from '../model/outcome.js';
import type { RowStore } from '../model/storage.js';
import type { Summary } from '../output/summary.js';
import { describeFindings, describeOutcomes } from './run-text.js';
import { tableLines } from './terminal-text.js';

export interface LocalResults {
  storages: CrawlStorages;
  directory: string;
  out: string | undefined;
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
  const changes = (await ownRows(changesDatasetOf(settings), changeCount(summary))) as Change[];
  const foundProducts = summary.outcomes.accepted + summary.outcomes.quarantined > 0;
  const skipped = (await lastRows(storages.skipped)).filter(
    ({ outcome }) => !foundProducts || (outcome !== 'notAProduct' && outcome !== 'duplicate'),
  );

  return [
    describeOutcomes(summary),
    ...quarantined.slice(0, PAGES_SHOWN).map(({ url, reviewReason }) => `  ${url}: ${reviewReason}`),
    ...skipped.slice(0, PAGES_SHOWN).map(({ url, reason }) => `  ${url}: ${reason}`),
    ...describeFindings(summary, changeLines(changes)),
    ...describePlaces(summary, settings, results),
  ];
}

async function lastRows(dataset: RowStore): Promise<Record<string, unknown>[]> {
  const { total } = await dataset.getData({ offset: 0, limit: 1 });
  return (await dataset.getData({ offset: Math.max(0, total - ROWS_LOOKED_AT), limit: ROWS_LOOKED_AT })).items;
}

function changesDatasetOf({ catalogueName }: Settings): string {
  return `${catalogueName}-changes`;
}

function changeCount({ changes }: Summary): number {
  return Object.values(changes ?? {}).reduce((sum, count) => sum + count, 0);
}

/** New products are left out, since a first run has nothing else. */
function changeLines(changes: Change[]): string[] {
  const rows = changes
    .filter(({ change }) => change !== 'new')
    .slice(0, CHANGES_SHOWN)
    .map(({ change, before, after, name, url }) => {
      const state = (offer: Offer | null): string => {
        if (!offer) return 'gone';
        return change === 'availability'
          ? (offer.availability ?? 'unknown')
          : `${offer.price ?? '-'} ${offer.currency ?? ''}`.trim();
      };
      return ['', change, `${state(before)} -> ${state(after)}`, name?.slice(0, 60) ?? '', url];
    });
  return tableLines(rows);
}

function describePlaces(summary: Summary, settings: Settings, { directory, out }: LocalResults): string[] {
  const { outcomes, rows } = summary;
  const folders = foldersOf(directory);
  const asTyped = (path: string): string => join(directory, relative(folders.root, path));
  const dataset = (name: string): string => join(directory, 'datasets', name);
  const hasSkipped = OUTCOMES.some((name) => name !== 'accepted' && name !== 'quarantined' && outcomes[name] > 0);
  const report = asTyped(join(folders.runStore, 'REPORT.html'));
  const places = [
    rows.accepted > 0 && ['Records:', out ?? asTyped(folders.accepted)],
    rows.quarantined > 0 && ['Quarantined:', dataset(settings.quarantineDatasetName)],
    hasSkipped && ['Skipped:', asTyped(folders.skipped)],
    changeCount(summary) > 0 && ['All changes:', dataset(changesDatasetOf(settings))],
    ['Report:', rows.quarantined > 0 ? `${report} (it offers site configs that settle conflicts)` : report],
  ];
  return tableLines(places.filter((place) => place !== false));
}
