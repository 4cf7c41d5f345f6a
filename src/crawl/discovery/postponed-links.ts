import type { CandidateLink } from './link-queue.js';
import { namesListings } from './url-patterns.js';

/** The links of a site that are postponed under `depth: "prices"`, in case a listing shows their products' cards. */
export class PostponedLinks {
  private readonly links = new Map<string, CandidateLink>();
  /** The URL pattern of each sitemap entry that no card has shown, by the entry's handle. */
  private readonly unshown = new Map<string, string>();
  private readonly unshownByPattern = new Map<string, number>();
  /** The patterns of the entries that cards have shown. Entries of other patterns are articles or brands. */
  private readonly productPatterns = new Set<string>();
  private readonly cards = { all: 0, inSitemap: 0 };

  /**
   * How many requests it would take to load the rest of the site's products from its sitemap. No more than that should
   * be spent on listings that give nothing. It is `Infinity` unless at least half of the cards were in the sitemap.
   */
  get requestsForRest(): number {
    const { all, inSitemap } = this.cards;
    if (all === 0 || inSitemap * 2 < all) return Infinity;
    return [...this.productPatterns].reduce((sum, pattern) => sum + (this.unshownByPattern.get(pattern) ?? 0), 0);
  }

  add(link: CandidateLink, handle: string): void {
    if (!this.links.has(link.url)) this.links.set(link.url, { ...link, wasPostponed: true });
    if (link.kind !== 'listed' || this.unshown.has(handle)) return;
    this.unshown.set(handle, link.pattern);
    this.countUnshown(link.pattern, 1);
  }

  noteCard(handle: string): void {
    this.cards.all++;
    const pattern = this.unshown.get(handle);
    if (pattern === undefined) return;
    this.cards.inSitemap++;
    this.unshown.delete(handle);
    this.productPatterns.add(pattern);
    this.countUnshown(pattern, -1);
  }

  /**
   * Removes and returns the next batch of links. The sitemap's categories come first, since they may show more cards.
   */
  takeNext(): CandidateLink[] {
    const all = [...this.links.values()];
    const listings = all.filter(({ kind, pattern }) => kind === 'listed' && namesListings(pattern));
    const links = listings.length > 0 ? listings : all;
    for (const { url } of links) this.links.delete(url);
    return links;
  }

  private countUnshown(pattern: string, change: 1 | -1): void {
    this.unshownByPattern.set(pattern, (this.unshownByPattern.get(pattern) ?? 0) + change);
  }
}
