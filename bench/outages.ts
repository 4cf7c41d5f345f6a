// npm run bench:outages [-- DAYS SEED]: crawls shops through days of random changes and faults, and checks every row.
import { FAULTS, simulate } from '../test/catalogue/simulation/simulate.js';
import { formatTable } from './table.js';

const [days, seed] = [Number(process.argv[2] ?? 1_000), Number(process.argv[3] ?? 1)];
if (!Number.isInteger(days) || days < 1 || !Number.isInteger(seed)) {
  console.error('Give whole numbers: npm run bench:outages -- DAYS SEED');
  process.exit(2);
}
const SHOPS = [
  { mode: 'products', hasSkus: true },
  { mode: 'products', hasSkus: false },
  { mode: 'catalogue', hasSkus: true },
  { mode: 'catalogue', hasSkus: false },
] as const;

const table = [['Shop', 'Days', 'Bad days', 'Rows', 'False', 'By 1st healthy run', 'By 2nd', 'Later']];
for (const [n, shop] of SHOPS.entries()) {
  const plan = { ...shop, seed: seed * SHOPS.length + n, days: Math.ceil(days / SHOPS.length) };
  const result = await simulate({ ...plan, faults: FAULTS, badDayPercent: 40 });
  const { falseRows, lateChanges, rowCount, arrivals, faultDays } = result;
  const name = `${shop.mode} mode, ${shop.hasSkus ? 'with' : 'without'} SKUs`;
  for (const row of falseRows) console.error(`${name}: false on ${row}`);
  for (const change of lateChanges) console.error(`${name}: late on ${change}`);
  const badDays = Object.values(faultDays).reduce((sum, count) => sum + count, 0);
  const { byFirstRun, bySecondRun } = arrivals;
  table.push(
    [name, result.days, badDays, rowCount, falseRows.length, byFirstRun, bySecondRun, lateChanges.length].map(String),
  );
  if (falseRows.length + lateChanges.length > 0) process.exitCode = 1;
}
console.log(formatTable(table));
