import { type RowStore, rowCountOf } from '../model/storage.js';

const ROWS_AT_ONCE = 1_000;

/** A dataset's rows in order. Apify's `total` lags behind a push, so it reads until the items end. */
export async function* rowsIn<Row>(dataset: RowStore, from = 0, until = Infinity): AsyncGenerator<Row> {
  for (let offset = from; offset < until; ) {
    const { items } = await dataset.getData({ offset, limit: Math.min(ROWS_AT_ONCE, until - offset) });
    if (items.length === 0) return;
    yield* items as Row[];
    offset += items.length;
  }
}

/**
 * The `count` rows that one run appended to a dataset which runs share. They are at its end, unless other runs
 * appended meanwhile, so earlier rows are read only while some are missing.
 */
export async function* rowsOfRun<Row extends { runId: string | null }>(
  dataset: RowStore,
  runId: string,
  count: number,
): AsyncGenerator<Row> {
  let missing = count;
  let [from, until] = [Math.max(0, (await rowCountOf(dataset)) - count), Infinity];
  while (missing > 0 && until > 0) {
    for await (const row of rowsIn<Row>(dataset, from, until)) {
      if (row.runId !== runId) continue;
      missing--;
      yield row;
    }
    [from, until] = [Math.max(0, from - ROWS_AT_ONCE), from];
  }
}
