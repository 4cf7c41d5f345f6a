import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { modulesIn } from '../../bench/speed/bundled-modules.js';
import { explanationText } from '../../src/cli/explanation-text.js';
import { emptyFolder } from '../helpers/folders.js';
import { testShop } from '../helpers/held-shop.js';
import { jsonLines, shelfvote } from '../helpers/processes.js';
import { productPage, shopProduct } from '../helpers/shop-pages.js';

const demoPage = (name) => resolve(`fixtures/demo-shop/products/${name}.html`);

describe('shelfvote', () => {
  test('has --version and --help', async () => {
    const [version, help] = await Promise.all([shelfvote(['--version']), shelfvote(['--help'])]);
    expect(version).toMatchObject({ code: 0, stdout: `${JSON.parse(readFileSync('package.json', 'utf8')).version}\n` });
    expect(help).toMatchObject({ code: 0, stdout: expect.stringMatching(/extract .*crawl .*replay /s) });
  });

  test.concurrent.each([
    [[], 'Usage: shelfvote'],
    [['crawl', '--resum'], 'Did you mean --resume?'],
    [['extrct'], 'Did you mean extract?'],
    [['extract', 'notes.md'], 'notes.md: There is no such file.'],
    [['extract', '.'], 'is a folder'],
    [['extract', '-', '--url', 'kettle'], '--url: "kettle" is not a URL'],
    [['extract', '-', '--input', 'input.json'], 'input.json: There is no such file.'],
    [['replay'], 'There is no storage at storage'],
  ])('%j is bad input', async (args, message) => {
    expect(await shelfvote(args)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
  });
});

describe('shelfvote extract', () => {
  test('prints a line for each file, URL and standard input, in order', async () => {
    const shop = await testShop({ '/p': productPage(shopProduct(1)) });
    const stdin = productPage(shopProduct(2), { canonical: 'https://shop.example/products/walnut-shelf-2' });
    const { code, stdout, stderr } = await shelfvote(
      ['extract', demoPage('grinder'), shop.url('/p'), '-', shop.url('/gone'), demoPage('scale')],
      { stdin },
    );
    expect(jsonLines(stdout)).toMatchObject([
      { status: 'quarantined', record: { sku: 'FH-300' } },
      { status: 'accepted', record: { price: '21.50', url: shop.url('/p') } },
      { status: 'accepted', record: { price: '22.50', host: 'shop.example' } },
      { status: 'not-a-product', pageKind: 'not-found' },
      { status: 'not-a-product', pageKind: 'needs-browser' },
    ]);
    expect([code, stderr]).toEqual([0, expect.stringContaining('may need a browser')]);
  });

  test('applies --input to the host of --url, and --explain says why each candidate won or lost', async () => {
    const cwd = emptyFolder();
    const siteConfigs = [{ host: 'shop.example', reason: 'stale JSON-LD', trust: { price: 'microdata' } }];
    writeFileSync(join(cwd, 'input.json'), `\ufeff${JSON.stringify({ siteConfigs })} // settled`);
    const args = [
      'extract',
      demoPage('grinder'),
      '--url',
      'shop.example/products/grinder',
      '--input',
      'input.json',
      '--explain',
    ];
    const [{ status, record, explanation }] = jsonLines((await shelfvote(args, { cwd })).stdout);

    expect([status, record.price]).toEqual(['accepted', '74.00']);
    const priceFrom = (source) =>
      explanation.candidates.find((each) => each.field === 'price' && each.source === source);
    expect([priceFrom('microdata').verdict, priceFrom('json-ld').verdict]).toEqual(['won', 'lost']);
    expect(explanationText(explanation)).toMatch(/^price\n(?: {2}.*\n)*? {2}lost +89\S* +json-ld +[\d.]+ +\w/m);
  });

  test('loads no crawler code for a file', async () => {
    const { stderr } = await shelfvote(['extract', demoPage('kettle')], { env: { NODE_DEBUG: 'esm' } });
    const loaded = modulesIn(stderr.match(/file:\/\/[^\s'"]+\.[cm]?js/g)).join('\n');
    expect(loaded).toContain('build/extract/read-page.js');
    expect(loaded).not.toMatch(/build\/(?:crawl|catalogue)\/|node_modules\/(?:@?crawlee|apify|playwright)/);
  });

  test.each([430, 451])('calls a page that answers %i blocked', async (status) => {
    const shop = await testShop({ '/p': { status, body: 'Slow down' } });
    expect(jsonLines((await shelfvote(['extract', shop.url('/p')])).stdout)).toMatchObject([{ pageKind: 'blocked' }]);
  });

  test('fails when no page could be loaded', async () => {
    const shop = await testShop({ '/p': { status: 500, body: 'Sorry' } });
    expect(await shelfvote(['extract', shop.url('/p')])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('500'),
    });
  });
});
