import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { replay } from '../../src/catalogue/replay.js';
import { parseSettings } from '../../src/config/input.js';
import { readLocalStorages } from '../../src/crawl/storage/local-storages.js';
import { inventedProducts, shopifySite } from '../helpers/feed-shops.js';
import { emptyFolder } from '../helpers/folders.js';
import { plainText } from '../helpers/shop.js';
import { htmlPage } from '../helpers/shop-pages.js';
import { crawl, openShop } from './crawling.js';

const NUMBERS = Array.from({ length: 12 }, (_, index) => index + 1);
const priceOf = (n: number) => `${20 + n}.00`;
const isStale = (n: number) => n % 4 === 0;

/** A shop whose pages a test changes between runs. It answers a repeated request for an unchanged page with 304. */
async function openWares(changes = {}) {
  const wares = {
    marked: (n: number): unknown => priceOf(n),
    box: (n: number) => `<p class="price">£${priceOf(n)}</p>`,
    card: (n: number) => `£${priceOf(n)}`,
    css: undefined as string | undefined,
    order: NUMBERS,
    sheetOrigin: '',
    ...changes,
  };
  const product = (n: number) => {
    const [name, price] = [`Linen Napkin ${n}`, wares.marked(n)];
    const markup = {
      '@type': 'Product',
      name,
      sku: `LN-${n}`,
      offers: { '@type': 'Offer', price, priceCurrency: 'GBP' },
    };
    return htmlPage(
      name,
      `<main><h1>${name}</h1>${wares.box(n)}<p>SKU: LN-${n}</p><button>Add to basket</button></main>`,
      `<link rel="stylesheet" href="${wares.sheetOrigin}/theme.css?v=${n}"><link rel="stylesheet" href="/gone.css">
      ${price ? `<script type="application/ld+json">${JSON.stringify(markup)}</script>` : ''}`,
    );
  };
  const card = (n: number) =>
    `<li class="product-card"><a href="/p/${n}"><img src="/${n}.jpg">Linen Napkin ${n}</a> <span class="price">${wares.card(n)}</span></li>`;
  const shop = await openShop(({ pathname }, { headers }) => {
    if (pathname === '/') return htmlPage('Napkins', `<h1>Napkins</h1><ul>${wares.order.map(card).join('')}</ul>`);
    if (pathname === '/theme.css') return wares.css && { headers: { 'content-type': 'text/css' }, body: wares.css };
    if (!pathname.startsWith('/p/')) return undefined;
    const body = product(Number(pathname.slice('/p/'.length)));
    const etag = `"${[...body].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) | 0, 0)}"`;
    return headers['if-none-match'] === etag ? { status: 304 } : { headers: { etag }, body };
  });
  const pages = (numbers = wares.order) => ({ startUrls: numbers.map((n) => shop.url(`/p/${n}`)) });
  return { shop, wares, pages, whole: { startUrls: [shop.url('/')], mode: 'catalogue' } };
}

const gistOf = (records) => Object.fromEntries(records.map(({ sku, price, settledBy }) => [sku, [price, settledBy]]));
const expected = (witnessOf: (n: number) => string | null, numbers = NUMBERS) =>
  Object.fromEntries(numbers.map((n) => [`LN-${n}`, [priceOf(n), witnessOf(n)]]));
const staleQuarter = { marked: (n: number) => (isStale(n) ? 99 : priceOf(n)) };

