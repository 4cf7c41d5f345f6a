import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeHTML } from 'entities';
import { afterEach, expect, test } from 'vitest';
import { crawlProducts } from '../../src/crawl/index.js';
import { shardOf } from '../../src/identity/shop.js';
import { emptyFolder } from '../helpers/folders.js';
import { jsonLines, shelfvote, startNode, storedRows, until } from '../helpers/processes.js';
import { type Answer, HANDLED, redirect, type Shop, startShop } from '../helpers/shop.js';
import { htmlPage, link, sitemap } from '../helpers/shop-pages.js';
import { brief, type Ware, warePage, wares } from './wares.js';

const open: Shop[] = [];
afterEach(() => Promise.all(open.splice(0).map((shop) => shop.close())));

/** A shop whose stock can be edited between runs. It answers conditional requests. */
async function dailyShop(stock: Ware[], options = {}) {
  const state = { stock, unlisted: new Set<string>(), override: (_path: string): Answer => undefined, notModified: 0 };
  const shop = await startShop((url, request) => {
    const overridden = state.override(url.pathname);
    if (overridden) return overridden;
    const listed = state.stock.filter(({ path }) => !state.unlisted.has(path));
    if (url.pathname === '/sitemap.xml') return sitemap(listed.map(({ path }) => url.origin + path));
    if (url.pathname === '/')
      return htmlPage('Woodshop', `<h1>Woodshop</h1>${listed.map(({ path, name }) => link(path, name)).join(' ')}`);
    const ware = state.stock.find(({ path }) => path === url.pathname);
    if (!ware) return undefined;
    const body = warePage(ware);
    const etag = `"${createHash('md5').update(body).digest('hex')}"`;
    if (request.headers['if-none-match'] !== etag) return { headers: { etag }, body };
    state.notModified++;
    return { status: 304, headers: { etag } };
  }, options);
  open.push(shop);
  return Object.assign(state, shop, {
    edit(name: string, edits: Partial<Ware>) {
      Object.assign(
        state.stock.find((ware) => ware.name === name),
        edits,
      );
    },
    remove(name: string) {
      state.stock = state.stock.filter((ware) => ware.name !== name);
    },
  });
}

const COMMON = { catalogueName: 'daily', browser: 'never', maxRequestsPerMinutePerHost: 0, maxRequestRetries: 0 };

function scheduleOf(input: object) {
  const storageDir = emptyFolder();
  const day = async (more = {}) => {
    const earlier = storedRows(storageDir, 'daily-changes').length;
    const summary = await crawlProducts({ ...COMMON, ...input, ...more }, { storageDir });
    const changes = storedRows(storageDir, 'daily-changes').slice(earlier).map(brief).sort();
    return { summary, changes, alerts: summary.alerts.map(({ kind }) => kind) };
  };
  return { storageDir, day };
}

function inputFile(input: object) {
  const path = join(emptyFolder(), 'input.json');
  writeFileSync(path, JSON.stringify({ ...COMMON, ...input }));
  return path;
}

