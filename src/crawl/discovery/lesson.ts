import type { Scope } from './scope.js';

/**
 * How a URL was found, most promising first:
 * - `sitemap`: a sitemap that robots.txt or an index names. `guess`: one that is only tried.
 * - `variant`: a product names it as one of its variants. `listed`: a sitemap lists it.
 * - `next`: a further page of a listing that still shows new products. `card`: it is linked as products are.
 * - `menu`: the home page links to it. `link`: any other link.
 */
export const LEADS = ['sitemap', 'guess', 'variant', 'listed', 'next', 'card', 'menu', 'link'] as const;
export type Lead = (typeof LEADS)[number];

/** `fruitful` is a page that led to new products. One that could not be read teaches nothing, and is `unknown`. */
export type Verdict = 'product' | 'repeat' | 'fruitful' | 'barren' | 'unknown';

/** What discovery learnt from one job. Plain JSON, so that a resumed run can learn it again. */
export interface Lesson {
  url: string;
  inputUrl: string;
  /** Absent for a start URL. */
  lead?: Lead;
  /** What a start URL turned out to cover. */
  scope?: Scope;
  verdict: Verdict;
  /** The record's id, for a product or a repeat. */
  productId?: string;
  /** Other addresses of this very page: where it redirected to, and its canonical URL. */
  sameAs?: string[];
  found?: [url: string, lead: Lead][];
}

export function isSitemapLead(lead: Lead | undefined): boolean {
  return lead === 'sitemap' || lead === 'guess';
}