describe('the rest of the shop', () => {
  test('settles stale markup by the layout, in any order, without a second request', async () => {
    const { shop, pages } = await openWares(staleQuarter);
    for (const order of [NUMBERS, [4, 8, 12, 1, 2, 3, 5, 6, 7, 9, 10, 11], [7, 12, 3, 10, 1, 8, 5, 2, 11, 4, 9, 6]]) {
      shop.log.length = 0;
      const { accepted, summary, directory } = await crawl(pages(order));
      expect(gistOf(accepted)).toEqual(expected((n) => (isStale(n) ? 'learned' : null)));
      expect(accepted).toHaveLength(NUMBERS.length);
      expect(shop.pagePaths()).toHaveLength(NUMBERS.length);
      expect(summary.hosts[shop.host].settledBy).toEqual({ learned: 3 });
      expect(readdirSync(join(directory, 'key_value_stores/default')).join()).not.toContain('HELD');
    }
  });

  test.each([
    ['nearly has', 'price is-new', 0],
    ['does not have', 'offer', 3],
  ])('judges pages with a template that the layout %s', async (_, classes, stillInDoubt) => {
    const box = (n: number) => `<p class="${isStale(n) ? classes : 'price'}">£${priceOf(n)}</p>`;
    const { accepted, quarantined } = await crawl((await openWares({ ...staleQuarter, box })).pages());
    expect(quarantined).toHaveLength(stillInDoubt);
    expect(accepted.filter(({ settledBy }) => settledBy === 'learned')).toHaveLength(3 - stillInDoubt);
  });

  test('lets cards settle markup that is wrong on every page, which teaches nothing', async () => {
    const { whole, pages } = await openWares({ marked: (n: number) => 70 + n });
    expect(gistOf((await crawl(whole)).accepted)).toEqual(expected(() => 'card'));
    expect((await crawl(pages())).quarantined).toHaveLength(NUMBERS.length);
  });

  test('does not believe cards that show members’ prices, even where the markup has one too', async () => {
    const memberPrice = (n: number) => `${15 + n}.00`;
    const { whole } = await openWares({
      marked: (n: number) => (isStale(n) ? memberPrice(n) : priceOf(n)),
      card: (n: number) => `£${memberPrice(n)}`,
      // No layout covers these pages, so only the cards could settle them.
      box: (n: number) => `<p class="${isStale(n) ? 'offer' : 'price'}">£${priceOf(n)}</p>`,
    });
    const { accepted, quarantined } = await crawl(whole);
    expect(gistOf(accepted)).toEqual(
      expected(
        () => null,
        NUMBERS.filter((n) => !isStale(n)),
      ),
    );
    expect(quarantined).toHaveLength(3);
  });

  test('lets a feed settle the pages that could not confirm it', async () => {
    const products = inventedProducts(4).map((one) => ({ ...one, variants: one.variants.slice(0, 1) }));
    const site = shopifySite(products);
    const shop = await openShop(async (...request) => {
      const answer = await site(...request);
      return typeof answer === 'string' ? answer.replace(/"price":"?[\d.]+"?/g, '"price":"999.00"') : answer;
    });
    const { accepted } = await crawl({ startUrls: [shop.url('/')], mode: 'catalogue', depth: 'prices' });
    expect(accepted.map(({ price, settledBy }) => [price, settledBy]).sort()).toEqual(
      products.map(({ variants }) => [variants[0].price, 'feed']).sort(),
    );
  });

  test('has no say under strict', async () => {
    const { whole } = await openWares(staleQuarter);
    expect((await crawl({ ...whole, conflictPolicy: 'strict' })).quarantined).toHaveLength(3);
  });

  test('keeps held pages and their evidence through an interruption, and stores each once', async () => {
    const { shop, whole } = await openWares({ marked: (n: number) => (n <= 3 ? 99 : priceOf(n)) });
    const [directory, stop] = [emptyFolder(), new AbortController()];
    const input = { ...whole, maxConcurrencyPerHost: 1, maxRequestsPerMinutePerHost: 1500 };
    const onResult = ({ status }) => void (status === 'accepted' && stop.abort());
    const first = await crawl(input, { directory, signal: stop.signal, onResult });
    expect(first.summary.stopReason).toBe('aborted');
    expect(first.accepted.map(({ sku }) => sku)).not.toContain('LN-1');
    const { accepted, quarantined } = await crawl(input, { directory, resume: true });
    expect(gistOf(accepted)).toEqual(expected((n) => (n <= 3 ? 'card' : null)));
    expect([accepted.length, quarantined.length]).toEqual([NUMBERS.length, 0]);
    expect(shop.pagePaths().filter((path) => path === '/p/1')).toHaveLength(1);
  });

  test('judges what it holds when a limit stops the run', async () => {
    const { whole } = await openWares({ marked: () => 99 });
    const { accepted, summary } = await crawl({ ...whole, maxProducts: 3 });
    expect([accepted.length, summary.stopReason]).toEqual([3, 'maxProducts']);
  });
});

