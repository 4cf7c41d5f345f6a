import type { RecordStore } from '../../model/storage.js';
import type { CrawlStorages } from '../run/crawl-host.js';
import { withRetries } from './storage-errors.js';

/** Retries the storage calls that are safe to repeat. A dataset push is not, so datasets are left as they are. */
export function retryingStorages(storages: CrawlStorages): CrawlStorages {
  return {
    accepted: storages.accepted,
    skipped: storages.skipped,
    runStore: retryingStore(storages.runStore),
    openComparison: () => withRetries(() => storages.openComparison()),
    storeFile: (key, path, contentType) => withRetries(() => storages.storeFile(key, path, contentType)),
    openStore: async (name) => retryingStore(await withRetries(() => storages.openStore(name))),
    openDataset: (name) => withRetries(() => storages.openDataset(name)),
  };
}

function retryingStore(store: RecordStore): RecordStore {
  return {
    getValue: (key) => withRetries(() => store.getValue(key)),
    setValue: (key, value, options) => withRetries(() => store.setValue(key, value, options)),
    forEachKey: async (visit) => {
      const keys = new Set<string>();
      await withRetries(() => store.forEachKey((key) => void keys.add(key)));
      for (const key of keys) await visit(key);
    },
  };
}
