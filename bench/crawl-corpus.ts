// Serves saved pages on loopback, crawls them with `npx crawlee run`, and checks that each ends in exactly one outcome.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { readLocalStorages } from '../src/crawl/storage/local-storages.js';
import { OUTCOMES } from '../src/model/outcome.js';
import { startShop } from '../test/helpers/shop.js';
import { readLabels, readSavedPage } from './accuracy/corpus.js';
import { formatTable } from './table.js';

const folders = process.argv
  .slice(2)
  .filter((folder) => existsSync(folder))
  .flatMap((folder) => [folder, ...readdirSync(folder).map((name) => join(folder, name))])
  .filter((folder) => existsSync(join(folder, 'labels.json')));
if (folders.length === 0) {
  console.error('Usage: npm run crawl-corpus -- FOLDER...\nA folder, or each one in it, holds labels.json and pages/.');
  process.exit(2);
}

// A server for each page lets it keep its own path, and keeps one shop's refusals from counting against another.
const pages = [];
for (const folder of folders) {
  for (const [id, label] of readLabels(folder)) {
    const address = `127.1.${Math.floor(pages.length / 250)}.${(pages.length % 250) + 1}`;
    const shop = await startShop((url) => (url.pathname === '/robots.txt' ? undefined : readSavedPage(folder, id)), {
      address,
    });
    const { pathname, search } = new URL(label.url);
    const group = `${basename(folder)}, ${label.kind === 'product' ? 'products' : 'other pages'}`;
    pages.push({ shop, group, url: shop.url(pathname.replace(/^\/+/, '/') + search), outcomes: [] });
  }
}

const storage = mkdtempSync(join(tmpdir(), 'shelfvote-corpus-'));
const startUrls = pages.map(({ url }, page) => ({ url, userData: { page } }));
mkdirSync(join(storage, 'key_value_stores/default'), { recursive: true });
writeFileSync(join(storage, 'key_value_stores/default/INPUT.json'), JSON.stringify({ startUrls, browser: 'never' }));
const env = { ...process.env, CRAWLEE_STORAGE_DIR: storage };
const [exitCode] = await once(spawn('npx', ['--no', 'crawlee', 'run'], { env, stdio: ['ignore', 2, 2] }), 'close');
await Promise.all(pages.map(({ shop }) => shop.close()));

const stored = readLocalStorages(storage);
const datasets = {
  accepted: stored.accepted,
  quarantined: await stored.openDataset('shelfvote-quarantine'),
  skipped: stored.skipped,
};
for (const [name, dataset] of Object.entries(datasets)) {
  const { items } = await dataset.getData({ offset: 0, limit: Number.MAX_SAFE_INTEGER });
  for (const row of items) pages[row.userData.page].outcomes.push(row.outcome ?? name);
}
const summary = await stored.runStore.getValue('SUMMARY');
rmSync(storage, { recursive: true });

const countsOf = (some) => [
  some.length,
  ...OUTCOMES.map((name) => some.filter(({ outcomes }) => outcomes.includes(name)).length),
];
const groups = [...new Set(pages.map(({ group }) => group))].sort();
const rows = groups.map((name) => [name, ...countsOf(pages.filter(({ group }) => group === name))]);
const inSummary = [pages.length, ...OUTCOMES.map((name) => summary?.outcomes[name])];
console.log(
  formatTable([['', 'pages', ...OUTCOMES], ...rows, ['all', ...countsOf(pages)]].map((row) => row.map(String))),
);

const astray = pages.filter(({ outcomes }) => outcomes.length !== 1).length;
const agrees = inSummary.join() === countsOf(pages).join();
console.log(
  `Pages without exactly one outcome: ${astray}. SUMMARY ${agrees ? 'agrees' : 'differs'}. Exit code ${exitCode}.`,
);
process.exitCode = astray === 0 && agrees && exitCode === 0 ? 0 : 1;
