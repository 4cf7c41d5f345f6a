// `npm run demo`: crawls the invented shop of fixtures/demo-shop from its home page and shows what came of it.
import { rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { crawlProducts } from '../dist/crawl/index.js';
import { describeFindings, describeOutcomes } from '../dist/terminal/run-text.js';
import { tableLines } from '../dist/terminal/terminal-text.js';
import { serveDemoShop } from './demo-shop.mjs';

const storageDir = join('storage', 'demo');

/** What is worth noticing about a record, read from the record itself. */
function remarkOn({ status, record }) {
  const { fieldSources, variants, conflicts, loadedWith, softConflicts } = record;
  if (status === 'quarantined') {
    const claims = conflicts.flatMap(({ candidates }) => candidates.map(({ source, value }) => `${source} ${value}`));
    return `conflict: ${[...new Set(claims)].join(', ')}`;
  }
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

rmSync(storageDir, { recursive: true, force: true });
const shop = await serveDemoShop();
console.log(`Crawling an invented shop at ${shop.origin} from its home page.\n`);
const results = [];
const summary = await crawlProducts(
  { startUrls: [`${shop.origin}/`], mode: 'catalogue', maxRequestsPerMinutePerHost: 0 },
  { storageDir, onResult: (result) => result.record && results.push(result) },
);
shop.close();

const rows = results.map(rowOf).sort((a, b) => a[4].localeCompare(b[4]) || a[5].localeCompare(b[5]));
const places = [
  ['Records:', join(storageDir, 'datasets', 'default')],
  ['Quarantined:', join(storageDir, 'datasets', 'shelfvote-quarantine')],
  ['Skipped:', join(storageDir, 'datasets', 'skipped')],
];
const report = pathToFileURL(resolve(storageDir, 'key_value_stores', 'default', 'REPORT.html'));
console.log(
  [
    ...tableLines([['PRODUCT', 'PRICE', 'STOCK', 'PRICE FROM', 'OUTCOME', 'WHAT IT SHOWS'], ...rows]),
    '',
    describeOutcomes(summary),
    ...describeFindings(summary),
    ...tableLines(places),
    '',
    'The report shows the conflict side by side, with a site config that settles it:',
    report.href,
  ].join('\n'),
);
if (summary.outcomes.failed > 0) process.exitCode = 1;
