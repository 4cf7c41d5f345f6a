import { readKnownProducts, readLastRunId } from '../../catalogue/read-catalogue.js';
import { InputError } from '../../config/input-error.js';
import type { Change } from '../../model/change.js';
import type { RowStore, Storages } from '../../model/storage.js';
import { changesDatasetNameOf } from '../../model/storage.js';
import { identifiersInMarks, percentOfChange } from '../../output/change-keys.js';
import { rowsIn } from '../dataset-rows.js';

export type CatalogueStorages = Pick<Storages, 'openStore' | 'openDataset'>;

type LaterKeys = Pick<Change, 'host' | 'sku' | 'gtin' | 'userData' | 'percent'>;
/** The first release wrote rows without the later keys. */
export type StoredChange = Omit<Change, keyof LaterKeys> & Partial<LaterKeys>;

export function changesDatasetOf(catalogueName: string, storages: CatalogueStorages): Promise<RowStore> {
  return storages.openDataset(changesDatasetNameOf(catalogueName));
}

/** A key that identifies one offer across runs. */
export function offerKeyOf({ id, variantId }: Pick<Change, 'id' | 'variantId'>): string {
  return `${id} ${variantId ?? ''}`;
}

export function withEveryChangeKey(row: StoredChange, known?: Partial<LaterKeys>): Change {
  if (row.host !== undefined) return row as Change;
  const percent = row.change === 'price' ? percentOfChange(row.before, row.after) : null;
  return { ...row, host: URL.parse(row.url)?.host ?? '', sku: null, gtin: null, userData: null, ...known, percent };
}

/** The id of the catalogue's last run. Throws when the storage has no such catalogue. */
export async function requireCatalogue(catalogueName: string, storages: CatalogueStorages): Promise<string> {
  const runId = await readLastRunId(catalogueName, storages);
  if (runId !== null) return runId;
  throw new InputError(
    `The storage has no catalogue "${catalogueName}". Give the name and the storage that the crawl had.`,
  );
}

/** The last run's changes, or all that were detected since a time, oldest first. */
export async function* storedChanges(
  catalogueName: string,
  storages: CatalogueStorages,
  since?: Date,
): AsyncGenerator<Change> {
  const lastRunId = await requireCatalogue(catalogueName, storages);
  const from = since?.toISOString();
  let known: Map<string, Partial<LaterKeys>> | undefined;
  for await (const row of rowsIn<StoredChange>(await changesDatasetOf(catalogueName, storages))) {
    if (from ? row.detectedAt < from : row.runId !== lastRunId) continue;
    if (row.host === undefined) known ??= await laterKeysInState(catalogueName, storages);
    yield withEveryChangeKey(row, known?.get(offerKeyOf(row)));
  }
}

/** What the first release kept in its state, but did not put into its rows. */
async function laterKeysInState(
  catalogueName: string,
  storages: CatalogueStorages,
): Promise<Map<string, Partial<LaterKeys>>> {
  const known = new Map<string, Partial<LaterKeys>>();
  for await (const { offers, userData } of readKnownProducts(catalogueName, storages)) {
    for (const { rowId: id, variantId, marks } of offers) {
      known.set(offerKeyOf({ id, variantId }), { ...identifiersInMarks(marks), userData });
    }
  }
  return known;
}
