import { Actor } from 'apify';
import type { Settings } from '../config/input.js';
import type { CrawlStorages } from '../crawl/run/crawl-host.js';
import type { RowStore } from '../model/storage.js';

/** Where a shard names its `skipped` dataset, whose alias means nothing outside its own run. */
export const SKIPPED_DATASET_KEY = 'SKIPPED_DATASET_ID';

export async function openPlatformStorages({ parentRunId }: Settings): Promise<CrawlStorages> {
  const runStore = await Actor.openKeyValueStore();
  const skipped = await Actor.openDataset({ alias: 'skipped' });
  if (parentRunId) await runStore.setValue(SKIPPED_DATASET_KEY, skipped.id);
  return {
    runStore,
    accepted: platformDataset((await Actor.openDataset()).id),
    skipped: platformDataset(skipped.id),
    openStore: (name) => Actor.openKeyValueStore(name),
    openDataset: async (name) => platformDataset((await Actor.openDataset(name)).id),
  };
}

/** A dataset that sends each push once: the SDK repeats one that got a 500, and so can append it twice. */
export function platformDataset(id: string): RowStore {
  const reader = Actor.apifyClient.dataset(id);
  const writer = Actor.newClient({ maxRetries: 0 }).dataset(id);
  return {
    pushData: (rows) => writer.pushItems(JSON.stringify(rows)),
    getData: (range) => reader.listItems(range),
  };
}
