import { createHash } from 'node:crypto';
import { productHandleOf } from '../../identity/same-product.js';
import { siteOf } from '../../identity/shop.js';
import type { PriceElsewhere } from '../../model/shop-profile.js';

type ListSource = PriceElsewhere['source'];

/** As the ledger stores it. A price is followed by its currency, if the list gives one: `12.50 EUR`. */
export type ListedPrice = [source: ListSource, product: number, price: string];

const SOURCES: ListSource[] = ['feed', 'card'];
/** Two lists gave the product different prices, so neither counts. */
const DISPUTED = '';
/** Six bytes fit a number, which for a million products takes far less memory than their addresses. */
const KEY_BYTES = 6;
const SAMPLE_SIZE = 24;
const TOLERATED_DIFFERENCES = 0.2;

/**
 * A hash that is the same for a product under any category's path, since its card may link to another URL than the one
 * loaded.
 */
export function productHashOf(url: URL): number {
  return createHash('sha1')
    .update(`${siteOf(url)} ${productHandleOf(url)}`)
    .digest()
    .readUIntBE(0, KEY_BYTES);
}

/** The prices that a run has met on cards and in feeds. What it holds does not depend on the order of meeting them. */
export class ListedPrices {
  private readonly prices: Record<ListSource, Map<number, string>> = { card: new Map(), feed: new Map() };

  /** Gives `false` if it changes nothing. */
  add([source, product, price]: ListedPrice): boolean {
    const known = this.prices[source].get(product);
    if (known === price || known === DISPUTED) return false;
    const isFuller = known !== undefined && price.startsWith(`${known} `);
    if (known?.startsWith(`${price} `)) return false;
    this.prices[source].set(product, known === undefined || isFuller ? price : DISPUTED);
    return true;
  }

  /** The product's prices on cards and in feeds, from only those that agree with the site's undisputed pages. */
  about(urls: URL[], sure: SurePrices): PriceElsewhere[] {
    const products = urls.map(productHashOf);
    return SOURCES.flatMap((source) => {
      const [listed, ...others] = new Set(products.flatMap((product) => this.prices[source].get(product) ?? []));
      if (!listed || others.length > 0 || !this.isReliable(source, sure)) return [];
      const [price = '', currency = null] = listed.split(' ');
      return { source, price, currency };
    });
  }

  /**
   * Whether the listed prices agree with the site's undisputed pages. Cards with members' or net prices do not, nor
   * does a stale feed.
   */
  private isReliable(source: ListSource, sure: SurePrices): boolean {
    const agreements = [...sure.sample].flatMap(([product, price]) => {
      const listed = this.prices[source].get(product);
      return listed ? Number.parseFloat(listed) === Number(price) : [];
    });
    return agreements.filter((agrees) => !agrees).length <= agreements.length * TOLERATED_DIFFERENCES;
  }
}

/**
 * A sample of the prices on which a page's markup and visible text agree. It keeps the lowest hashes, so it does not
 * depend on the order of the crawl.
 */
export class SurePrices {
  readonly sample = new Map<number, string>();

  needs(product: number): boolean {
    return this.sample.size < SAMPLE_SIZE || product < Math.max(...this.sample.keys());
  }

  add(product: number, price: string): void {
    this.sample.set(product, price);
    if (this.sample.size > SAMPLE_SIZE) this.sample.delete(Math.max(...this.sample.keys()));
  }
}
