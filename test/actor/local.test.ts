import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { emptyFolder, PROJECT } from '../helpers/folders.js';
import { heldShop } from '../helpers/held-shop.js';
import { start, startNode, storedRows, until } from '../helpers/processes.js';
import { shopProducts } from '../helpers/shop-pages.js';

function storageWith(input: string | Buffer) {
  const storage = emptyFolder();
  mkdirSync(join(storage, 'key_value_stores/default'), { recursive: true });
  writeFileSync(join(storage, 'key_value_stores/default/INPUT.json'), input);
  return storage;
}

const actor = (storage, env = {}) => startNode('main', [], { env: { CRAWLEE_STORAGE_DIR: storage, ...env } });

test('`npx crawlee run` works on the sample INPUT', async () => {
  const storage = storageWith(readFileSync('storage/key_value_stores/default/INPUT.json'));
  const { code, stderr } = await start('npx', ['--no', 'crawlee', 'run'], {
    cwd: PROJECT,
    env: { CRAWLEE_STORAGE_DIR: storage },
  }).ended;
  expect(code, stderr).toBe(0);
  expect(
    storedRows(storage, 'default')
      .map(({ price }) => price)
      .sort(),
  ).toEqual(['24.00', '27.50', '32.00', '49.90', '74.00']);
});

test('an INPUT saved as UTF-16 with comments runs, and CRAWLEE_PURGE_ON_START=0 resumes it', async () => {
  const shop = await heldShop(shopProducts(10), 4);
  const json = JSON.stringify({ startUrls: shop.urls, maxRequestsPerMinutePerHost: 0, maxConcurrencyPerHost: 1 });
  const storage = storageWith(Buffer.from(`\ufeff// Rivals\r\n${json}`, 'utf16le'));
  const first = actor(storage);
  await until(shop.isHolding);
  first.child.kill('SIGTERM');
  expect((await first.ended).stderr).toContain('To resume: CRAWLEE_PURGE_ON_START=0 npm start');

  shop.release();
  expect((await actor(storage, { CRAWLEE_PURGE_ON_START: '0' }).ended).code).toBe(0);
  expect(
    storedRows(storage, 'default')
      .map(({ url }) => url)
      .sort(),
  ).toEqual(shop.urls.toSorted());
  expect(shop.pagePaths().filter((path) => path.endsWith('shelf-0'))).toHaveLength(1);
});

test.each([
  ['no INPUT', emptyFolder, 'There is no input. Write'],
  ['a mistyped key', () => storageWith('{ "startUrl": [] }'), 'Did you mean "startUrls"?'],
  [
    'Apify Proxy without a password',
    () => storageWith('{ "startUrls": ["127.0.0.1:1"], "proxyConfiguration": { "useApifyProxy": true } }'),
    'proxyConfiguration: Apify Proxy needs APIFY_PROXY_PASSWORD',
  ],
])('%s is bad input', async (_, storage, message) => {
  expect(await actor(storage()).ended).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test('the demo shows its cases over two days, and ends by pointing at its report', async () => {
  const { code, stdout, stderr } = await start(process.execPath, [join(PROJECT, 'scripts/demo.mjs')]).ended;
  expect(code, stderr).toBe(0);
  expect(stdout).toMatch(/Gooseneck Kettle +49.90 EUR +InStock +json-ld +accepted +agreement/);
  expect(stdout).toMatch(/Stoneware Teapot +32.00 EUR +PreOrder +json-ld +accepted +fallback: stock from microdata/);
  expect(stdout).toMatch(/Hand Coffee Grinder +74.00 EUR .* accepted +stale markup/);
  expect(stdout).toMatch(/Coffee Scale with Timer .* quarantined +conflict: (?=.*json-ld 28)(?=.*shoppers see 23)/);
  expect(stdout).toMatch(/Brewing Scale +27.50 EUR .* JavaScript only/);
  expect(stdout).toMatch(/Linen Apron.* variants: S 24.00, M 24.00, L 26.00/);
  expect(stdout).toMatch(/K-1 +Gooseneck Kettle +47.90 EUR +25.50 +\+87.84% +2 +brewhaus/);
  expect(stdout).toMatch(/52.00 EUR +InStock +brewhaus(?:.*\n)+.*25.50 EUR +InStock +brewhaus/);
  expect(stdout).toMatch(/^Alert: potworks/m);
  expect(readFileSync(new URL(stdout.trim().split('\n').at(-1)), 'utf8')).toContain('Take the price that shoppers see');
});
