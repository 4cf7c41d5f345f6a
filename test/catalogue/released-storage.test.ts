import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { crawl, openShop } from '../crawl/crawling.js';
import { emptyFolder } from '../helpers/folders.js';
import { storedRows } from '../helpers/processes.js';
import { redirect } from '../helpers/shop.js';
import { htmlPage } from '../helpers/shop-pages.js';
import { shiftableClock } from './simulation/clock.js';
import { brief, warePage, wares } from './wares.js';

// Version 0.1 wrote this folder, so never write it again. It ran on 1, 2 and 3 March 2026:
// 1. Ash to Larch at shop.example, with Cedar quarantined, and Maple at other.example.
// 2. Larch and Maple left the input. Elm redirected to the home page, and awaits confirmation.
// 3. Ash fell to 90.00, and the run was stopped while it waited for Beech.
const RELEASED = 'fixtures/storage-0.1';
const [ash, beech, cedar, elm, larch, maple] = wares(6);

let clock: ReturnType<typeof shiftableClock>;
beforeEach(() => {
  clock = shiftableClock();
  clock.advance((Date.parse('2026-03-04T06:00:00Z') - Date.now()) / 86_400_000);
});
afterEach(() => clock.restore());

async function upgraded() {
  const directory = emptyFolder();
  cpSync(RELEASED, directory, { recursive: true });
  const stock = [
    { ...ash, price: '90.00' },
    { ...beech, price: '95.00' },
    { ...cedar, plugin: { price: '55.00' } },
    { ...larch, price: '99.00' },
    { ...maple, price: '98.00' },
  ];
  // The server stands in as a proxy, so that the shops keep the addresses in the stored state.
  const server = await openShop(({ pathname }) => {
    const ware = stock.find(({ path }) => path === pathname);
    if (ware) return warePage(ware);
    return pathname === elm.path
      ? redirect('/')
      : pathname === '/'
        ? htmlPage('Woodshop', '<h1>Woodshop</h1>')
        : undefined;
  });
  const run = async (listed = [ash, beech, cedar, elm], more = {}, resume = false) => {
    const earlier = storedRows(directory, 'daily-changes').length;
    const startUrls = listed.map(({ path }) => `http://${path === maple.path ? 'other' : 'shop'}.example${path}`);
    const proxyConfiguration = { proxyUrls: [server.origin] };
    const result = await crawl(
      { startUrls, catalogueName: 'daily', conflictPolicy: 'strict', proxyConfiguration, ...more },
      { directory, resume },
    );
    return { ...result, changes: storedRows(directory, 'daily-changes').slice(earlier).map(brief).sort() };
  };
  const shopCount = () =>
    readdirSync(join(directory, 'key_value_stores/daily-state')).filter((name) => name.startsWith('shop-')).length;
  return { run, shopCount };
}

const NEXT_CHANGES = [
  'price Beech Shelf: 101.00 EUR InStock > 95.00 EUR InStock',
  'removed Elm Shelf: 103.00 EUR InStock > -',
];

test('the stopped run resumes', async () => {
  const { changes, accepted, summary } = await (await upgraded()).run(undefined, {}, true);
  expect([changes, accepted.length, summary.changes.price]).toEqual([NEXT_CHANGES, 2, 2]);
});

test('a new run goes on, and nothing expires unasked however old it gets', async () => {
  const { run } = await upgraded();
  expect((await run()).changes).toEqual(NEXT_CHANGES);
  clock.advance(400);
  await run();
  clock.advance(1);
  const { changes, quarantined } = await run([larch, maple]);
  expect(changes).toEqual([
    'price Larch Shelf: 104.00 EUR InStock > 99.00 EUR InStock',
    'price Maple Shelf: 105.00 EUR InStock > 98.00 EUR InStock',
  ]);
  // This version's row of 4 March 2026 has expired.
  expect(quarantined.map(({ scrapedAt }) => scrapedAt.slice(0, 10))).toEqual([
    '2026-03-01',
    '2026-03-02',
    '2027-04-08',
  ]);
});

test('limits that the user sets cover what version 0.1 stored', async () => {
  const { run, shopCount } = await upgraded();
  clock.advance(20);
  const limits = { stateRetentionDays: 10, quarantineRetentionDays: 10 };
  await run(undefined, limits);
  expect(shopCount()).toBe(1);
  const { changes, quarantined } = await run([larch], limits);
  expect([changes, quarantined.length]).toEqual([['new Larch Shelf: - > 99.00 EUR InStock'], 1]);
});
