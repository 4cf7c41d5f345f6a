// `npm run demo`: watches four invented shops for two days, and sets their prices against a list of our own.
import { readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { crawlProducts, parseOwnProducts, readHistory } from '../build/crawl/index.js';
import { changeCells, comparisonTable, historyTable, widestGapFirst } from '../build/terminal/pricing-text.js';
import { describeFindings, describeOutcomes } from '../build/terminal/run-text.js';
import { tableLines } from '../build/terminal/terminal-text.js';
import { serveDemoRivals } from './demo-rivals.mjs';
import { serveDemoShop } from './demo-shop.mjs';

const DAY_MILLIS = 86_400_000;
const KETTLE_GTIN = '4006381333931';
const OWN_LIST = 'fixtures/demo-shop/our-products.csv';
const catalogue = { catalogueName: 'demo', storageDir: join('storage', 'demo') };

/** What is worth noticing about a record, read from the record itself. */
function remarkOn({ status, record }) {
  const { fieldSources, variants, conflicts, loadedWith, softConflicts, settledBy } = record;
  if (status === 'quarantined') {
    const claims = conflicts.flatMap(({ candidates }) =>
      candidates.map(({ source, value }) => `${source === 'heuristic' ? 'shoppers see' : source} ${value}`),
    );
    return `conflict: ${[...new Set(claims)].join(', ')}`;
  }
  if (settledBy) return `stale markup: outvoted by the shop's ${settledBy === 'learned' ? 'other pages' : settledBy}`;
  if (loadedWith === 'browser') return 'JavaScript only: read in the browser';
  if (variants.length > 0) {
    return `variants: ${variants.map(({ options, price }) => `${Object.values(options).join('/')} ${price}`).join(', ')}`;
  }
  if (fieldSources.availability !== fieldSources.price) return `fallback: stock from ${fieldSources.availability}`;
  return softConflicts.length === 0 ? 'agreement: no source differs' : `sources differ on ${softConflicts.join(', ')}`;
}

function rowOf(result) {
  const { name, price, currency, availability, fieldSources } = result.record;
  return [name, `${price} ${currency}`, availability ?? '-', fieldSources.price, result.status, remarkOn(result)];
}

/** Sets the clock back while `work` runs, so that the history and its charts span a day. */
async function yesterday(work) {
  const RealDate = Date;
  globalThis.Date = class extends RealDate {
    static now = () => RealDate.now() - DAY_MILLIS;
    constructor(...given) {
      super(...(given.length > 0 ? given : [Date.now()]));
    }
  };
  return work().finally(() => {
    globalThis.Date = RealDate;
  });
}

async function crawl(input) {
  const [results, changes, compared] = [[], [], []];
  const summary = await crawlProducts(input, {
    storageDir: catalogue.storageDir,
    onResult: (result) => result.record && results.push(result),
    onChange: (change) => changes.push(change),
    onComparison: (row) => compared.push(row),
  });
  return { summary, results, changes, compared };
}

const indented = (lines) => lines.map((line) => `  ${line}`);
const print = (...lines) => console.log(`${lines.flat().join('\n')}\n`);

rmSync(catalogue.storageDir, { recursive: true, force: true });
const [shop, rivals] = await Promise.all([serveDemoShop(), serveDemoRivals()]);
const fernhollow = shop.origin.replace('127.0.0.1', 'fernhollow.localhost');
const table = readFileSync(new URL(`../${OWN_LIST}`, import.meta.url), 'utf8');
const own = parseOwnProducts(Buffer.from(table.replaceAll('https://shop.example', fernhollow)));
const input = {
  catalogueName: catalogue.catalogueName,
  startUrls: rivals.homePages,
  ownProducts: own.products,
  mode: 'catalogue',
  maxRequestsPerMinutePerHost: 0,
};
print(
  `Four invented shops on this machine, against our ${own.products.length} products in ${OWN_LIST}.`,
  own.problems.map((problem) => `Line ${problem.line}: ${problem.message}`),
);

const first = await yesterday(() => crawl(input));
const rows = first.results
  .filter(({ status, record }) => status === 'quarantined' || record.url.startsWith(fernhollow))
  .map(rowOf);
rows.sort((a, b) => a[4].localeCompare(b[4]) || a[5].localeCompare(b[5]));
print(
  `DAY 1. ${describeOutcomes(first.summary)} How some of them were read:`,
  indented(tableLines([['PRODUCT', 'PRICE', 'STOCK', 'PRICE FROM', 'OUTCOME', 'WHAT IT SHOWS'], ...rows])),
);

rivals.day = 1;
const { summary, changes, compared } = await crawl(input);
shop.close();
const examples = {
  changes: indented(tableLines(changes.map(changeCells))),
  comparison: indented(comparisonTable(compared.sort(widestGapFirst))),
};
print(`DAY 2. ${describeOutcomes(summary)}`, describeFindings(summary, examples));
print(
  `npx shelfvote history ${KETTLE_GTIN} --catalogue-name ${catalogue.catalogueName} --storage ${catalogue.storageDir}`,
  indented(historyTable(await readHistory(KETTLE_GTIN, catalogue))),
);

const runStore = join(catalogue.storageDir, 'key_value_stores', 'default');
print(
  tableLines([
    ['Records:', join(catalogue.storageDir, 'datasets', 'default')],
    ['Comparison:', join(runStore, 'COMPARISON.csv')],
    ['Changes:', join(runStore, 'CHANGES.csv')],
  ]),
  'The report has all of this with charts, and a site config that settles the conflict:',
  pathToFileURL(resolve(runStore, 'REPORT.html')).href,
);
if (first.summary.outcomes.failed + summary.outcomes.failed > 0) process.exitCode = 1;
