/** The part of Crawlee's `KeyValueStore` that is used here. */
export interface RecordStore {
  getValue(key: string): Promise<unknown>;
  /** `null` deletes the record. */
  setValue(key: string, value: unknown, options?: { contentType?: string }): Promise<void>;
  forEachKey(visit: (key: string) => void | Promise<void>): Promise<void>;
}

/** The part of Crawlee's `Dataset` that is used here. */
export interface RowStore {
  pushData(rows: Record<string, unknown>[]): Promise<void>;
  getData(range: { offset: number; limit: number }): Promise<{ items: Record<string, unknown>[]; total: number }>;
  /** The exact number of rows, where that is known without reading any. */
  count?(): Promise<number>;
}

export async function rowCountOf(dataset: RowStore): Promise<number> {
  return dataset.count?.() ?? (await dataset.getData({ offset: 0, limit: 1 })).total;
}

export interface Storages {
  /** The run's default key-value store: it outlives a kill or a migration, but not the run. */
  runStore: RecordStore;
  /** Named storages outlive the run. */
  openStore(name: string): Promise<RecordStore>;
  openDataset(name: string): Promise<RowStore>;
}

/** The name of the key-value store that holds a catalogue's state between runs. */
export function stateStoreNameOf(catalogueName: string): string {
  return `${catalogueName}-state`;
}

/** The name of the dataset that holds a catalogue's changes. */
export function changesDatasetNameOf(catalogueName: string): string {
  return `${catalogueName}-changes`;
}
