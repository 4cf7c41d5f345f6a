import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { shiftableClock } from './simulation/clock.js';
import { type RunOptions, Schedule, type Visit, visit } from './visits.js';
import { type Ware, wares } from './wares.js';

let clock: ReturnType<typeof shiftableClock>;
beforeEach(() => {
  clock = shiftableClock();
});
afterEach(() => clock.restore());

const stock = wares(4);
const [ash, beech] = stock;
const shown = (ware: Ware) => visit(ware);
const gone = ({ path }: Ware): Visit => ({ path, outcome: 'gone' });
const german = (ware: Ware, price = ware.price) =>
  visit({ ...ware, name: `Regal ${ware.price}`, sku: '', price }, { landsOn: `/de${ware.path}` });
const giftCard = { path: '/', name: 'Gift Card', sku: 'GIFT', price: '25.00' };
const NOTHING = { new: 0, price: 0, availability: 0, removed: 0 };

/** Gives a function that runs on the next day. */
async function tracking(known = stock) {
  const schedule = new Schedule();
  await schedule.run(known.map(shown));
  return (pages: Visit[], { days = 1, ...options }: RunOptions & { days?: number } = {}) => {
    clock.advance(days);
    return schedule.run(pages, options);
  };
}

const OUTAGES: Record<string, (ware: Ware, n: number) => Visit> = {
  'answers 404': gone,
  'answers 404 for all but one': (ware, n) => (n === 0 ? visit({ ...ware, plugin: { price: '1.00' } }) : gone(ware)),
  'shows a notice': ({ path }) => ({ path, outcome: 'notAProduct', pageTitle: 'We have closed' }),
  'redirects to one page': ({ path }, n) => ({ path, outcome: 'notAProduct', landsOn: `/age?return=${n}` }),
  'shows one product everywhere': ({ path }) => visit(giftCard, { path }),
};

describe.each(Object.entries(OUTAGES))('a shop that %s', (name, outage) => {
  test('raises an alert and keeps its prices, until that has lasted four days', async () => {
    const day = await tracking();
    expect(await day(stock.map(outage))).toMatchObject({ changes: [], alerts: ['product-count'] });
    expect((await day(stock.map((ware) => visit({ ...ware, price: '50.00' })))).summary.changes).toEqual({
      ...NOTHING,
      price: 4,
    });
    for (const days of [1, 0.01, 0.01, 3]) expect((await day(stock.map(outage), { days })).changes).toEqual([]);
    expect((await day(stock.map(outage))).summary.changes.removed).toBe(name.includes('but one') ? 3 : 4);
  });
});

test('a weekly schedule needs three runs to believe a closing-down', async () => {
  const week = await tracking();
  const removed = async () => (await week(stock.map(gone), { days: 7 })).summary.changes.removed;
  expect([await removed(), await removed(), await removed(), await removed()]).toEqual([0, 0, 4, 0]);
});

test('a shop that no longer answers has closed after 30 days, but one that blocks us or is unreadable has not', async () => {
  const removedAfter = async (page: (ware: Ware) => Visit) => {
    const day = await tracking();
    const counts = [];
    for (const days of [1, 10, 10, 10]) counts.push((await day(stock.map(page), { days })).summary.changes.removed);
    return counts;
  };
  expect(await removedAfter(({ path }) => ({ path, outcome: 'failed' }))).toEqual([0, 0, 0, 4]);
  expect(await removedAfter(({ path }) => ({ path, outcome: 'blocked' }))).toEqual([0, 0, 0, 0]);
  const redesigned = ({ path, name }: Ware): Visit => ({
    path,
    outcome: 'notAProduct',
    pageTitle: `${name} | Woodshop`,
  });
  expect(await removedAfter(redesigned)).toEqual([0, 0, 0, 0]);
});

