import { afterEach, beforeEach, expect, test } from 'vitest';
import { shardInputs } from '../../src/actor/parallel/shard-input.js';
import { parseInput } from '../../src/config/input.js';
import { shardOf } from '../../src/identity/shop.js';
import { ApifyStandIn } from '../helpers/apify/stand-in.js';
import { refusal } from '../helpers/apify/storages.js';
import { heldShop, testShop } from '../helpers/held-shop.js';
import { until } from '../helpers/processes.js';
import { catalogueSite, disputedPage, productPage, shopProducts } from '../helpers/shop-pages.js';

let api: ApifyStandIn;
beforeEach(async () => {
  api = await ApifyStandIn.start();
});
afterEach(() => api.close());

const products = shopProducts(10);
const addresses = Array.from({ length: 30 }, (_, n) => `127.0.0.${n + 1}`);
const addressIn = (shard, count = 2) =>
  addresses.find((address) => shardOf(new URL(`http://${address}`), count) === shard);
const shardRun = (index) => api.runs.find(({ input }) => input.shard?.index === index);
const urlsOf = (rows) => rows.map(({ url }) => url).sort();
const inputFor = (urls, settings = {}) => ({
  startUrls: urls.map((url) => ({ url })),
  browser: 'never',
  maxRequestsPerMinutePerHost: 0,
  parallelRuns: 2,
  ...settings,
});

/** A parent whose two shards are each caught halfway through their shop. */
async function halfwayRun() {
  const shops = await Promise.all([0, 1].map((shard) => heldShop(products, 4, addressIn(shard))));
  const urls = shops.flatMap((shop) => shop.urls).sort();
  const parent = api.startRun(inputFor(urls, { maxConcurrencyPerHost: 1 }));
  await until(() => shops.every((shop) => shop.isHolding()) && api.runs.every((run) => run.socket));
  return { parent, urls, shops, release: () => shops.map((shop) => shop.release()) };
}

test("the shards' union equals a single run's result, also with a shard that has no shop", async () => {
  const renderProduct = (product) => (product === products[3] ? disputedPage(product) : productPage(product));
  const shops = await Promise.all(
    [0, 2].map((shard) => testShop(catalogueSite(products, { renderProduct }), addressIn(shard, 3))),
  );
  const urls = shops.flatMap((shop) => [...products.map(({ path }) => path), '/missing'].map(shop.url));
  const run = (name, parallelRuns) =>
    api.startRun(inputFor(urls, { parallelRuns, catalogueName: name, quarantineDatasetName: name })).finished();
  const [single, parent] = await Promise.all([run('single', 1), run('spread', 3)]);

  expect(parent.status, parent.log).toBe('SUCCEEDED');
  expect(api.runs.map(({ status }) => status)).toEqual(Array(5).fill('SUCCEEDED'));
  const comparable = (rows) =>
    rows.map(({ runId: _, scrapedAt: __, ...row }) => row).sort((a, b) => a.url.localeCompare(b.url));
  expect(parent.records).toHaveLength(18);
  expect(comparable(parent.records)).toEqual(comparable(single.records));
  expect(comparable(parent.datasets.skipped.items)).toEqual(comparable(single.datasets.skipped.items));
  for (const suffix of ['', '-changes']) {
    const { items } = api.datasets.open(`spread${suffix}`);
    expect(urlsOf(items)).toEqual(urlsOf(api.datasets.open(`single${suffix}`).items));
    expect(new Set([...items, ...parent.records].map(({ runId }) => runId))).toEqual(new Set([parent.id]));
  }
  const { outcomes, hosts, changes, rows, hints } = single.store.json('SUMMARY');
  expect(parent.store.json('SUMMARY')).toMatchObject({
    outcomes,
    hosts,
    changes,
    rows,
    hints,
    runId: parent.id,
    unfinishedShards: [],
  });
  for (const shop of shops) expect(parent.store.text('REPORT')).toContain(shop.host);
});

test('the shards give one comparison and one digest, and never see the webhook', async () => {
  const shops = await Promise.all(
    ['18.00', '15.00'].map((price, shard) =>
      testShop({ '/p': productPage({ ...products[0], price }) }, addressIn(shard)),
    ),
  );
  const posts = [];
  const hook = await testShop(async (_, request) => {
    posts.push(JSON.parse(Buffer.concat(await request.toArray()).toString()));
    return 'ok';
  });
  const ownProducts = [{ sku: 'OURS', price: 20, currency: 'EUR', urls: shops.map((shop) => shop.url('/p')) }];
  const parent = await api
    .startRun(inputFor([], { ownProducts, notifications: [{ url: hook.url('/SECRETTOKEN') }] }))
    .finished();

  expect(parent.status, parent.log).toBe('SUCCEEDED');
  expect(parent.datasets.comparison.items).toMatchObject([{ sku: 'OURS', cheapestPrice: '15.00', rank: 3 }]);
  expect(parent.store.text('COMPARISON')).toContain(`OURS,,20.00,EUR,15.00,${shops[1].host}`);
  expect(posts).toMatchObject([
    { runId: parent.id, events: [{ event: 'undercut', rivalPrice: '15.00', percent: -25 }] },
  ]);
  const seenByOthers = [0, 1].map((index) => [shardRun(index).input, shardRun(index).log]);
  expect(JSON.stringify([seenByOthers, parent.log, parent.store.json('SUMMARY')])).not.toContain('SECRETTOKEN');
});

