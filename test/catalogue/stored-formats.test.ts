import { readdirSync, readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { replay } from '../../src/catalogue/replay.js';
import { summarise } from '../../src/output/results.js';
import { readShardResults } from '../../src/output/shard-results.js';
import { Schedule, visit } from './visits.js';
import { wares } from './wares.js';

// Users hold records like these, so never write them again: a new format version adds a folder beside them.
// Each folder has one finished run, and a second that repriced the ash shelf and was killed before announcing it.
const SAMPLES = 'fixtures/stored';

const [ash, beech, cedar] = wares(3);
const apron = {
  path: '/products/linen-apron',
  name: 'Linen Apron',
  sku: 'APRON',
  price: '20.00',
  variants: [
    { sku: 'APRON-S', size: 'S', price: '20.00' },
    { sku: 'APRON-M', size: 'M', price: '23.00' },
  ],
};
const ASH_REPRICED = 'price Ash Shelf: 100.00 EUR InStock > 90.00 EUR InStock';

describe.each(readdirSync(SAMPLES))('records of %s', (version) => {
  let schedule: Schedule;
  beforeEach(async () => {
    vi.useFakeTimers({ toFake: ['Date'], now: new Date('2026-03-03') });
    schedule = new Schedule();
    for (const name of readdirSync(join(SAMPLES, version))) {
      const store = await schedule.storages.openStore(name);
      for (const file of readdirSync(join(SAMPLES, version, name))) {
        await store.setValue(parse(file).name, readFileSync(join(SAMPLES, version, name, file)));
      }
    }
  });
  afterEach(() => vi.useRealTimers());

  test('carry prices, history and firstSeenAt into the next run', async () => {
    const { changes, outcomes, results } = await schedule.run(
      [visit({ ...cedar, plugin: { price: '55.00' } }), visit({ ...ash, price: '90.00' }), visit(beech), visit(apron)],
      { runId: 'third' },
    );
    expect(changes).toEqual([ASH_REPRICED, 'price Linen Apron M: 22.00 EUR InStock > 23.00 EUR InStock']);
    expect(outcomes[0].rows[0].record.firstSeenAt).toBe('2026-03-01T06:00:00.000Z');
    expect(results.findings.trends[0].points.map(({ products }) => products)).toEqual([4, 1, 4]);
  });

  test('let the killed run resume', async () => {
    expect(await schedule.run([], { runId: 'killed' })).toMatchObject({
      changes: [ASH_REPRICED],
      summary: { changes: { price: 1 } },
    });
  });

  test('can be replayed', async () => {
    const siteConfigs = [{ host: 'shop.example', reason: 'Test', trust: { price: 'json-ld' } }];
    const { value } = await replay(schedule.settings({ siteConfigs, catalogueName: null }), schedule.storages).next();
    expect(value).toMatchObject({
      verdict: 'released',
      differences: [{ field: 'price', before: '102.00', after: '55.00' }],
    });
  });

  test('can be merged as a shard', async () => {
    expect(summarise(await readShardResults(schedule.storages.runStore), schedule.settings())).toMatchObject({
      outcomes: { accepted: 3, quarantined: 1 },
      changes: { new: 4 },
      review: { 'shop.example': { groups: [{ pattern: 'source-off', count: 1 }] } },
    });
  });
});
