import { existsSync } from 'node:fs';
import { localStorageDirectory } from '../actor/stored-input.js';
import { type Replayed, replay } from '../catalogue/replay.js';
import { parseSettings } from '../config/input.js';
import { InputError } from '../config/input-error.js';
import { readLocalStorages } from '../crawl/storage/local-storages.js';
import { countOf } from '../output/counts.js';
import { EXIT_CODE } from '../terminal/exit-code.js';
import { Terminal } from '../terminal/terminal.js';
import { jsonLine, printable } from '../terminal/terminal-text.js';
import { readInputFile } from './user-files.js';

const LONGEST_DETAIL_LINE = 200;

interface ReplayFlags {
  input?: string;
  storage?: string;
  catalogueName?: string;
}

const VERDICT_WORDS: Record<Replayed['verdict'], string> = {
  released: 'would be released',
  changed: 'would change but stay in quarantine',
  unchanged: 'would stay in quarantine',
  'not-a-product': 'would no longer count as a product',
  unreadable: 'could not be read',
};

export async function replayQuarantine(flags: ReplayFlags): Promise<number> {
  const fromFile = await readInputFile(flags.input);
  const settings = parseSettings({ ...fromFile, catalogueName: flags.catalogueName ?? fromFile.catalogueName });
  const directory = flags.storage ?? localStorageDirectory();
  if (!existsSync(directory))
    throw new InputError(`There is no storage at ${directory}. Give the crawl's with --storage.`);

  const terminal = new Terminal();
  const counts = new Map<Replayed['verdict'], number>();
  let pages = 0;
  for await (const replayed of replay(settings, readLocalStorages(directory))) {
    pages++;
    counts.set(replayed.verdict, (counts.get(replayed.verdict) ?? 0) + 1);
    await terminal.print(process.stdout.isTTY ? readableLines(replayed) : jsonLine(replayed));
  }
  const verdicts = [...counts].map(([verdict, count]) => `${count.toLocaleString('en')} ${VERDICT_WORDS[verdict]}`);
  terminal.say(
    pages === 0
      ? `${directory} holds no saved pages of the quarantine "${settings.quarantineDatasetName}".`
      : `Replayed ${countOf(pages, 'saved page')}: ${verdicts.join(', ')}.`,
  );
  if (counts.has('released')) terminal.say('Nothing was stored. Give the next crawl this input to release them.');
  return EXIT_CODE.finished;
}

function readableLines({ verdict, url, reason, record, differences }: Replayed): string {
  const changes = differences.map(
    ({ field, before, after }) => `${field}: ${JSON.stringify(before)} -> ${JSON.stringify(after)}`,
  );
  const price = verdict === 'released' && record ? `price: ${record.price} ${record.currency}` : null;
  const details = [reason, price, ...changes].flatMap((line) =>
    line ? [`  ${line.slice(0, LONGEST_DETAIL_LINE)}`] : [],
  );
  return [`${verdict}  ${url}`, ...details].map((line) => `${printable(line)}\n`).join('');
}
