import fc from 'fast-check';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { affordableRows, shareCostLimit } from '../../src/actor/cost-limit.js';
import { shardOf } from '../../src/identity/shop.js';
import { ApifyStandIn } from '../helpers/apify/stand-in.js';
import { testShop } from '../helpers/held-shop.js';
import { catalogueSite, shopProducts } from '../helpers/shop-pages.js';

let api: ApifyStandIn;
beforeEach(async () => {
  api = await ApifyStandIn.start();
  api.eventPrices = { 'apify-actor-start': 0.02, 'apify-default-dataset-item': 0.01 };
});
afterEach(() => api.close());

const products = shopProducts(20);
const urlsOf = (rows) => rows.map(({ url }) => url).sort();
const inputFor = (urls, settings = {}) => ({
  startUrls: urls.map((url) => ({ url })),
  browser: 'never',
  maxRequestsPerMinutePerHost: 0,
  extractionThreads: 0,
  ...settings,
});
const addressIn = (shard) =>
  Array.from({ length: 30 }, (_, n) => `127.0.0.${n + 1}`).find((ip) => shardOf(new URL(`http://${ip}`), 2) === shard);

test('a run stops at its cost limit, counts what it stored, and goes on under a higher one', async () => {
  const shop = await testShop(catalogueSite(products));
  const urls = products.map(({ path }) => shop.url(path)).sort();
  const run = api.startRun(inputFor(urls, { catalogueName: 'rivals' }), {}, { maxTotalChargeUsd: 0.15 });
  await run.finished();

  expect([run.status, run.records.length, run.chargedUsd], run.log).toEqual(['SUCCEEDED', 13, 0.15]);
  expect(run.store.json('SUMMARY')).toMatchObject({ stopReason: 'costLimit', rows: { accepted: 13 } });
  expect(run.statusMessages.at(-1)).toMatch(/^Stopped at the cost limit.*higher limit/);
  expect(urlsOf(api.datasets.open('rivals-changes').items)).toEqual(urlsOf(run.records));

  run.options.maxTotalChargeUsd = 1;
  run.boot();
  await run.finished();
  expect(urlsOf(run.records), run.log).toEqual(urls);
  expect(urlsOf(api.datasets.open('rivals-changes').items)).toEqual(urls);
  expect(run.store.json('SUMMARY')).toMatchObject({ stopReason: 'finished', rows: { accepted: 20 } });
});

test('shards share the limit, pay for no row twice, and keep their secrets encrypted', async () => {
  const shops = await Promise.all([0, 1].map((shard) => testShop(catalogueSite(products), addressIn(shard))));
  const urls = shops.flatMap((shop) => products.map(({ path }) => shop.url(path))).sort();
  const secrets = { hosts: { [shops[0].host]: { cookies: { trade: 'a-trade-account-token' } } } };
  const parent = api.startRun(inputFor(urls, { parallelRuns: 2, secrets }), {}, { maxTotalChargeUsd: 0.31 });
  await parent.finished();
  const chargedUsd = () => Number(api.runs.reduce((sum, run) => sum + run.chargedUsd, 0).toFixed(6));

  expect([parent.status, parent.records.length, chargedUsd()], parent.log).toEqual(['SUCCEEDED', 25, 0.31]);
  expect(parent.store.json('SUMMARY')).toMatchObject({ stopReason: 'costLimit', rows: { accepted: 25 } });
  const cookiesSentTo = ({ log }) => [...new Set(log.map(({ headers }) => headers.cookie))];
  expect(shops.map(cookiesSentTo)).toEqual([['trade=a-trade-account-token'], [undefined]]);
  for (const { store, log } of api.runs) {
    const stored = [...store.records.keys()].map((key) => store.text(key));
    expect([log, ...stored].join()).not.toContain('a-trade-account-token');
  }

  parent.options.maxTotalChargeUsd = 1;
  parent.boot();
  await parent.finished();
  expect(urlsOf(parent.records), parent.log).toEqual(urls);
  expect(chargedUsd()).toBe(0.46);
});

test("the shards' limits and the parent's fees never add up to more than the user's limit", () => {
  const cents = (least, most) => fc.integer({ min: least, max: most }).map((n) => n / 100);
  const shards = fc.array(fc.boolean(), { minLength: 1, maxLength: 20 }).map((others) => [true, ...others]);
  const property = fc.property(cents(500, 9999), cents(1, 9), cents(1, 9), shards, (limitUsd, rowUsd, feesUsd, all) => {
    const limits = shareCostLimit({ limitUsd, rowUsd, feesUsd }, all);
    const rows = limits.reduce((sum, own) => sum + affordableRows({ limitUsd: own, rowUsd, feesUsd }), 0);
    const leftCents = Math.round(100 * (limitUsd - feesUsd * (all.length + 1) - rows * rowUsd));
    return leftCents >= 0 && leftCents < Math.round(100 * rowUsd);
  });
  fc.assert(property, { seed: 15 });
  expect(() => shareCostLimit({ limitUsd: 0.05, rowUsd: 0.01, feesUsd: 0.02 }, [true, true])).toThrow('too low for 2');
});
