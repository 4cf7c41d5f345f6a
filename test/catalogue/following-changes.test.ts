import fc from 'fast-check';
import { expect, test } from 'vitest';
import { skipPauses } from '../helpers/skip-pauses.js';
import { Schedule, visit } from './visits.js';
import { wares } from './wares.js';

// Retries of a failed push wait for seconds.
skipPauses();

const stock = wares(3);
/** These never change, and show that the shop is well. */
const steady = wares(3, 3);
const page = fc.record({
  fate: fc.constantFrom('shown', 'shown', 'shown', 'disputed', 'gone', 'failed', 'blocked', 'left out'),
  price: fc.constantFrom('40.00', '45.00'),
  soldOut: fc.boolean(),
});
const day = fc.record({
  pages: fc.array(page, { minLength: stock.length, maxLength: stock.length }),
  killAfterWrites: fc.option(fc.integer({ min: 1, max: 10 }), { freq: 2 }),
});

test('whoever applies the change rows in order holds the last accepted offers, whatever goes wrong', async () => {
  const check = async (days) => {
    const schedule = new Schedule();
    const { storages } = schedule;
    const truth = new Map(steady.map(({ name, price }) => [name, { price, currency: 'EUR', availability: 'InStock' }]));
    for (const [n, { pages, killAfterWrites }] of days.entries()) {
      const visits = pages.flatMap(({ fate, price, soldOut }, index) => {
        const ware = { ...stock[index], price, soldOut };
        if (fate === 'gone') truth.delete(ware.name);
        if (fate === 'shown')
          truth.set(ware.name, { price, currency: 'EUR', availability: soldOut ? 'OutOfStock' : 'InStock' });
        if (fate === 'left out') return [];
        if (fate === 'disputed') return visit({ ...ware, plugin: { price: '77.00' } });
        return fate === 'shown' ? visit(ware) : { path: ware.path, outcome: fate };
      });
      visits.push(...steady.map((ware) => visit(ware)));
      storages.newRun();
      if (killAfterWrites) {
        storages.killAtWrite = storages.writes + killAfterWrites;
        await schedule.run(visits, { runId: `day-${n}` }).catch(() => {});
        storages.killAtWrite = Number.POSITIVE_INFINITY;
      }
      await schedule.run(visits, { runId: `day-${n}` });
    }

    const held = new Map();
    const lastSeen = new Map();
    for (const { change, name, before, after } of schedule.changes) {
      const offer = held.get(name);
      if (change === 'new') expect(offer).toBeUndefined();
      else if (change === 'removed') expect(offer).toEqual(before);
      // The rows that follow a return compare with the offer that was removed.
      else expect([offer[change], lastSeen.get(name)?.[change]]).toContain(before[change]);
      if (change === 'removed') lastSeen.set(name, before);

      if (change === 'removed') held.delete(name);
      else held.set(name, change === 'new' ? after : { ...offer, [change]: after[change] });
    }
    expect(held).toEqual(truth);
  };
  await fc.assert(fc.asyncProperty(fc.array(day, { minLength: 3, maxLength: 6 }), check), { seed: 6, numRuns: 12 });
});
