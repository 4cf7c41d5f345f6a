import { afterEach, expect, test, vi } from 'vitest';
import { CommitLock } from '../../src/catalogue/state/commit-lock.js';
import { PackedRecords } from '../../src/output/stored-format.js';
import { MemoryStorages } from './memory-storages.js';
import { Schedule, visit } from './visits.js';
import { wares } from './wares.js';

afterEach(() => vi.restoreAllMocks());

const [ash, beech] = wares(2);

test('runs that overlap on one shop give each change once', async () => {
  const schedule = new Schedule();
  for (const price of ['100.00', '90.00']) {
    await Promise.all([1, 2, 3].map(() => schedule.run([visit({ ...ash, price }), visit(beech)])));
  }
  expect(schedule.changes.map(({ change }) => change)).toEqual(['new', 'new', 'price']);
  expect(schedule.storages.keys('daily-locks')).toEqual([]);
});

test('runs on different shops do not wait for each other', async () => {
  const store = await new MemoryStorages().openStore('locks');
  const onWait = vi.fn();
  const inner = () => new CommitLock(store, 'locks', 'b', ['other.example']).during(async () => 'done', onWait);
  expect(await new CommitLock(store, 'locks', 'a', ['shop.example']).during(inner, onWait)).toBe('done');
  expect(onWait).not.toHaveBeenCalled();
});

test("another machine's lock holds while it is renewed, and is taken over once it is not", async () => {
  const store = await new MemoryStorages().openStore('locks');
  const claim = { process: { pid: 1, startTime: '1', space: 'elsewhere' }, shops: ['shop.example'] };
  await new PackedRecords(store, 'locks', 'commit-lock').write('lock-far', { ...claim, renewedAt: Date.now() });
  let [minutes, renewals, isRenewed] = [0, 0, true];
  vi.spyOn(performance, 'now').mockImplementation(() => minutes * 60_000);
  const watched = {
    ...store,
    async forEachKey(visitKey) {
      minutes++;
      isRenewed = ++renewals <= 2;
      const renewed = { ...claim, renewedAt: Date.now() + renewals };
      if (isRenewed) await new PackedRecords(store, 'locks', 'commit-lock').write('lock-far', renewed);
      return store.forEachKey(visitKey);
    },
  };
  const wasRenewed = await new CommitLock(watched, 'locks', 'a', ['shop.example']).during(
    async () => isRenewed,
    vi.fn(),
  );
  expect([wasRenewed, await store.getValue('lock-far')]).toEqual([false, null]);
});

test('a run whose lock was taken over while it stood still writes nothing more', async () => {
  const storages = new MemoryStorages();
  const lock = new CommitLock(await storages.openStore('locks'), 'locks', 'a', ['shop.example']);
  const standStill = async () => {
    storages.records.get('locks').clear();
    vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 60_000);
    await lock.confirm();
  };
  await expect(lock.during(standStill, vi.fn())).rejects.toThrow('Another run took over');
});
