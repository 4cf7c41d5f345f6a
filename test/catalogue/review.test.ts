import { afterEach, describe, expect, test, vi } from 'vitest';
import { replay } from '../../src/catalogue/replay.js';
import { htmlPage } from '../helpers/shop-pages.js';
import { ORIGIN, Schedule, visit } from './visits.js';
import { type Ware, wares } from './wares.js';

afterEach(() => vi.useRealTimers());

const stock = wares(4);
const withPlugin = (plugin: (price: number, n: number) => Ware['plugin']) =>
  stock.map((ware, n) => visit({ ...ware, plugin: plugin(Number(ware.price), n) }));
const stale = withPlugin((price, n) => ({ price: (price - 31 - n * 3).toFixed(2) }));

function offerPage({ path, name }: Ware, ...offers: object[]) {
  const blocks = offers.map((offer) => {
    const product = {
      '@context': 'https://schema.org',
      '@type': 'Product',
      name,
      offers: { '@type': 'Offer', ...offer },
    };
    return `<script type="application/ld+json">${JSON.stringify(product)}</script>`;
  });
  return { path, html: htmlPage(name, `<main><h1>${name}</h1><button>Add to cart</button></main>`, blocks.join('')) };
}

async function replayed(schedule: Schedule, input = {}) {
  const all = [];
  for await (const page of replay(schedule.settings(input), schedule.storages)) all.push(page);
  return all.sort((a, b) => String(a.url).localeCompare(b.url));
}

describe('conflicts are grouped, and every suggested config settles its group', () => {
  const twoBlocks = stock.map((ware) =>
    offerPage(ware, { price: ware.price, priceCurrency: 'EUR' }, { price: '55.00', priceCurrency: 'EUR' }),
  );
  test.each([
    ['source-off', /shoppers see differs from the price in the JSON-LD/, stale, ['100.00 EUR', '69.00 EUR']],
    ['source-off', /more than one price in the JSON-LD/, twoBlocks, ['100.00 EUR', '55.00 EUR']],
    [
      'tax-ratio',
      /shoppers see is 19% above the price in the JSON-LD/,
      withPlugin((price) => ({ price: (price / 1.19).toFixed(2) })),
      ['100.00 EUR', '84.03 EUR'],
    ],
    [
      'wrong-currency',
      /USD in the JSON-LD/,
      withPlugin((price) => ({ price: `${price + 9}.00`, currency: 'USD' })),
      ['100.00 EUR', '109.00 USD'],
    ],
    [
      'factor-100',
      /JSON-LD markup is 100 times the price that shoppers see/,
      withPlugin((price) => ({ price: (price * 100).toFixed(2) })),
      ['100.00 EUR', '10000.00 EUR'],
    ],
  ])('%s %s', async (pattern, description, pages, firstPrices) => {
    const schedule = new Schedule({});
    const { groups } = (await schedule.run(pages)).summary.review['shop.example'];
    expect(groups).toMatchObject([{ pattern, count: 4, description: expect.stringMatching(description) }]);
    const prices = [];
    for (const { siteConfig } of groups[0].suggestions) {
      const results = await replayed(schedule, { siteConfigs: [siteConfig] });
      expect(results.map(({ verdict }) => verdict)).toEqual(Array(4).fill('released'));
      prices.push(`${results[0].record.price} ${results[0].record.currency}`);
    }
    expect(prices.sort()).toEqual(firstPrices.toSorted());
  });

  test("a missing currency is offered the host's usual one", async () => {
    const schedule = new Schedule({});
    const pages = [visit(stock[0]), ...stock.slice(1).map((ware) => offerPage(ware, { price: ware.price }))];
    const [group] = (await schedule.run(pages)).summary.review['shop.example'].groups;
    expect(group).toMatchObject({
      pattern: 'failed-validation',
      count: 3,
      suggestions: [{ siteConfig: { currency: 'EUR' } }],
    });
    const results = await replayed(schedule, { siteConfigs: [group.suggestions[0].siteConfig] });
    expect(results.map(({ verdict, differences }) => [verdict, differences])).toEqual(
      Array(3).fill(['released', [{ field: 'currency', before: null, after: 'EUR' }]]),
    );
  });

  test('a price jump stays held in a replay until the host may jump that far', async () => {
    const schedule = new Schedule();
    const day = (price: string) => [visit({ ...stock[0], sources: 'json-ld', price })];
    await schedule.run(day('10.00'));
    const [group] = (await schedule.run(day('250.00'))).summary.review['shop.example'].groups;
    const input = { siteConfigs: [group.suggestions[0].siteConfig] };
    expect(group.pattern).toBe('price-jump');
    expect(await replayed(schedule)).toMatchObject([{ verdict: 'unchanged' }]);
    expect(await replayed(schedule, input)).toMatchObject([{ verdict: 'released' }]);
    expect((await schedule.run(day('250.00'), { input })).summary.changes.price).toBe(1);
  });
});

