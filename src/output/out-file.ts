import { type FileHandle, mkdir, open } from 'node:fs/promises';
import { dirname, extname, resolve } from 'node:path';
import { InputError, quote } from '../config/input-error.js';
import type { CsvFormat } from './csv.js';

const JSON_LINES: CsvFormat<unknown> = { header: '', line: (row) => `${JSON.stringify(row)}\n` };
const CHARACTERS_PER_WRITE = 65_536;

/** Writes a file of rows afresh, as CSV or JSON Lines by its extension. */
export async function writeOutFile<Row>(
  path: string,
  rows: Iterable<Row> | AsyncIterable<Row>,
  csv: CsvFormat<Row>,
  shownAs = path,
): Promise<void> {
  const extension = extname(path).toLowerCase();
  const format = extension === '.csv' ? csv : /^\.(?:jsonl|ndjson)$/.test(extension) && JSON_LINES;
  if (!format) throw new InputError(`--out: ${quote(shownAs)} must end in .csv or .jsonl.`);
  const file = await create(path, shownAs);
  try {
    let waiting = format.header;
    for await (const row of rows) {
      waiting += format.line(row);
      if (waiting.length < CHARACTERS_PER_WRITE) continue;
      await file.appendFile(waiting);
      waiting = '';
    }
    await file.appendFile(waiting);
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (syscall !== 'write') throw error;
    const cause = code === 'ENOSPC' || code === 'EDQUOT' ? 'the disk is full' : 'the write failed';
    throw new Error(`Cannot write ${resolve(shownAs)}: ${cause} (${code}).`);
  } finally {
    await file.close();
  }
}

async function create(path: string, shownAs: string): Promise<FileHandle> {
  try {
    await mkdir(dirname(path), { recursive: true });
    return await open(path, 'w');
  } catch (error) {
    throw new InputError(`--out: Cannot write ${quote(shownAs)} (${(error as NodeJS.ErrnoException).code}).`);
  }
}
