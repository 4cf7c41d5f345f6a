import { isProductOutcome, type PageOutcome } from '../../model/outcome.js';
import type { DatasetName } from './ledger.js';

export type Row = Record<string, unknown>;

export function rowsOf(page: PageOutcome): { dataset: DatasetName; row: Row }[] {
  if (isProductOutcome(page))
    return page.rows.map(({ status, record }) => ({ dataset: status, row: record as unknown as Row }));
  const { url, inputUrl, userData, outcome, reason, loadedUrl, duplicateOf = null } = page;
  return [{ dataset: 'skipped', row: { url, inputUrl, userData, outcome, reason, loadedUrl, duplicateOf } }];
}

/** The quarantine dataset is shared between runs, so a record's key includes its run. */
export function keyOfRow({ runId, id, variantId, url, inputUrl, userData, outcome }: Row): string {
  return JSON.stringify(id === undefined ? [url, inputUrl, userData, outcome] : [runId, id, variantId]);
}
