import { expect, test } from 'vitest';
import { Schedule, visit } from './visits.js';
import { type Ware, wares } from './wares.js';

const selectors = {
  siteConfigs: [{ host: 'shop.example', reason: 'Test', selectors: { price: ['.price', '.amount'] } }],
};
const each = (edit: (ware: Ware) => Partial<Ware>) => (ware: Ware) => visit({ ...ware, ...edit(ware) });
const scaled = (ware: Ware, factor: number) => (Number(ware.price) * factor).toFixed(2);

async function messagesAfter(count: number, days: ((ware: Ware, n: number) => object)[], input = {}) {
  const schedule = new Schedule({ catalogueName: 'daily', ...input });
  const stock = wares(count);
  expect((await schedule.run(stock.map((ware) => visit(ware)))).alerts).toEqual([]);
  let alerts = [];
  for (const day of days) ({ alerts } = (await schedule.run(stock.map(day))).summary);
  return alerts.map(({ host, kind, message }) => `${host} ${kind}: ${message}`);
}

const failing = ({ path }: Ware) => ({ path });
const firstFails = (ware: Ware, n: number) => (n === 0 ? failing(ware) : visit(ware));
const stalePlugin = each(() => ({ plugin: { price: '70.00' } }));

const CASES = [
  ['conflict-rate: Sources disagree on the price of 100% of 12 products, up from 0%.', [stalePlugin], {}],
  [
    'conflict-rate: Sources disagree on the price of 100% of 12 products, up from 0%.',
    [stalePlugin],
    { conflictPolicy: 'lenient' },
  ],
  [/coverage: Structured coverage fell from \d+% to 0%\./, [each(() => ({ sources: 'visible' }))], {}],
  ['product-count: Found 0 products where 12 were known.', [failing], {}],
  [
    'selector: The selectors for price matched 0% of pages, down from 100%.',
    [each(() => ({ priceClass: 'cost' }))],
    selectors,
  ],
  [
    'selector: The primary selector for price matched 0% of pages, down from 100%.',
    [each(() => ({ priceClass: 'amount' }))],
    selectors,
  ],
  ['price-shift: The prices of 12 of 12 products fell at once.', [each((ware) => ({ price: scaled(ware, 0.8) }))], {}],
  ['price-shift: The prices of 12 of 12 products changed currency at once.', [each(() => ({ currency: 'CHF' }))], {}],
  ['stale-prices: 1 product had no accepted price for 3 runs or more.', [firstFails, firstFails, firstFails], {}],
];

test.each(CASES)('%s', async (message, days, input) => {
  const expected = typeof message === 'string' ? `shop.example ${message}` : expect.stringMatching(message);
  expect(await messagesAfter(12, days, input)).toEqual([expected]);
  if (days[0] !== failing) expect(await messagesAfter(9, days, input)).toEqual([]);
});

test('losing every product is an alert at any size', async () => {
  expect(await messagesAfter(1, [failing])).toEqual([
    'shop.example product-count: Found 0 products where 1 was known.',
  ]);
  expect(await messagesAfter(3, [firstFails])).toEqual([]);
});

test('coverage that a new site config lowers is no drift', async () => {
  const schedule = new Schedule();
  const pages = wares(10).map((ware) => visit(ware));
  const before = await schedule.run(pages);
  const trust = { price: 'heuristic', currency: 'heuristic', name: 'heuristic', availability: 'heuristic' };
  const siteConfigs = [{ host: 'shop.example', reason: 'Test', trust }];
  const after = await schedule.run(pages, { input: { siteConfigs } });
  const coverageOf = ({ summary }) => summary.hosts['shop.example'].structuredCoverage;
  expect(coverageOf(before) - coverageOf(after)).toBeGreaterThan(0.2);
  expect(after.alerts).toEqual([]);
});

test('ordinary days raise nothing', async () => {
  const busyDay = (ware: Ware, n: number) =>
    n < 2 ? stalePlugin(ware) : n < 4 ? failing(ware) : visit({ ...ware, price: scaled(ware, n < 9 ? 0.9 : 1) });
  expect(await messagesAfter(20, [busyDay, busyDay])).toEqual([]);
});

test('a whole shop of held-back jumps is a shift as well', async () => {
  const alerts = await messagesAfter(12, [each((ware) => ({ sources: 'json-ld', price: scaled(ware, 100) }))]);
  expect(alerts).toEqual([
    'shop.example conflict-rate: Quarantine holds 100% of 12 products, up from 0%.',
    'shop.example price-shift: The prices of 12 of 12 products rose at once.',
  ]);
});

test('a limit or a shorter list of URLs is no collapse', async () => {
  const schedule = new Schedule();
  const pages = wares(12).map((ware) => visit(ware));
  await schedule.run(pages);
  for (const stopReason of ['maxPages', 'finished', 'finished', 'finished']) {
    expect(await schedule.run(pages.slice(0, 2), { stopReason })).toMatchObject({ alerts: [], changes: [] });
  }
});
