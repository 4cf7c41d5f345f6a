import type { RecordStore, Storages } from '../../model/storage.js';
import { DamagedRecord, PackedRecords, parseLines } from '../../output/stored-format.js';
import { digestOf } from '../digest.js';
import type { ShopHead, ShopLine } from './stored-shop.js';

/** Some thousands of products, and a megabyte or two once compressed. */
const CHUNK_CHARACTERS = 4_000_000;
const FORMAT_KEY = 'FORMAT';
const SHOP_KEY = /^shop-.*-[\da-f]{8}$/;

/** A shop's head record. It holds the lines that did not fill a chunk, so a small shop is this one record. */
export interface StoredShop {
  head: ShopHead;
  lastLines: string;
}

/**
 * The key-value store `<catalogueName>-state`. Keys depend on the shop alone, so any shard finds its shops there.
 * A revision's chunks go beside those of the one before, and writing the head switches to them in one step.
 */
export class ShopStore {
  private constructor(
    private readonly store: RecordStore,
    private readonly heads: PackedRecords<ShopHead>,
    private readonly chunks: PackedRecords<{ revision: number }>,
  ) {}

  /** Refuses a store in a newer format, before any page is asked for. */
  static async open(catalogueName: string, storages: Pick<Storages, 'openStore'>): Promise<ShopStore> {
    const name = `${catalogueName}-state`;
    const store = await storages.openStore(name);
    const shops = new ShopStore(
      store,
      new PackedRecords(store, name, 'shop-state'),
      new PackedRecords(store, name, 'shop-state'),
    );
    await shops.chunks.read(FORMAT_KEY);
    return shops;
  }

  markFormat(): Promise<void> {
    return this.chunks.write(FORMAT_KEY, { revision: 0 });
  }

  async read(shop: string): Promise<StoredShop> {
    const stored = await this.heads.read(headKey(shop)).catch((error) => explainDamage(error, shop));
    if (stored) return { head: stored.header, lastLines: stored.body.toString() };
    return {
      head: { shop, revision: 0, chunkCount: 0, undeliveredFrom: null, lastRun: null, history: [] },
      lastLines: '',
    };
  }

  /** Every shop in the store. */
  async *all(): AsyncGenerator<StoredShop> {
    const keys: string[] = [];
    await this.store.forEachKey((key) => void (SHOP_KEY.test(key) && keys.push(key)));
    for (const key of keys) {
      const stored = await this.heads.read(key);
      if (stored) yield { head: stored.header, lastLines: stored.body.toString() };
    }
  }

  /** The shop's lines, a chunk at a time. */
  async *lines({ head, lastLines }: StoredShop): AsyncGenerator<ShopLine[]> {
    for (let index = 0; index < head.chunkCount; index++) {
      const key = chunkKey(head, index);
      const chunk = await this.chunks.read(key).catch((error) => explainDamage(error, head.shop));
      if (chunk?.header.revision !== head.revision) {
        return explainDamage(new DamagedRecord(`${this.chunks.describe(key)} is missing.`), head.shop);
      }
      yield parseLines(chunk.body.toString());
    }
    yield parseLines(lastLines);
  }

  /** Stores the next revision. `describe` is called once `lines` has run out. */
  async advance(
    { head: previous }: StoredShop,
    lines: Iterable<ShopLine>,
    describe: () => Pick<ShopHead, 'undeliveredFrom' | 'lastRun' | 'history'>,
  ): Promise<StoredShop> {
    const next = { shop: previous.shop, revision: previous.revision + 1, chunkCount: 0 };
    let lastLines = '';
    for (const line of lines) {
      lastLines += `${JSON.stringify(line)}\n`;
      if (lastLines.length < CHUNK_CHARACTERS) continue;
      await this.chunks.write(chunkKey(next, next.chunkCount++), { revision: next.revision }, lastLines);
      lastLines = '';
    }
    const stored = { head: { ...next, ...describe() }, lastLines };
    await this.writeHead(stored);
    for (let index = 0; index < previous.chunkCount; index++) await this.chunks.delete(chunkKey(previous, index));
    return stored;
  }

  writeHead({ head, lastLines }: StoredShop): Promise<void> {
    return this.heads.write(headKey(head.shop), head, lastLines);
  }
}

function headKey(shop: string): string {
  return `shop-${shop.replace(/[^a-z0-9]+/g, '-').slice(0, 100)}-${digestOf(shop).slice(0, 8)}`;
}

/** Revisions take turns at two sets of keys, so chunks that a kill left behind are written over. */
function chunkKey({ shop, revision }: Pick<ShopHead, 'shop' | 'revision'>, index: number): string {
  return `${headKey(shop)}-${revision % 2 === 0 ? 'a' : 'b'}${index}`;
}

function explainDamage(error: unknown, shop: string): never {
  if (!(error instanceof DamagedRecord)) throw error;
  throw new DamagedRecord(`${error.message} Delete the record "${headKey(shop)}" to start tracking ${shop} afresh.`);
}
