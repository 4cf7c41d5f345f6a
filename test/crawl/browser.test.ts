import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { findBrowser } from '../../src/crawl/browser/find-browser.js';
import { RenderMemory } from '../../src/crawl/browser/render-need.js';
import { emptyFolder } from '../helpers/folders.js';
import { HANDLED, type Handler, plainText, redirect } from '../helpers/shop.js';
import {
  catalogueSite,
  htmlPage,
  link,
  productCard,
  productPage,
  scriptedProductPage,
  shopProduct,
  shopProducts,
} from '../helpers/shop-pages.js';
import { crawl, endsOf, openShop, skusOf } from './crawling.js';

const shell = (script: string, extra = '') =>
  htmlPage('Shop', `<div id="root"></div>${extra}<script>${script}</script>`);
const script = (body: string) => ({ headers: { 'content-type': 'text/javascript' }, body });
const inBrowser = (input: object, host?: Parameters<typeof crawl>[1]) => crawl({ browser: 'auto', ...input }, host);

/** A program that notes its process id and then becomes the real browser. */
async function recordingBrowser() {
  const folder = emptyFolder();
  const [browserPath, record] = [join(folder, 'browser'), join(folder, 'pids')];
  const { path } = (await findBrowser()) as { path: string };
  writeFileSync(record, '');
  writeFileSync(browserPath, `#!/bin/sh\necho $$ >> "${record}"\nexec "${path}" "$@"\n`, { mode: 0o755 });
  return { browserPath, pids: () => readFileSync(record, 'utf8').split('\n').filter(Boolean).map(Number) };
}

afterEach(() => vi.unstubAllEnvs());

