import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { CsvFormat } from '../output/csv.js';
import { writeOutFile } from '../output/out-file.js';
import type { FinishedRun } from './finished-run.js';

/** Stores rows as a CSV record of the run. They pass through a file, since a first run's changes can be millions. */
export async function storeCsv<Row>(
  { storages }: FinishedRun,
  key: string,
  format: CsvFormat<Row>,
  rows: Iterable<Row> | AsyncIterable<Row>,
): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'shelfvote-csv-'));
  try {
    const path = join(folder, `${key}.csv`);
    await writeOutFile(path, rows, format);
    await storages.storeFile(key, path, 'text/csv; charset=utf-8');
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
