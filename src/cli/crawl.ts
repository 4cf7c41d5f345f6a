import { runLocally } from '../actor/local-run.js';
import { localStorageDirectory } from '../actor/stored-input.js';
import type { Extraction, ProductExtraction, ProductRecord } from '../model/record.js';
import { RECORD_CSV, recordCsvFor } from '../output/csv.js';
import { Terminal } from '../terminal/terminal.js';
import { jsonLine, printable } from '../terminal/terminal-text.js';
import { type InputFlags, readCrawlInput } from './crawl-input.js';
import { prepareExport } from './export.js';

const COLUMN_WIDTHS = { price: 14, state: 12, name: 60 };

interface CrawlFlags extends InputFlags {
  storage?: string;
  resume?: boolean;
  out?: string;
}

/** `args` is the whole command line, to be repeated in the advice on resuming. */
export async function crawl(urls: string[], flags: CrawlFlags, args: string[]): Promise<number> {
  const terminal = new Terminal();
  const { input, unusedLines, ownProblems } = await readCrawlInput(urls, flags);
  for (const line of unusedLines) terminal.say(`Not used: ${line}`);
  const lists = [flags.urls ?? [], flags.own ?? []].flat();
  const out =
    flags.out === undefined ? undefined : { path: flags.out, fill: await prepareRecordExport(flags.out, lists) };

  const readerGone = new AbortController();
  process.stdout.once('error', () => readerGone.abort());
  const print = async (result: Extraction): Promise<void> => {
    if (result.status === 'not-a-product') return;
    if (process.stdout.isTTY) await terminal.print(recordLine(result));
    else if (result.status === 'accepted') await terminal.print(jsonLine(result.record));
  };

  const command = process.env.npm_command === 'exec' ? 'npx shelfvote' : 'shelfvote';
  const run = {
    directory: flags.storage ?? localStorageDirectory(),
    resume: flags.resume ?? false,
    resumeCommand: [command, ...args.map(shellWord), ...(flags.resume ? [] : ['--resume'])].join(' '),
    signal: readerGone.signal,
    onResult: out ? undefined : print,
    inputProblems: ownProblems,
    out,
  };
  return runLocally(input, run, terminal);
}

/** A CSV's last columns depend on the records, so for it they are read twice. */
async function prepareRecordExport(
  path: string,
  lists: string[],
): Promise<(readRecords: () => AsyncIterable<ProductRecord>) => Promise<void>> {
  const write = await prepareExport(path, RECORD_CSV, lists);
  return async (readRecords) =>
    write(readRecords(), /\.csv$/i.test(path) ? await recordCsvFor(readRecords()) : RECORD_CSV);
}

/** On a terminal, a record is a line to read and not a screenful of JSON. */
function recordLine({ status, record }: ProductExtraction): string {
  const price = `${record.price ?? '-'} ${record.currency ?? '   '}`.padStart(COLUMN_WIDTHS.price);
  const state = (status === 'quarantined' ? 'quarantined' : (record.availability ?? '')).padEnd(COLUMN_WIDTHS.state);
  return `${printable(`${price}  ${state}  ${record.name?.slice(0, COLUMN_WIDTHS.name) ?? '-'}  ${record.url}`)}\n`;
}

function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
