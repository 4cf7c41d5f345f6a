import { readFileSync } from 'node:fs';
import { readForCrawl } from '../../src/extract/read-for-crawl.js';
import { concludeRun } from '../../src/pricing/conclude-run.js';
import type { MemoryStorages } from '../catalogue/memory-storages.js';

const datasetOf = (rows: object[]) => ({
  pushData: async () => {},
  getData: async ({ offset, limit }) => ({ items: rows.slice(offset, offset + limit), total: rows.length }),
});

/** Ends a run of a `Schedule` as a crawl would, in memory. Every webhook takes its post. */
export async function conclude(memory: MemoryStorages, { results, outcomes = [] }, settings, ownProducts = []) {
  const rows = outcomes.flatMap((page) => page.rows ?? []);
  const recordsThat = (status) => rows.filter((row) => row.status === status).map(({ record }) => record);
  await (await memory.openDataset(settings.quarantineDatasetName)).pushData(recordsThat('quarantined'));
  const [comparison, posts] = [[], []];
  const summary = await concludeRun(results, {
    settings,
    ownProducts,
    storages: {
      runStore: memory.runStore,
      openStore: (name) => memory.openStore(name),
      openDataset: (name) => memory.openDataset(name),
      accepted: datasetOf(recordsThat('accepted')),
      skipped: datasetOf(outcomes.filter((page) => !page.rows)),
      storeFile: (key, path) => memory.runStore.setValue(key, readFileSync(path, 'utf8')),
    },
    storeComparison: async (all) => all.forEach((row) => void comparison.push(row)),
    post: async ({ body }) => {
      posts.push(JSON.parse(body));
      return { status: 200, retryAfterMillis: null };
    },
    read: async (task) => readForCrawl(task, settings),
    log: () => {},
  });
  return { summary, comparison, posts, html: String(await memory.runStore.getValue('REPORT')) };
}
