import { isSameProduct, matchKeysOf, type ProductIdentity } from '../../identity/same-product.js';
import { type ScratchFile, ScratchTable } from './scratch.js';
import { hasBeenAccepted, type KnownProduct } from './stored-shop.js';

/** Products of earlier runs, found by id, by the URL that was requested for them, or by what they are. */
export class ProductTable<Product extends KnownProduct = KnownProduct> {
  private readonly table: ScratchTable<Product>;
  private hasMatchKeys = false;

  constructor(scratch: ScratchFile) {
    this.table = new ScratchTable(scratch);
  }

  get size(): number {
    return this.table.size;
  }

  add(product: Product): void {
    const row = this.table.write(product);
    this.table.addKey(`id ${product.id}`, row);
    if (hasBeenAccepted(product)) this.table.addKey(`url ${product.url}`, row);
  }

  withId(id: string): Product | undefined {
    return this.table.get(`id ${id}`);
  }

  /** The accepted product that a request for this URL last gave. */
  atUrl(url: string): Product | undefined {
    return this.table.get(`url ${url}`);
  }

  /** The accepted product that a page shows, whether it is stored under the page's id or another. */
  find(seen: ProductIdentity, loadedUrl: string): Product | undefined {
    if (this.size === 0) return undefined;
    const isMatch = (product: Product | undefined): boolean =>
      product !== undefined && hasBeenAccepted(product) && isSameProduct(product, seen);
    const underSameId = this.withId(seen.id);
    if (isMatch(underSameId)) return underSameId;
    this.addMatchKeys();
    return matchKeysOf({ ...seen, url: loadedUrl })
      .map((key) => this.table.get(key))
      .find(isMatch);
  }

  *all(): Generator<Product> {
    for (const [, product] of this.table.entries()) yield product;
  }

  /** Built only when a product is not found by its id, which in most runs never happens. */
  private addMatchKeys(): void {
    if (this.hasMatchKeys) return;
    this.hasMatchKeys = true;
    for (const [row, product] of this.table.entries()) {
      if (!hasBeenAccepted(product)) continue;
      for (const key of matchKeysOf({ ...product, url: product.loadedUrl })) this.table.addKey(key, row);
    }
  }
}