describe('the browser', () => {
  test('renders only what needs it, waits for the product, and does so again in the same storage', async () => {
    const clutter =
      '<img src="/a.jpg"><video src="/a.mp4" autoplay></video><iframe src="/frame"></iframe><script async src="/slow.js"></script><style>@font-face{font-family:x;src:url(/a.woff2)}body{font-family:x}</style>';
    const shop = await openShop({
      '/plain': productPage(shopProduct(1)),
      '/late': scriptedProductPage(shopProduct(2), { delayMillis: 2500, extra: clutter }),
      '/slow.js': () => HANDLED,
      '/priceless': htmlPage(
        'Oak Stool',
        '<main><h1>Oak Stool</h1><p class="price"></p><button>Add to cart</button></main><script src="/app.js"></script>',
        '<script type="application/ld+json">{"@context":"https://schema.org","@type":"Product","name":"Oak Stool","sku":"WS-1003"}</script>',
      ),
      '/app.js': script(
        `fetch('/api', { method: 'POST', body: document.cookie }).then((r) => r.text()).then((t) => document.querySelector('.price').textContent = t)`,
      ),
      '/api': async (_, request) => {
        const sent = (await request.toArray()).join('');
        return plainText(
          sent === 'market=de' && request.headers.cookie === sent && request.headers['x-market'] === 'de'
            ? '€41.00'
            : '€1.00',
        );
      },
    });
    const { browserPath, pids } = await recordingBrowser();
    const settings = {
      browserPath,
      siteConfigs: [{ host: shop.host, reason: 'Germany', cookies: { market: 'de' }, headers: { 'X-Market': 'de' } }],
    };

    const { directory } = await inBrowser({ startUrls: [shop.url('/plain')], ...settings });
    expect(pids()).toEqual([]);
    const { accepted } = await inBrowser(
      { startUrls: ['/plain', '/late', '/priceless'].map(shop.url), ...settings },
      { directory },
    );
    expect(accepted.map(({ sku, price, loadedWith }) => `${sku} ${price} ${loadedWith}`).sort()).toEqual([
      'WS-1001 21.50 http',
      'WS-1002 22.50 browser',
      'WS-1003 41.00 browser',
    ]);
    expect(shop.pagePaths().sort()).toEqual(['/api', '/app.js', '/late', '/plain', '/plain', '/priceless', '/slow.js']);
    for (const { headers } of shop.log) expect(headers['user-agent']).toContain('shelfvote');

    const again = await inBrowser({ startUrls: [shop.url('/priceless')], ...settings }, { directory });
    expect(again.accepted).toMatchObject([{ price: '41.00', loadedWith: 'browser' }]);
    expect(pids()).toHaveLength(2);
    for (const pid of pids()) expect(() => process.kill(pid, 0)).toThrow('ESRCH');
  });

  test("obeys 'always' and waitForSelector, and never runs a challenge", async () => {
    const reprice = `<script>setTimeout(() => document.body.innerHTML = '<h1>Oak Stool</h1><p class="price final">€8.00</p><button>Add to cart</button>', 1500)</script>`;
    const shop = await openShop({
      '/p': htmlPage('Oak Stool', `<h1>Oak Stool</h1><p class="price">€9.00</p><button>Add to cart</button>${reprice}`),
      '/quiet-challenge': {
        status: 202,
        headers: { 'x-amzn-waf-action': 'challenge' },
        body: shell('fetch("/solve")'),
      },
      '/challenge': htmlPage('Just a moment...', '<h1>Checking your browser</h1><script src="/solve.js"></script>'),
    });
    const siteConfigs = [{ host: shop.host, reason: 'Prices come late', browser: 'always', waitForSelector: '.final' }];
    const { accepted, summary } = await crawl({
      startUrls: ['/p', '/challenge', '/quiet-challenge'].map(shop.url),
      siteConfigs,
    });
    expect(accepted).toMatchObject([{ price: '8.00', loadedWith: 'browser' }]);
    expect([summary.outcomes.blocked, shop.pagePaths().sort()]).toEqual([2, ['/challenge', '/p', '/quiet-challenge']]);
  });

  test('reaches no private address and no disallowed page, by any means', async () => {
    const secret = await openShop({ '/': 'secret' });
    const [target, named] = [secret.url('/'), secret.url('/').replace('127.0.0.1', 'inside.example')];
    const attempts = `
      fetch('${target}'); fetch('${named}'); fetch('/bounce'); navigator.sendBeacon('${target}'); open('${target}');
      new WebSocket('${target.replace('http', 'ws')}'); new EventSource('${target}');
      new Worker(URL.createObjectURL(new Blob(["fetch('${target}')"])));
      new SharedWorker(URL.createObjectURL(new Blob(["fetch('${target}')"])));`;
    const extra = `<script async src="${target}"></script><iframe src="${target}"></iframe><link rel="prefetch" href="${target}"><script>${attempts}</script>`;
    const shop = await openShop({
      '/robots.txt': plainText('User-agent: *\nDisallow: /private'),
      '/curious': scriptedProductPage(shopProduct(1), { delayMillis: 1000, extra }),
      '/bounce': redirect(target),
      '/to-secret': shell(`location.href = '${target}'`),
      '/to-private': shell(`location.replace('/private')`),
      '/to-product': shell(`document.cookie = 'seen=1'; location.href = '/product'`),
      '/product': (_, { headers }) => (headers.cookie === 'seen=1' ? productPage(shopProduct(2)) : undefined),
    });
    const { accepted, skipped } = await inBrowser({
      startUrls: ['/curious', '/to-secret', '/to-private', '/to-product'].map(shop.url),
    });
    expect(skusOf(accepted)).toEqual(['WS-1001', 'WS-1002']);
    expect(endsOf(skipped)).toEqual({
      '/to-secret': expect.stringMatching(/^disallowed: .* loopback/),
      '/to-private': expect.stringMatching(/^disallowed: .*robots/),
    });
    expect(secret.log).toEqual([]);
    expect(shop.pagePaths()).toContain('/bounce');
    expect(shop.pagePaths()).not.toContain('/private');
  });

  test('loses one page to a script that never ends, and none to a crash', async () => {
    const { browserPath, pids } = await recordingBrowser();
    const shop = await openShop({
      '/endless': shell('for (;;) {}'),
      '/fatal': scriptedProductPage(shopProduct(1), { extra: '<script src="/crash.js"></script>' }),
      '/crash.js': async () => {
        if (pids().length === 1) process.kill(pids()[0] as number, 'SIGKILL');
        await sleep(100);
        return script('');
      },
      '/fine': scriptedProductPage(shopProduct(2)),
    });
    const { accepted, skipped } = await inBrowser({
      startUrls: ['/fatal', '/fine', '/endless'].map(shop.url),
      browserPath,
      requestTimeoutSecs: 8,
    });
    expect(endsOf(skipped)).toEqual({ '/endless': expect.stringMatching(/^failed: .*scripts .* within 8 s/) });
    expect(skusOf(accepted)).toEqual(['WS-1001', 'WS-1002']);
    expect(pids().length).toBeGreaterThan(1);
  });

  test('finds all 270 products of listings that scripts draw, scroll and extend', async () => {
    const products = shopProducts(270);
    const site = catalogueSite(products, { categories: 3 });
    const load = (range: string, then = '') =>
      `let page = 0; const more = () => fetch('/api/cards?range=${range}&page=' + page++).then((r) => r.text()).then((cards) => { grid.insertAdjacentHTML('beforeend', cards); ${then} }); more();`;
    const frame = (body: string) =>
      htmlPage(
        'Shelves',
        `<style>li{height:200px}</style><nav>${link('/', 'Home')}</nav><main><h1>Shelves</h1><p>Made in our own workshop.</p><ul id="grid"></ul>${body}</main>`,
      );
    const listings: Record<string, string> = {
      0: frame(
        `<button id="go" onclick="more()">Load more</button><script>${load('0', 'if (!cards) go.remove()')}</script>`,
      ),
      1: frame(
        `<div id="end" style="height:1px"></div><div style="height:1500px"></div><script>${load('1')} new IntersectionObserver(([e]) => e.isIntersecting && grid.children.length && more()).observe(end)</script>`,
      ),
      2: frame(`<button onclick="grid.innerHTML = ''; more()">Next page</button><script>${load('2')}</script>`),
    };
    const shop = await openShop(((url, ...rest) => {
      if (url.pathname !== '/api/cards')
        return listings[/range-(\d)$/.exec(url.pathname)?.[1] ?? ''] ?? site(url, ...rest);
      const [range, page] = ['range', 'page'].map((name) => Number(url.searchParams.get(name))) as [number, number];
      return products
        .filter((_, n) => n % 3 === range)
        .slice(page * 40, (page + 1) * 40)
        .map(productCard)
        .join('');
    }) satisfies Handler);
    const { accepted, summary } = await inBrowser({ startUrls: [shop.url('/')], mode: 'catalogue' });
    expect(skusOf(accepted)).toEqual(skusOf(products));
    expect(summary.discoveryIncomplete).toEqual([]);
    expect(shop.pagePaths().length).toBeLessThanOrEqual(1.3 * products.length);
  });

  test('shows no page what the page before it stored, and tells fragments apart', async () => {
    const draw = `
      const marks = document.cookie + (localStorage.mark ?? '') + (sessionStorage.mark ?? '');
      root.innerHTML = '<h1>Oak Stool ' + location.hash.slice(2) + marks + '</h1><p class="price">€' + 9 + '.00</p><button>Add to cart</button>';
      const mark = () => { document.cookie = 'mark=cookie'; localStorage.mark = 'local'; sessionStorage.mark = 'session' };
      mark(); setInterval(mark, 1); addEventListener('pagehide', mark);`;
    const shop = await openShop(({ pathname }) => (pathname === '/robots.txt' ? undefined : shell(draw)));
    const startUrls = ['/a', '/b', '/c', '/#/red', '/#/blue'].map(shop.url);
    const { accepted } = await inBrowser({ startUrls, maxConcurrency: 1 });
    expect(accepted.map(({ name }) => name)).toEqual([
      'Oak Stool',
      'Oak Stool',
      'Oak Stool',
      'Oak Stool red',
      'Oak Stool blue',
    ]);
  });

  test('is given up for a host where it never helps', async () => {
    const shop = await openShop(({ pathname }) =>
      pathname.startsWith('/p') ? shell('', '<script src="/rendered"></script>') : undefined,
    );
    const startUrls = Array.from({ length: 20 }, (_, n) => shop.url(`/p${n}`));
    const { summary } = await inBrowser({ startUrls, maxConcurrencyPerHost: 1 });
    expect(summary.outcomes.notAProduct).toBe(20);
    expect(shop.pagePaths().filter((path) => path === '/rendered')).toHaveLength(5);
  });
});

