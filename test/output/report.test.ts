import { type Browser, chromium } from 'playwright';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { findBrowser } from '../../src/crawl/browser/find-browser.js';
import { renderReport } from '../../src/output/report/report.js';
import { Schedule } from '../catalogue/visits.js';
import { startShop } from '../helpers/shop.js';
import { sampleResults } from './sample-report.js';

let browser: Browser;
let sample: Awaited<ReturnType<typeof sampleResults>>;

beforeAll(async () => {
  sample = await sampleResults((now) => vi.useFakeTimers({ toFake: ['Date'], now }));
  vi.useRealTimers();
  browser = await chromium.launch({ executablePath: (await findBrowser()).path });
});
afterAll(() => browser?.close());

/** Shows a report, and fails if it asks for anything or logs an error. */
async function show(html: string, look: (page) => Promise<void>, options = {}) {
  const server = await startShop({ '/': html });
  const context = await browser.newContext({ viewport: { width: 1160, height: 900 }, ...options });
  const page = await context.newPage();
  const [requests, errors] = [[], []];
  page.on('request', (request) => requests.push(request.url()));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  try {
    await page.goto(server.url('/'));
    await look(page);
    expect({ requests, errors }).toEqual({ requests: [server.url('/')], errors: [] });
  } finally {
    await Promise.all([context.close(), server.close()]);
  }
}

const overflows = (page) => page.evaluate(() => document.documentElement.scrollWidth > window.innerWidth);

test('shows totals, alerts, trends, rival values and changes', async () => {
  const look = async (page) => {
    expect(await page.locator('.figure').allInnerTexts()).toEqual([
      '76\nAccepted',
      '9\nQuarantined',
      '1\nBlocked or failed',
      '3\nChanges',
      '3\nAlerts',
    ]);
    expect(await page.locator('#alerts a').allInnerTexts()).toEqual([
      'homeware.example',
      'woodshop.example',
      'woodshop.example',
    ]);
    expect(await page.locator('[id="host-woodshop.example"] svg title').last().textContent()).toBe(
      'Conflicts over 12 runs: from 0% to 38%',
    );
    expect(await page.locator('#changes tbody tr').first().innerText()).toMatch(
      /Oak Bench\s+joinery\.example\s+price\s+126\.00 EUR\s+▼ 15%\s*107\.10 EUR/,
    );

    const sides = page.locator('.sample[open] .side');
    expect((await sides.allInnerTexts()).sort()).toEqual([
      expect.stringMatching(/^100.*microdata.*price/s),
      expect.stringMatching(/^84\.03.*json-ld.*offers/s),
    ]);
    const [left, right] = await Promise.all([0, 1].map((n) => sides.nth(n).boundingBox()));
    expect(left.y).toBe(right.y);
    // docs/report.png is made this way.
    if (process.env.REPORT_SCREENSHOT) await page.screenshot({ path: process.env.REPORT_SCREENSHOT, fullPage: true });

    await page.locator('.copy').first().click();
    await page.getByText('Copied').waitFor();
    const copied = JSON.parse(await page.evaluate(() => navigator.clipboard.readText()));
    expect(copied).toEqual(sample.summary.review['woodshop.example'].groups[0].suggestions[0].siteConfig);

    await page.setViewportSize({ width: 375, height: 700 });
    expect(await overflows(page)).toBe(false);
  };
  await show(sample.html, look, { permissions: ['clipboard-read', 'clipboard-write'] });
});

test('text from pages and users stays text', async () => {
  const hostile = `"'></pre></title></script><img src=/seen onerror="document.title='run'"><b id=injected>${'W'.repeat(300)}`;
  const texts =
    /^(name|raw|value|location|message|reason|reviewReason|description|title|example|runId|host|key|currency)$/;
  const poisoned = (value) =>
    JSON.parse(JSON.stringify(value), (key, item) => {
      if (typeof item !== 'string') return item;
      return /url$/i.test(key) ? `javascript:${hostile}` : texts.test(key) ? hostile : item;
    });
  const summary = { ...poisoned(sample.summary), hints: [hostile] };
  summary.hosts[hostile] = summary.hosts['woodshop.example'];
  summary.review[hostile] = summary.review['woodshop.example'];
  await show(renderReport(summary, poisoned(sample.findings)), async (page) => {
    expect(await page.locator('img, #injected, a[href^="javascript"]').count()).toBe(0);
    expect(await page.locator('.side q').first().textContent()).toBe(hostile);
    expect(await overflows(page)).toBe(false);
  });
});

test('a thousand hosts, each with conflicts, can be filtered, sorted and opened', async () => {
  const { summary, findings } = sample;
  const names = Array.from({ length: 1_000 }, (_, n) => `shop-${n}.example`);
  const forAll = (make) => Object.fromEntries(names.map((name, n) => [name, make(n)]));
  const large = {
    ...summary,
    hosts: forAll((n) => ({
      ...summary.hosts['woodshop.example'],
      products: n === 612 ? 9_999 : 24,
      browserShare: n === 77 ? 1 : 0,
    })),
    review: forAll(() => summary.review['woodshop.example']),
    alerts: names.map((host) => ({ ...summary.alerts[0], host })),
  };
  const trends = names.map((host) => ({ ...findings.trends[0], host }));
  await show(renderReport(large, { ...findings, trends }), async (page) => {
    // Playwright's own selectors would walk the whole of this large page at every step.
    const find = async (selector) =>
      (await page.evaluateHandle((css) => document.querySelector(css), selector)).asElement();
    const firstHost = async () => (await find('#hosts tbody tr:not([hidden])')).getAttribute('data-host');
    expect(await page.evaluate(() => document.body.scrollHeight)).toBeLessThan(6_000);
    expect(await firstHost()).toBe('shop-612.example');
    await (await find('#hosts thead th:last-child button')).click();
    expect(await firstHost()).toBe('shop-77.example');

    await (await find('#filter')).fill('Shop-940.');
    expect(await firstHost()).toBe('shop-940.example');
    await (await find('[id="host-shop-940.example"] a')).click();
    expect(await (await find('[id="review-shop-940.example"] pre')).isVisible()).toBe(true);
  });
});

test('a run without pages, read without scripts, still says so', async () => {
  const { summary } = await new Schedule({}).run([]);
  const look = async (page) => {
    expect(await page.locator('main').innerText()).toMatch(/0 pages on 0 hosts.*Check the start URLs/s);
    expect(await page.isVisible('#filter')).toBe(false);
  };
  await show(renderReport({ ...summary, hints: ['Check the start URLs.'] }, null), look, { javaScriptEnabled: false });
});
