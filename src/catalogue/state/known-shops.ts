import { marketKeyOf } from '../../identity/same-product.js';
import { shopOf } from '../../identity/shop.js';
import type { PageRequest } from '../../model/outcome.js';
import { DamagedRecord } from '../../output/stored-format.js';
import { ProductTable } from './product-table.js';
import type { ScratchFile } from './scratch.js';
import { emptyHead, type ShopStore, type StoredShop } from './shop-store.js';
import { hasBeenAccepted, type RemovedProduct, type ShopHead } from './stored-shop.js';

/**
 * Another run's commit may delete chunks while they are being read. That looks like damage, so a failed read is tried
 * again.
 */
const READS_BEFORE_DAMAGE = 2;
/** A crawl starts on many shops at once, and each that is being read has some megabytes in memory. */
const SHOPS_READ_AT_ONCE = 4;

/** A shop as earlier runs left it. */
export interface KnownShop extends Pick<ShopHead, 'revision' | 'newAreas' | 'distrustedValidators'> {
  products: ProductTable;
  removed: ProductTable<RemovedProduct>;
  /** The sites, languages and currencies that its products were loaded in. */
  markets: Set<string>;
  /** The start URLs from which its products were discovered. */
  catalogueStarts: Set<string>;
}

/** A page belongs to its start URL's shop wherever it redirects, since shards divide the start URLs. */
export function shopOfRequest({ inputUrl }: Pick<PageRequest, 'inputUrl'>): string {
  const url = URL.parse(inputUrl);
  return url ? shopOf(url) : '';
}

export function marketAt(url: string): string {
  const parsed = URL.parse(url);
  return parsed ? marketKeyOf(parsed) : '';
}

/** Earlier runs' products. Each shop is read once, when its first page comes up. */
export class KnownShops {
  private readonly loaded = new Map<string, Promise<KnownShop>>();
  /** Shops are read through a few queues in rotation. Each promise is the last read of one queue. */
  private readonly queues: Promise<unknown>[] = Array(SHOPS_READ_AT_ONCE).fill(Promise.resolve());

  constructor(
    private readonly store: ShopStore,
    private readonly scratch: ScratchFile,
  ) {}

  /** A shop whose state is damaged is crawled as if nothing were known. The commit reports the damage. */
  get(shop: string): Promise<KnownShop> {
    const loaded = this.loaded.get(shop);
    if (loaded) return loaded;
    const loading = Promise.resolve(this.queues.shift()).then(() => this.loadLatest(shop));
    this.loaded.set(shop, loading);
    this.queues.push(loading.catch(() => this.loaded.delete(shop)).then(() => {}));
    return loading;
  }

  /** The products of exactly this revision, which is about to be replaced. Another run may have committed meanwhile. */
  async take(stored: StoredShop): Promise<KnownShop> {
    const loaded = await this.loaded.get(stored.head.shop);
    this.loaded.delete(stored.head.shop);
    return loaded?.revision === stored.head.revision ? loaded : this.load(stored);
  }

  private async loadLatest(shop: string): Promise<KnownShop> {
    for (let reads = 0; reads < READS_BEFORE_DAMAGE; reads++) {
      try {
        return await this.load(await this.store.read(shop));
      } catch (error) {
        if (!(error instanceof DamagedRecord)) throw error;
      }
    }
    return this.load({ head: emptyHead(shop), lastLines: Buffer.alloc(0) });
  }

  private async load(stored: StoredShop): Promise<KnownShop> {
    const { revision, newAreas, distrustedValidators } = stored.head;
    const products = new ProductTable(this.scratch);
    const removed = new ProductTable<RemovedProduct>(this.scratch);
    const markets = new Set<string>();
    const catalogueStarts = new Set<string>();
    for await (const lines of this.store.lines(stored)) {
      for (const line of lines) {
        if ('removed' in line) removed.add(line.removed);
        if (!('product' in line)) continue;
        const { url, inputUrl, loadedUrl } = line.product;
        products.add(line.product);
        if (!hasBeenAccepted(line.product)) continue;
        markets.add(marketAt(loadedUrl));
        if (url !== inputUrl) catalogueStarts.add(inputUrl);
      }
    }
    return { revision, newAreas, distrustedValidators, products, removed, markets, catalogueStarts };
  }
}