test('a shop over ten days gives exactly the right changes and alerts', async () => {
  const shop = await dailyShop(wares(14));
  const input = { startUrls: [shop.url('/')], mode: 'catalogue' };
  const { storageDir, day } = scheduleOf(input);
  const quiet = { changes: [], alerts: [] };

  const first = await day();
  expect(first.changes).toEqual(shop.stock.map(({ name, price }) => `new ${name}: - > ${price} EUR InStock`).sort());
  expect(first.alerts).toEqual([]);
  const sansRun = () => storedRows(storageDir, 'default').map((row) => ({ ...row, runId: null, scrapedAt: null }));
  const firstRows = sansRun();

  // Nothing has changed: every page is a 304, and still gives its row.
  const second = await day();
  expect(second).toMatchObject({ ...quiet, summary: { hosts: { [shop.host]: { notModified: 14 } } } });
  expect(shop.notModified).toBe(14);
  expect(sansRun()).toEqual(expect.arrayContaining(firstRows));
  expect(storedRows(storageDir, 'default').map(({ runId }) => runId)).toEqual(Array(14).fill(second.summary.runId));

  // Two reprices, a sell-out and an addition.
  shop.edit('Ash Shelf', { price: '89.00' });
  shop.edit('Beech Shelf', { price: '120.00' });
  shop.edit('Cedar Shelf', { soldOut: true });
  shop.stock.push(...wares(1, 20));
  expect(await day()).toMatchObject({
    alerts: [],
    changes: [
      'availability Cedar Shelf: 102.00 EUR InStock > 102.00 EUR OutOfStock',
      'new Ash Bench: - > 120.00 EUR InStock',
      'price Ash Shelf: 100.00 EUR InStock > 89.00 EUR InStock',
      'price Beech Shelf: 101.00 EUR InStock > 120.00 EUR InStock',
    ],
  });

  // One product is deleted, one redirects to another, and one is only unlisted. A limited run notices none of it.
  shop.remove('Elm Shelf');
  shop.remove('Larch Shelf');
  shop.override = (path) => (path === '/products/larch-shelf' ? redirect('/products/oak-shelf', 301) : undefined);
  shop.unlisted.add('/products/maple-shelf');
  expect(await day({ maxProducts: 3 })).toMatchObject(quiet);
  expect(await day()).toMatchObject({
    alerts: [],
    changes: ['removed Elm Shelf: 103.00 EUR InStock > -', 'removed Larch Shelf: 104.00 EUR InStock > -'],
    summary: { outcomes: { accepted: 13 } },
  });

  // An outage.
  shop.override = (path) => (path === '/robots.txt' ? undefined : { status: 500, body: 'Database error' });
  expect(await day()).toMatchObject({ changes: [], alerts: ['product-count'] });
  shop.override = () => undefined;

  // Four prices are cut, and the plugin that writes the JSON-LD keeps the old ones.
  const cut = shop.stock.slice(4, 8);
  for (const ware of cut) Object.assign(ware, { plugin: { price: ware.price }, price: '61.00' });
  // The shop's other pages would settle these, and leave nothing to review.
  const unaided = { siteConfigs: [{ host: shop.host, reason: 'Reviewed by a person', disabledSources: ['learned'] }] };
  const stale = await day(unaided);
  expect(stale).toMatchObject({ changes: [], alerts: ['conflict-rate'], summary: { outcomes: { quarantined: 4 } } });
  expect((await day(unaided)).changes).toEqual([]);
  const quarantine = storedRows(storageDir, 'shelfvote-quarantine');
  expect(quarantine).toHaveLength(8);
  expect(new Set(quarantine.map(({ id, firstSeenAt }) => id + firstSeenAt)).size).toBe(4);

  // The suggestion that sides with the page, as the report shows it, settles all four.
  const report = readFileSync(join(storageDir, 'key_value_stores/default/REPORT.html'), 'utf8');
  const pasted = [...report.matchAll(/<pre>(.*?)<\/pre>/gs)].map(([, text]) => JSON.parse(decodeHTML(text)));
  const siteConfigs = pasted.filter(({ trust }) => trust.price === 'microdata');
  const replayed = await shelfvote(['replay', '--input', inputFile({ siteConfigs }), '--storage', storageDir]);
  expect(jsonLines(replayed.stdout).map(({ verdict, record }) => [verdict, record.price])).toEqual(
    Array(4).fill(['released', '61.00']),
  );
  expect(await day({ siteConfigs })).toMatchObject({
    alerts: [],
    changes: cut.map(({ name, plugin }) => `price ${name}: ${plugin.price} EUR InStock > 61.00 EUR InStock`).sort(),
    summary: { outcomes: { accepted: 13, quarantined: 0 } },
  });
  expect((await shelfvote(['replay', '--storage', storageDir])).stdout).toBe('');

  // A redesign drops all markup.
  for (const ware of shop.stock) ware.sources = 'visible';
  expect(await day({ siteConfigs })).toMatchObject({
    changes: [],
    alerts: ['coverage'],
    summary: { outcomes: { accepted: 13 } },
  });
});

test('a killed run, resumed, loses and repeats no change', async () => {
  const shop = await dailyShop(wares(60));
  const input = { startUrls: shop.stock.map(({ path }) => shop.url(path)), maxConcurrencyPerHost: 1 };
  const { storageDir, day } = scheduleOf(input);
  await day({ maxConcurrencyPerHost: 8 });
  const repriced = shop.stock.filter((_, n) => n % 3 === 0);
  const expected = repriced.map(({ name, price }) => `price ${name}: ${price} EUR InStock > 77.00 EUR InStock`);
  for (const ware of repriced) ware.price = '77.00';
  shop.remove('Beech Shelf');

  const command = ['crawl', '--input', inputFile(input), '--storage', storageDir];
  const firstRunId = storedRows(storageDir, 'default')[0].runId;
  // The run cannot get past this page, so it is killed halfway however fast it is.
  shop.override = (path) => (path === shop.stock[30].path ? HANDLED : undefined);
  const killed = startNode('cli/bin', command);
  const isPartlyStored = () =>
    shop.log.length > 70 && storedRows(storageDir, 'default').some(({ runId }) => runId !== firstRunId);
  await until(isPartlyStored);
  killed.child.kill('SIGKILL');
  await killed.ended;
  shop.override = () => undefined;
  expect(storedRows(storageDir, 'daily-changes')).toHaveLength(60);

  expect((await shelfvote([...command, '--resume'])).code).toBe(0);
  expect(storedRows(storageDir, 'daily-changes').slice(60).map(brief).sort()).toEqual(
    [...expected, 'removed Beech Shelf: 101.00 EUR InStock > -'].sort(),
  );
  expect((await day({ maxConcurrencyPerHost: 8 })).changes).toEqual([]);
});

test('changing the number of shards loses no state and invents no changes', async () => {
  const shops = await Promise.all([1, 2, 3, 4, 5].map((n) => dailyShop(wares(2, n * 10), { address: `127.0.0.${n}` })));
  const shardsOf = (count: number) => new Set(shops.map(({ origin }) => shardOf(new URL(origin), count))).size;
  expect([shardsOf(2), shardsOf(3)].every((used) => used > 1)).toBe(true);
  const { day } = scheduleOf({ startUrls: shops.map((shop) => shop.url('/')), mode: 'catalogue' });
  const inShards = async (count: number) => {
    const changes = [];
    for (let index = 0; index < count; index++) changes.push(...(await day({ shard: { index, count } })).changes);
    return changes.sort();
  };

  expect(await inShards(2)).toHaveLength(10);
  shops[0].edit('Ash Stool', { price: '99.00' });
  shops[4].remove('Ash Crate');
  expect(await inShards(3)).toEqual([
    'price Ash Stool: 110.00 EUR InStock > 99.00 EUR InStock',
    'removed Ash Crate: 150.00 EUR InStock > -',
  ]);
  expect((await day()).changes).toEqual([]);
});
