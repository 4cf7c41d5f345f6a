// A shared machine changes its speed within seconds, so the sides take short turns. Each has a process of its own,
// since sharing compiled code and a heap slows the bare parser.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { task } from './figures.js';

const PAGES_A_TURN = 20;
const sides = task.sides.map((side) => fork(new URL('extractor.js', import.meta.url), [side]));
for (const side of sides) side.on('exit', (code) => code && process.exit(code));

async function millisAfter(from, to) {
  const totals = [];
  for (const side of sides) {
    side.send({ from, to });
    totals.push((await once(side, 'message'))[0]);
  }
  return totals;
}

const passes = [];
let totals = await millisAfter(0, 0);
for (let pass = 0; pass < task.passes; pass++) {
  const before = totals;
  for (let from = 0; from < task.pages.length; from += PAGES_A_TURN)
    totals = await millisAfter(from, from + PAGES_A_TURN);
  passes.push(totals.map((total, side) => (total - before[side]) / task.pages.length));
}
for (const side of sides) side.disconnect();
console.log(JSON.stringify(passes));
