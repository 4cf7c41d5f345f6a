import type { RecordStore, Storages } from '../../model/storage.js';
import { stateStoreNameOf } from '../../model/storage.js';
import { DamagedRecord, ignoreDamage, PackedRecords } from '../../output/stored-format.js';
import { digestOf } from '../digest.js';
import type { ShopHead, ShopLine } from './stored-shop.js';

/** A few thousand products, and a megabyte or two once compressed. */
const CHUNK_BYTES = 4_000_000;
const NEWLINE = 0x0a;
const FORMAT_KEY = 'FORMAT';
const HEAD_KEY = /^shop-.*-[\da-f]{8}$/;
const LONGEST_NAME_IN_KEY = 100;
const DIGEST_IN_KEY = 8;

/** The header of the `FORMAT` record, which describes the whole store. */
export interface StoreNotes {
  /** When shops were last checked for expiry, and under which limit. */
  sweep?: { at: string; days: number; coversFormat1: boolean };
}

/** The keys that format 2 added to a head. */
type AddedKeys = 'committedAt' | 'format1Until' | 'newAreas' | 'distrustedValidators';
type StoredHead = Omit<ShopHead, AddedKeys> & Partial<Pick<ShopHead, AddedKeys>>;

/** A shop's head record. It holds the lines that did not fill a chunk, so a small shop is this one record. */
export interface StoredShop {
  head: ShopHead;
  lastLines: Buffer;
}

/**
 * The key-value store `<catalogueName>-state`. Keys depend on the shop alone, so any shard finds its shops there.
 * A revision's chunks go beside those of the one before, and writing the head switches to them in one step.
 */
export class ShopStore {
  private readonly heads: PackedRecords<StoredHead>;
  private readonly chunks: PackedRecords<{ revision: number }>;
  private readonly format: PackedRecords<StoreNotes>;

  private constructor(
    private readonly store: RecordStore,
    name: string,
  ) {
    this.heads = new PackedRecords(store, name, 'shop-state');
    this.chunks = new PackedRecords(store, name, 'shop-state');
    this.format = new PackedRecords(store, name, 'shop-state');
  }

  /** Refuses a store in a newer format, before any page is asked for. */
  static async open(catalogueName: string, storages: Pick<Storages, 'openStore'>): Promise<ShopStore> {
    const name = stateStoreNameOf(catalogueName);
    const shops = new ShopStore(await storages.openStore(name), name);
    await shops.readNotes();
    return shops;
  }

  /** Damaged notes are ignored. That is safe, since each record also states its own format. */
  async readNotes(): Promise<StoreNotes> {
    return (await this.format.read(FORMAT_KEY).catch(ignoreDamage))?.header ?? {};
  }

  /** Also marks the store as being in this release's format. */
  writeNotes({ sweep }: StoreNotes): Promise<void> {
    return this.format.write(FORMAT_KEY, { sweep });
  }

  async read(shop: string): Promise<StoredShop> {
    const stored = await this.readHead(headKey(shop)).catch((error) => explainDamage(error, shop));
    return stored ?? { head: emptyHead(shop), lastLines: Buffer.alloc(0) };
  }

  /** Every shop whose head can be read, apart from `except`. A run that crawls a damaged one reports it. */
  async *all(except: Iterable<string> = []): AsyncGenerator<StoredShop> {
    const leftOut = new Set(Array.from(except, headKey));
    const keys: string[] = [];
    await this.store.forEachKey((key) => void (HEAD_KEY.test(key) && !leftOut.has(key) && keys.push(key)));
    for (const key of keys) {
      const stored = await this.readHead(key).catch(ignoreDamage);
      if (stored) yield stored;
    }
  }

  /** The shop's lines, a chunk at a time. */
  async *lines({ head, lastLines }: StoredShop): AsyncGenerator<Iterable<ShopLine>> {
    for (let index = 0; index < head.chunkCount; index++) {
      const key = chunkKey(head, index);
      const chunk = await this.chunks.read(key).catch((error) => explainDamage(error, head.shop));
      if (chunk?.header.revision !== head.revision) {
        return explainDamage(new DamagedRecord(`${this.chunks.describe(key)} is missing.`), head.shop);
      }
      yield linesIn(chunk.body);
    }
    yield linesIn(lastLines);
  }

