import { gzipSync } from 'node:zlib';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { openMonitor } from '../../src/catalogue/open-monitor.js';
import { Tally } from '../../src/output/tally.js';
import { skipPauses } from '../helpers/skip-pauses.js';
import { Killed } from './memory-storages.js';
import { ORIGIN, requestOf, Schedule, visit } from './visits.js';
import { brief, wares } from './wares.js';

// Retries of a failed push wait for seconds.
skipPauses();
afterEach(() => vi.useRealTimers());

const [ash, beech, cedar, elm] = wares(4);
const other = { origin: 'https://other.example' };
const firstDay = [visit(ash), visit(beech), visit(cedar, other)];
const secondDay = [
  visit({ ...ash, price: '90.00' }),
  { path: beech.path, outcome: 'gone' },
  visit({ ...cedar, soldOut: true }, other),
  visit(elm, other),
];
const secondDayChanges = [
  'availability Cedar Shelf: 102.00 EUR InStock > 102.00 EUR OutOfStock',
  'new Elm Shelf: - > 103.00 EUR InStock',
  'price Ash Shelf: 100.00 EUR InStock > 90.00 EUR InStock',
  'removed Beech Shelf: 101.00 EUR InStock > -',
];

describe('a run killed at each of its writes', () => {
  test.each(['resumed', 'followed by a new run'])('and %s gives every change exactly once', async (sequel) => {
    let kills = 0;
    for (; ; kills++) {
      const schedule = new Schedule();
      const { storages } = schedule;
      await schedule.run(firstDay);
      storages.newRun();
      storages.killAtWrite = storages.writes + kills + 1;
      const error = await schedule.run(secondDay, { runId: 'killed' }).then(
        () => null,
        (thrown) => thrown,
      );
      if (!error) break;
      expect(error).toBeInstanceOf(Killed);
      storages.killAtWrite = Number.POSITIVE_INFINITY;

      if (sequel === 'resumed') {
        // Pages that were journalled are not visited again.
        const left = storages.keys('default').length > 0 ? [] : secondDay;
        const { summary } = await schedule.run(left, { runId: 'killed', lookingAgain: secondDay });
        expect(summary.changes).toEqual({ new: 1, price: 1, availability: 1, removed: 1 });
      } else {
        await schedule.run(secondDay);
      }
      await schedule.run(secondDay);
      expect(schedule.changes.slice(3).map(brief).sort()).toEqual(secondDayChanges);
    }
    expect(kills).toBeGreaterThanOrEqual(8);
  });
});

test('a push that fails after it has arrived is not repeated', async () => {
  const schedule = new Schedule();
  const dataset = await schedule.storages.openDataset('daily-changes');
  const pushData = vi.fn(dataset.pushData).mockImplementationOnce(async (rows) => {
    await dataset.pushData(rows.slice(0, 1));
    throw new Error('502');
  });
  schedule.storages.openDataset = async () => ({ ...dataset, pushData });
  expect((await schedule.run([visit(ash), visit(beech)])).rows.map(({ name }) => name)).toEqual([
    'Ash Shelf',
    'Beech Shelf',
  ]);
});

test('a run that is aborted and resumed counts as one', async () => {
  const schedule = new Schedule();
  await schedule.run(firstDay);
  const { summary } = await schedule.run(secondDay.slice(0, 2), { stopReason: 'aborted' });
  const resumed = await schedule.run(secondDay.slice(2), { runId: summary.runId, lookingAgain: secondDay });
  expect(schedule.changes.slice(3).map(brief).sort()).toEqual(secondDayChanges);
  expect(resumed.summary.changes).toEqual({ new: 1, price: 1, availability: 1, removed: 1 });
  expect(resumed.results.findings.trends.map(({ points }) => points.length)).toEqual([2, 2]);
});

test('a run resumed after a later one does not bring back its older prices', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date('2026-03-01') });
  const schedule = new Schedule();
  const { summary } = await schedule.run([visit(ash)], { stopReason: 'aborted' });
  const { runStore } = schedule.storages;
  vi.setSystemTime(new Date('2026-03-02'));
  await schedule.run([visit({ ...ash, price: '90.00' })]);
  schedule.storages.runStore = runStore;
  expect((await schedule.run([], { runId: summary.runId })).changes).toEqual([]);
  expect((await schedule.run([visit({ ...ash, price: '90.00' })])).changes).toEqual([]);
});

