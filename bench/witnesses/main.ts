import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { Command } from 'commander';
import { formatTable } from '../table.js';
import { scoreCorpusShops } from './corpus-shops.js';
import { scoreRecordedShop } from './recorded-shop.js';
import { type Comparison, cellsOf, isRight } from './scores.js';

const TITLES = {
  stripped: 'Markup stripped after learning',
  stale: 'Stale JSON-LD prices',
  untaught: 'Markup stripped, where the other pages teach no layout',
};
const HEADER = ['', 'Pages', 'Usable alone', 'Wrong alone', 'Usable', 'Wrong', 'Settled and right'];

const command: Command = new Command('npm run bench:witnesses --')
  .description('Measures what the rest of a shop does for pages whose markup is gone or stale.')
  .argument('<folder...>', 'recorded shops (truth.json) or labelled pages (labels.json)')
  .option('--errors', 'name the pages that are not accepted and right')
  .parse();

const results: [name: string, scores: Partial<Record<keyof typeof TITLES, Comparison>>][] = [];
for (const given of command.args) {
  const folder = resolve(process.env.INIT_CWD ?? '.', given);
  if (existsSync(join(folder, 'truth.json'))) results.push([basename(folder), await scoreRecordedShop(folder)]);
  else if (existsSync(join(folder, 'labels.json'))) results.push([basename(folder), scoreCorpusShops(folder)]);
  else command.error(`${given} has neither truth.json nor labels.json.`, { exitCode: 2 });
}

for (const [kind, title] of Object.entries(TITLES) as [keyof typeof TITLES, string][]) {
  const rows = results.flatMap(([name, { [kind]: scores }]) => (scores?.witnessed.length ? { name, ...scores } : []));
  const all = { alone: rows.flatMap(({ alone }) => alone), witnessed: rows.flatMap(({ witnessed }) => witnessed) };
  if (rows.length === 0) continue;
  console.log(`## ${title}\n`);
  console.log(formatTable([HEADER, ...[...rows, { name: 'All', ...all }].map((row) => [row.name, ...cellsOf(row)])]));
  for (const { id, record, rightPrices } of command.opts().errors ? all.witnessed.filter((one) => !isRight(one)) : [])
    console.log(`${id}: ${record ? `accepted ${record.price}` : 'not accepted'}, where ${rightPrices[0]} is right`);
}
