import { existsSync, readdirSync } from 'node:fs';
import { cpus, loadavg, totalmem } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { CorpusError, readLabels, readSavedPage } from '../accuracy/corpus.js';
import { formatTable } from '../table.js';
import { measureBrowserCrawl } from './browser-crawl.js';
import { estimateOf } from './estimate.js';
import { measureExtraction, measureStartUp } from './extraction.js';
import { measureCorpusCrawl, measureLargeCatalogue, measureManyHosts } from './http-crawls.js';
import type { Context, CorpusPage, Row } from './measure.js';
import { measureServiceMemory, measureServiceRate } from './service.js';
import { measureState } from './state.js';
import { Workbench } from './workbench.js';

const MEASURES: Record<string, (context: Context) => Promise<Row[]>> = {
  extract: measureExtraction,
  crawl: measureCorpusCrawl,
  hosts: measureManyHosts,
  catalogue: measureLargeCatalogue,
  browser: measureBrowserCrawl,
  startup: measureStartUp,
  service: measureServiceRate,
  'service-memory': measureServiceMemory,
  state: measureState,
};
/** `state` takes minutes, so it runs only when named. */
const BY_DEFAULT = Object.keys(MEASURES).filter((name) => name !== 'state');
const NEED_A_CORPUS = ['extract', 'crawl', 'service'];

const command: Command = new Command('npm run bench --')
  .description('Measures speed and memory beside other tools. It exits with 1 when a target is missed.')
  .argument('[corpus]', 'a folder with labels.json and pages/, or a folder of such folders')
  .addOption(new Option('--only <measures...>', 'measure only these').choices(Object.keys(MEASURES)))
  .option('--profile <folder>', 'write a CPU profile of each process there')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse();
const { only = BY_DEFAULT, profile } = command.opts<{ only?: string[]; profile?: string }>();

function readCorpus(folder: string | undefined): CorpusPage[] {
  if (!folder || !existsSync(folder)) {
    command.error(`Give a corpus folder that exists. "${NEED_A_CORPUS.join('" and "')}" are measured on its pages.`);
  }
  const sets = [folder, ...readdirSync(folder).map((name) => join(folder, name))].filter((set) =>
    existsSync(join(set, 'labels.json')),
  );
  if (sets.length === 0) command.error(`There is no labels.json in ${folder} or the folders in it.`);
  try {
    return sets.flatMap((set) => readLabels(set).map(([id, { url }]) => ({ url, html: readSavedPage(set, id) })));
  } catch (error) {
    if (error instanceof CorpusError) command.error(error.message);
    throw error;
  }
}

const pages = only.some((name) => NEED_A_CORPUS.includes(name)) ? readCorpus(command.args[0]) : [];
const machine = `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`;
console.log(`${machine}; load ${loadavg()[0]?.toFixed(1)} at the start`);
if (pages.length > 0) {
  const bytes = pages.reduce((sum, { html }) => sum + Buffer.byteLength(html), 0);
  console.log(`${pages.length} pages of ${Math.round(bytes / pages.length / 1000)} kB on average`);
}

const context = {
  bench: new Workbench(profile),
  pages,
  note: (text: string) => console.error(text.replace(/^/gm, '  ')),
};
const rows: Row[] = [];
for (const [name, measure] of Object.entries(MEASURES).filter(([name]) => only.includes(name))) {
  console.error(`${name}:`);
  try {
    rows.push(...(await measure(context)));
  } catch (error) {
    context.note(String(error));
    rows.push({ measure: name, ours: '', against: '', result: 'not measured', target: '', isMet: false });
  }
}

const cells = rows.map((row) => [row.measure, row.ours, row.against, row.result, row.target, row.isMet ? 'yes' : 'NO']);
console.log(`\n${formatTable([['Measure', 'shelfvote', 'Against', 'Result', 'Target', 'Met'], ...cells])}`);
const costs = rows.flatMap(({ cost }) => cost ?? []);
if (costs.length > 0) console.log(formatTable(estimateOf(costs)));
process.exitCode = rows.every(({ isMet }) => isMet) ? 0 : 1;
