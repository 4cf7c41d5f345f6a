import { Actor } from 'apify';
import type { CrawlStorages } from '../../crawl/run/crawl-host.js';
import { appendRows } from '../../crawl/writer/append-rows.js';
import { platformDataset, SKIPPED_DATASET_KEY } from '../platform-storages.js';
import { DELIVERED_DATASETS, type DeliveredDataset, type StoredParallelState } from './parallel-state.js';
import type { ShardRun } from './shard-run.js';

const ROWS_AT_ONCE = 1000;

/** Copies the shards' rows into this run's datasets as they appear, each exactly once. */
export class Delivery {
  private readonly skippedIds = new Map<number, string>();
  /** Shards that have ended and whose rows are all delivered. */
  private readonly drained = new Set<ShardRun>();

  constructor(
    private readonly shards: ShardRun[],
    private readonly stored: StoredParallelState,
    private readonly storages: CrawlStorages,
  ) {}

  /** Copies one batch from every shard that has one, and says whether there was any. */
  async copyNext(shouldStop: () => boolean): Promise<boolean> {
    const { copying } = this.stored.state;
    const interrupted = copying && this.shards[copying.index];
    let rows = interrupted ? await this.copy(interrupted, copying.dataset) : 0;

    for (const shard of this.shards) {
      if (shouldStop()) return true;
      if (this.drained.has(shard)) continue;
      const before = rows;
      for (const dataset of DELIVERED_DATASETS) rows += await this.copy(shard, dataset);
      if (shard.isSettled && rows === before) this.drained.add(shard);
    }
    return rows > 0;
  }

  private async copy(shard: ShardRun, dataset: DeliveredDataset): Promise<number> {
    const sourceId = dataset === 'accepted' ? shard.run?.defaultDatasetId : await this.skippedIdOf(shard);
    if (!sourceId) return 0;
    const { state } = this.stored;
    const { index, copied } = shard.state;
    const { items } = await platformDataset(sourceId).getData({ offset: copied[dataset], limit: ROWS_AT_ONCE });
    if (items.length === 0) return 0;

    const lookFirst = state.copying !== null;
    state.copying = { index, dataset };
    await this.stored.save();
    const { refused } = await appendRows(this.storages[dataset], items, {
      from: state.delivered[dataset],
      keyOf,
      lookFirst,
    });
    // Both datasets have the same schema and limits, so this does not happen while the shards run this build.
    if (refused[0]) throw new Error(`A row of shard ${index} stays in its dataset ${sourceId}. ${refused[0].reason}`);
    copied[dataset] += items.length;
    state.delivered[dataset] += items.length;
    state.copying = null;
    await this.stored.save();
    return items.length;
  }

  private async skippedIdOf({ run, state }: ShardRun): Promise<string | undefined> {
    if (run && !this.skippedIds.has(state.index)) {
      const record = await Actor.apifyClient.keyValueStore(run.defaultKeyValueStoreId).getRecord(SKIPPED_DATASET_KEY);
      if (record) this.skippedIds.set(state.index, String(record.value));
    }
    return this.skippedIds.get(state.index);
  }
}

function keyOf({ id, variantId, url, inputUrl, userData }: Record<string, unknown>): string {
  return JSON.stringify([id, variantId, url, inputUrl, userData]);
}
