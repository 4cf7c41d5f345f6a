import { describe, expect, test } from 'vitest';
import { ORIGIN, Schedule, visit } from './visits.js';
import { type Ware, wares } from './wares.js';

const [ash, beech, cedar] = wares(3);
const sizes = [
  { sku: 'APRON-S', size: 'S', price: '20.00' },
  { sku: 'APRON-M', size: 'M', price: '22.00' },
  { sku: 'APRON-L', size: 'L', price: '24.00' },
];
const apron: Ware = {
  path: '/products/linen-apron',
  name: 'Linen Apron',
  sku: 'APRON',
  price: '20.00',
  variants: sizes,
};
const withSize = (size: string, edit: object): Ware => ({
  ...apron,
  variants: sizes.map((variant) => (variant.size === size ? { ...variant, ...edit } : variant)),
});

async function knowing(...known: Ware[]) {
  const schedule = new Schedule();
  await schedule.run(known.map((ware) => visit(ware)));
  return schedule;
}

describe('a simple product', () => {
  test('is new once, with every key of a change row', async () => {
    const schedule = new Schedule();
    const { rows, outcomes, summary } = await schedule.run([visit(ash)]);
    expect(rows).toEqual([
      {
        change: 'new',
        host: 'shop.example',
        sku: 'W-1000',
        gtin: null,
        userData: null,
        percent: null,
        id: outcomes[0].record.id,
        variantId: null,
        url: ORIGIN + ash.path,
        name: 'Ash Shelf',
        before: null,
        after: { price: '100.00', currency: 'EUR', availability: 'InStock' },
        runId: summary.runId,
        detectedAt: expect.stringMatching(/^\d{4}-.*Z$/),
      },
    ]);
    expect((await schedule.run([visit(ash)])).changes).toEqual([]);
  });

  test('gives a row for its amount, its currency and its stock', async () => {
    const schedule = await knowing(ash, beech, cedar);
    const { changes } = await schedule.run([
      visit({ ...ash, price: '90.00', soldOut: true }),
      visit({ ...beech, currency: 'CHF' }),
      visit({ ...cedar, price: '102.0' }),
    ]);
    expect(changes).toEqual([
      'price Ash Shelf: 100.00 EUR InStock > 90.00 EUR OutOfStock',
      'availability Ash Shelf: 100.00 EUR InStock > 90.00 EUR OutOfStock',
      'price Beech Shelf: 101.00 EUR InStock > 101.00 CHF InStock',
    ]);
  });

  test('keeps its last price through failures, blocks, quarantine and runs that leave it out', async () => {
    const schedule = await knowing(ash, beech);
    for (const page of [
      { path: ash.path, outcome: 'failed' },
      { path: ash.path, outcome: 'blocked' },
      { path: ash.path, outcome: 'disallowed' },
      { path: ash.path, outcome: 'notAProduct' },
      { path: ash.path, outcome: 'notAProduct' },
      visit({ ...ash, price: '80.00', plugin: { price: '70.00' } }),
      visit(cedar, { html: undefined }),
    ]) {
      expect((await schedule.run([page, visit(beech)])).changes).toEqual([]);
    }
    expect((await schedule.run([visit({ ...ash, price: '80.00' })])).changes).toEqual([
      'price Ash Shelf: 100.00 EUR InStock > 80.00 EUR InStock',
    ]);
  });

  test('that starts in quarantine is new only when accepted, and is never removed before that', async () => {
    const schedule = await knowing({ ...ash, plugin: { price: '70.00' } }, { ...beech, plugin: { price: '70.00' } });
    expect(schedule.changes).toEqual([]);
    const { changes } = await schedule.run([visit(ash), { path: beech.path, outcome: 'gone' }]);
    expect(changes).toEqual(['new Ash Shelf: - > 100.00 EUR InStock']);
  });
});

describe('variants', () => {
  test.each(['nested', 'rows'])('change one by one when %s', async (variants) => {
    const schedule = new Schedule({ catalogueName: 'daily', variants });
    expect((await schedule.run([visit(apron)])).changes).toHaveLength(3);
    const next = [
      { ...sizes[0], soldOut: true },
      { ...sizes[1], price: '19.00' },
      { sku: 'APRON-XL', size: 'XL', price: '26.00' },
    ];
    const { changes, rows, outcomes } = await schedule.run([visit({ ...apron, variants: next })]);
    expect(changes).toEqual([
      'availability Linen Apron S: 20.00 EUR InStock > 20.00 EUR OutOfStock',
      'price Linen Apron M: 22.00 EUR InStock > 19.00 EUR InStock',
      'new Linen Apron XL: - > 26.00 EUR InStock',
      'removed Linen Apron L: 24.00 EUR InStock > -',
    ]);
    expect(new Set(rows.map(({ variantId }) => variantId)).size).toBe(4);
    const storedIds = outcomes[0].rows.map(({ record }) => record.id);
    for (const { id } of rows.slice(0, 3)) expect(storedIds).toContain(id);
  });

  test('do not change with their order, their ids, or the way they are stored', async () => {
    const schedule = await knowing(apron);
    expect((await schedule.run([visit({ ...apron, variants: sizes.toReversed() })])).changes).toEqual([]);
    expect((await schedule.run([visit(apron)], { input: { variants: 'rows' } })).changes).toEqual([]);
    expect((await schedule.run([visit(withSize('M', { sku: 'APRON-MEDIUM' }))])).changes).toEqual([]);
  });

  test('are not removed by losing the markup that listed them', async () => {
    const schedule = await knowing(apron);
    expect((await schedule.run([visit({ ...apron, sources: 'visible' })])).changes).toEqual([]);
    expect((await schedule.run([visit(apron)])).changes).toEqual([]);
  });

  test('that two start URLs both list change once, under the record that selects them', async () => {
    const schedule = new Schedule();
    const pages = (ware: Ware) =>
      ['S', 'M'].map((size) => visit(ware, { path: `${apron.path}?variant=APRON-${size}` }));
    expect((await schedule.run(pages(apron))).changes).toHaveLength(3);
    const { rows, outcomes } = await schedule.run(pages(withSize('M', { price: '21.00' })));
    expect(rows).toMatchObject([{ change: 'price', id: outcomes[1].record.id }]);
  });

  test('are each removed with their page', async () => {
    const { changes } = await (await knowing(apron, ash)).run([{ path: apron.path, outcome: 'gone' }, visit(ash)]);
    expect(changes.map((change) => change.split(':')[0])).toEqual(
      ['S', 'M', 'L'].map((size) => `removed Linen Apron ${size}`),
    );
  });
});

