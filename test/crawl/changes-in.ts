import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The changes that one run added to the catalogue `watch`, each as its kind and its product's SKU. */
export function changesIn(directory: string, { summary }: { summary: { runId: string } }): string[] {
  const folder = join(directory, 'datasets', 'watch-changes');
  const files = existsSync(folder) ? readdirSync(folder).filter((file) => /^\d+\.json$/.test(file)) : [];
  return files
    .map((file) => JSON.parse(readFileSync(join(folder, file), 'utf8')))
    .filter(({ runId }) => runId === summary.runId)
    .map(({ change, sku }) => `${change} ${sku}`)
    .sort();
}
