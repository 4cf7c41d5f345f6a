import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { openMonitor } from '../build/catalogue/open-monitor.js';
import { parseSettings } from '../build/config/input.js';
import { openLocalStorages } from '../build/crawl/storage/local-storages.js';
import { readPage } from '../build/extract/read-page.js';
import { Tally } from '../build/output/tally.js';
import { printFigures, task } from './figures.js';

const BATCH = 500;

let calls = 0;
const counted = (storage) =>
  new Proxy(storage, {
    get(target, method) {
      if (!(method in target)) return undefined;
      return (...args) => {
        calls++;
        return target[method](...args);
      };
    },
  });

const local = await openLocalStorages(task.storageDir, { resume: false });
const storages = {
  runStore: counted(local.runStore),
  openStore: async (name) => counted(await local.openStore(name)),
  // A million files of changes would only measure the disk.
  openDataset: async () => counted({ pushData: async () => {}, getData: async () => ({ items: [], total: 0 }) }),
};
const settings = parseSettings({ catalogueName: 'bench' });
const { extraction, evidence } = readPage(task.page, { url: 'https://shop.example/products/shelf' }, settings);

async function visit(monitor, n) {
  const host = `shop-${n % task.shops}.example`;
  const request = { url: `https://${host}/products/walnut-shelf-${n}`, inputUrl: `https://${host}/`, userData: null };
  const id = n.toString(16).padStart(16, '0');
  const price = n % task.repriceEvery === 0 ? '19.00' : '21.50';
  const record = {
    ...extraction.record,
    id,
    groupId: id,
    host,
    url: request.url,
    name: `Walnut Shelf ${n}`,
    sku: `WS-${n}`,
    price,
  };
  const row = { status: 'accepted', record };
  await monitor.validatorsFor(request);
  await monitor.knownAs(request, record);
  const reading = { extraction: row, rows: [row], evidence, variantUrls: [] };
  return monitor.assess({
    ...request,
    reading,
    loadedWith: 'http',
    validators: { etag: `"${id}"`, lastModified: null },
  });
}

await printFigures(async () => {
  const monitor = await openMonitor(settings, storages, { runId: task.runId });
  const tally = new Tally();
  for (let start = 0; start < task.products; start += BATCH) {
    const batch = await Promise.all(
      Array.from({ length: Math.min(BATCH, task.products - start) }, (_, n) => visit(monitor, start + n)),
    );
    for (const outcome of batch) tally.add(outcome);
    await monitor.journal(batch);
  }
  const end = { tally, stopReason: 'finished', isComplete: () => true };
  await monitor.lookAgain(end, async () => []);
  const { changeCounts } = await monitor.commit(end);
  monitor.close();
  await local.close();
  const folder = join(task.storageDir, 'key_value_stores', 'bench-state');
  const storedBytes = readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
  return { changes: changeCounts, calls, storedBytes };
});
