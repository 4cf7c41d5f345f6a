import type { Card } from '../../model/listing.js';
import type { StoredScope } from './scope.js';

/**
 * How a link was found, most promising first:
 * - `sitemap`: a sitemap that robots.txt or an index names. `guess`: one that is only tried.
 * - `variant`: a product names it as one of its variants. `listed`: a sitemap lists it.
 * - `next`: a further page of a listing that still shows new products. `card`: it is linked as products are.
 * - `subcategory`: its address or its place in a menu puts it under the start category.
 * - `section`: the home page links to it, or it is addressed like the listings that gave products.
 * - `tile`: a category without products links to it. It belongs to the category unless its breadcrumbs say otherwise.
 * - `probe`: a category links to it. It belongs to the category only if its breadcrumbs say so.
 * - `later`: a further page of a listing whose products were known already.
 * - `view`: a listing again, sorted, resized or filtered. `link`: any other link.
 */
export const LINK_KINDS = [
  'sitemap',
  'guess',
  'variant',
  'listed',
  'next',
  'card',
  'subcategory',
  'section',
  'tile',
  'probe',
  'later',
  'view',
  'link',
] as const;
export type LinkKind = (typeof LINK_KINDS)[number];

/**
 * What a request gave:
 * - `product`, or a `duplicate` of one.
 * - `new-products`: links to products that were unknown.
 * - `first-shown`: links to products that were known, as from a sitemap, but that no listing had shown.
 * - `same-products`: a view that shows only what its listing shows.
 * - `nothing-new`: any other page. `unread`: it failed or was refused, which says nothing about similar links.
 */
export type PageYield =
  'product' | 'duplicate' | 'new-products' | 'first-shown' | 'same-products' | 'nothing-new' | 'unread';

export interface LinkDetails {
  /** The product's name on its card. */
  name?: string;
  /** The whole card, under `depth: "prices"`. */
  card?: Card;
  /** The key of the listing that the link is a further page or a view of. */
  listing?: string;
  /** It is on a category's page that has no cards, where a plain link may be how a product is shown. */
  mayBeProduct?: boolean;
}

/** A tuple, since the ledger stores one for every URL of a sitemap. */
export type FoundLink = [url: string, kind: LinkKind, details?: LinkDetails];

/** What one page adds to its listing. */
export interface ListingProgress {
  key: string;
  /** Products that the listing's earlier pages did not show. */
  added: number;
  /** How many products the page says that the listing has. */
  stated?: number;
  /** It has further pages that no link leads to, and that no browser turned. */
  hasUnreadPages?: boolean;
}

/** What discovery learnt from one job. The ledger stores it, so that a resumed run can learn it again. */
export interface PageReport {
  url: string;
  inputUrl: string;
  /** Absent for a start URL. */
  kind?: LinkKind;
  yield: PageYield;
  /** How many redirects were followed. Each counts as one more request. */
  redirects?: number;
  /** What a start URL turned out to cover. */
  scope?: StoredScope;
  /** The page turned out not to belong to the start category. */
  isOutside?: boolean;
  /**
   * For a product or a duplicate: the record's id, its names on the page and the card, and the shop's number for it.
   */
  product?: { id: string; names: string[]; number?: string; hadCard?: boolean };
  listing?: ListingProgress;
  /** Other addresses of this very page: where it redirected to, and its canonical URL. */
  sameAs?: string[];
  /** Parameters that the page's links show to carry a session. */
  sessionParameters?: string[];
  /** The page's pager shows that `page=1` is a listing's second page. */
  countsPagesFromZero?: boolean;
  found?: FoundLink[];
}

export function isSitemapKind(kind: LinkKind | undefined): boolean {
  return kind === 'sitemap' || kind === 'guess';
}

/** Whether only the page itself can say if it belongs to the category that linked to it. */
export function isUnconfirmedKind(kind: LinkKind | undefined): boolean {
  return kind === 'tile' || kind === 'probe';
}
