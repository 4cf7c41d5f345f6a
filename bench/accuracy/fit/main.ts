import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Command, Option } from 'commander';
import { extractionSettingsSchema } from '../../../src/config/extraction-settings.js';
import { FITTED_WEIGHTS } from '../../../src/model/fitted-weights.js';
import { CorpusError } from '../corpus.js';
import { FOLDS, fitByFold, fitDecisions, fitRanking, foldOf } from './fit-weights.js';
import { formatCurve, formatHeldOut, formatHeldOutMisses, type HeldOutPage, judgeWith } from './held-out.js';
import { observeAmounts, observeDecision } from './observe.js';
import { type Copy, copiesOf, strippedCopiesOf } from './page-copies.js';
import { isRecordedShop } from './recorded-shop.js';
import { readTrainingPages, type TrainingPage } from './training-pages.js';
import { WEIGHTS_FILE, writeWeights } from './write-weights.js';

interface Options {
  out?: string;
  cache?: string;
  reuse?: 'amounts' | 'all';
  errors?: boolean;
}

const BAD_INPUT = 2;

const command = new Command('npm run fit --')
  .description(
    "Fits the weights on labelled folders, recorded shops and the project's invented pages, and prints figures cross-validated by shop.",
  )
  .argument('<folder...>')
  .option('--out <file>', 'write the weights here, not to src/model/fitted-weights.ts')
  .option('--cache <folder>', 'keep the signs that were read from the pages')
  .addOption(
    new Option('--reuse <signs>', 'with --cache: take these signs from the last run').choices(['amounts', 'all']),
  )
  .option('--errors', 'list the pages that end wrongly when their shop is left out')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : BAD_INPUT))
  .parse();

/** npm runs scripts in the project's root, wherever the user stands. */
const fromUser = (path: string): string => resolve(process.env.INIT_CWD ?? '.', path);

function observeAll<Row>(
  pages: TrainingPage[],
  copy: typeof copiesOf,
  observe: (page: TrainingPage, copy: Copy) => Row | null,
): Row[] {
  const rows: Row[] = [];
  for (const page of pages) {
    for (const one of copy(page)) {
      const row = observe(page, one);
      if (row) rows.push(row);
    }
  }
  return rows;
}

function cached<Rows>({ cache }: Options, name: string, isReused: boolean, read: () => Rows): Rows {
  if (!cache) return read();
  const file = join(fromUser(cache), `${name}.json`);
  if (isReused && existsSync(file)) return JSON.parse(readFileSync(file, 'utf8'));
  const rows = read();
  writeFileSync(file, JSON.stringify(rows));
  return rows;
}

function fitAndReport(folders: string[], options: Options): void {
  const cache = options.cache && fromUser(options.cache);
  if (cache) mkdirSync(cache, { recursive: true });
  const pages = readTrainingPages(folders, cache);
  const amounts = cached(options, 'amounts', !!options.reuse, () =>
    observeAll(pages, strippedCopiesOf, observeAmounts),
  );
  const rankings = fitByFold(amounts, fitRanking);
  // The later models learn from how the ranking does on shops that it has not seen.
  const decisions = cached(options, 'decisions', options.reuse === 'all', () =>
    observeAll(pages, copiesOf, (page, copy) => {
      Object.assign(FITTED_WEIGHTS, rankings[foldOf(page) ?? FOLDS]);
      return observeDecision(page, copy);
    }),
  );
  const judges = fitByFold(decisions, fitDecisions);
  writeWeights({ ...rankings[FOLDS], ...judges[FOLDS] }, options.out ? fromUser(options.out) : WEIGHTS_FILE);

  const heldOut = decisions.flatMap((row) => (row.shop === null ? [] : [judgeWith(row, judges[foldOf(row) ?? FOLDS])]));
  const recorded = new Set(folders.filter(isRecordedShop).map((folder) => folder.split(/[\\/]/).at(-1)));
  const labelled = heldOut.filter(({ set }) => !recorded.has(set));
  const sets = [...new Set(labelled.map(({ set }) => set))].map((name): [string, HeldOutPage[]] => [
    name,
    labelled.filter(({ set }) => set === name),
  ]);
  sets.push(['together', labelled]);
  if (recorded.size > 0) sets.push(['recorded shops', heldOut.filter(({ set }) => recorded.has(set))]);
  const { minPriceConfidence } = extractionSettingsSchema.parse({});
  if (options.errors) console.log(formatHeldOutMisses(heldOut, minPriceConfidence));
  console.log([formatHeldOut(sets, minPriceConfidence), formatCurve(labelled)].join('\n'));
}

try {
  const options = command.opts<Options>();
  if (options.reuse && !options.cache) throw new CorpusError('--reuse needs the --cache folder of an earlier run.');
  fitAndReport(command.args.map(fromUser), options);
} catch (error) {
  if (!(error instanceof CorpusError)) throw error;
  command.error(error.message);
}
