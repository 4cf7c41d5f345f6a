import { realpath, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import type { LocalRun } from '../actor/local-run.js';
import { InputError } from '../config/input-error.js';
import type { ProductRecord } from '../model/record.js';
import type { RowStore } from '../model/storage.js';
import { openOutFile } from '../output/out-file.js';

const ROWS_AT_ONCE = 500;

/**
 * Checks before the crawl that `--out` can be written. The file is made from the dataset afterwards, so that it holds
 * a resumed run whole, and it replaces the earlier file in one step, so that a reader never finds half of it.
 */
export async function prepareExport(path: string, urlLists: string[]): Promise<LocalRun['out']> {
  const realPathOf = (file: string): Promise<string> => realpath(file).catch(() => resolve(file));
  const target = await realPathOf(path);
  if ((await Promise.all(urlLists.map(realPathOf))).includes(target)) {
    throw new InputError(`--out: ${path} is the URL list, which would be overwritten. Choose another name.`);
  }
  if ((await stat(target).catch(() => null))?.isDirectory())
    throw new InputError(`--out: ${path} is a folder. Name a file.`);

  const draft = join(dirname(target), `.${process.pid}.${basename(path)}`);
  const trial = await openOutFile(draft, path);
  await trial.close();
  await rm(draft);

  return {
    path,
    async fill(accepted) {
      try {
        const file = await openOutFile(draft, path);
        for await (const record of recordsOf(accepted)) await file.write(record);
        await file.close();
        await rename(draft, target);
      } finally {
        await rm(draft, { force: true });
      }
    },
  };
}

async function* recordsOf(dataset: RowStore): AsyncGenerator<ProductRecord> {
  for (let offset = 0; ; offset += ROWS_AT_ONCE) {
    const { items } = await dataset.getData({ offset, limit: ROWS_AT_ONCE });
    if (items.length === 0) return;
    yield* items as unknown as ProductRecord[];
  }
}
