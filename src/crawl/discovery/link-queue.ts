import { Queue } from '../jobs/queue.js';
import type { LinkDetails, LinkKind, PageYield } from './report.js';
import { isSearch, namesListings, namesProducts } from './url-patterns.js';

/** A URL that discovery has found and not yet asked for. */
export interface CandidateLink extends LinkDetails {
  url: string;
  inputUrl: string;
  kind: LinkKind;
  pattern: string;
  /** The link was already postponed once, in case a listing showed its product's card. */
  wasPutOff?: boolean;
}

/** The links of one URL pattern that were found in one way. They tend to lead to the same kind of page. */
interface LinkGroup {
  kind: LinkKind;
  pattern: string;
  waiting: Queue<CandidateLink>;
  /** Added to `misses` when groups of one rank are ordered. Lower goes first. */
  handicap: number;
  /** Pages in a row that gave no product and no link to a new one. */
  misses: number;
  hasGivenProducts: boolean;
}

/** Lower goes first. From `doubtful` on, a group waits for the listings that are under way. */
const RANK = { variant: 0, product: 1, card: 2, listed: 3, listing: 4, doubtful: 5, exploring: 6, dropped: 7 } as const;
/**
 * Misses in a row after which a sitemap's section is postponed, any group is demoted, and a sitemap's section is
 * dropped.
 */
const MISSES = { toDoubt: 3, toDemote: 15, toDrop: 25 };
/**
 * Misses in a row after which a site's `exploring` links are skipped. Filters, calendars and articles share the count.
 */
const EXPLORING_MISSES = 40;
/**
 * A site's request budget. Past it, optional links are skipped once `PAGES_IN_VAIN` pages in a row gave no new
 * product.
 */
const ALLOWANCE = { perProduct: 1.3, perSite: 45 };
const PAGES_IN_VAIN = { listings: 15, others: 3 };
const OPTIONAL_KINDS: ReadonlySet<LinkKind> = new Set(['section', 'later', 'view', 'link']);
/**
 * Weights for ordering groups, in misses: for each rank, each query parameter, a listing's URL pattern and a search's.
 */
