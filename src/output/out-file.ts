import { type FileHandle, mkdir, open } from 'node:fs/promises';
import { dirname, extname } from 'node:path';
import { InputError, quote } from '../config/input-error.js';
import type { ProductRecord } from '../model/record.js';
import { csvHeader, csvRow } from './csv.js';

export interface OutFile {
  write(record: ProductRecord): Promise<void>;
  close(): Promise<void>;
}

interface Format {
  start(): string;
  line(record: ProductRecord): string;
}

const JSON_LINES: Format = { start: () => '', line: (record) => `${JSON.stringify(record)}\n` };
const FORMATS = new Map<string, Format>([
  ['.csv', { start: csvHeader, line: csvRow }],
  ['.jsonl', JSON_LINES],
  ['.ndjson', JSON_LINES],
]);

/** Starts a file of records afresh, in the format that its extension names. */
export async function openOutFile(path: string, shownAs = path): Promise<OutFile> {
  const format = FORMATS.get(extname(path).toLowerCase());
  if (!format) throw new InputError(`--out: ${quote(shownAs)} must end in .csv or .jsonl.`);
  const file = await create(path, shownAs);
  // Writes to one handle must not overlap.
  let written = file.appendFile(format.start());
  await written;
  return {
    write(record) {
      const line = format.line(record);
      written = written.then(() => file.appendFile(line));
      return written;
    },
    close: () => written.finally(() => file.close()),
  };
}

async function create(path: string, shownAs: string): Promise<FileHandle> {
  try {
    await mkdir(dirname(path), { recursive: true });
    return await open(path, 'w');
  } catch (error) {
    throw new InputError(`--out: Cannot write ${quote(shownAs)} (${(error as NodeJS.ErrnoException).code}).`);
  }
}