test('a host that was given up is probed now and then, and one success brings the browser back', () => {
  const memory = new RenderMemory();
  for (let n = 0; n < 5; n++) memory.remember('shop.example', 'price', false);
  expect(Array.from({ length: 50 }, () => memory.isWorthTrying('shop.example', 'price')).filter(Boolean)).toHaveLength(
    2,
  );
  expect([memory.isWorthTrying('shop.example', 'shell'), memory.isWorthTrying('other.example', 'price')]).toEqual([
    true,
    true,
  ]);
  memory.remember('shop.example', 'price', true);
  expect(memory.isWorthTrying('shop.example', 'price')).toBe(true);
});

describe('without a working browser', () => {
  test.each([
    ['none is there', () => join(emptyFolder(), 'absent'), 'There is no browser at'],
    ['it does not start', () => '/bin/false', 'could not be started'],
  ])('HTTP pages succeed and the rest say how to install one, when %s', async (_, pathOf, problem) => {
    const shop = await openShop({
      '/plain': productPage(shopProduct(1)),
      '/a': scriptedProductPage(shopProduct(2)),
      '/b': scriptedProductPage(shopProduct(3)),
    });
    const { accepted, skipped, summary } = await inBrowser({
      startUrls: ['/a', '/plain', '/b'].map(shop.url),
      browserPath: pathOf(),
    });
    expect(skusOf(accepted)).toEqual(['WS-1001']);
    const advice = expect.stringMatching(new RegExp(`${problem}.*npx playwright install`));
    expect(skipped).toMatchObject([
      { outcome: 'failed', reason: advice },
      { outcome: 'failed', reason: advice },
    ]);
    expect(summary.hints).toEqual([advice]);
  });

  test('a setting outranks the environment, and a bare name is looked for on the PATH', async () => {
    const folder = emptyFolder();
    writeFileSync(join(folder, 'my-chrome'), '');
    chmodSync(join(folder, 'my-chrome'), 0o755);
    vi.stubEnv('PATH', folder);
    vi.stubEnv('SHELFVOTE_BROWSER', '/bin/false');
    expect([await findBrowser('my-chrome'), await findBrowser()]).toEqual([
      { path: join(folder, 'my-chrome') },
      { path: '/bin/false' },
    ]);
  });
});