describe('one product that is gone', () => {
  const pages = [gone(ash), ...stock.slice(1).map(shown)];
  const REMOVED = ['removed Ash Shelf: 100.00 EUR InStock > -'];

  test('stays if the others are gone too by the end of the run, or it is back', async () => {
    const day = await tracking();
    expect(await day(pages, { lookingAgain: stock.map(gone) })).toMatchObject({
      changes: [],
      alerts: ['product-count'],
    });
    expect((await day(pages, { lookingAgain: [gone(ash), shown(beech)] })).changes).toEqual([]);
    expect((await day(pages, { lookingAgain: stock.map(shown) })).changes).toEqual([]);
    expect(await day(pages)).toMatchObject({ changes: REMOVED, alerts: [] });
  });

  test('needs a second run where there is no second look', async () => {
    const limited = await tracking();
    expect((await limited(pages, { stopReason: 'maxPages' })).changes).toEqual([]);
    expect((await limited(pages, { stopReason: 'maxPages' })).changes).toEqual(REMOVED);
    const alone = await tracking([ash]);
    expect((await alone([gone(ash)])).changes).toEqual([]);
    expect((await alone([gone(ash)])).changes).toEqual(REMOVED);
  });

  test.each([
    [179, ['new Ash Shelf: - > 80.00 EUR InStock', 'price Ash Shelf: 100.00 EUR InStock > 80.00 EUR InStock']],
    [181, ['new Ash Shelf: - > 80.00 EUR InStock']],
  ])('and returns after %i days', async (days, expected) => {
    const day = await tracking();
    await day(pages);
    expect((await day([visit({ ...ash, price: '80.00' })], { days })).changes).toEqual(expected);
  });
});

test('several products that go on one day take a second run', async () => {
  const many = wares(12);
  const day = await tracking(many);
  const pages = many.map((ware, n) => (n < 5 ? gone(ware) : shown(ware)));
  expect(await day(pages)).toMatchObject({ changes: [], alerts: ['product-count'] });
  expect(await day(pages)).toMatchObject({ alerts: [], summary: { changes: { removed: 5 } } });
});

test('a variant that returns is compared with its old price', async () => {
  const [small, large] = [
    { sku: 'A-S', size: 'S', price: '20.00' },
    { sku: 'A-L', size: 'L', price: '24.00' },
  ];
  const day = await tracking([{ ...ash, variants: [small, large, { sku: 'A-M', size: 'M', price: '22.00' }] }]);
  await day([visit({ ...ash, variants: [small, large] })]);
  const { changes } = await day([
    visit({ ...ash, variants: [small, large, { sku: 'A-M', size: 'M', price: '19.00' }] }),
  ]);
  expect(changes).toEqual([
    'new Ash Shelf M: - > 19.00 EUR InStock',
    'price Ash Shelf M: 22.00 EUR InStock > 19.00 EUR InStock',
  ]);
});

describe('a redirect to another market', () => {
  test('at other prices changes nothing until it has lasted, and then carries the old prices along', async () => {
    const day = await tracking();
    const pages = stock.map((ware) => german(ware, '70.00'));
    for (const days of [1, 1, 2]) expect((await day(pages, { days })).changes).toEqual([]);
    expect((await day(pages)).summary.changes).toEqual({ ...NOTHING, price: 4 });
    expect((await day(stock.map(shown))).summary.changes).toEqual({ ...NOTHING, price: 4 });
  });

  test('at the same prices reports their changes from the second run, under the known names', async () => {
    const day = await tracking();
    const pages = [german(ash, '90.00'), ...stock.slice(1).map((ware) => german(ware))];
    expect((await day(pages)).changes).toEqual([]);
    expect((await day(pages)).changes).toEqual(['price Ash Shelf: 100.00 EUR InStock > 90.00 EUR InStock']);
    expect((await day([visit({ ...ash, price: '90.00' }), ...stock.slice(1).map(shown)])).changes).toEqual([]);
  });
});

test('a product that left the input is forgotten after 180 days, and so is a whole shop', async () => {
  const schedule = new Schedule();
  await schedule.run([shown(ash), shown(beech), visit(ash, { origin: 'https://other.example' })]);
  const shops = () => schedule.storages.keys('daily-state').filter((key) => key.startsWith('shop-')).length;
  clock.advance(170);
  await schedule.run([shown(ash)]);
  expect(shops()).toBe(2);
  clock.advance(11);
  expect((await schedule.run([shown(ash)])).changes).toEqual([]);
  expect(shops()).toBe(1);
  expect((await schedule.run([shown(beech)])).changes).toEqual(['new Beech Shelf: - > 101.00 EUR InStock']);
});
