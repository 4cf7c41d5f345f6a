import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { PAGE_LIMITS } from '../../src/model/limits.js';
import { SERVICE_LIMITS } from '../../src/service/admission.js';
import { testShop } from '../helpers/held-shop.js';
import { until } from '../helpers/processes.js';
import { HANDLED, redirect } from '../helpers/shop.js';
import { productPage, shopProduct } from '../helpers/shop-pages.js';
import { query, refusalOf, serving } from './serving.js';

const page = productPage(shopProduct(1));
const url = 'https://shop.example/products/shelf';
const openCalls = async (service) =>
  Number(/^shelfvote_open_calls (\d+)/m.exec((await service.call('/metrics')).raw)[1]);

test("a caller reaches a private address only if the server's input names that host", async () => {
  const other = await testShop(() => page);
  const named = await testShop({ '/shelf': page, '/away': redirect(other.url('/shelf')) });
  const resolveHost = async () => [{ address: '127.0.0.1', family: 4 }];
  const service = await serving([], { siteConfigs: [{ host: named.host, reason: 'our own shop' }] }, { resolveHost });
  const { port } = new URL(other.origin);
  const hosts = [
    other.host,
    `localhost:${port}`,
    `2130706433:${port}`,
    `[::ffff:127.0.0.1]:${port}`,
    `inner.test:${port}`,
  ];

  expect((await service.load(named.url('/shelf'))).json.status).toBe('accepted');
  for (const target of [
    ...hosts.map((host) => `http://${host}/shelf`),
    named.url('/away'),
    `${service.origin}/health`,
  ]) {
    const answer = await service.load(target);
    expect(refusalOf(answer), target).toEqual([403, 'private-address']);
    expect(answer.json.error.message).toContain('private');
  }
  expect(other.log).toEqual([]);
});

