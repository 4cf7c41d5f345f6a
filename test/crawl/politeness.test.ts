import { subscribe } from 'node:diagnostics_channel';
import { describe, expect, test, vi } from 'vitest';
import { retryAfterMillis } from '../../src/crawl/gate/retry-after.js';
import { parseRobotsFile } from '../../src/crawl/gate/robots-file.js';
import { HANDLED, type Handler, plainText, redirect, type Shop } from '../helpers/shop.js';
import { catalogueSite, productPage, shopProduct, shopProducts } from '../helpers/shop-pages.js';
import { crawl, endsOf, openShop, skusOf } from './crawling.js';

const PRODUCTS = shopProducts(30);
const site = catalogueSite(PRODUCTS);
const urlsOf = (shop: Shop, count: number) => PRODUCTS.slice(0, count).map(({ path }) => shop.url(path));
const withRobots =
  (robots: Handler): Handler =>
  (url, ...rest) =>
    (url.pathname === '/robots.txt' ? robots : site)(url, ...rest);

/** When each request was written. A busy server notes a request late, so its own log would show gaps that are too short. */
const sentAt = new Map<string, number[]>();
subscribe('undici:client:sendHeaders', ({ request: { origin } }) => {
  sentAt.set(origin, [...(sentAt.get(origin) ?? []), performance.now()]);
});

function expectGaps({ origin, log }: Shop, millis: number) {
  const times = sentAt.get(origin) ?? [];
  expect(times.length).toBeGreaterThan(2);
  expect(times).toHaveLength(log.length);
  expect(Math.min(...times.slice(1).map((at, n) => at - times[n]))).toBeGreaterThanOrEqual(millis);
}

describe('robots.txt', () => {
  const allows = (text: string, path: string, agent = 'Mozilla/5.0 (compatible; shelfvote/0.1)') =>
    parseRobotsFile(text, 'https://shop.example', agent).allows(new URL(path, 'https://shop.example'));

  test.each([
    ['User-agent: *\nDisallow: /\n\nUser-agent: ShelfVote\nDisallow: /private', '/public', true],
    ['User-agent: shelfvote\nDisallow: /a\n\nUser-agent: shelfvote\nDisallow: /b', '/b', false],
    ['User-agent: Mozilla\nDisallow: /', '/a', true],
    ['User-agent: *\nDisallow: /shop\nAllow: /shop/products', '/shop/products/1', true],
    ['User-agent: *\nDisallow: /a\nAllow: /a', '/a', true],
    ['User-agent: *\nDisallow: /*?sort=', '/c?sort=price', false],
    ['User-agent: *\nDisallow: /*.php$', '/a.php?id=1', true],
    ['User-agent: *\nDisallow: /größe', '/größe/1', false],
    ['User-agent: *\nDisallow: /%70rivate', '/private', false],
    ['User-agent: *\nDisallow: /private', '/%70rivate', false],
    ['User-agent: *\nDisallow: /*?filter[', '/c?filter[size]=m', false],
    ['User-agent: *\nDisallow: /*?filter[', '/c?filter%5bsize%5d=m', false],
    ['User-agent: *\nDisallow: /*%5B', '/c?filter[size]=m', false],
    ['User-agent: *\nDisallow: /*|', '/c/red|blue', false],
    ['User-agent: *\nDisallow: /*^', '/c?q=a^b', false],
    ["User-agent: *\nDisallow: /*?q='", "/c?q='a", false],
    ['User-agent: *\nDisallow: /*{', '/c?q={a}', false],
    ['User-agent: *\nDisallow: /a/b', '/a%2Fb', true],
    ['User-agent: *\nSitemap: https://shop.example/s.xml\nUser-agent: other\nDisallow: /a', '/a', false],
    ['User-agent: shelfvote\nHost: shop.example\nUser-agent: other\nDisallow: /a', '/a', false],
    ['User-agent: shelfvote 0.1\nDisallow: /a', '/a', false],
    ['USER-AGENT: * # all\rDISALLOW: /a', '/a', false],
  ])('%j on %s', (text, path, expected) => expect(allows(text, path)).toBe(expected));

  test("reads the group of a custom agent, and shelfvote's when it has none", () => {
    const text = 'User-agent: shelfvote\nDisallow: /a\n\nUser-agent: pricebot\nDisallow: /b';
    expect(['/a', '/b'].map((path) => allows(text, path, 'PriceBot/2'))).toEqual([true, false]);
    expect(['/a', '/b'].map((path) => allows(text, path, 'OtherBot/2'))).toEqual([false, true]);
  });

  test.each([
    ['PriceBot/2 (like Googlebot; +https://example.com/bot)', 'pricebot'],
    ['Mozilla/5.0 (compatible; PriceBot/2; +https://example.com/bot)', 'pricebot'],
    [
      'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0 Safari/537.36 PriceBot/2',
      'pricebot',
    ],
    ['OtherBot/2 (like Googlebot; +https://example.com/bot)', 'all'],
    ['OtherBot/2 Googlebot', 'all'],
    ['Mozilla/5.0 (X11; Linux x86_64) Chrome/140.0', 'all'],
  ])('%s takes the group of %s', (agent, group) => {
    const names = ['googlebot', 'bot', 'example', 'linux', 'chrome', 'pricebot', 'all'];
    const text = names.map((name) => `User-agent: ${name.replace('all', '*')}\nDisallow: /${name}`).join('\n');
    expect(names.filter((name) => !allows(text, `/${name}`, agent))).toEqual([group]);
  });

  test.each<[string, Handler, number]>([
    ['a 403 allows', () => ({ status: 403 }), 2],
    ['a 429 that never ends allows', () => ({ status: 429, headers: { 'retry-after': '0' } }), 2],
    ['a 500 disallows', () => ({ status: 500 }), 0],
    ['a reset disallows', (_, request) => request.socket.destroy() && HANDLED, 0],
    ['a redirect loop allows', () => redirect('/robots.txt'), 2],
    ['a byte-order mark hides no rule', () => plainText('\ufeffUser-agent: *\r\nDisallow: /'), 0],
    ['the start of a huge file holds', () => plainText(`User-agent: *\nDisallow: /\n${'#'.repeat(2 ** 21)}`), 0],
  ])('%s', async (_, robots, accepted) => {
    const shop = await openShop(withRobots(robots));
    const { summary } = await crawl({ startUrls: urlsOf(shop, 2), maxRequestRetries: 0 });
    expect(summary.outcomes).toMatchObject({ accepted, disallowed: 2 - accepted });
    expect(shop.pagePaths()).toHaveLength(accepted);
  });

  test('is asked for again after a passing failure, and holds for where a redirect leads', async () => {
    let asked = 0;
    const shop = await openShop({
      '/robots.txt': () => (++asked === 1 ? { status: 502 } : plainText('User-agent: shelfvote\nDisallow: /private')),
      '/open': productPage(shopProduct(1)),
      '/sly': redirect('/private?token=abc'),
    });
    const { accepted, skipped } = await crawl({ startUrls: ['/open', '/sly'].map(shop.url) });
    expect([accepted.length, asked, shop.pagePaths().sort()]).toEqual([1, 2, ['/open', '/sly']]);
    expect(endsOf(skipped)).toEqual({
      '/sly': `disallowed: It redirects to ${shop.url('/private')}. robots.txt disallows it.`,
    });
  });

  test('is waited for behind a rate limit', async () => {
    let asked = 0;
    const limited = { status: 429, headers: { 'retry-after': '0' } };
    const shop = await openShop(withRobots(() => (++asked < 3 ? limited : plainText('User-agent: *\nDisallow: /'))));
    const { summary } = await crawl({ startUrls: urlsOf(shop, 2), maxRequestRetries: 0 });
    expect([summary.outcomes.disallowed, shop.pagePaths()]).toEqual([2, []]);
  });

  test('Crawl-delay slows its host, and one of hours disallows it', async () => {
    const [slow, closed] = await Promise.all(
      [0.2, 7200].map((delay) => openShop(withRobots(() => plainText(`User-agent: *\nCrawl-delay: ${delay}`)))),
    );
    const { summary } = await crawl({ startUrls: [...urlsOf(slow, 6), ...urlsOf(closed, 2)] });
    expect(summary.outcomes).toMatchObject({ accepted: 6, disallowed: 2 });
    expectGaps(slow, 200);
  });
});