const ORDER = { perRank: 1e8, perParameter: 1.5, listingName: -5, search: 10 };
/** The least number of pages in a row without a new card that are tried before the sitemap's products are loaded. */
const LEAST_PATIENCE = 8;
const MOST_GROUPS = 300;
const MOST_WAITING_LINKS = 5_000;
const PAGES_TO_JUDGE_PATTERN = 4;
/** Such as `/blog/*`. In a flat shop, products and articles have one pattern. */
const OWN_SECTION = /^\/[^*#/]{3,}\//;

/** Decides which of a site's links to ask for next, and which never, from what those before them gave. */
export class LinkQueue {
  private readonly groups = new Map<string, LinkGroup>();
  private readonly patterns = new Map<string, { pages: number; products: number; listings: number }>();
  /** The links being loaded, each with the rank that its group had when it was taken. */
  private readonly underWay = new Map<CandidateLink, number>();
  private readonly counts = { requests: 0, products: 0, pagesInVain: 0, exploringMisses: 0 };
  /**
   * After this many pages without a new product, loading the sitemap's remaining products is cheaper than more
   * listings.
   */
  private patience = Infinity;
  private isOutOfPatience = false;

  get sizeUnderWay(): number {
    return this.underWay.size;
  }

  /** The waiting links that are likely to be asked for. */
  get sizeWaiting(): number {
    return this.count((group) => this.rankOfGroup(group) < RANK.exploring && !this.isPastAllowance(group));
  }

  /** How many product cards are still waiting in groups that once gave products. */
  get abandonedCards(): number {
    return this.count(({ kind, hasGivenProducts }) => kind === 'card' && hasGivenProducts);
  }

  /** `false` when too many links of its kind are waiting already. */
  add(link: CandidateLink): boolean {
    const { waiting } = this.groupOf(link);
    const isMinor = link.kind === 'link' || link.kind === 'view';
    if (isMinor && waiting.size >= MOST_WAITING_LINKS && !this.isProductPattern(link.pattern)) return false;
    waiting.push(link);
    return true;
  }

  /**
   * The next link to load. `productsOnly` holds back all but likely products, as while a sitemap is still being read.
   */
  take(productsOnly: boolean, isNeeded: (link: CandidateLink) => boolean): CandidateLink | null {
    for (let group = this.bestGroup(); group; group = this.bestGroup()) {
      const rank = this.rankOfGroup(group);
      if (!this.mayStart(group, rank, productsOnly)) return null;
      while (group.waiting.size > 0) {
        // A group that gives nothing is tried from both ends: deep pages, or a sitemap's last entries, may differ.
        const link = (group.misses % 2 ? group.waiting.takeLast() : group.waiting.takeFirst()) as CandidateLink;
        if (!isNeeded(link)) continue;
        this.underWay.set(link, rank);
        return link;
      }
    }
    return null;
  }

  finish(link: CandidateLink): void {
    this.underWay.delete(link);
  }

  /** A product that is read from its card adds to the site's request budget, as loading its page would. */
  countCard(costOfRest: number): void {
    this.counts.requests++;
    this.counts.products++;
    this.patience = Math.max(LEAST_PATIENCE, costOfRest);
  }

  countRequests(requests: number): void {
    this.counts.requests += requests;
  }

  learn({ kind, pattern }: { kind?: LinkKind; pattern: string }, gave: PageYield): void {
    const { counts } = this;
    const group = kind && this.groupOf({ kind, pattern });
    const wasExploring = group && this.rankOfGroup(group) === RANK.exploring;
    const isNew = gave === 'product' || gave === 'new-products';
    const isUseful = isNew || gave === 'first-shown';
    counts.products += Number(gave === 'product');
    counts.pagesInVain = isNew ? 0 : counts.pagesInVain + 1;
    // Failed requests count as misses only while exploring: dead links can be endless, but an outage must not demote a
    // group.
    if (gave === 'unread' && !wasExploring) return;
    this.isOutOfPatience ||= counts.pagesInVain >= this.patience;
    if (wasExploring) counts.exploringMisses = isUseful ? 0 : counts.exploringMisses + 1;
    if (group) {
      group.misses = isUseful ? 0 : group.misses + 1;
      group.hasGivenProducts ||= isUseful;
    }
    if (gave === 'unread') return;
    const seen = this.patterns.get(pattern) ?? { pages: 0, products: 0, listings: 0 };
    this.patterns.set(pattern, seen);
    seen.pages++;
    // A search with one hit redirects to a known product, which must not make its URL pattern count as a product's.
    if (gave === 'product' || (gave === 'duplicate' && (seen.products > 0 || !namesListings(pattern)))) seen.products++;
    else if (isUseful && kind !== undefined && kind !== 'view') seen.listings++;
  }

  /** Judged by the pages loaded with this pattern or, while there are few, by words in it such as `product`. */
  isProductPattern(pattern: string): boolean {
    const { pages = 0, products = 0 } = this.patterns.get(pattern) ?? {};
    if (products > 0) return products * 2 >= pages;
    return pages < PAGES_TO_JUDGE_PATTERN && namesProducts(pattern);
  }

  isListingPattern(pattern: string): boolean {
    return (this.patterns.get(pattern)?.listings ?? 0) > 0;
  }

  /** Whether cards of this pattern have not yet proved to be something else, such as a calendar's days. */
  trustsCards(pattern: string): boolean {
    const { misses = 0, hasGivenProducts = false } = this.groups.get(`card ${pattern}`) ?? {};
    return hasGivenProducts || misses < MISSES.toDemote;
  }

  private mayStart(group: LinkGroup, rank: number, productsOnly: boolean): boolean {
    if (rank <= RANK.listed) return true;
    if (productsOnly || rank === RANK.dropped) return false;
    if (rank < RANK.doubtful) return true;
    // Otherwise a filter could show a listing's products before the listing does, and seem to be worth following.
    const ranks = [...this.underWay.values()];
    if (ranks.includes(RANK.listing)) return false;
    if (rank === RANK.doubtful) return true;
    // Views go one at a time, so that few are spent on learning that a parameter only sorts.
    if (group.kind === 'view' && !group.hasGivenProducts && ranks.length > 0) return false;
    return this.counts.exploringMisses + ranks.filter((other) => other === RANK.exploring).length < EXPLORING_MISSES;
  }

  private isPastAllowance(group: LinkGroup): boolean {
    const { requests, products, pagesInVain } = this.counts;
    const isLastTryUnderWay = pagesInVain > 0 && pagesInVain + this.underWay.size >= this.patience;
    if ((this.isOutOfPatience || isLastTryUnderWay) && leadsToListings(group) && this.rankOfGroup(group) > RANK.product)
      return true;
    const isFalseCard = group.kind === 'card' && !group.hasGivenProducts && group.misses >= PAGES_TO_JUDGE_PATTERN;
    if (products === 0 || !(OPTIONAL_KINDS.has(group.kind) || isFalseCard)) return false;
    const mayHoldMore = group.kind === 'later' || group.hasGivenProducts || group.handicap < 0;
    if (!isSearch(group.pattern) && pagesInVain < PAGES_IN_VAIN[mayHoldMore ? 'listings' : 'others']) return false;
    const isSpent = requests + this.underWay.size >= ALLOWANCE.perProduct * products + ALLOWANCE.perSite;
    return isSpent && this.rankOfGroup(group) > RANK.product;
  }

  private rankOfGroup({ kind, pattern, misses, hasGivenProducts }: LinkGroup): number {
    const isUnproven = kind === 'card' && !hasGivenProducts;
    const isDemoted = misses >= (isUnproven ? PAGES_TO_JUDGE_PATTERN : MISSES.toDemote);
    if (kind === 'variant' && !isDemoted) return RANK.variant;
    if (kind === 'next') return RANK.listing;
    if (kind === 'later' || kind === 'probe') return RANK.doubtful;
    if (kind === 'view') return hasGivenProducts && misses < MISSES.toDoubt ? RANK.doubtful : RANK.exploring;
    if (!isDemoted && this.isProductPattern(pattern)) return RANK.product;
    if (kind === 'listed') {
      if (misses < MISSES.toDoubt) return RANK.listed;
      const isIdle =
        !hasGivenProducts && misses >= MISSES.toDrop && OWN_SECTION.test(pattern) && !namesProducts(pattern);
      return isIdle && this.counts.products > 0 ? RANK.dropped : RANK.doubtful;
    }
    // Shops have long runs of empty categories, and of those that repeat their parent's products.
    if (
      isDemoted &&
      (kind === 'section' || kind === 'subcategory') &&
      namesListings(pattern) &&
      this.isShallow(pattern)
    )
      return RANK.doubtful;
    if (kind === 'link' || isDemoted) return RANK.exploring;
    return kind === 'card' ? RANK.card : RANK.listing;
  }

  /** Filters that are written as paths, such as `/category/shelves/oak/wide`, never end. */
  private isShallow(pattern: string): boolean {
    return !pattern.includes('/*/*');
  }

  private bestGroup(): LinkGroup | undefined {
    let best: LinkGroup | undefined;
    let bestOrder = Infinity;
    for (const group of this.groups.values()) {
      if (group.waiting.size === 0 || this.isPastAllowance(group)) continue;
      const order = this.rankOfGroup(group) * ORDER.perRank + group.misses + group.handicap;
      if (order < bestOrder) [best, bestOrder] = [group, order];
    }
    return best;
  }

  private groupOf({ kind, pattern: own }: { kind: LinkKind; pattern: string }): LinkGroup {
    const pattern = this.groups.size < MOST_GROUPS || this.groups.has(`${kind} ${own}`) ? own : '*';
    let group = this.groups.get(`${kind} ${pattern}`);
    if (!group) {
      const handicap = handicapOf(kind, pattern);
      group = { kind, pattern, handicap, waiting: new Queue(), misses: 0, hasGivenProducts: false };
      this.groups.set(`${kind} ${pattern}`, group);
    }
    return group;
  }

  private count(test: (group: LinkGroup) => boolean): number {
    return [...this.groups.values()].filter(test).reduce((sum, { waiting }) => sum + waiting.size, 0);
  }
}

function handicapOf(kind: LinkKind, pattern: string): number {
  const parameters = pattern.split(/[?&]/).length * ORDER.perParameter;
  if (isSearch(pattern)) return parameters + ORDER.search;
  return parameters + (kind !== 'view' && namesListings(pattern) ? ORDER.listingName : 0);
}

/** Whether the group's links lead to listings, which are useful only for the cards that they show. */
function leadsToListings({ kind, pattern, misses, hasGivenProducts }: LinkGroup): boolean {
  if (kind !== 'listed') return kind === 'next' || OPTIONAL_KINDS.has(kind);
  return namesListings(pattern) || (!hasGivenProducts && misses >= MISSES.toDoubt && OWN_SECTION.test(pattern));
}
