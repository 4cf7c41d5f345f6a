import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseSince } from '../../src/cli/since-date.js';
import { readChanges, readHistory } from '../../src/crawl/index.js';
import { priceHistory } from '../../src/pricing/changes/price-history.js';
import { storedChanges } from '../../src/pricing/changes/stored-changes.js';
import { Schedule, visit } from '../catalogue/visits.js';
import { wares } from '../catalogue/wares.js';
import { openShop } from '../crawl/crawling.js';
import { emptyFolder } from '../helpers/folders.js';
import { jsonLines, shelfvote } from '../helpers/processes.js';
import { GTINS, rivalPage } from '../pricing/rival-pages.js';

async function all(rows) {
  const list = [];
  for await (const row of rows) list.push(row);
  return list;
}
const brief = (points) => points.map(({ at, price, availability }) => `${at.slice(0, 10)} ${price} ${availability}`);

// The first release wrote these in three daily runs, so never write them again.
describe('what the first release stored', () => {
  const stored = { catalogueName: 'daily', storageDir: 'fixtures/stored-changes' };

  test('gives changes with every key', async () => {
    const last = await all(readChanges(stored));
    expect(last.map(({ change }) => change).sort()).toEqual(['price', 'removed']);
    expect(last.find(({ change }) => change === 'price')).toMatchObject({
      host: expect.stringMatching(/^shop.localhost:/),
      sku: 'AP-L',
      gtin: null,
      userData: { ours: 'apron' },
      percent: -50,
    });
    expect(await all(readChanges({ ...stored, since: new Date('2026-03-02') }))).toHaveLength(4);
  });

  test('gives a history by GTIN, id, URL and SKU', async () => {
    const kettle = await readHistory('36000291452', stored);
    expect(brief(kettle)).toEqual(['2026-03-01 49.90 InStock', '2026-03-02 44.90 OutOfStock']);
    expect(await readHistory(kettle[0].id, stored)).toEqual(kettle);
    expect(await readHistory(`${kettle[0].url}/?utm_source=mail`, stored)).toEqual(kettle);
    expect(brief(await readHistory('ap-l', stored))).toEqual(['2026-03-01 26.00 InStock', '2026-03-03 13.00 InStock']);
    expect(await readHistory(kettle[0].url.replace('kettle', 'apron'), stored)).toHaveLength(3);
    expect(brief(await readHistory(kettle[0].url.replace('kettle', 'jug'), stored))).toEqual([
      '2026-03-01 9.00 InStock',
      '2026-03-03 null null',
    ]);
  });

  test('is printed and exported by the commands', async () => {
    const cwd = emptyFolder();
    cpSync(stored.storageDir, join(cwd, 'storage'), { recursive: true });
    const run = (...args) => shelfvote([...args, '--catalogue-name', 'daily'], { cwd });
    const [history, exported, unknown] = await Promise.all([
      run('history', 'AP-L'),
      run('changes', '--since', '2026-03-03', '--out', 'changes.csv'),
      run('history', 'nothing'),
    ]);
    expect(jsonLines(history.stdout).map(({ price }) => price)).toEqual(['26.00', '13.00']);
    expect(readFileSync(join(cwd, 'changes.csv'), 'utf8'), exported.stderr).toMatch(
      /^price,Linen Apron L,\S+,26.00,13.00,-50,/m,
    );
    expect(unknown).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('no product with the URL') });
  });
});

test('a last run without changes gives none, and a history goes on when its page moves', async () => {
  const [schedule, [ash]] = [new Schedule(), wares(1)];
  const moved = visit({ ...ash, price: '90.00' }, { landsOn: '/products/ash-shelf-new' });
  for (const page of [visit(ash), moved, moved]) await schedule.run([page]);
  expect(await all(storedChanges('daily', schedule.storages))).toEqual([]);
  const points = await priceHistory('https://shop.example/products/ash-shelf-new', 'daily', schedule.storages);
  expect(points.map(({ price }) => price)).toEqual(['100.00', '90.00']);
  await expect(all(storedChanges('dialy', schedule.storages))).rejects.toThrow('no catalogue "dialy"');
});

test('--since takes ISO dates and ages, and refuses what could be two days', () => {
  expect(parseSince('2026-03-01 07:00+01:00').toISOString()).toBe('2026-03-01T06:00:00.000Z');
  expect(Date.now() - parseSince('2d').getTime()).toBeGreaterThanOrEqual(2 * 86_400_000);
  for (const text of ['01/02/2026', '2026-02-30', 'March']) expect(() => parseSince(text)).toThrow('is not a date');
});

test("--own goes from a spreadsheet's file to who is cheaper", async () => {
  const shop = await openShop({ '/kettle': rivalPage({ price: '45.00', gtin: GTINS[3] }) });
  const cwd = emptyFolder();
  writeFileSync(
    join(cwd, 'own.csv'),
    `Artikelnummer;Name;EAN;Preis (EUR);Rival\nK-1;Kettle;;50,00;${shop.url('/kettle')}\nK-2;Twin;36000291452;40,00;\nK-3;Jug;4,00638E+12;9,00;\n`,
  );
  const { code, stderr } = await shelfvote(['crawl', '--own', 'own.csv', '--browser', 'never'], { cwd });
  expect(code, stderr).toBe(0);
  expect(stderr).toContain('a rival is cheaper on 1 of 3 products, you are cheapest on 1, 1 found no match.');
  expect(stderr).toMatch(/K-1 +Kettle +50.00 EUR +45.00 +\+11.11% +2 +127.0.0.1/);
  expect(stderr).toMatch(/own.csv, line 4: A spreadsheet has rounded the GTIN/);
});
