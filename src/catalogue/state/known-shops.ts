import { shopOf } from '../../identity/shop.js';
import type { PageRequest } from '../../model/outcome.js';
import { type ScratchFile, ScratchTable } from './scratch.js';
import type { ShopStore, StoredShop } from './shop-store.js';
import type { KnownProduct } from './stored-shop.js';

export interface KnownShop {
  revision: number;
  /** By id, and by URL once accepted. */
  products: ScratchTable<KnownProduct>;
  countByHost: Map<string, number>;
}

/** A page belongs to its start URL's shop wherever it redirects, since shards divide the start URLs. */
export function shopOfRequest({ inputUrl }: Pick<PageRequest, 'inputUrl'>): string {
  const url = URL.parse(inputUrl);
  return url ? shopOf(url) : '';
}

/** Earlier runs' products. Each shop is read once, when its first page comes up. */
export class KnownShops {
  private readonly loaded = new Map<string, Promise<KnownShop>>();

  constructor(
    private readonly store: ShopStore,
    private readonly scratch: ScratchFile,
  ) {}

  get(shop: string): Promise<KnownShop> {
    const loaded = this.loaded.get(shop);
    if (loaded) return loaded;
    const loading = this.store.read(shop).then((stored) => this.load(stored));
    this.loaded.set(shop, loading);
    loading.catch(() => this.loaded.delete(shop));
    return loading;
  }

  /** The products of exactly this revision, which is about to be replaced. Another run may have committed meanwhile. */
  async take(stored: StoredShop): Promise<KnownShop> {
    const loaded = await this.loaded.get(stored.head.shop);
    this.loaded.delete(stored.head.shop);
    return loaded?.revision === stored.head.revision ? loaded : this.load(stored);
  }

  private async load(stored: StoredShop): Promise<KnownShop> {
    const products = new ScratchTable<KnownProduct>(this.scratch);
    const countByHost = new Map<string, number>();
    for await (const lines of this.store.lines(stored)) {
      for (const line of lines) {
        if (!('product' in line)) continue;
        const { id, url, host, offers } = line.product;
        products.set(id, offers.length > 0 ? url : null, line.product);
        countByHost.set(host, (countByHost.get(host) ?? 0) + 1);
      }
    }
    return { revision: stored.head.revision, products, countByHost };
  }
}
