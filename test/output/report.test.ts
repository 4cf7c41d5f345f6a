import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, chromium } from 'playwright';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { findBrowser } from '../../src/crawl/browser/find-browser.js';
import { renderReport } from '../../src/output/report/report.js';
import { Schedule } from '../catalogue/visits.js';
import { emptyFolder } from '../helpers/folders.js';
import { sampleResults } from './sample-report.js';

const DESKTOP = { width: 1160, height: 900 };
const PHONE = { width: 360, height: 700 };

let browser: Browser;
let sample: Awaited<ReturnType<typeof sampleResults>>;

beforeAll(async () => {
  sample = await sampleResults((now) => vi.useFakeTimers({ toFake: ['Date'], now }));
  vi.useRealTimers();
  browser = await chromium.launch({ executablePath: (await findBrowser()).path });
});
afterAll(() => browser?.close());

/** Opens a report from a file, and fails if it asks for anything else or logs an error. */
async function show(html: string | Buffer, look: (page) => Promise<void>, options = {}) {
  const path = join(emptyFolder(), 'REPORT.html');
  writeFileSync(path, html);
  const context = await browser.newContext({ viewport: DESKTOP, ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(0);
  const [requests, errors] = [[], []];
  page.on('request', (request) => requests.push(request.url()));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  try {
    await page.goto(pathToFileURL(path).href);
    expect(errors).toEqual([]);
    await look(page);
    expect({ requests, errors }).toEqual({ requests: [pathToFileURL(path).href], errors: [] });
  } finally {
    await context.close();
  }
}

/** The text of each visible element, on one line. */
const texts = (page, css: string): Promise<string[]> =>
  page.evaluate(
    (selector) =>
      [...document.querySelectorAll(selector)]
        .filter((element) => element.checkVisibility())
        // biome-ignore lint/performance/useDomNodeTextContent: what is hidden must not count
        .map((element) => element.innerText.replace(/\s+/g, ' ').trim()),
    css,
  );
const rowsOf = (page, id: string) => texts(page, `#${id} [data-rows] > tbody > tr:first-child`);
const overflows = (page) => page.evaluate(() => document.documentElement.scrollWidth > window.innerWidth);

const change = (n: number, percent: number) => ({
  change: 'price',
  host: `shop-${n % 1000}.example`,
  url: `https://shop-${n % 1000}.example/products/item-${n}`,
  name: `Item ${n}`,
  sku: `S-${n}`,
  gtin: null,
  percent,
  before: '100.00',
  after: (100 + percent).toFixed(2),
  currency: 'EUR',
  earlierCurrency: null,
  history: null,
});

describe.each([
  ['desktop', DESKTOP],
  ['phone', PHONE],
])('on a %s', (size, viewport) => {
  test('a pricing analyst can do the ordinary jobs', async () => {
    const look = async (page) => {
      // docs/report.png is made this way.
      if (process.env.REPORT_SCREENSHOTS)
        await page.screenshot({
          path: join(process.env.REPORT_SCREENSHOTS, size === 'desktop' ? 'report.png' : 'report-phone.png'),
          fullPage: true,
        });

      // Who is cheaper than us, and since when?
      expect(await rowsOf(page, 'comparison')).toEqual([
        'Ash Shelf OUR-1 joinery.example 94% dearer 95.00 EUR 49.00 EUR 3 of 4 3 offers',
        'Beech Shelf OUR-2 müller.example 1.1% dearer 99.00 EUR 97.97 EUR 2 of 4 3 offers',
        'Cedar Shelf OUR-3 woodshop.example 2.5% cheaper 99.50 EUR 102.00 EUR 1 of 2 3 offers',
        'Ash Frame OUR-4 No match 180.00 EUR Why',
      ]);
      expect(await texts(page, '#comparison figcaption p')).toContain(
        'joinery.example 2026-03-01 110.00 2026-03-04 90.00 2026-03-07 105.00 2026-03-12 49.00',
      );
      await page.click('[aria-label="3 offers: Cedar Shelf"]');
      expect((await texts(page, '#comparison .offers')).at(-1)).toMatch(
        /CHF.*not ranked: another currency.*not ranked: not in stock/,
      );

      // What changed? The shop and the new price are in sight.
      expect(await rowsOf(page, 'changes')).toEqual([
        'Ash Shelf joinery.example ▼ 53% 105.00 EUR 49.00 EUR History',
        'Beech Shelf joinery.example ▲ 10% 101.00 EUR 111.10 EUR History',
        'Cedar Shelf joinery.example Stock In stock Out of stock History',
      ]);
      await page.click('[aria-label="History: Ash Shelf"]');
      expect(await page.locator('#changes .chart circle').count()).toBe(4);

      // Which shop has stopped giving products, and what now?
      expect(await texts(page, '#alerts .note')).toContainEqual(expect.stringContaining('timber.example'));
      expect(await texts(page, '#no-products .note')).toEqual([
        expect.stringMatching(
          /^Disallowed timber.example 2 pages, such as https:\S+: robots.txt disallows it. Next step: .*respectRobotsTxt/,
        ),
      ]);

      // Which shop needs a look, and since when?
      expect((await rowsOf(page, 'hosts'))[0]).toMatch(/^woodshop.example.* 6 50% \(3\)/);
      await page.click('[aria-label="Details: woodshop.example"]');
      expect(await texts(page, '.runs tbody tr')).toEqual(
        expect.arrayContaining(['2026-03-10 06:00 UTC 6 50% 100% 50%', '2026-03-09 06:00 UTC 6 0% 100% 0%']),
      );
      for (const width of [901, viewport.width]) {
        await page.setViewportSize({ ...viewport, width });
        expect(await overflows(page)).toBe(false);
      }

      // Which price is right, and what settles it?
      expect(await texts(page, '.sample[open] .side > p:first-child')).toEqual([
        expect.stringMatching(/^10\d.00 The price that shoppers see$/),
        expect.stringMatching(/^8\d.\d\d The price in the JSON-LD markup$/),
      ]);
      expect((await texts(page, '#review p')).join()).not.toMatch(/heuristic|score/);
      await page.locator('.copy').first().click();
      await page.getByText('Copied').waitFor();
      const copied = JSON.parse(await page.evaluate(() => navigator.clipboard.readText()));
      expect(copied).toEqual(sample.summary.review['woodshop.example'].groups[0].suggestions[0].siteConfig);
      await page.getByText('Copied').waitFor({ state: 'detached' });
    };
    await show(sample.html, look, { viewport, permissions: ['clipboard-read', 'clipboard-write'] });
  });

  test('the filter finds shops and products as people type them, and the focus stays in sight', async () => {
    const blockedHosts = ['timber.example', 'joinery.example'].map((host) => ({ host, reason: 'It answers 403.' }));
    const changes = Array.from({ length: 56 }, (_, n) => change(n, n < 10 ? -40 : 1));
    const findings = { ...sample.findings, changeCounts: { price: 56, new: 0, removed: 0, availability: 0 } };
    const html = renderReport(
      { ...sample.summary, comparison: undefined, blockedHosts },
      { findings, changes, comparison: [] },
      sample.settings,
    );
    const look = async (page) => {
      const hostsFor = async (typed: string) => {
        await page.fill('#filter', typed);
        return (await rowsOf(page, 'hosts')).map((row) => row.split(' ')[0]);
      };
      expect(await hostsFor('Müller')).toEqual(['müller.example']);
      expect(await hostsFor('https://www.müller.example/')).toEqual(['müller.example']);
      expect(await hostsFor(' https://joinery.example/products/ash-shelf?utm_source=mail')).toEqual([
        'joinery.example',
      ]);
      expect(await texts(page, '.note')).toEqual(['Blocked joinery.example It answers 403.']);
      await page.fill('#filter', 'shop-7.example/products/item-7/');
      expect(await rowsOf(page, 'changes')).toEqual([expect.stringMatching(/^Item 7 /)]);
      expect(await hostsFor('zebra')).toEqual([]);
      expect(await texts(page, '#filter-result, #hosts .count')).toEqual([
        'Nothing matches “zebra”.',
        'None of 4 matches.',
      ]);

      await page.fill('#filter', '');
      expect(await texts(page, '#changes .list-end > *')).toEqual(['Showing 25 of 56.', 'Show 31 more']);
      await page.selectOption('[name=direction]', 'down');
      expect(await texts(page, '#changes .count')).toEqual(['Showing 10 of 10 that match (56 in all).']);
      await page.selectOption('[name=direction]', '');
      await page.click('#changes [data-sort=name]');
      await page.click('#changes [data-sort=name]');
      await page.click('#changes .show-more');
      const rows = await rowsOf(page, 'changes');
      expect([rows.length, rows[0]]).toEqual([56, expect.stringMatching(/^Item 55 /)]);

      await page.locator('#changes tbody a').nth(40).focus();
      for (let presses = 0; presses < 20; presses++) {
        await page.keyboard.press('Shift+Tab');
        const clearance = await page.evaluate(
          () =>
            document.activeElement.getBoundingClientRect().top -
            document.querySelector('header').getBoundingClientRect().bottom,
        );
        expect(clearance).toBeGreaterThanOrEqual(0);
      }
    };
    await show(html, look, { viewport });
  });
});

test('text from pages and users stays text', async () => {
  const hostile = `"'></pre></title></script><!--<img src=/seen onerror="document.title='run'"><b id=injected>${'W'.repeat(300)}`;
  const keys =
    /^(name|sku|raw|value|location|message|reason|reviewReason|description|title|example|runId|host|cheapestHost|key)$/;
  const poisoned = (value) =>
    JSON.parse(JSON.stringify(value), (key, item) => {
      if (typeof item !== 'string') return item;
      return /url$/i.test(key) ? `javascript:${hostile}` : keys.test(key) ? hostile : item;
    });
  const summary = { ...poisoned(sample.summary), hints: [hostile] };
  summary.hosts[hostile] = summary.hosts['woodshop.example'];
  summary.review[hostile] = summary.review['woodshop.example'];
  const history = [['2026-03-01T06:00:00.000Z', 5]];
  const comparison = sample.comparison.map((row) => ({
    ...row,
    standing: 'undercut',
    offers: row.offers.map((offer) => ({ ...offer, history })),
  }));
  const content = poisoned({ findings: sample.findings, changes: [{ ...change(1, 5), history }], comparison });
  await show(renderReport(summary, content, sample.settings), async (page) => {
    await page.click('#changes .opener');
    expect(await page.locator('img, #injected, a[href^="javascript"]').count()).toBe(0);
    expect(await page.locator('.side q').first().textContent()).toBe(hostile);
    expect(await page.locator('#changes figcaption bdi').textContent()).toContain(hostile);
    expect(await overflows(page)).toBe(false);
  });
});

test('a thousand hosts and 100,000 changes can be filtered, sorted and opened', async () => {
  const { summary, findings, settings } = sample;
  const names = Array.from({ length: 1_000 }, (_, n) => `shop-${n}.example`);
  const forAll = (make) => Object.fromEntries(names.map((name, n) => [name, make(n)]));
  const large = {
    ...summary,
    comparison: undefined,
    hosts: forAll((n) => ({
      ...summary.hosts['woodshop.example'],
      products: n === 612 ? 3 : 24,
      browserShare: n === 77 ? 1 : 0,
    })),
    review: forAll(() => summary.review['woodshop.example']),
    alerts: names.map((host) => ({ ...summary.alerts[0], host })),
  };
  const changes = Array.from({ length: 100_000 }, (_, n) => change(n, (n % 2 ? 1 : -1) * (50 - n / 2_500)));
  const trends = names.map((host) => ({ ...findings.trends[0], host }));
  const changeCounts = { price: 100_000, new: 7, removed: 0, availability: 0 };
  const content = { findings: { ...findings, trends, changeCounts }, changes, comparison: [] };
  await show(renderReport(large, content, settings), async (page) => {
    expect(await page.evaluate(() => document.querySelectorAll('*').length)).toBeLessThan(10_000);
    expect(await texts(page, '#changes .count, #changes > .muted')).toEqual([
      'Showing 25 of 100,000.',
      expect.stringContaining('100,000 of the 100,007 changes'),
    ]);
    expect((await rowsOf(page, 'hosts'))[0]).toMatch(/^shop-612.example/);
    await page.click('#hosts [data-sort=browser]');
    expect((await rowsOf(page, 'hosts'))[0]).toMatch(/^shop-77.example/);
    await page.click('#changes [data-sort=size]');
    expect((await rowsOf(page, 'changes'))[0]).toMatch(/^Item 99999 /);
    await page.fill('#changes input', 's-87654');
    expect(await rowsOf(page, 'changes')).toEqual([expect.stringMatching(/^Item 87654 /)]);

    await page.click('#hosts [data-show="shop-77.example"]');
    expect(await page.locator('[id="review-shop-77.example"] pre').first().isVisible()).toBe(true);
  });
});

test('without scripts, a report still shows its first rows, and an empty run says so', async () => {
  const noScripts = { javaScriptEnabled: false };
  const lookAtRows = async (page) => {
    expect(await page.locator('#changes').innerText()).toMatch(/Ash Shelf\s+joinery.example\s+▼ 53%/);
    expect(await page.isVisible('#filter')).toBe(false);
  };
  await show(sample.html, lookAtRows, noScripts);

  const { summary } = await new Schedule({}).run([]);
  const content = { findings: null, changes: [], comparison: [] };
  const look = async (page) =>
    expect(await page.locator('main').innerText()).toMatch(/0 pages on 0 hosts.*Check the start URLs/s);
  await show(renderReport({ ...summary, hints: ['Check the start URLs.'] }, content, sample.settings), look, noScripts);
});
