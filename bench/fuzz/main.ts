import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { formatTable } from '../table.js';
import { withinTime } from '../within-time.js';
import { makeTrial, TARGETS, type Target } from './targets.js';

/** An input takes about a millisecond, so this is a hang even on a busy machine. */
const HANG_MILLISECONDS = 5_000;

const options = new Command('npm run fuzz --')
  .description('Feeds the parsers damaged input, and fails on a throw, a hang or a record outside the schema.')
  .option('--inputs <count>', 'inputs for each target', parseCount, 25_000)
  .option('--seed <text>', 'the same seed gives the same inputs', '1')
  .addOption(new Option('--target <name>', 'only this target').choices(Object.keys(TARGETS)))
  .parse()
  .opts<{ inputs: number; seed: string; target?: Target }>();

const reported = new Set<string>();
let savedIn: string | undefined;

function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above zero.');
  return Number(text);
}

/** Shows each kind of fault once, and saves its input. */
function report(target: Target, index: number, message: string): void {
  process.exitCode = 1;
  const kind = message.replace(/\d+/g, '');
  if (reported.has(kind)) return;
  reported.add(kind);
  const { input, url = '' } = makeTrial(target, options.seed, index);
  savedIn ??= mkdtempSync(join(tmpdir(), 'shelfvote-fuzz-'));
  const file = join(savedIn, `${target}-${index}`);
  writeFileSync(file, input);
  console.error(`${file} ${url}\n  ${JSON.stringify(message.slice(0, 300))}`);
}

function fuzz(target: Target): string[] {
  const outcomes = new Map<string, number>();
  let [faults, slowest] = [0, 0];
  for (let index = 0; index < options.inputs; index++) {
    const { run } = makeTrial(target, options.seed, index);
    const before = process.cpuUsage();
    try {
      const outcome = withinTime(HANG_MILLISECONDS, run);
      outcomes.set(outcome, (outcomes.get(outcome) ?? 0) + 1);
    } catch (error) {
      faults++;
      report(target, index, (error as Error).message);
    }
    slowest = Math.max(slowest, process.cpuUsage(before).user / 1000);
  }
  const results = [...outcomes].sort().map(([outcome, count]) => `${count} ${outcome}`);
  return [target, String(options.inputs), String(faults), slowest.toFixed(0), results.join(', ')];
}

const targets = options.target ? [options.target] : (Object.keys(TARGETS) as Target[]);
console.log(formatTable([['target', 'inputs', 'faults', 'slowest, CPU ms', 'outcomes'], ...targets.map(fuzz)]));
