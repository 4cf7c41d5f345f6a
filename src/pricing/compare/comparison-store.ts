import type { Settings } from '../../config/input.js';
import type { RecordStore, Storages } from '../../model/storage.js';
import { DamagedRecord, PackedRecords, parseLines } from '../../output/stored-format.js';
import type { Found } from './rank.js';
import type { KnownUndercut } from './undercuts.js';

/** What one run, or one shard, knew about one of the user's products. A change to it needs a new format version. */
export interface StoredProduct {
  sku: string;
  undercuts: KnownUndercut[];
  /** Only shards store it, for each other. */
  found?: Found;
}

type Shard = NonNullable<Settings['shard']>;

/** The key-value store `<catalogueName>-comparison`. Each shard writes a record of its own, so none waits for another. */
export class ComparisonStore {
  private constructor(
    private readonly records: PackedRecords<{ at: string }>,
    readonly shard: Shard,
  ) {}

  static async open(
    catalogueName: string,
    shard: Shard | undefined,
    storages: Pick<Storages, 'openStore'>,
  ): Promise<ComparisonStore> {
    const name = `${catalogueName}-comparison`;
    const store: RecordStore = await storages.openStore(name);
    return new ComparisonStore(new PackedRecords(store, name, 'comparison'), shard ?? { index: 0, count: 1 });
  }

  /** `null` before the first run. A damaged record counts as none, since the next run writes it afresh. */
  async read(index = this.shard.index): Promise<{ at: string; products: Map<string, StoredProduct> } | null> {
    const stored = await this.records.read(this.keyOf(index)).catch((error) => {
      if (error instanceof DamagedRecord) return null;
      throw error;
    });
    if (!stored) return null;
    const products = parseLines<StoredProduct>(stored.body.toString());
    return { at: stored.header.at, products: new Map(products.map((product) => [product.sku, product])) };
  }

  write(at: string, products: readonly StoredProduct[]): Promise<void> {
    const lines = products.map((product) => JSON.stringify(product)).join('\n');
    return this.records.write(this.keyOf(this.shard.index), { at }, lines);
  }

  private keyOf(index: number): string {
    return `shard-${index}-of-${this.shard.count}`;
  }
}