test('without a token it answers no web page, and listens nowhere else', async () => {
  const service = await serving();
  const { port } = new URL(service.origin);
  const foreign = [
    { host: `rebound.example:${port}` },
    { host: `localhost.rebound.example:${port}` },
    { origin: 'https://page.example' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
    { 'sec-fetch-site': 'cross-site' },
  ];
  for (const headers of foreign)
    expect(refusalOf(await service.post(url, page, headers))).toEqual([403, 'foreign-origin']);
  for (const headers of [{ host: `localhost:${port}` }, { origin: service.origin }, { 'sec-fetch-site': 'none' }]) {
    expect((await service.post(url, page, headers)).status).toBe(200);
  }
  await expect(serving([], {}, { hostname: '0.0.0.0' })).rejects.toThrow('Set SHELFVOTE_TOKEN');
  await expect(serving([], {}, { port: Number(port) })).rejects.toThrow('Another program is listening there');
});

test('with a token it wants that token, under any name, for all but its health', async () => {
  const service = await serving([], {}, { access: { kind: 'token', token: 'sesame' } });
  for (const authorization of ['', 'Bearer sesam', 'Bearer sesame2', 'Basic sesame']) {
    expect(refusalOf(await service.post(url, page, { authorization }))).toEqual([401, 'unauthorized']);
  }
  expect((await service.post(url, page, { authorization: 'bearer sesame', host: 'prices.example' })).status).toBe(200);
  expect([(await service.call('/metrics')).status, (await service.call('/health')).status]).toEqual([401, 200]);
});

test('a call that cannot be used is told why, in JSON', async () => {
  const service = await serving();
  const cases = [
    [service.call('/extract'), 400, 'bad-request', "url: Give the page's whole"],
    [service.load('file:///page.html'), 400, 'bad-request', 'http or https'],
    [service.call(`/extract?url=${url}?id=5&colour=red`), 400, 'bad-request', 'Percent-encode it'],
    [service.post(url, ''), 400, 'bad-request', 'The body is empty'],
    [service.post(url, '{}', { 'content-type': 'application/json' }), 400, 'bad-request', 'the HTML itself'],
    [service.post(url, gzipSync(page), { 'content-encoding': 'gzip' }), 415, 'unsupported-encoding', 'compression'],
    [service.call('/health', { headers: { host: 'a b' } }), 400, 'bad-request', 'Host'],
    [service.call('/products'), 404, 'not-found', '/extract'],
    [service.call('/extract', { method: 'DELETE' }), 405, 'method-not-allowed', 'GET, POST'],
  ];
  for (const [calling, status, code, words] of cases) {
    expect(await calling).toMatchObject({ status, json: { error: { code, message: expect.stringContaining(words) } } });
  }
});

test('a body past the limit is refused, whether or not it says its length', async () => {
  const service = await serving();
  const declared = service.post(url, (outgoing) => outgoing.flushHeaders(), {
    'content-length': PAGE_LIMITS.bytes + 1,
  });
  const chunked = service.post(url, (outgoing) => outgoing.write(Buffer.alloc(PAGE_LIMITS.bytes + 1, ' ')));
  for (const answer of await Promise.all([declared, chunked])) expect(refusalOf(answer)).toEqual([413, 'too-large']);
  expect(await openCalls(service)).toBe(0);
});

test('a slow host fills only its own queue, and callers who hang up leave it', async () => {
  const [slow, quick] = await Promise.all([testShop(() => page), testShop(() => page)]);
  const siteConfigs = [{ host: slow.host, reason: 'a test', maxRequestsPerMinute: 0.1 }];
  const service = await serving([slow, quick], { siteConfigs, respectRobotsTxt: false });
  await service.load(slow.url('/first'));
  const callers = Array.from({ length: SERVICE_LIMITS.callsPerHost }, () => new AbortController());
  for (const { signal } of callers) service.load(slow.url('/later'), { signal }).catch(() => {});
  await until(async () => (await openCalls(service)) === callers.length);

  const refused = await service.load(slow.url('/one-more'));
  expect([...refusalOf(refused), refused.headers['retry-after']]).toEqual([429, 'busy', '1']);
  expect((await service.load(quick.url('/shelf'))).status).toBe(200);
  for (const caller of callers) caller.abort();
  await until(async () => (await openCalls(service)) === 0);
  expect(slow.pagePaths()).toEqual(['/first']);
});

test('posted pages that wait are bounded in bytes', async () => {
  const service = await serving();
  const how = {
    method: 'POST',
    body: (outgoing) => outgoing.flushHeaders(),
    headers: { 'content-length': PAGE_LIMITS.bytes },
  };
  const callers = Array.from({ length: SERVICE_LIMITS.postedBytes / PAGE_LIMITS.bytes }, () => new AbortController());
  for (const { signal } of callers) service.call(`/extract${query(url)}`, { ...how, signal }).catch(() => {});
  await until(async () => (await openCalls(service)) === callers.length);
  expect(refusalOf(await service.post(url, page))).toEqual([429, 'busy']);
  for (const caller of callers) caller.abort();
  await until(async () => (await service.post(url, page)).status === 200);
});

test('a shop that does not answer, or a turn that does not come, is a timeout', async () => {
  const [silent, silentRobots, slow] = await Promise.all([
    testShop({ '/shelf': HANDLED }),
    testShop(() => HANDLED),
    testShop({ '/shelf': page }),
  ]);
  const siteConfigs = [{ host: slow.host, reason: 'a test', maxRequestsPerMinute: 0.1 }];
  const shops = [silent, silentRobots, slow];
  const service = await serving(shops, { siteConfigs, requestTimeoutSecs: 1, maxRequestRetries: 0 });
  const answers = await Promise.all(shops.map((shop) => service.load(shop.url('/shelf'))));
  expect(answers.map(refusalOf)).toEqual(Array(3).fill([504, 'timeout']));
  expect(slow.pagePaths()).toEqual([]);
});
