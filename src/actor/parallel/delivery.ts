import { Actor } from 'apify';
import type { CrawlStorages } from '../../crawl/run/crawl-host.js';
import { appendRows } from '../../crawl/writer/append-rows.js';
import { DATASET_ID_KEYS, platformDataset } from '../platform-storages.js';
import { DELIVERED_DATASETS, type DeliveredDataset, type StoredParallelState } from './parallel-state.js';
import type { ShardRun } from './shard-run.js';

const ROWS_AT_ONCE = 1000;

/** Copies the shards' rows into this run's datasets as they appear, each exactly once. */
export class Delivery {
  private readonly sourceIds = new Map<ShardRun, Record<DeliveredDataset, string>>();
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
    const sourceId = (await this.sourceIdsOf(shard))?.[dataset];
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
      keyOf: deliveredRowKey,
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

  /** The ids of a shard's datasets, or `undefined` until it has opened them. */
  private async sourceIdsOf(shard: ShardRun): Promise<Record<DeliveredDataset, string> | undefined> {
    const { run } = shard;
    if (run && !this.sourceIds.has(shard)) {
      const store = Actor.apifyClient.keyValueStore(run.defaultKeyValueStoreId);
      const skipped = await store.getRecord(DATASET_ID_KEYS.skipped);
      if (!skipped) return undefined;
      const accepted = (await store.getRecord(DATASET_ID_KEYS.accepted))?.value ?? run.defaultDatasetId;
      this.sourceIds.set(shard, { accepted: String(accepted), skipped: String(skipped.value) });
    }
    return this.sourceIds.get(shard);
  }
}

function deliveredRowKey({ id, variantId, url, inputUrl, userData }: Record<string, unknown>): string {
  return JSON.stringify([id, variantId, url, inputUrl, userData]);
}