  /** Stores the next revision. `describe` is called once `lines` has run out, and `beforeWrite` before each write. */
  async advance(
    { head: previous }: StoredShop,
    lines: Iterable<ShopLine>,
    describe: () => Omit<ShopHead, 'shop' | 'revision' | 'chunkCount' | 'committedAt'>,
    beforeWrite: () => Promise<void>,
  ): Promise<StoredShop> {
    const next = { shop: previous.shop, revision: previous.revision + 1, chunkCount: 0 };
    let [pending, pendingBytes] = [[] as Buffer[], 0];
    for (const line of lines) {
      const bytes = Buffer.from(`${JSON.stringify(line)}\n`);
      pending.push(bytes);
      pendingBytes += bytes.length;
      if (pendingBytes < CHUNK_BYTES) continue;
      await beforeWrite();
      await this.chunks.write(chunkKey(next, next.chunkCount++), { revision: next.revision }, Buffer.concat(pending));
      [pending, pendingBytes] = [[], 0];
    }
    const lastLines = Buffer.concat(pending);
    const stored = { head: { ...next, ...describe(), committedAt: new Date().toISOString() }, lastLines };
    await beforeWrite();
    await this.writeHead(stored);
    await this.deleteChunks(previous);
    return stored;
  }

  writeHead({ head, lastLines }: StoredShop): Promise<void> {
    return this.heads.write(headKey(head.shop), head, lastLines);
  }

  /** The head goes first, since one without its chunks would look damaged. */
  async delete(head: ShopHead): Promise<void> {
    await this.heads.delete(headKey(head.shop));
    await this.deleteChunks(head);
    await this.store.setValue(`profile-${shopKey(head.shop)}`, null);
  }

  private async deleteChunks(head: ShopHead): Promise<void> {
    for (let index = 0; index < head.chunkCount; index++) await this.chunks.delete(chunkKey(head, index));
  }

  private async readHead(key: string): Promise<StoredShop | null> {
    const stored = await this.heads.read(key);
    return stored && { head: upgradeHead(stored.header), lastLines: stored.body };
  }
}

/** One line at a time, since a whole chunk of parsed products makes the heap grow by many times its size. */
function* linesIn(body: Buffer): Generator<ShopLine> {
  for (let start = 0, end = body.indexOf(NEWLINE); end !== -1; start = end + 1, end = body.indexOf(NEWLINE, start)) {
    yield JSON.parse(body.toString('utf8', start, end));
  }
}

export function emptyHead(shop: string): ShopHead {
  const empty = { shop, revision: 0, chunkCount: 0, undeliveredFrom: null, lastRun: null, history: [] };
  return { ...upgradeHead(empty), format1Until: null };
}

/** The migration from format 1, whose lines are valid in format 2 as they are. */
function upgradeHead(head: StoredHead): ShopHead {
  const runTimes = head.history.flatMap(({ runs }) => runs.map(({ at }) => at));
  const lastRunAt = runTimes.sort().at(-1) ?? new Date().toISOString();
  return { committedAt: lastRunAt, format1Until: lastRunAt, newAreas: {}, distrustedValidators: {}, ...head };
}

/** Names a shop within a record's key. */
export function shopKey(shop: string): string {
  const name = shop.replace(/[^a-z0-9]+/g, '-').slice(0, LONGEST_NAME_IN_KEY);
  return `${name}-${digestOf(shop).slice(0, DIGEST_IN_KEY)}`;
}

function headKey(shop: string): string {
  return `shop-${shopKey(shop)}`;
}

/** Revisions alternate between two sets of keys, so chunks that a killed run left behind are overwritten. */
function chunkKey({ shop, revision }: Pick<ShopHead, 'shop' | 'revision'>, index: number): string {
  return `${headKey(shop)}-${revision % 2 === 0 ? 'a' : 'b'}${index}`;
}

function explainDamage(error: unknown, shop: string): never {
  if (!(error instanceof DamagedRecord)) throw error;
  throw new DamagedRecord(
    `${error.message} Restore it from a backup, or delete the record "${headKey(shop)}" to start tracking ${shop} afresh.`,
  );
}
