import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { SCRIPT } from '../../src/output/report/script.js';
import { emptyFolder } from '../helpers/folders.js';
import { heldShop, testShop } from '../helpers/held-shop.js';
import { jsonLines, shelfvote, startNode, storedRows, until } from '../helpers/processes.js';
import { catalogueSite, productPage, shopProduct, shopProducts } from '../helpers/shop-pages.js';

function folderWith(files: Record<string, string> = {}) {
  const folder = emptyFolder();
  const fast = '{ "maxRequestsPerMinutePerHost": 0, "maxConcurrencyPerHost": 1, "maxRequestRetries": 0 }';
  for (const [name, text] of Object.entries({ 'fast.json': fast, ...files })) writeFileSync(join(folder, name), text);
  return folder;
}

const crawl = (args, cwd = folderWith()) => shelfvote(['crawl', '--input', 'fast.json', ...args], { cwd });

test('records go to standard output, and the summary to standard error', async () => {
  const shop = await testShop(catalogueSite(shopProducts(8)));
  const folder = folderWith();
  const { code, stdout, stderr } = await crawl([shop.url('/'), '--mode', 'catalogue', '--max-products', '5'], folder);
  expect([code, jsonLines(stdout).length], stderr).toEqual([0, 5]);
  expect(stderr).toMatch(/^Stopped at maxProducts, with \d+ pages: 5 accepted/m);
  expect(stderr).toMatch(/^Report: +storage\/key_value_stores\/default\/REPORT.html$/m);
  // The bundle must write the very script that the report's tests run in a browser.
  expect(readFileSync(join(folder, 'storage/key_value_stores/default/REPORT.html'), 'utf8')).toContain(SCRIPT);
});

test('a home page without --mode catalogue gets that hint', async () => {
  const shop = await testShop(catalogueSite(shopProducts(8)));
  expect(await crawl([shop.url('/')])).toMatchObject({
    code: 0,
    stdout: '',
    stderr: expect.stringMatching(/Hint: .*catalogue/),
  });
});

test("a spreadsheet's list is crawled into --out, with its columns and without its bad line", async () => {
  const products = shopProducts(2);
  const shop = await testShop(catalogueSite(products));
  const [first, second] = products.map(({ path }) => shop.host + path);
  const cwd = folderWith({ 'list.csv': `\ufeffours;url\r\nA-1;${first}\r\nA-2;to do\u009b\r\n\r\nA-3; ${second}\r\n` });
  const { code, stdout, stderr } = await crawl(
    ['--urls', 'list.csv', '--out', 'out/prices.csv', '--storage', 'kept'],
    cwd,
  );

  expect([code, stdout], stderr).toEqual([0, '']);
  expect(stderr).toContain('list.csv, line 3: "to do\\u009b" is not a URL');
  const rows = parse(readFileSync(join(cwd, 'out/prices.csv')), { bom: true, columns: true });
  expect(rows.map(({ price }) => price).sort()).toEqual(['20.50', '21.50']);
  expect(
    storedRows(join(cwd, 'kept'), 'default')
      .map(({ userData }) => userData.ours)
      .sort(),
  ).toEqual(['A-1', 'A-3']);
  expect(readdirSync(join(cwd, 'out'))).toEqual(['prices.csv']);
});

test('Ctrl-C stops cleanly and prints a command that resumes, after which --out is whole', async () => {
  const shop = await heldShop(shopProducts(12), 5);
  const cwd = folderWith();
  const args = ['crawl', shop.url('/'), '--mode', 'catalogue', '--input', 'fast.json', '--out', 'all.jsonl'];
  const first = startNode('cli/bin', args, { cwd });
  await until(shop.isHolding);
  first.child.kill('SIGINT');
  const { code, stderr } = await first.ended;
  expect(code, stderr).toBe(130);

  shop.release();
  const resumed = await shelfvote(/^To resume: (?:npx )?shelfvote (.*)$/m.exec(stderr)[1].split(' '), { cwd });
  expect(resumed).toMatchObject({ code: 0, stderr: expect.stringContaining('12 accepted') });
  const urls = jsonLines(readFileSync(join(cwd, 'all.jsonl'), 'utf8')).map(({ url }) => url);
  expect(urls.sort()).toEqual(shop.urls.toSorted());
  expect(shop.pagePaths().filter((path) => path === '/')).toHaveLength(1);
});

test('a run in which no page could be loaded fails and says why', async () => {
  const shop = await testShop({ '/p': { status: 500, body: 'Sorry' } });
  const { code, stderr } = await crawl([shop.url('/p')]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/\/p: .*500.*No page could be loaded/s)]);
});

test.each([
  [['--mode', 'catalog'], 'Did you mean "catalogue"?'],
  [['--out', 'prices.xlsx'], '"prices.xlsx" must end in .csv or .jsonl'],
  [['--urls', 'list.csv', '--out', 'list.csv'], 'would be overwritten'],
  [['--urls', 'empty.txt'], 'empty.txt holds no URL'],
  [['list.csv'], 'use --urls'],
])('%j stops before any request and touches no file', async (args, message) => {
  const shop = await testShop({});
  const cwd = folderWith({ 'list.csv': shop.url('/p'), 'empty.txt': '' });
  expect(await crawl([shop.url('/p'), ...args], cwd)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
  expect([shop.log, readdirSync(cwd).sort()]).toEqual([[], ['empty.txt', 'fast.json', 'list.csv']]);
});

test('replay says offline what a site config would release', async () => {
  const shop = await testShop({ '/p': productPage(shopProduct(1), { rivalPrice: '99.00' }) });
  const siteConfigs = [{ host: '127.0.0.1', reason: 'stale JSON-LD', trust: { price: 'microdata' } }];
  const cwd = folderWith({ 'settled.json': JSON.stringify({ siteConfigs }) });
  expect(await crawl([shop.url('/p')], cwd)).toMatchObject({
    stdout: '',
    stderr: expect.stringMatching(/\/p: .*price/),
  });
  const requests = shop.log.length;

  const [before, after] = await Promise.all([
    shelfvote(['replay'], { cwd }),
    shelfvote(['replay', '--input', 'settled.json'], { cwd }),
  ]);
  expect(jsonLines(before.stdout)).toMatchObject([{ verdict: 'unchanged' }]);
  expect(jsonLines(after.stdout)).toMatchObject([{ verdict: 'released', record: { price: '99.00' } }]);
  expect([after.stderr, shop.log.length]).toEqual([expect.stringContaining('1 would be released'), requests]);
});

test('a second run with --catalogue-name shows what changed, with page text kept from the terminal', async () => {
  let product = { ...shopProduct(1), name: 'Walnut \u009b2J Shelf' };
  const shop = await testShop(() => productPage(product));
  const cwd = folderWith();
  const args = [shop.url('/p'), '--catalogue-name', 'rivals'];
  expect((await crawl(args, cwd)).stderr).toContain('Changes: 1 new.');
  product = { ...product, price: '19.00' };
  const { stdout, stderr } = await crawl(args, cwd);
  expect(stderr).toMatch(/^Changes: 1 price.\n {2}price {2}21.50 EUR -> 19.00 EUR {2}Walnut/m);
  expect(stdout + stderr).not.toContain('\u009b');
});
