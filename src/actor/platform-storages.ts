import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { Actor } from 'apify';
import type { Settings } from '../config/input.js';
import { InputError } from '../config/input-error.js';
import type { CrawlStorages } from '../crawl/run/crawl-host.js';
import { MEGABYTE } from '../model/limits.js';
import type { RowStore } from '../model/storage.js';
import { type Budget, refuseUnaffordablePush } from './cost-limit.js';

/** The keys under which a shard stores its datasets' ids, since their aliases mean nothing outside its own run. */
export const DATASET_ID_KEYS = { accepted: 'ACCEPTED_DATASET_ID', skipped: 'SKIPPED_DATASET_ID' } as const;

const FORBIDDEN = 403;
/** A smaller file is sent from memory, which lets the client compress it and try again. */
const STREAMED_BYTES = 32 * MEGABYTE;

export async function openPlatformStorages(settings: Settings, budget: Budget | null): Promise<CrawlStorages> {
  const runStore = await Actor.openKeyValueStore();
  const acceptedId = await acceptedDatasetId(settings, budget);
  const skipped = await Actor.openDataset({ alias: 'skipped' });
  if (settings.parentRunId) {
    // In this order, since the starting run takes the second record to mean that both are there.
    await runStore.setValue(DATASET_ID_KEYS.accepted, acceptedId);
    await runStore.setValue(DATASET_ID_KEYS.skipped, skipped.id);
  }
  const explained =
    (name: string) =>
    (error: unknown): never => {
      throw (error as { statusCode?: number }).statusCode === FORBIDDEN ? nameIsTaken(name, settings) : error;
    };
  return {
    runStore,
    accepted: platformDataset(acceptedId),
    skipped: platformDataset(skipped.id),
    openComparison: async () => platformDataset((await Actor.openDataset({ alias: 'comparison' })).id),
    storeFile: async (key, path, contentType) => {
      const content = (await stat(path)).size < STREAMED_BYTES ? await readFile(path) : createReadStream(path);
      await runStore.setValue(key, content, { contentType });
    },
    openStore: (name) => Actor.openKeyValueStore(name).catch(explained(name)),
    openDataset: async (name) => platformDataset((await Actor.openDataset(name).catch(explained(name))).id),
  };
}

/**
 * The dataset for accepted rows. Rows in a default dataset are charged, and a shard's rows are charged when the parent
 * copies them, so a shard stores them in another.
 */
async function acceptedDatasetId({ parentRunId }: Settings, budget: Budget | null): Promise<string> {
  const standard = await Actor.openDataset();
  if (!parentRunId || !budget?.rowUsd) return standard.id;
  // A shard that an older build began goes on where its rows are.
  const { items } = await standard.getData({ limit: 1 });
  return items.length > 0 ? standard.id : (await Actor.openDataset({ alias: 'undelivered' })).id;
}

function nameIsTaken(name: string, { quarantineDatasetName }: Settings): InputError {
  const key = name.startsWith(quarantineDatasetName) ? 'quarantineDatasetName' : 'catalogueName';
  const message = `The storage "${name}" was made by you or by another actor, and this actor may open only those that it made itself. Choose another name, or rename that storage.`;
  return new InputError([{ key, message }]);
}

/** A dataset that sends each push once: the SDK repeats one that got a 500, and so can append it twice. */
export function platformDataset(id: string): RowStore {
  const reader = Actor.apifyClient.dataset(id);
  const writer = Actor.newClient({ maxRetries: 0 }).dataset(id);
  return {
    pushData: async (rows) => {
      if (id === Actor.config.get('defaultDatasetId')) refuseUnaffordablePush(rows.length);
      await writer.pushItems(JSON.stringify(rows));
    },
    getData: (range) => reader.listItems(range),
  };
}
