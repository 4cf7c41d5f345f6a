import { realpath, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../config/input-error.js';
import type { CsvFormat } from '../output/csv.js';
import { writeOutFile } from '../output/out-file.js';

export type Export<Row> = (rows: AsyncIterable<Row>, finalFormat?: CsvFormat<Row>) => Promise<void>;

/**
 * Checks before the work that `--out` can be written, and is none of the `lists` that the command reads. The export
 * replaces the earlier file in one step, so that a reader never finds half of it.
 */
export async function prepareExport<Row>(
  path: string,
  format: CsvFormat<Row>,
  lists: string[] = [],
): Promise<Export<Row>> {
  const realPathOf = (file: string): Promise<string> => realpath(file).catch(() => resolve(file));
  const target = await realPathOf(path);
  if ((await Promise.all(lists.map(realPathOf))).includes(target)) {
    throw new InputError(
      `--out: ${path} is the URL list or your own products, which would be overwritten. Choose another name.`,
    );
  }
  if ((await stat(target).catch(() => null))?.isDirectory())
    throw new InputError(`--out: ${path} is a folder. Name a file.`);

  const draft = join(dirname(target), `.${process.pid}.${basename(path)}`);
  await writeOutFile(draft, [], format, path);
  await rm(draft);

  return async (rows, finalFormat = format) => {
    try {
      await writeOutFile(draft, rows, finalFormat, path);
      await rename(draft, target);
    } finally {
      await rm(draft, { force: true });
    }
  };
}
