import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { type Extraction, extractProduct } from '../../src/index.js';
import { formatTable } from '../table.js';
import { withinTime } from '../within-time.js';
import { AWKWARD_PAGES } from './awkward-pages.js';
import { PAST_LIMITS, WITHIN_LIMITS } from './limit-pages.js';
import { PAGE_URL } from './page-parts.js';
import { VARIANT_PAGES } from './variant-pages.js';

const FACTOR = 10;
/** Linear work gives 10 and quadratic work 100; the collector and the caches add a little. */
const WORST_RATIO = 25;
const MOST_MEGABYTES = 500;
const ROUNDS = 4;
const TIME_LIMIT = 60_000;
const VARIANTS = 200;

const command = new Command('npm run bench:scaling --')
  .description('Measures how cost grows with a page, and the time and memory of pages at the limits.')
  .argument('[text]', 'only pages whose name holds this text')
  .option('--growth', 'only the growth table')
  .option('--limits', 'only the limits table')
  .parse();
const { growth, limits } = command.opts();
const isChosen = ({ name }: { name: string }) => name.includes(command.args[0] ?? '');

function describe(extraction: Extraction): string {
  if (extraction.status === 'not-a-product') return extraction.reason.slice(0, 60);
  const { length } = extraction.record.variants;
  return length > 0 ? `${extraction.status}, ${length} variants` : extraction.status;
}

/** The least CPU time of several rounds, which leaves out compilation and other programs' noise. */
function measure(html: string, runs: number): { milliseconds: number; outcome: string } {
  let [milliseconds, outcome] = [Number.POSITIVE_INFINITY, ''];
  for (let round = 0; round < ROUNDS; round++) {
    const before = process.cpuUsage();
    for (let run = 0; run < runs; run++) outcome = describe(extractProduct(html, { url: PAGE_URL }));
    const { user, system } = process.cpuUsage(before);
    milliseconds = Math.min(milliseconds, (user + system) / 1000 / runs);
  }
  return { milliseconds, outcome };
}

function verdict(passes: boolean): string {
  if (!passes) process.exitCode = 1;
  return passes ? 'ok' : 'FAILED';
}

function growthRow({ name, size, page }: (typeof AWKWARD_PAGES)[number]): string[] {
  try {
    const large = withinTime(TIME_LIMIT, () => measure(page(size * FACTOR), 1));
    const small = measure(page(size), FACTOR);
    const ratio = large.milliseconds / small.milliseconds;
    const figures = [small.milliseconds, large.milliseconds, ratio].map((figure) => figure.toFixed(1));
    const passes = ratio <= WORST_RATIO && !large.outcome.startsWith('Extraction failed');
    return [name, String(size), ...figures, large.outcome, verdict(passes)];
  } catch (error) {
    return [name, String(size), '', '', '', (error as Error).message, verdict(false)];
  }
}

function limitRow({ name, limit, page }: (typeof PAST_LIMITS)[number]): string[] {
  const script = fileURLToPath(new URL('measure-limit.ts', import.meta.url));
  const options = { input: page(), encoding: 'utf8', timeout: TIME_LIMIT } as const;
  const { status, stdout, error } = spawnSync(process.execPath, ['--import', 'tsx', script], options);
  if (status !== 0) return [name, '', '', error?.message ?? 'The process died.', verdict(false)];
  const { outcome, milliseconds, megabytes } = JSON.parse(stdout);
  const isRight = limit ? outcome.includes(limit) : !outcome.startsWith('Extraction failed');
  const figures = [milliseconds.toFixed(0), megabytes.toFixed(0)];
  return [name, ...figures, outcome.slice(0, 70), verdict(isRight && megabytes < MOST_MEGABYTES)];
}

if (growth || !limits) {
  const variantPages = VARIANT_PAGES.map(({ name, page }) => ({ name: `variants in ${name}`, size: VARIANTS, page }));
  const header = ['grows by', 'size', 'CPU ms', `CPU ms at ${FACTOR} times`, 'ratio', 'outcome', ''];
  console.log(formatTable([header, ...[...variantPages, ...AWKWARD_PAGES].filter(isChosen).map(growthRow)]));
}
if (limits || !growth) {
  const rows = [...PAST_LIMITS, ...WITHIN_LIMITS].filter(isChosen).map(limitRow);
  console.log(formatTable([['page', 'CPU ms', 'peak MB of the process', 'outcome', ''], ...rows]));
}
