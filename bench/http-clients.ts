// Compares shelfvote's HTTP client with the one that comes with Crawlee. docs/transport.md gives the result.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { GotScrapingHttpClient } from '@crawlee/core';
import { parseSettings } from '../src/config/input.js';
import { HttpClient } from '../src/crawl/net/http-client.js';
import { startShop } from '../test/helpers/shop.js';

const PAGE = `<html><body>${'<p>Oak stool, 21.50</p>'.repeat(4_000)}</body></html>`;
const CONCURRENCY = 10;
const REQUESTS = 2_000;

type Get = (url: string) => Promise<Buffer>;

/** The shop has a process of its own, so that its CPU is not counted. */
async function serve(): Promise<void> {
  const whole = gzipSync(PAGE, { level: 0 });
  const cut = { headers: { 'content-encoding': 'gzip' }, body: whole.subarray(0, whole.length / 2) };
  const shop = await startShop({ '/page': PAGE, '/cut': cut });
  process.once('disconnect', shop.close).send?.(shop.origin);
}

async function cpuMillisPerRequest(get: Get, url: string): Promise<number> {
  const before = process.cpuUsage();
  const load = async (): Promise<void> => {
    for (let n = 0; n < REQUESTS / CONCURRENCY; n++) await get(url);
  };
  await Promise.all(Array.from({ length: CONCURRENCY }, load));
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / REQUESTS;
}

async function compare(): Promise<void> {
  const server = fork(import.meta.filename, ['serve']);
  const [origin] = await once(server, 'message');
  const own = new HttpClient(parseSettings({}), [origin]);
  const stock = new GotScrapingHttpClient();
  const clients: Record<string, Get> = {
    shelfvote: async (url) => (await own.send({ url: new URL(url), limit: { bytes: 2 * PAGE.length } })).body,
    'got-scraping': async (url) => buffer((await stock.stream({ url, useHeaderGenerator: false })).stream),
  };
  for (const [name, get] of Object.entries(clients)) {
    // The first pass warms the compiler.
    await cpuMillisPerRequest(get, `${origin}/page`);
    const millis = await cpuMillisPerRequest(get, `${origin}/page`);
    const verdict = await get(`${origin}/cut`).then(
      () => 'taken for a whole page',
      () => 'refused',
    );
    console.log(`${name}: ${millis.toFixed(2)} ms of CPU a request; a gzip body that stops short is ${verdict}`);
  }
  own.close();
  server.disconnect();
}

await (process.argv[2] === 'serve' ? serve() : compare());
