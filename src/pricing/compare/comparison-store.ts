import type { Settings } from '../../config/input.js';
import type { Storages } from '../../model/storage.js';
import { ignoreDamage, PackedRecords, parseLines } from '../../output/stored-format.js';
import type { Found } from './rank.js';
import type { KnownUndercut } from './undercuts.js';

/** What one run, or one shard, knew about one of the user's products. A change to it needs a new format version. */
interface StoredProduct {
  sku: string;
  undercuts: KnownUndercut[];
  /** The undercuts as they were before the run. A resumed run compares against them again. */
  earlier: KnownUndercut[];
  /** The offers that were found. Only shards store them, so that the other shards can read them. */
  found: Found | undefined;
}

interface Header {
  at: string;
  runId: string;
  /** No run had compared before this one. */
  isFirst: boolean;
}

type Shard = NonNullable<Settings['shard']>;

/**
 * The key-value store `<catalogueName>-comparison`. Each shard writes a record of its own, so none waits for another.
 */
export class ComparisonStore {
  private constructor(
    private readonly records: PackedRecords<Header>,
    private readonly shard: Shard,
  ) {}

  static async open(
    catalogueName: string,
    shard: Shard | undefined,
    storages: Pick<Storages, 'openStore'>,
  ): Promise<ComparisonStore> {
    const name = `${catalogueName}-comparison`;
    const store = await storages.openStore(name);
    return new ComparisonStore(new PackedRecords(store, name, 'comparison'), shard ?? { index: 0, count: 1 });
  }

  /** Who undercut each SKU before this run. `null` when no run has compared before it. */
  async readEarlierRun(runId: string): Promise<Map<string, KnownUndercut[]> | null> {
    const stored = await this.readShard(this.shard.index);
    if (!stored || (stored.runId === runId && stored.isFirst)) return null;
    const key = stored.runId === runId ? 'earlier' : 'undercuts';
    return new Map([...stored.products].map(([sku, product]) => [sku, product[key]]));
  }

  /** A damaged record counts as none, since the shard's next run writes it afresh. */
  async readShard(index: number): Promise<(Header & { products: Map<string, StoredProduct> }) | null> {
    const stored = await this.records.read(this.keyOf(index)).catch(ignoreDamage);
    if (!stored) return null;
    const products = parseLines<StoredProduct>(stored.body.toString());
    return { ...stored.header, products: new Map(products.map((product) => [product.sku, product])) };
  }

  write(header: Header, products: readonly StoredProduct[]): Promise<void> {
    const lines = products
      .filter(({ undercuts, earlier, found }) => undercuts[0] ?? earlier[0] ?? found?.offers[0] ?? found?.missedUrls[0])
      .map((product) => JSON.stringify(product));
    return this.records.write(this.keyOf(this.shard.index), header, lines.join('\n'));
  }

  private keyOf(index: number): string {
    return `shard-${index}-of-${this.shard.count}`;
  }
}
