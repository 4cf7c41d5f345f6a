import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ApifyStandIn } from '../helpers/apify/stand-in.js';
import { emptyFolder } from '../helpers/folders.js';
import { heldShop } from '../helpers/held-shop.js';
import { shelfvote, startNode, until } from '../helpers/processes.js';
import { startShop } from '../helpers/shop.js';
import { productPage, shopProducts } from '../helpers/shop-pages.js';
import { call, query, refusalOf } from './serving.js';

const products = shopProducts(2);
const isRefused = (origin) =>
  call(origin, '/health').then(
    () => false,
    () => true,
  );

test('`shelfvote serve` finishes what is under way after SIGTERM', async () => {
  const shop = await heldShop(products, 0);
  const input = join(emptyFolder(), 'input.json');
  writeFileSync(input, JSON.stringify({ startUrls: [shop.origin], extractionThreads: 1 }));
  const { child, ended } = startNode('cli/bin', ['serve', '--port', '0', '--input', input], {
    env: { SHELFVOTE_TOKEN: 'sesame\n' },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  let said = '';
  child.stderr.on('data', (text) => (said += text));
  const origin = await until(() => /Listening on (http:\/\/127\.0\.0\.1:\d+)\n/.exec(said)?.[1]);

  expect((await call(origin, `/extract${query(shop.urls[0])}`)).status).toBe(401);
  // `fetch` keeps its connection open, which must not keep the server from ending.
  const answer = fetch(`${origin}/extract${query(shop.urls[0])}`, { headers: { authorization: 'Bearer sesame' } });
  await until(shop.isHolding);
  child.kill('SIGTERM');
  await until(() => isRefused(origin));
  shop.release();
  expect((await (await answer).json()).record.price).toBe('20.50');
  expect((await ended).code).toBe(0);
});

test('a bad port is bad input', async () => {
  const { code, stderr } = await shelfvote(['serve', '--port', 'http']);
  expect([code, stderr]).toEqual([2, expect.stringContaining('--port: "http" is not a port')]);
});

test("in Apify's Standby mode the actor serves the same routes until it is aborted", async () => {
  const api = await ApifyStandIn.start();
  onTestFinished(() => api.close());
  const [shop, placeholder] = await Promise.all([heldShop(products, 0), startShop({})]);
  await placeholder.close();
  const { origin, port } = new URL(placeholder.origin);
  const input = { siteConfigs: [{ host: shop.host, reason: 'our own shop' }], extractionThreads: 0 };
  const run = api.startRun(input, { APIFY_META_ORIGIN: 'STANDBY', ACTOR_WEB_SERVER_PORT: port });
  await until(async () => run.socket && !(await isRefused(origin)));

  const headers = { host: 'someone--shelfvote.apify.example' };
  const probe = await call(origin, '/', { headers: { ...headers, 'x-apify-container-server-readiness-probe': '1' } });
  expect(probe.status).toBe(200);
  const path = `/extract${query(shop.urls[1])}`;
  const posted = await call(origin, path, { method: 'POST', headers, body: productPage(products[1]) });
  expect(posted.json.record.price).toBe('21.50');
  // A caller may give the platform its token in the query.
  const toApi = await call(origin, `/extract${query(api.environment(run.id).APIFY_API_BASE_URL)}&token=theirs`, {
    headers,
  });
  expect(refusalOf(toApi)).toEqual([403, 'private-address']);

  const answer = call(origin, path, { headers });
  await until(shop.isHolding);
  run.abort({ gracefully: true });
  await until(() => isRefused(origin));
  shop.release();
  expect((await answer).json.record.price).toBe('21.50');
  expect([(await run.finished()).exitCode, run.records], run.log).toEqual([0, []]);
});
