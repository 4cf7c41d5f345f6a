import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { parseSettings } from '../../src/config/input.js';
import { type CrawlResult, crawlProducts, type Progress } from '../../src/crawl/index.js';
import { fetchPage } from '../../src/crawl/net/fetch-page.js';
import { emptyFolder } from '../helpers/folders.js';
import { plainText, redirect } from '../helpers/shop.js';
import {
  catalogueSite,
  htmlPage,
  listingPage,
  productPage,
  shopProduct,
  shopProducts,
  sitemap,
} from '../helpers/shop-pages.js';
import { crawl, endsOf, openShop, readDatasets, skusOf } from './crawling.js';

const CHALLENGE = htmlPage(
  'Just a moment...',
  '<h1>Checking your browser</h1><p>Verify you are human to continue.</p>',
);
const page = (n: number) => productPage(shopProduct(n));

describe('products mode', () => {
  test('gives each page exactly one outcome, and every row its inputUrl and userData', async () => {
    const shop = await openShop({
      '/robots.txt': plainText('User-agent: *\nDisallow: /private'),
      '/good': page(1),
      '/moved': redirect('/elsewhere', 301),
      '/elsewhere': page(2),
      '/doubtful': productPage(shopProduct(3), { rivalPrice: '99.00' }),
      '/listing': listingPage('Shelves', shopProducts(12)),
      '/sold': { status: 404, body: page(4) },
      '/retired': { status: 410 },
      '/challenge': CHALLENGE,
      '/challenge-503': { status: 503, body: CHALLENGE },
      '/forbidden': { status: 403, body: page(5) },
      '/private': page(6),
      '/broken': { status: 500 },
    });
    const paths = ['/good', '/good?utm_source=mail', '/moved', '/doubtful', '/listing', '/sold', '/retired'];
    paths.push('/challenge', '/challenge-503', '/forbidden', '/private', '/broken');
    const results: CrawlResult[] = [];
    const { summary, accepted, quarantined, skipped, directory } = await crawl(
      {
        startUrls: paths.map((path) => ({ url: shop.url(path), userData: { path } })),
        maxConcurrencyPerHost: 1,
        maxRequestRetries: 1,
      },
      { onResult: (result) => results.push(result) },
    );

    expect(summary.outcomes).toEqual({
      accepted: 2,
      quarantined: 1,
      duplicate: 1,
      notAProduct: 1,
      gone: 2,
      blocked: 3,
      disallowed: 1,
      failed: 1,
    });
    const rows = [...accepted, ...quarantined, ...skipped];
    expect(rows.map(({ userData }) => userData.path).sort()).toEqual([...paths].sort());
    for (const row of rows) expect(row.inputUrl).toBe(shop.url(row.userData.path));
    expect(accepted[1]).toMatchObject({
      url: shop.url('/elsewhere'),
      price: '22.50',
      loadedWith: 'http',
      runId: summary.runId,
    });
    expect(quarantined[0]).toMatchObject({ sku: 'WS-1003', snapshot: { key: expect.any(String) } });
    expect(skipped.find(({ outcome }) => outcome === 'duplicate').duplicateOf).toBe(accepted[0].id);
    expect(
      shop
        .pagePaths()
        .filter((path) => /broken|private|challenge/.test(path))
        .sort(),
    ).toEqual(['/broken', '/broken', '/challenge', '/challenge-503']);
    expect(results.filter(({ status }) => status === 'accepted')).toHaveLength(2);
    expect(results).toContainEqual(expect.objectContaining({ pageKind: 'not-found', url: shop.url('/retired') }));
    const stored = readdirSync(join(directory, 'key_value_stores/default'));
    expect(stored).toEqual(expect.arrayContaining(['SUMMARY.json', 'REPORT.html', 'METRICS.txt']));
  });

  test('reads a page whatever its compression, charset or Content-Type', async () => {
    const bytes = Buffer.from(page(1));
    const encoded = (encoding: string, body: Buffer) => ({ headers: { 'content-encoding': encoding }, body });
    const legacy = page(1).replace('<meta charset="utf-8">', '').replaceAll('Walnut', 'Café').replace('€', '\x80');
    const site = {
      '/gzip': encoded('gzip', gzipSync(bytes)),
      '/gzip-without-trailer': encoded('gzip', gzipSync(bytes).subarray(0, -8)),
      '/brotli': encoded('br', brotliCompressSync(bytes)),
      '/deflate': encoded('deflate', deflateSync(bytes)),
      '/raw-deflate': encoded('deflate', deflateRawSync(bytes)),
      '/semicolon': { headers: { 'content-type': 'text/html;' }, body: bytes },
      '/plain': plainText(page(1)),
      '/untyped': { headers: { 'content-type': '' }, body: bytes },
      '/octets': { headers: { 'content-type': 'application/octet-stream' }, body: bytes },
      '/xhtml': { headers: { 'content-type': 'application/xhtml+xml' }, body: bytes },
      '/latin1': { headers: { 'content-type': 'text/html; charset=latin1' }, body: Buffer.from(legacy, 'latin1') },
    };
    const shop = await openShop(site);
    const { accepted, skipped } = await crawl({ startUrls: Object.keys(site).map(shop.url) });
    expect(skipped).toEqual([]);
    expect(accepted.map(({ price }) => price)).toEqual(Object.keys(site).map(() => '21.50'));
    expect(accepted.find(({ url }) => url.endsWith('/latin1')).name).toBe('Café Shelf No. 1');
  });

  test("sends an honest agent, and a site config's headers and cookies to that host alone", async () => {
    const other = await openShop({ '/p': page(2) });
    const shop = await openShop({
      '/gate': (_, request) =>
        request.headers.cookie?.includes('seen=1')
          ? page(1)
          : { status: 302, headers: { location: '/gate', 'set-cookie': ['seen=1', 'currency=USD'] } },
      '/away': redirect(other.url('/p')),
    });
    const siteConfigs = [
      {
        host: shop.host,
        reason: 'German market',
        headers: { 'Accept-Language': 'de-DE' },
        cookies: { currency: 'EUR' },
      },
      { host: other.host, reason: 'Its partner' },
    ];
    const { accepted } = await crawl({
      startUrls: [shop.url('/gate'), shop.url('/away')],
      siteConfigs,
      maxConcurrencyPerHost: 1,
    });

    expect(skusOf(accepted)).toEqual(['WS-1001', 'WS-1002']);
    expect(shop.log.map(({ headers }) => headers.cookie)).toEqual([
      'currency=EUR',
      'currency=EUR',
      'seen=1; currency=EUR',
      'currency=EUR',
    ]);
    for (const { headers } of shop.log)
      expect(headers).toMatchObject({ 'accept-language': 'de-DE', 'user-agent': expect.stringContaining('shelfvote') });
    expect(other.log.map(({ headers }) => headers.cookie ?? headers['accept-language'])).toEqual([
      undefined,
      undefined,
    ]);
  });

  test('follows a refresh and a redirect written in UTF-8', async () => {
    const shop = await openShop({
      '/old': htmlPage('Moved', '<p>We have moved.</p>', '<meta http-equiv="refresh" content="0; URL=\'/new\'">'),
      '/new': redirect(Buffer.from('/größe').toString('latin1')),
      '/gr%c3%b6%c3%9fe': page(1),
    });
    expect(skusOf((await crawl({ startUrls: [shop.url('/old')] })).accepted)).toEqual(['WS-1001']);
  });

  test('takes remote lists, reports their bad lines by number, and runs the rest', async () => {
    const shop = await openShop((url) =>
      url.pathname === '/list.csv'
        ? {
            body: `\ufeffurl;ref\r\n${url.origin}/products/walnut-shelf-1;A1\r\n\r\nnot a url;A2\r\n ${url.host}/products/walnut-shelf-2 ;A3\r\n`,
          }
        : catalogueSite(shopProducts(3))(url, undefined as never, undefined as never),
    );
    const startUrls = [
      { requestsFromUrl: shop.url('/list.csv?token=s3cret-token'), userData: { team: 'north' } },
      { requestsFromUrl: shop.url('/absent.txt') },
    ];
    const { accepted, summary } = await crawl({ startUrls, maxConcurrencyPerHost: 1 });
    expect(accepted.map(({ userData }) => userData)).toEqual([
      { team: 'north', ref: 'A1' },
      { team: 'north', ref: 'A3' },
    ]);
    expect(summary.inputProblems).toMatchObject([
      { source: shop.url('/list.csv'), line: 4 },
      { source: shop.url('/absent.txt'), message: expect.stringContaining('404') },
    ]);
    expect(JSON.stringify(summary)).not.toContain('s3cret-token');
  });

  test('splits the shops between shards, and an empty share finishes', async () => {
    const shop = await openShop({ '/p': page(1) });
    const startUrls = Array.from({ length: 8 }, (_, n) => shop.url('/p').replace('127.0.0.1', `www.shop-${n}.example`));
    const shares = await Promise.all([0, 1, 2].map((index) => crawl({ startUrls, shard: { index, count: 3 } })));
    expect(shares.flatMap(({ accepted }) => accepted.map(({ inputUrl }) => inputUrl)).sort()).toEqual(startUrls);
    const halves = await Promise.all(
      [0, 1].map((index) => crawl({ startUrls: [startUrls[0]], shard: { index, count: 2 } })),
    );
    expect(halves.map(({ summary }) => [summary.outcomes.accepted, summary.hints]).sort()).toEqual([
      [0, []],
      [1, []],
    ]);
  });

  test('keeps to the globs and the limits', async () => {
    const products = shopProducts(30);
    const shop = await openShop(catalogueSite(products));
    const startUrls = products.map(({ path }) => shop.url(path));
    const globbed = await crawl({ startUrls, includeUrlGlobs: ['**/*-1?'], excludeUrlGlobs: ['**/*-15'] });
    expect(globbed.summary.outcomes).toMatchObject({ accepted: 9, disallowed: 21 });
    expect(shop.pagePaths()).toHaveLength(9);

    const limited = await crawl({ startUrls, maxProducts: 7, maxConcurrencyPerHost: 20 });
    expect([limited.accepted.length, limited.summary.stopReason]).toEqual([7, 'maxProducts']);
    expect((await crawl({ startUrls, maxProducts: 30 })).summary.stopReason).toBe('finished');
    const paged = await crawl({ startUrls, maxPages: 5, maxConcurrencyPerHost: 20 });
    expect([paged.accepted.length, paged.summary.stopReason]).toEqual([5, 'maxPages']);
    expect(skusOf((await crawl({ startUrls }, { directory: paged.directory, resume: true })).accepted)).toEqual(
      skusOf(products),
    );
  });

  test('says what to try when it finds nothing', async () => {
    const shop = await openShop({
      '/': htmlPage('Shop', '<h1>Welcome</h1>'),
      '/sitemap.xml': sitemap([]),
      '/p': { status: 403 },
    });
    const hintsFor = async (path: string) => (await crawl({ startUrls: [shop.url(path)] })).summary.hints;
    expect(await hintsFor('/')).toEqual([expect.stringContaining('--mode catalogue')]);
    expect(await hintsFor('/sitemap.xml')).toEqual([expect.stringContaining('--mode catalogue')]);
    expect(await hintsFor('/p')).toEqual([expect.stringContaining('refused the crawler')]);
    const { skipped } = await crawl({ startUrls: [shop.url('/sitemap.xml')] });
    expect(endsOf(skipped)).toEqual({ '/sitemap.xml': 'notAProduct: It is a sitemap, not a web page.' });
  });
});

