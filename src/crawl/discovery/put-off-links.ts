import type { CandidateLink } from './link-queue.js';

/** Under `depth: "prices"`, a site's links to products that wait in case a listing shows their cards. */
export class PutOffLinks {
  private links = new Map<string, CandidateLink>();
  /** The handles of the sitemap's entries that no card has shown. */
  private readonly unshown = new Set<string>();
  private readonly cards = { all: 0, inSitemap: 0 };

  /**
   * How many pages it would take to get the rest of the site's products from its sitemap. Listings that bring nothing are
   * not worth more than that. It is endless unless the sitemap has proved to list the products.
   */
  get costOfRest(): number {
    const { all, inSitemap } = this.cards;
    return all > 0 && inSitemap * 2 >= all ? this.unshown.size : Infinity;
  }

  add(link: CandidateLink, handle: string): void {
    if (!this.links.has(link.url)) this.links.set(link.url, { ...link, wasPutOff: true });
    if (link.kind === 'listed') this.unshown.add(handle);
  }

  noteCard(handle: string): void {
    this.cards.all++;
    if (this.unshown.delete(handle)) this.cards.inSitemap++;
  }

  takeAll(): CandidateLink[] {
    const links = [...this.links.values()];
    this.links = new Map();
    return links;
  }
}