test('one price that is a tax rate away by chance stays with its stale source', async () => {
  const pages = withPlugin((price, n) => ({ price: (n === 0 ? price / 1.2 : 50 + n).toFixed(2) }));
  const { groups } = (await new Schedule({}).run(pages)).summary.review['shop.example'];
  expect(groups).toMatchObject([{ pattern: 'source-off', count: 4 }]);
});

test('a suggestion joins the config that covers the host, and repeats none of its secrets', async () => {
  const present = { host: 'shop.example', reason: 'Swiss market', cookies: { session: 'hunter2' } };
  const schedule = new Schedule({ siteConfigs: [present] });
  const { summary } = await schedule.run(stale.map((page) => ({ ...page, origin: 'https://www.shop.example' })));
  const { siteConfig, replaces } = summary.review['www.shop.example'].groups[0].suggestions[0];
  expect(JSON.stringify(summary)).not.toContain('hunter2');
  expect(replaces).toEqual([]);
  expect(schedule.settings({ siteConfigs: [present, siteConfig] }).siteConfigs).toMatchObject([
    { cookies: present.cookies, trust: siteConfig.trust },
  ]);
});

test('the ten samples are the closest calls', async () => {
  const lopsided = wares(14).map((ware) => visit({ ...ware, plugin: { price: '55.00' } }));
  const [close] = wares(1, 39);
  const tie = offerPage(close, { price: '10.00', priceCurrency: 'EUR' }, { price: '55.00', priceCurrency: 'EUR' });
  const { samples } = (await new Schedule({}).run([...lopsided, tie])).summary.review['shop.example'];
  expect(samples).toHaveLength(10);
  expect(samples[0]).toMatchObject({ url: ORIGIN + close.path, margin: 0 });
  expect(samples[1].margin).toBeGreaterThan(0);
});

describe('saved pages', () => {
  const on = async (schedule: Schedule, day: string, pages) => {
    vi.useFakeTimers({ toFake: ['Date'], now: new Date(`2026-03-${day}T06:00:00Z`) });
    return (await schedule.run(pages)).outcomes[0]?.rows?.[0].record;
  };

  test('keep firstSeenAt while the conflict lasts, and start again after an accepted day', async () => {
    const schedule = new Schedule({});
    await on(schedule, '01', [stale[0]]);
    await on(schedule, '02', [{ path: stale[0].path }]);
    expect(await on(schedule, '03', [stale[0]])).toMatchObject({
      firstSeenAt: '2026-03-01T06:00:00.000Z',
      formatVersion: 1,
    });
    await on(schedule, '04', [visit(stock[0])]);
    expect(await replayed(schedule)).toEqual([]);
    expect((await on(schedule, '05', [stale[0]])).firstSeenAt).toBe('2026-03-05T06:00:00.000Z');
    expect(schedule.storages.keys('shelfvote-quarantine')).toHaveLength(2);
  });

  test('expire, counted from the last time they were saved', async () => {
    const schedule = new Schedule({ snapshotRetentionDays: 5 });
    await on(schedule, '01', [stale[0], stale[1]]);
    const { snapshot } = await on(schedule, '06', [stale[1]]);
    expect(await replayed(schedule)).toHaveLength(2);
    await on(schedule, '07', []);
    expect(schedule.storages.keys(snapshot.store)).toEqual([snapshot.key, expect.stringMatching(/^seen-/)]);
    await on(schedule, '12', []);
    expect(schedule.storages.keys(snapshot.store)).toEqual([]);
  });

  test('are replayed without a write, and a damaged one costs only itself', async () => {
    const schedule = new Schedule();
    const { snapshot } = await on(schedule, '01', stale);
    schedule.storages.records.get(snapshot.store).set(snapshot.key, Buffer.from('half a file'));
    const { writes } = schedule.storages;
    const verdicts = (await replayed(schedule)).map(({ verdict }) => verdict);
    expect(verdicts.sort()).toEqual(['unchanged', 'unchanged', 'unchanged', 'unreadable']);
    expect(schedule.storages.writes).toBe(writes);
  });

  test('that cannot be stored leave the row without a snapshot', async () => {
    const schedule = new Schedule({});
    schedule.storages.killAtWrite = 1;
    expect(await on(schedule, '01', [stale[0]])).toMatchObject({ snapshot: null, reviewReason: expect.any(String) });
  });
});
