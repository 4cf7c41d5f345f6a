import { parseSettings } from '../../config/input.js';
import { InputError } from '../../config/input-error.js';
import type { Change, PricePoint } from '../../model/change.js';
import { priceHistory } from '../../pricing/changes/price-history.js';
import { type CatalogueStorages, storedChanges } from '../../pricing/changes/stored-changes.js';
import { readLocalStorages } from '../storage/local-storages.js';

export interface CatalogueOptions {
  catalogueName: string;
  /** Defaults to `CRAWLEE_STORAGE_DIR`, and then to `./storage`. */
  storageDir?: string | undefined;
}

/** The changes of a catalogue's last run, or all since a time, oldest first. It writes nothing. */
export async function* readChanges(options: CatalogueOptions & { since?: Date | undefined }): AsyncGenerator<Change> {
  yield* storedChanges(options.catalogueName, storagesOf(options), options.since);
}

/** The prices and stock of the offers with this URL, id, SKU or GTIN, oldest first. It writes nothing. */
export async function readHistory(product: string, options: CatalogueOptions): Promise<PricePoint[]> {
  return priceHistory(product, options.catalogueName, storagesOf(options));
}

function storagesOf({ catalogueName, storageDir }: CatalogueOptions): CatalogueStorages {
  if (!parseSettings({ catalogueName }).catalogueName) throw new InputError('Give the name of a catalogue.');
  return readLocalStorages(storageDir || process.env.CRAWLEE_STORAGE_DIR || 'storage');
}