describe('an address that leads elsewhere', () => {
  test('to another product is a removal, not a price change', async () => {
    const { changes } = await (await knowing(ash, cedar)).run([
      visit(beech, { path: ash.path, landsOn: beech.path }),
      visit(cedar),
    ]);
    expect(changes).toEqual(['removed Ash Shelf: 100.00 EUR InStock > -', 'new Beech Shelf: - > 101.00 EUR InStock']);
  });

  test('and so is an address that is handed on to another product', async () => {
    const { changes } = await (await knowing(ash, cedar)).run([visit(beech, { path: ash.path }), visit(cedar)]);
    expect(changes).toEqual(['removed Ash Shelf: 100.00 EUR InStock > -', 'new Beech Shelf: - > 101.00 EUR InStock']);
  });

  test('but a page that comes to show another size is still the same product', async () => {
    const schedule = await knowing({ ...ash, name: 'Ash Shelf Small' });
    const { changes } = await schedule.run([visit({ ...ash, name: 'Ash Shelf Large', sku: 'W-1000-L' })]);
    expect(changes).toEqual([]);
  });

  test("to the same product's new address carries its price along", async () => {
    const schedule = await knowing(ash);
    const moved = (price: string) => [visit({ ...ash, price }, { landsOn: '/shelves/ash-wall-shelf' })];
    expect((await schedule.run(moved('95.00'))).changes).toEqual([
      'price Ash Shelf: 100.00 EUR InStock > 95.00 EUR InStock',
    ]);
    expect((await schedule.run(moved('95.00'))).changes).toEqual([]);
  });

  test('to a page without a product is a removal once two runs in a row find that', async () => {
    const schedule = await knowing(ash);
    const home = [{ path: ash.path, landsOn: '/', outcome: 'notAProduct' }];
    expect((await schedule.run(home)).changes).toEqual([]);
    expect((await schedule.run([visit(ash)])).changes).toEqual([]);
    expect((await schedule.run(home)).changes).toEqual([]);
    expect((await schedule.run(home)).changes).toEqual(['removed Ash Shelf: 100.00 EUR InStock > -']);
  });

  test('a wrong canonical link that makes pages duplicates removes nothing', async () => {
    const schedule = new Schedule();
    const { outcomes } = await schedule.run([visit(ash), visit(beech)]);
    const duplicate = { path: beech.path, outcome: 'duplicate', duplicateOf: outcomes[0].record.id };
    expect((await schedule.run([visit(ash), duplicate])).changes).toEqual([]);
  });
});

describe('a price that jumps', () => {
  const lone: Ware = { ...ash, sources: 'json-ld' };

  test.each(['1001.00', '9.99'])('to %s on one source is quarantined and not announced', async (price) => {
    const schedule = await knowing(lone);
    const { changes, outcomes } = await schedule.run([visit({ ...lone, price })]);
    expect(changes).toEqual([]);
    expect(outcomes[0].rows).toMatchObject([
      {
        status: 'quarantined',
        record: {
          price,
          reviewReason: expect.stringContaining(`from 100.00 to ${price} EUR`),
          conflicts: [{ field: 'price', candidates: [{ source: 'json-ld' }] }],
          snapshot: { store: 'shelfvote-quarantine' },
        },
      },
    ]);
    expect((await schedule.run([visit(lone)])).changes).toEqual([]);
  });

  test('is announced at the limit itself, with a second source, or in another currency', async () => {
    const schedule = await knowing(lone, beech, { ...cedar, sources: 'json-ld' });
    const { summary } = await schedule.run([
      visit({ ...lone, price: '1000.00' }),
      visit({ ...beech, price: '5000.00' }),
      visit({ ...cedar, sources: 'json-ld', price: '16000', currency: 'JPY' }),
    ]);
    expect(summary).toMatchObject({ outcomes: { accepted: 3 }, changes: { price: 3 } });
  });

  test('holds back only its own row', async () => {
    const schedule = new Schedule({ catalogueName: 'daily', variants: 'rows' });
    await schedule.run([visit(apron)]);
    const variants = [{ ...sizes[0], price: '21.00' }, { ...sizes[1], price: '2200.00' }, sizes[2]];
    const { changes, summary } = await schedule.run([visit({ ...apron, variants })]);
    expect(summary.rows).toEqual({ accepted: 2, quarantined: 1 });
    expect(changes).toEqual(['price Linen Apron S: 20.00 EUR InStock > 21.00 EUR InStock']);
  });
});