test('a large shop is a few records, and takes a few calls', async () => {
  const schedule = new Schedule();
  const { storages } = schedule;
  const [template] = (await new Schedule().run([visit(ash)])).outcomes;
  const run = async (runId: string, priceOf: (n: number) => string) => {
    storages.newRun();
    storages.calls = 0;
    const monitor = await openMonitor(schedule.settings(), storages, { runId });
    for (let start = 0; start < 9_000; start += 1_000) {
      const batch = Array.from({ length: 1_000 }, (_, index) => {
        const n = start + index;
        const request = requestOf({ path: `/products/shelf-${n}` });
        const record = { ...template.record, id: `id-${n}`, groupId: `id-${n}`, url: request.url, price: priceOf(n) };
        return { ...template, ...request, record, rows: [{ status: 'accepted', record }] };
      });
      for (const request of batch) await monitor.validatorsFor(request);
      await monitor.journal(batch);
    }
    const findings = await monitor.commit({ tally: new Tally(), stopReason: 'finished', isComplete: () => true });
    monitor.close();
    return findings.changeCounts;
  };
  expect(await run('first', () => '10.00')).toMatchObject({ new: 9_000 });
  expect(await run('second', (n) => (n % 3_000 === 0 ? '11.00' : '10.00'))).toMatchObject({ new: 0, price: 3 });
  expect(storages.calls).toBeLessThan(50);
  const [, head, ...chunks] = storages.keys('daily-state');
  expect(chunks).toEqual([`${head}-a0`]);

  storages.records.get('daily-state').delete(chunks[0]);
  expect(await run('third', () => '10.00')).toMatchObject({ new: 0, price: 0 });
});

describe('conditional requests', () => {
  async function validatorsAfter(pages, input = {}) {
    const schedule = new Schedule();
    for (const page of pages) await schedule.run([page]);
    const monitor = await openMonitor(schedule.settings(input), schedule.storages, { runId: 'next' });
    return monitor.validatorsFor(requestOf(ash)).finally(() => monitor.close());
  }
  const tagged = visit(ash, { etag: '"v1"' });

  test("follow an accepted page, and outlast a failure and another host's config", async () => {
    const siteConfigs = [{ host: 'other.example', reason: 'Test', currency: 'EUR' }];
    expect(await validatorsAfter([tagged, { path: ash.path }], { siteConfigs })).toEqual({
      etag: '"v1"',
      lastModified: null,
    });
  });

  test.each([
    ['quarantine', [tagged, visit({ ...ash, plugin: { price: '70.00' } }, { etag: '"v2"' })], {}],
    ['the browser', [{ ...tagged, loadedWith: 'browser' }], {}],
    ['a new policy', [tagged], { conflictPolicy: 'strict' }],
    [
      'a new site config',
      [tagged],
      { siteConfigs: [{ host: 'shop.example', reason: 'Test', cookies: { market: 'ch' } }] },
    ],
  ])('are not made after %s', async (_, pages, input) => {
    expect(await validatorsAfter(pages, input)).toBeNull();
  });

  test('give no row when the 304 came from another address', async () => {
    const schedule = new Schedule();
    await schedule.run([tagged]);
    const monitor = await openMonitor(schedule.settings(), schedule.storages, { runId: 'next' });
    expect(await monitor.recall(requestOf(ash), ORIGIN + beech.path)).toBeNull();
    expect(await monitor.recall(requestOf(ash), ORIGIN + ash.path)).toMatchObject({
      notModified: true,
      rows: [{ status: 'accepted', record: { price: '100.00', runId: 'next' } }],
    });
    monitor.close();
  });
});

test('state from a newer release is refused before any page, and left as it is', async () => {
  const schedule = new Schedule();
  const newer = gzipSync('{"format":"shop-state","formatVersion":99}\n');
  await (await schedule.storages.openStore('daily-state')).setValue('FORMAT', newer);
  await expect(schedule.run([])).rejects.toThrow(/"daily-state" was written by a newer shelfvote \(format 99/);
  expect(schedule.storages.records.get('daily-state').get('FORMAT')).toBe(newer);
});