test('no shard is started twice by a lost answer or a migration, and a failed one is resurrected', async () => {
  const lost = [refusal(500, 'internal-error')];
  api.fault = async ({ method, path }, proceed) =>
    method === 'POST' && path.endsWith('/runs') && lost.length > 0 ? proceed().then(() => lost.pop()) : undefined;
  const { parent, urls, release } = await halfwayRun();
  parent.emit('migrating');
  await until(() => parent.starts === 2);
  shardRun(1).kill();
  release();
  await parent.finished();

  expect(parent.status, parent.log).toBe('SUCCEEDED');
  expect([api.runs.length, shardRun(0).starts, shardRun(1).starts]).toEqual([3, 1, 2]);
  expect(urlsOf(parent.records)).toEqual(urls);
  expect(parent.store.json('SUMMARY').outcomes.accepted).toBe(20);
});

test('an abort aborts the shards and delivers what they had; a resurrection, even one killed while copying, does the rest', async () => {
  const { parent, urls, release } = await halfwayRun();
  parent.abort({ gracefully: true });
  await parent.finished();

  expect(
    api.runs.map(({ status }) => status),
    parent.log,
  ).toEqual(['ABORTED', 'ABORTED', 'ABORTED']);
  expect(urlsOf(parent.records)).toEqual(urlsOf([...shardRun(0).records, ...shardRun(1).records]));
  expect(parent.records.length).toBeGreaterThanOrEqual(6);
  expect(parent.store.json('SUMMARY')).toMatchObject({
    stopReason: 'aborted',
    outcomes: { accepted: parent.records.length },
    unfinishedShards: [{ index: 0 }, { index: 1 }],
  });

  api.fault = async ({ method, path }, proceed) => {
    if (method !== 'POST' || !path.includes(parent.datasets.default.id)) return undefined;
    api.fault = undefined;
    return proceed().finally(() => parent.boot());
  };
  release();
  parent.boot();
  await parent.finished();
  expect([parent.status, parent.starts, api.runs.length], parent.log).toEqual(['SUCCEEDED', 3, 3]);
  expect(urlsOf(parent.records)).toEqual(urls);
});

test('shards stop by themselves when their parent is aborted without grace, also after a failed look at it', async () => {
  const failures = [refusal(408, 'request-timeout'), refusal(408, 'request-timeout')];
  api.fault = ({ query }) => (query.has('waitForFinish') ? failures.pop() : undefined);
  const { parent } = await halfwayRun();
  parent.abort({ gracefully: false });
  for (const run of [shardRun(0), shardRun(1)]) {
    expect((await run.finished()).store.json('SUMMARY').stopReason).toBe('aborted');
  }
});

test('a shard that keeps failing is named, and the rest is delivered', async () => {
  const { parent, shops } = await halfwayRun();
  shops[0].release();
  for (const starts of [1, 2, 3]) {
    await until(() => shardRun(1).starts === starts);
    shardRun(1).kill();
  }
  await parent.finished();

  expect(parent.status).toBe('FAILED');
  expect(parent.statusMessages.at(-1)).toContain('Could not finish shard 1.');
  expect(parent.store.json('SUMMARY').unfinishedShards).toEqual([
    { index: 1, runId: shardRun(1).id, reason: expect.stringContaining('FAILED') },
  ]);
  expect(urlsOf(parent.records)).toEqual(expect.arrayContaining(shops[0].urls));
});

test('limits are shared among the shards that have shops', () => {
  const startUrls = [0, 2].map((shard) => `http://${addressIn(shard, 3)}/`);
  const input = parseInput({ startUrls, parallelRuns: 3, maxProducts: 7 });
  expect(shardInputs(input, 'parent').toSpliced(1, 1)).toMatchObject([
    { maxProducts: 4, startUrls: [{ url: startUrls[0] }] },
    { maxProducts: 3, startUrls: [{ url: startUrls[1] }] },
  ]);
});

test('a shard for which the account has no room is started once another has ended', async () => {
  const shops = await Promise.all([0, 1].map((shard) => heldShop(products, 10, addressIn(shard))));
  let refused = 0;
  api.fault = ({ method, path }) => {
    if (method !== 'POST' || !path.endsWith('/runs') || !shardRun(0)?.isLive) return undefined;
    refused++;
    return refusal(402, 'actor-memory-limit-exceeded');
  };
  const parent = await api.startRun(inputFor(shops.flatMap(({ urls }) => urls))).finished();
  expect([parent.status, parent.records.length, refused > 0], parent.log).toEqual(['SUCCEEDED', 20, true]);
});
