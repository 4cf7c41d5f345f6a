import { AsyncLocalStorage } from 'node:async_hooks';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { CheerioCrawler } from '@crawlee/cheerio';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { parseSettings } from '../../../src/config/input.js';
import { CrawleeHttpClient } from '../../../src/crawl/crawlee/crawlee-http-client.js';
import { startHttpCrawler } from '../../../src/crawl/crawlee/http-crawler.js';
import { processMeter } from '../../../src/crawl/crawlee/system-load.js';
import { Frontier } from '../../../src/crawl/gate/frontier.js';
import { Robots } from '../../../src/crawl/gate/robots.js';
import { startJob } from '../../../src/crawl/jobs/start-jobs.js';
import { HttpClient } from '../../../src/crawl/net/http-client.js';
import { emptyFolder } from '../../helpers/folders.js';
import { productPage, shopProduct } from '../../helpers/shop-pages.js';
import { crawl, openShop } from '../crawling.js';

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

const IDLE = { memCurrentBytes: 1, cpuCurrentUsage: 0, isCpuOverloaded: false };

/** A crawler whose visits make no request, and last as long as `visit` does. */
function startIdleCrawler(
  visit: (url: string) => Promise<unknown>,
  measureLoad = async () => IDLE,
  atEnd = onTestFinished,
) {
  const settings = parseSettings({
    respectRobotsTxt: false,
    maxRequestsPerMinutePerHost: 0,
    maxConcurrencyPerHost: 99,
  });
  const frontier = new Frontier(settings, () => undefined, new Robots(settings));
  const running = startHttpCrawler({
    frontier,
    client: new HttpClient(settings, []),
    maxConcurrency: 16,
    loader: { loadRobots: async () => {}, load: ({ job }) => visit(job.url).then(() => null) },
    handle: async () => undefined,
    onError: (error) => expect.unreachable(String(error)),
    enqueue: (job) => !frontier.add(job),
    measureLoad,
  });
  atEnd(() => {
    frontier.close();
    return running.finish();
  });
  return { frontier, running };
}

test.concurrent.for([
  ['CPU', { ...IDLE, isCpuOverloaded: true }],
  ['memory', { ...IDLE, memCurrentBytes: 2 ** 50 }],
] as const)('autoscaling backs off under %s load, and never stops', async ([, load], { expect, onTestFinished }) => {
  let [open, done] = [0, 0];
  let measured = IDLE;
  const visit = async () => {
    open++;
    await sleep(100);
    open--;
    done++;
  };
  const { frontier, running } = startIdleCrawler(visit, async () => measured, onTestFinished);
  for (let n = 0; n < 20_000; n++)
    frontier.add(startJob('start', { inputUrl: `https://shop.example/${n}`, userData: null }));
  const patiently = { timeout: 60_000, interval: 10 };
  await expect.poll(() => open, patiently).toBe(16);
  measured = load;
  await expect.poll(() => running.concurrency, patiently).toBeLessThan(16);
  const before = done;
  await expect.poll(() => done, patiently).toBeGreaterThan(before + 30);
  expect(open).toBeLessThanOrEqual(10);
});

test("the load is this process's own, against the cores that it was given", async () => {
  vi.stubEnv('ACTOR_MEMORY_MBYTES', '1');
  const measure = processMeter();
  for (const until = process.cpuUsage().user + 20_000; process.cpuUsage().user < until; );
  expect(await measure()).toMatchObject({ isCpuOverloaded: true });
  vi.stubEnv('ACTOR_MEMORY_MBYTES', '8192');
  const waiting = processMeter();
  await sleep(300);
  expect(await waiting()).toMatchObject({ isCpuOverloaded: false });
});

test("the crawler stays open while it has nothing to do, and takes Crawlee's addRequests", async () => {
  const run = vi.spyOn(CheerioCrawler.prototype, 'run');
  const visited: string[] = [];
  const { frontier } = startIdleCrawler(async (url) => visited.push(url));
  const crawler = run.mock.contexts[0] as CheerioCrawler;
  for (const url of ['https://shop.example/a', 'https://shop.example/b']) {
    await sleep(50);
    await crawler.addRequests([url]);
    await frontier.whenEmpty();
  }
  expect(visited).toEqual(['https://shop.example/a', 'https://shop.example/b']);
  await expect.poll(() => crawler.requestQueue?.handledCount()).toBe(2);
});

test('a request does not inherit the context of the one that added it, which would keep them all in memory', async () => {
  const context = new AsyncLocalStorage();
  const inherited: unknown[] = [];
  const add = () =>
    frontier.add(startJob('start', { inputUrl: `https://shop.example/${inherited.length}`, userData: null }));
  const { frontier } = startIdleCrawler(async () => {
    inherited.push(context.getStore());
    await sleep(5);
    if (inherited.length < 5) context.run('earlier request', add);
  });
  add();
  await frontier.whenEmpty();
  expect(inherited).toEqual(Array(5).fill(undefined));
});

test("the crawler's httpClient keeps the address guard", async () => {
  const [shop, secret] = await Promise.all([openShop({ '/a': '{"price":1}' }), openShop({})]);
  const client = new HttpClient(parseSettings({}), [shop.origin]);
  const httpClient = new CrawleeHttpClient(client);
  expect((await httpClient.sendRequest({ url: shop.url('/a'), responseType: 'json' })).body).toEqual({ price: 1 });
  expect(await text((await httpClient.stream({ url: shop.url('/a') })).stream)).toBe('{"price":1}');
  await expect(httpClient.sendRequest({ url: secret.url('/') })).rejects.toThrow('loopback');
  expect(secret.log).toEqual([]);
  client.close();
});

test("Crawlee's run() purges nothing of the user's, whatever the environment says", async () => {
  const folder = emptyFolder();
  const row = join(folder, 'datasets', 'default', '000000001.json');
  mkdirSync(join(row, '..'), { recursive: true });
  writeFileSync(row, '{}');
  vi.stubEnv('CRAWLEE_STORAGE_DIR', folder);
  vi.stubEnv('CRAWLEE_PURGE_ON_START', '1');
  const shop = await openShop({ '/p': productPage(shopProduct(1)) });
  expect((await crawl({ startUrls: [shop.url('/p')] })).accepted).toHaveLength(1);
  expect(existsSync(row)).toBe(true);
});