describe('a catalogue’s shop profile', () => {
  test('outlives the markup, raises the alert, keeps 304s, and is dropped with the template', async () => {
    const { shop, wares, pages } = await openWares();
    const directory = emptyFolder();
    const day = () => crawl({ ...pages(), catalogueName: 'rivals' }, { directory });
    const sourcesOf = ({ accepted }) => [...new Set(accepted.map(({ fieldSources }) => fieldSources.price))];
    await day();
    wares.marked = () => null;
    const stripped = await day();
    expect(sourcesOf(stripped)).toEqual(['learned']);
    expect(stripped.summary.alerts).toMatchObject([{ kind: 'coverage' }]);
    expect((await day()).summary.hosts[shop.host].notModified).toBe(NUMBERS.length);

    wares.box = (n: number) => `<div class="offer"><b class="price">£${priceOf(n)}</b></div>`;
    const redesigned = await day();
    expect(sourcesOf(redesigned)).toEqual(['heuristic']);
    expect(redesigned.summary.hints.join()).toContain('no longer match the layout');
    // These records were read with a layout that is gone.
    expect((await day()).summary.hosts[shop.host].notModified).toBe(0);
  });

  test('serves a replay, and a settled record is never taken from a 304', async () => {
    const { shop, pages } = await openWares(staleQuarter);
    const directory = emptyFolder();
    await crawl({ ...pages([4]), catalogueName: 'rivals' }, { directory });
    await crawl({ ...pages([1, 2, 3, 8]), catalogueName: 'rivals' }, { directory });
    const verdicts = async (settings: object) => {
      const found = [];
      for await (const { verdict, record } of replay(parseSettings(settings), readLocalStorages(directory)))
        found.push([verdict, record.settledBy]);
      return found;
    };
    expect(await verdicts({ catalogueName: 'rivals' })).toEqual([['released', 'learned']]);
    expect(await verdicts({})).toEqual([['unchanged', null]]);
    await crawl({ ...pages([1, 2, 3, 8]), catalogueName: 'rivals' }, { directory });
    expect(shop.log.findLast(({ path }) => path === '/p/8').headers).not.toHaveProperty('if-none-match');
  });
});

describe('style sheets', () => {
  const struck = {
    marked: (n: number) => 50 + n,
    box: (n: number) => `<p class="a price">£${50 + n}.00</p><p class="b price">Today £${priceOf(n)}</p>`,
    css: '.a { text-decoration: line-through }',
  };
  const sheetsAsked = (shop) => shop.pagePaths().filter((path) => path.includes('.css'));

  test('are asked for once each, and one that fails costs nothing', async () => {
    const { shop, pages } = await openWares(struck);
    expect(gistOf((await crawl(pages())).accepted)).toEqual(expected(() => 'style-sheet'));
    expect(sheetsAsked(shop)).toHaveLength(2);
  });

  test('are left alone when nothing depends on them, or the input says so', async () => {
    const [plain, refused] = [await openWares({ css: struck.css }), await openWares(struck)];
    await crawl({ startUrls: [...plain.pages([1]).startUrls] });
    await crawl({ ...refused.pages([1]), readStyleSheets: false });
    expect([...sheetsAsked(plain.shop), ...sheetsAsked(refused.shop)]).toEqual([]);
  });

  test.each([
    ['Disallow: /private', 'style-sheet', ['/robots.txt', '/theme.css?v=1']],
    ['Disallow: /theme', null, ['/robots.txt']],
  ])('on another host of the shop go by its robots.txt: %s', async (rule, settledBy, asked) => {
    const assets = await openShop({
      '/robots.txt': plainText(`User-agent: *\n${rule}`),
      '/theme.css': { headers: { 'content-type': 'text/css' }, body: struck.css },
    });
    const { pages } = await openWares({ ...struck, sheetOrigin: assets.origin });
    const siteConfigs = [{ host: assets.host, reason: 'Lets the crawl reach this private address' }];
    const { accepted, quarantined } = await crawl({ ...pages([1]), siteConfigs });
    expect([...accepted, ...quarantined]).toMatchObject([{ settledBy }]);
    expect(assets.log.map(({ path }) => path)).toEqual(asked);
  });

  test('are not read past the size limit', async () => {
    const { pages } = await openWares({ ...struck, css: struck.css + ' '.repeat(2_000_001) });
    const { accepted, quarantined } = await crawl(pages([1]));
    expect([...accepted, ...quarantined]).toMatchObject([{ settledBy: null }]);
  });
});
