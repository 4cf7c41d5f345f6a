import { expect, test } from 'vitest';
import { FAULTS, simulate } from './simulation/simulate.js';

// The fault that needs a browser has a test of its own. `npm run bench:outages` has them all, over many more days.
const faults = FAULTS.filter((fault) => fault !== 'data request fails');

test.each([
  { mode: 'products', hasSkus: false, faults: faults.filter((_, n) => n % 2 === 0) },
  { mode: 'catalogue', hasSkus: true, faults: faults.filter((_, n) => n % 2 === 1) },
] as const)('in $mode mode, random faults give no false row and hide no change', async (plan) => {
  const { falseRows, lateChanges, rowCount, faultDays } = await simulate({
    ...plan,
    seed: 1,
    days: 16,
    badDayPercent: 65,
  });
  expect({ falseRows, lateChanges }).toEqual({ falseRows: [], lateChanges: [] });
  expect(Object.keys(faultDays).sort()).toEqual([...plan.faults].sort());
  expect(rowCount).toBeGreaterThan(20);
});
