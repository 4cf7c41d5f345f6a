import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Command, Option } from 'commander';
import { FIELDS } from '../../src/model/fields.js';
import { CorpusError, isSetAside, type Label, readLabels, readPeers } from './corpus.js';
import { formatDetailMisses, formatDetails, readDetailLabels } from './details.js';
import { formatMisses, OTHER_MISSES } from './misses.js';
import { formatPriceStrings } from './price-strings.js';
import { formatConfidence, formatFigures, formatPeers, formatSources } from './report.js';
import { runPages } from './run-pages.js';
import { isProduct, labelledFields } from './score.js';

interface Options {
  quick?: boolean;
  errors?: boolean;
  stripped?: boolean;
  field: string[];
  page?: string;
  shops?: 'tuning' | 'set-aside';
}

const BAD_INPUT = 2;

const command = new Command('npm run accuracy --')
  .description('Scores extraction on folders of labelled pages (labels.json) or price strings (prices.jsonl).')
  .argument('<folder...>')
  .option('--quick', 'only the main figures, without the run with markup stripped')
  .option('--errors', 'show each miss with its candidates')
  .option('--stripped', 'with --errors: the price misses with markup stripped')
  .option('--field <names>', `only these fields, or ${OTHER_MISSES.join(', ')}`, (names) => names.split(','), [])
  .option('--page <text>', 'with --errors: only pages whose id holds this text')
  .addOption(
    new Option('--shops <part>', 'only the third of the shops that a hash sets aside, or only the rest').choices([
      'set-aside',
      'tuning',
    ]),
  )
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : BAD_INPUT))
  .parse();

function labelsOfPart(folder: string, shops: Options['shops']): [string, Label][] {
  return readLabels(folder).filter(([, { url }]) => !shops || isSetAside(url) === (shops === 'set-aside'));
}

function reportMisses(folder: string, { stripped, field, page = '', shops }: Options): string[] {
  const labels = labelsOfPart(folder, shops).filter(
    ([id, label]) => id.includes(page) && (!stripped || isProduct({ label })),
  );
  const pages = runPages(folder, labels, { stripped });
  const misses = formatMisses(pages, stripped && field.length === 0 ? ['price'] : field);
  return stripped || field.length > 0 ? [misses] : [misses, formatDetailMisses(pages, readDetailLabels(folder))];
}

function reportFigures(folder: string, { quick, field, shops }: Options): string[] {
  const labels = labelsOfPart(folder, shops);
  const pages = runPages(folder, labels);
  const detailLabels = readDetailLabels(folder);
  const details = detailLabels.size > 0 ? [formatDetails(pages, detailLabels)] : [];
  if (quick) return [formatFigures(pages, null), ...details];
  const priced = labels.filter(([, label]) => label.price);
  const peers = readPeers(folder);
  const fields = labelledFields(pages).filter((name) => field.length === 0 || field.includes(name));
  return [
    formatFigures(pages, runPages(folder, priced, { stripped: true })),
    ...details,
    ...(Object.keys(peers).length > 0 ? [formatPeers(pages, peers)] : []),
    formatSources(pages, fields),
    formatConfidence(pages, fields),
  ];
}

function report(folder: string, options: Options): string[] {
  const priceStrings = join(folder, 'prices.jsonl');
  if (existsSync(priceStrings)) return [formatPriceStrings(priceStrings, options.errors ?? false)];
  return options.errors ? reportMisses(folder, options) : reportFigures(folder, options);
}

try {
  const options = command.opts<Options>();
  const known: string[] = [...FIELDS, ...OTHER_MISSES];
  const unknown = options.field.find((name) => !known.includes(name));
  if (unknown) throw new CorpusError(`--field: "${unknown}" is not one of ${known.join(', ')}.`);
  if (!options.errors && (options.stripped || options.page)) {
    throw new CorpusError('--stripped and --page choose which misses to show; add --errors.');
  }
  for (const folder of command.args) {
    // npm runs scripts in the project's root, wherever the user stands.
    console.log([`## ${folder}\n`, ...report(resolve(process.env.INIT_CWD ?? '.', folder), options)].join('\n'));
  }
} catch (error) {
  if (!(error instanceof CorpusError)) throw error;
  command.error(error.message);
}
