import { localStorageDirectory } from '../actor/stored-input.js';
import { quote } from '../config/input-error.js';
import { readChanges, readHistory } from '../crawl/run/read-history.js';
import { countOf } from '../output/counts.js';
import type { CsvFormat } from '../output/csv.js';
import { CHANGE_CSV, HISTORY_CSV } from '../pricing/csv-formats.js';
import { EXIT_CODE } from '../terminal/exit-code.js';
import { changeTable, historyTable } from '../terminal/pricing-text.js';
import { Terminal } from '../terminal/terminal.js';
import { jsonLine } from '../terminal/terminal-text.js';
import { prepareExport } from './export.js';
import { parseSince } from './since-date.js';

interface HistoryFlags {
  catalogueName: string;
  storage?: string;
  out?: string;
  since?: string;
}

interface Forms<Row> {
  csv: CsvFormat<Row>;
  table(rows: Row[]): string[];
}

export async function changes({ catalogueName, storage, since, out }: HistoryFlags): Promise<number> {
  const from = since === undefined ? undefined : parseSince(since);
  const rows = readChanges({ catalogueName, storageDir: storage ?? localStorageDirectory(), since: from });
  const count = await writeRows(rows, { csv: CHANGE_CSV, table: changeTable }, out);
  new Terminal().say(`${countOf(count, 'change')} ${from ? `since ${from.toISOString()}` : 'in the last run'}.`);
  return EXIT_CODE.finished;
}

export async function history(product: string, { catalogueName, storage, out }: HistoryFlags): Promise<number> {
  const points = await readHistory(product, { catalogueName, storageDir: storage ?? localStorageDirectory() });
  if (points.length === 0) {
    new Terminal().say(
      `The catalogue "${catalogueName}" has no product with the URL, id, SKU or GTIN ${quote(product)}.`,
    );
    return EXIT_CODE.failed;
  }
  await writeRows(points, { csv: HISTORY_CSV, table: historyTable }, out);
  return EXIT_CODE.finished;
}

/**
 * Writes the rows to the file if there is one, else as a table on a terminal or as JSON Lines into a pipe. Returns
 * their number.
 */
async function writeRows<Row>(
  rows: Iterable<Row> | AsyncIterable<Row>,
  forms: Forms<Row>,
  out: string | undefined,
): Promise<number> {
  let count = 0;
  async function* counted(): AsyncGenerator<Row> {
    for await (const row of rows) {
      count++;
      yield row;
    }
  }
  const terminal = new Terminal();
  if (out !== undefined) await (await prepareExport(out, forms.csv))(counted());
  else if (process.stdout.isTTY) {
    const all: Row[] = [];
    for await (const row of counted()) all.push(row);
    if (all.length > 0) await terminal.print(`${forms.table(all).join('\n')}\n`);
  } else for await (const row of counted()) await terminal.print(jsonLine(row));
  return count;
}