describe('each host', () => {
  test('gets its own rate and concurrency, redirects included', async () => {
    const hopping: Handler = (url, ...rest) =>
      url.search || url.pathname === '/robots.txt' ? site(url, ...rest) : redirect('?here');
    const [paced, configured, busy] = await Promise.all([
      openShop(hopping),
      openShop(site),
      openShop(site, { latencyMillis: 150 }),
    ]);
    const { accepted } = await crawl({
      startUrls: [...urlsOf(paced, 6), ...urlsOf(configured, 5), ...urlsOf(busy, 20)],
      maxRequestsPerMinutePerHost: 600,
      maxConcurrencyPerHost: 3,
      siteConfigs: [
        { host: configured.host, reason: 'It asked', maxRequestsPerMinute: 200 },
        { host: busy.host, reason: 'Our own', maxRequestsPerMinute: 0 },
      ],
    });
    expect(accepted).toHaveLength(31);
    expectGaps(paced, 100);
    expectGaps(configured, 300);
    expect(Math.max(...busy.log.map(({ concurrent }) => concurrent))).toBe(3);
  });

  test('gets no burst after a stall', async () => {
    let requests = 0;
    const shop = await openShop((...args) => {
      if (++requests === 2) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 500);
      return site(...args);
    });
    await crawl({ startUrls: urlsOf(shop, 6), maxRequestsPerMinutePerHost: 600 });
    expectGaps(shop, 100);
  });

  test('holds up no other while it is paused or stalls', async () => {
    const paused = await openShop(withRobots(() => ({ status: 429, headers: { 'retry-after': '50' } })));
    const stalled = await openShop((url) => (url.pathname === '/robots.txt' ? undefined : HANDLED));
    const quick = await openShop(site);
    const stop = new AbortController();
    let results = 0;
    const { accepted, summary } = await crawl(
      { startUrls: [...urlsOf(paused, 30), ...urlsOf(stalled, 30), ...urlsOf(quick, 30)], maxConcurrency: 5 },
      { signal: stop.signal, onResult: () => ++results === 30 && stop.abort() },
    );
    expect([accepted.length, summary.outcomes.failed, summary.stopReason]).toEqual([30, 0, 'aborted']);
    expect([paused.log.length, stalled.pagePaths().length]).toEqual([1, 4]);
  });

  test.concurrent.for([
    [429, () => ({ 'retry-after': '2' }), 2000],
    [503, () => ({ date: new Date(0).toUTCString(), 'retry-after': new Date(2000).toUTCString() }), 2000],
    [503, () => ({}), 1000],
    [429, () => ({ 'cf-mitigated': 'challenge' }), 1000],
    [430, () => ({}), 1000],
  ] as const)('is left alone after a %i for as long as it asks', async ([status, headers, millis], { expect }) => {
    let requests = 0;
    const shop = await openShop((...args) => (++requests === 3 ? { status, headers: headers() } : site(...args)));
    const { accepted } = await crawl({ startUrls: urlsOf(shop, 4), maxConcurrencyPerHost: 1 });
    expect(accepted).toHaveLength(4);
    expect(shop.log[3].at - shop.log[2].at).toBeGreaterThanOrEqual(millis);
  });

  test.concurrent.for([
    [429, 25],
    [403, 24],
  ] as const)('is given up on when it keeps answering %i', async ([status, mostRequests], { expect }) => {
    const shop = await openShop((url) =>
      url.pathname === '/robots.txt' ? undefined : { status, headers: { 'retry-after': '0' } },
    );
    const { summary, logged } = await crawl({ startUrls: urlsOf(shop, 30) });
    expect(summary.outcomes.blocked).toBe(30);
    expect(summary.blockedHosts).toEqual([{ host: shop.host, reason: expect.stringContaining('given up on') }]);
    expect(logged).toHaveLength(1);
    expect(shop.pagePaths().length).toBeLessThanOrEqual(mostRequests);
  });

  test.each([
    ['products', 429],
    ['products', 403],
    ['catalogue', 503],
  ])('is asked again by a resumed run in %s mode for the pages that were given up after a %i', async (mode, status) => {
    let isOpen = false;
    const refusing = ({ pathname }: URL) => !isOpen && /^\/(products|category)\//.test(pathname);
    const shop = await openShop((url, ...rest) =>
      refusing(url) ? { status, headers: { 'retry-after': '0' } } : site(url, ...rest),
    );
    const input = {
      catalogueName: 'tracked',
      mode,
      startUrls: mode === 'products' ? urlsOf(shop, 30) : [shop.url('/')],
      maxConcurrencyPerHost: 1,
    };
    const { summary: first, directory } = await crawl(input);
    expect([first.outcomes.accepted, first.blockedHosts.length]).toEqual([0, 1]);

    isOpen = true;
    // A page that was itself refused with a 403 has had its answer.
    const answered = status === 403 ? shop.pagePaths().filter((path) => path.startsWith('/products/')).length : 0;
    expect(answered).toBeLessThan(30);
    for (let resumes = 0; resumes < 2; resumes++) {
      const { summary, accepted } = await crawl(input, { directory, resume: true });
      expect([accepted.length, summary.blockedHosts]).toEqual([30 - answered, []]);
      expect(summary.outcomes).toMatchObject({ accepted: 30 - answered, blocked: answered });
    }
    // The catalogue has taken in what the resumed run found.
    expect((await crawl(input, { directory })).summary.changes?.new).toBe(answered);
  });

  test('is not given up on for one page that is always unavailable', async () => {
    const shop = await openShop((url, ...rest) =>
      url.pathname.endsWith('-0') ? { status: 503, headers: { 'retry-after': '0' } } : site(url, ...rest),
    );
    const { accepted, summary } = await crawl({ startUrls: urlsOf(shop, 10), maxConcurrencyPerHost: 1 });
    expect([skusOf(accepted), summary.outcomes.failed, summary.blockedHosts]).toEqual([
      skusOf(PRODUCTS.slice(1, 10)),
      1,
      [],
    ]);
  });
});

test.each([
  ['120', 120_000],
  [' 1.5 ', 1500],
  ['Thu, 01 Jan 1970 00:00:30 GMT', 20_000],
  ['Thu, 01 Jan 1970 00:00:01 GMT', 0],
  ['-5', null],
  ['soon', null],
])('Retry-After %j', (value, millis) => expect(retryAfterMillis({ 'retry-after': value }, 10_000)).toBe(millis));

test('a Retry-After in the asctime form is in UTC wherever the crawl runs', () => {
  vi.stubEnv('TZ', 'Asia/Tokyo');
  const headers = { date: 'Sun, 06 Nov 1994 08:49:07 GMT', 'retry-after': 'Sun Nov  6 08:49:37 1994' };
  expect([new Date(0).getHours(), retryAfterMillis(headers)]).toEqual([9, 30_000]);
  vi.unstubAllEnvs();
});