describe('crawlProducts', () => {
  const quickly = { maxRequestsPerMinutePerHost: 0, browser: 'never' } as const;

  test('can be called at once and again, and leaves the process as it was', async () => {
    const shop = await openShop({ '/a': page(1), '/b': page(2) });
    const listeners = process.listenerCount('SIGINT');
    const run = async (path: string) => {
      const [skus, progress]: [unknown[], Progress[]] = [[], []];
      await crawlProducts(
        { startUrls: [shop.url(path)], ...quickly },
        {
          onResult: (result) => skus.push('record' in result && result.record.sku, process.listenerCount('SIGINT')),
          onProgress: (now) => progress.push(now),
        },
      );
      expect([progress[0], progress.at(-1)]).toMatchObject([
        { pages: 0, pending: 1 },
        { pages: 1, products: 1, pending: 0 },
      ]);
      return skus;
    };
    expect(await Promise.all([run('/a'), run('/b')])).toEqual([
      ['WS-1001', listeners],
      ['WS-1002', listeners],
    ]);
    expect(await run('/a')).toEqual(['WS-1001', listeners]);
  });

  test('starts afresh in a used folder, and keeps its INPUT and the named datasets', async () => {
    const shop = await openShop({ '/a': page(1), '/b': productPage(shopProduct(2), { rivalPrice: '5.00' }) });
    const storageDir = emptyFolder();
    mkdirSync(join(storageDir, 'key_value_stores/default'), { recursive: true });
    writeFileSync(join(storageDir, 'key_value_stores/default/INPUT.json'), '{}');
    const input = { startUrls: [shop.url('/a'), shop.url('/b'), shop.url('/c')], ...quickly };
    await crawlProducts(input, { storageDir });
    await crawlProducts(input, { storageDir });
    const { accepted, quarantined, skipped } = readDatasets(storageDir);
    expect([accepted.length, quarantined.length, skipped.length]).toEqual([1, 2, 1]);
    expect(readFileSync(join(storageDir, 'key_value_stores/default/INPUT.json'), 'utf8')).toBe('{}');
  });

  test('shares a folder with another run only under a run name', async () => {
    const products = shopProducts(40);
    const site = catalogueSite(products, { renderProduct: (product) => productPage(product, { rivalPrice: '1.00' }) });
    const shop = await openShop(site, { latencyMillis: 5 });
    const storageDir = emptyFolder();
    const run = (half: number, runName?: string) =>
      crawlProducts(
        { startUrls: products.filter((_, n) => n % 2 === half).map(({ path }) => shop.url(path)), ...quickly },
        { storageDir, runName },
      );
    const [first, refused, named] = await Promise.allSettled([run(0), run(1), run(1, 'second')]);
    expect([first.status, named.status]).toEqual(['fulfilled', 'fulfilled']);
    expect(refused).toMatchObject({ reason: { message: expect.stringContaining('Another run is using') } });
    expect(skusOf(readDatasets(storageDir).quarantined)).toEqual(skusOf(products));
    expect(existsSync(join(storageDir, 'key_value_stores/default-second/SUMMARY.json'))).toBe(true);
  });

  test('refuses bad input before any request, and fails when onResult throws', async () => {
    const shop = await openShop({ '/a': page(1) });
    const startUrls = [shop.url('/a')];
    await expect(crawlProducts({ startUrls, maxPagez: 1 } as never)).rejects.toThrow('maxPages');
    await expect(crawlProducts({ startUrls, proxyConfiguration: { useApifyProxy: true } })).rejects.toThrow(
      'proxyUrls',
    );
    expect(shop.log).toEqual([]);
    const onResult = () => Promise.reject(new Error('My database is down'));
    await expect(crawlProducts({ startUrls, ...quickly }, { onResult })).rejects.toThrow('My database is down');
  });
});

test('fetchPage follows redirects and gives any status', async () => {
  const shop = await openShop({
    '/a': redirect('/b'),
    '/b': { status: 404, body: 'Gone' },
    '/loop': redirect('/loop'),
  });
  const settings = parseSettings({});
  expect(await fetchPage(shop.url('/a'), settings)).toMatchObject({
    url: shop.url('/b'),
    status: 404,
    body: Buffer.from('Gone'),
  });
  await expect(fetchPage(shop.url('/loop'), settings)).rejects.toThrow('redirects in a loop');
});
