import { kindOfParameter } from '../../identity/parameters.js';
import { withoutTracking } from '../../identity/same-page.js';
import type { FeedLocation, ProductSummary } from '../../model/product-summary.js';
import type { Page } from '../../page/page.js';
import { isObject, type StateObject } from '../../sources/embedded-state/state-value.js';

export interface FeedResponse {
  text: string;
  /** By lower-case name. */
  headers: Record<string, string | string[] | undefined>;
}

/** Loads one address of the shop. It rejects with a `FeedFault` unless the answer is a whole 2xx response. */
export type LoadFeedPage = (url: string) => Promise<FeedResponse>;

/** Thrown when the feed is missing, cut off or malformed. The products that it gave before are still valid. */
export class FeedFault extends Error {}

/** How one shop platform publishes its products. It does no I/O of its own. */
export interface FeedPlatform {
  name: string;
  /** Products in one response. */
  pageSize: number;
  /** Where the feed is, if this is a page of the platform. */
  locate(page: Page): Omit<FeedLocation, 'platform'> | null;
  /**
   * Gives each product once, a response's worth at a time. Ending without a `FeedFault` says that these were all.
   * A product that the feed cannot describe comes without a price, so that its page is loaded.
   */
  read(location: FeedLocation, load: LoadFeedPage): AsyncGenerator<ProductSummary[]>;
}

/** The objects of a JSON array, which is the whole response or its member `key`. */
export function parseEntries({ text }: FeedResponse, key?: string): StateObject[] {
  let parsed: unknown;
  try {
    parsed = JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    throw new FeedFault(/^\s*[[{]/.test(text) ? 'Its JSON is broken or cut off.' : 'It is not JSON.');
  }
  const list = key && isObject(parsed) ? parsed[key] : parsed;
  if (Array.isArray(list) && list.every(isObject) && (!key || list !== parsed)) return list;
  throw new FeedFault('Its JSON is not a list of the expected kind.');
}

/** Runs the attempt, and gives `null` on a `FeedFault`. It is for the optional parts of a feed. */
export async function unlessFaulty<Value>(attempt: () => Promise<Value>): Promise<Value | null> {
  try {
    return await attempt();
  } catch (error) {
    if (error instanceof FeedFault) return null;
    throw error;
  }
}

/** A product of which only the address is known. */
export function unreadSummary(url: string): ProductSummary {
  const offer = { sku: null, price: null, regularPrice: null, availability: null };
  return { ...offer, source: 'feed', url, name: null, currency: null, images: [], variants: [] };
}

/** Whether the query narrows the list. Tracking, paging, sorting and the names that match `ignored` do not. */
export function hasFilter(url: URL, ignored?: RegExp): boolean {
  return [...withoutTracking(url).searchParams.keys()].some(
    (name) => !ignored?.test(name) && !/^(paging|display)$/.test(kindOfParameter(name)),
  );
}
