import { messageOf } from '../../model/error-message.js';
import type { RowStore } from '../../model/storage.js';
import { CRAWL_LIMITS } from '../run/limits.js';
import { isRefusal, withRetries } from './storage-errors.js';

type Row = Record<string, unknown>;

export interface AppendOptions {
  /**
   * The offset from which to look for rows that have already arrived. Too low an offset only costs time, but too high a
   * one stores rows twice.
   */
  from: number;
  /** Tells these rows from each other, and from those that other runs append. */
  keyOf: (row: Row) => string;
  /** An earlier process may have stored some of the rows. */
  lookFirst: boolean;
}

export interface Appended {
  /** Rows that the storage will not take. All others are stored, once. */
  refused: { row: Row; reason: string }[];
  /** How many an earlier process had stored. */
  alreadyStored: number;
}

/** Apify's API reference allows 5 MB a request. */
const REQUEST_BYTES = 4_500_000;
const ROWS_READ_AT_ONCE = 500;

/** Appends rows exactly once. A failed push may have arrived in part, so the dataset is read before it is repeated. */
export async function appendRows(dataset: RowStore, rows: Row[], options: AppendOptions): Promise<Appended> {
  const refused: Appended['refused'] = [];
  const absent = (sought: Row[]): Promise<Row[]> => absentRows(dataset, sought, options);

  const push = async (chunk: Row[]): Promise<void> => {
    const refusal = await withRetries(async (isRetry) => {
      const due = isRetry ? await absent(chunk) : chunk;
      try {
        if (due.length > 0) await dataset.pushData(due);
        return null;
      } catch (error) {
        if (!isRefusal(error)) throw error;
        return { error, left: await absent(due) };
      }
    });
    if (!refusal) return;
    const { error, left } = refusal;
    if (chunk.length === 1) {
      refused.push(...left.map((row) => ({ row, reason: `The dataset refused the row (${messageOf(error)}).` })));
      return;
    }
    // One bad row makes the whole request fail, so the rows are split in halves until it is found.
    const half = Math.ceil(left.length / 2);
    await push(left.slice(0, half));
    await push(left.slice(half));
  };

  const due = options.lookFirst ? await withRetries(() => absent(rows)) : rows;
  let chunk: Row[] = [];
  let chunkBytes = 0;
  for (const row of due) {
    const bytes = Buffer.byteLength(JSON.stringify(row)) + 1;
    if (bytes > CRAWL_LIMITS.rowBytes) {
      refused.push({ row, reason: `The row is past the limit of ${CRAWL_LIMITS.rowBytes / 1e6} MB for a dataset.` });
      continue;
    }
    if (chunkBytes + bytes > REQUEST_BYTES) {
      await push(chunk);
      [chunk, chunkBytes] = [[], 0];
    }
    chunk.push(row);
    chunkBytes += bytes;
  }
  await push(chunk);
  return { refused, alreadyStored: rows.length - due.length };
}

async function absentRows(dataset: RowStore, rows: Row[], { from, keyOf }: AppendOptions): Promise<Row[]> {
  const absent = new Map(rows.map((row) => [keyOf(row), row]));
  // Apify's `total` lags behind a push, so read until the items end.
  for (let offset = from; absent.size > 0; ) {
    const { items } = await dataset.getData({ offset, limit: ROWS_READ_AT_ONCE });
    if (items.length === 0) break;
    for (const item of items) absent.delete(keyOf(item));
    offset += items.length;
  }
  return [...absent.values()];
}
