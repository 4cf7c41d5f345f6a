import { DAY_MILLIS } from '../../catalogue/state/streak.js';
import type { RecordStore } from '../../model/storage.js';
import { ignoreDamage, PackedRecords } from '../../output/stored-format.js';
import type { LocalDataset } from './local-dataset.js';

const DEFAULT_DAYS = 30;

/**
 * Deletes a dataset's old rows. Version 0.1 kept every row, so unless the user has set `days`, rows from before the
 * first call for this dataset are kept. `starts` stores the time of that first call.
 */
export async function expireRows(
  log: { name: string; dataset: LocalDataset },
  starts: { name: string; store: RecordStore },
  days: number | undefined,
): Promise<void> {
  const records = new PackedRecords<{ since: string }>(starts.store, starts.name, 'log-start');
  let start = (await records.read(log.name).catch(ignoreDamage))?.header;
  if (!start) {
    start = { since: new Date().toISOString() };
    await records.write(log.name, start);
  }
  const until = new Date(Math.max(0, Date.now() - (days ?? DEFAULT_DAYS) * DAY_MILLIS)).toISOString();
  log.dataset.deleteRowsBetween(days === undefined ? start.since : '', until);
}
