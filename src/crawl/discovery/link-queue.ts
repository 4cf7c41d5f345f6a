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
  wasPostponed?: boolean;
}

/** The links of one URL pattern that were found in one way. They tend to lead to the same kind of page. */
interface LinkGroup {
  kind: LinkKind;
  pattern: string;
  waiting: Queue<CandidateLink>;
  /** Added to `misses` when groups of one rank are ordered. Lower goes first. */
  penalty: number;
  /** Pages in a row that gave no product and no link to a new one. */
  misses: number;
  hasGivenProducts: boolean;
}

/**
 * A group's priority, lowest first. From `doubtful` on, a group waits until the listings being loaded have finished.
 */
const RANK = { variant: 0, product: 1, card: 2, listed: 3, listing: 4, doubtful: 5, exploring: 6, dropped: 7 } as const;
/**
 * The numbers of misses in a row at which a section of a sitemap is postponed (`toDoubt`), any group is demoted
 * (`toDemote`), and a section of a sitemap is dropped (`toDrop`).
 */
const MISSES = { toDoubt: 3, toDemote: 15, toDrop: 25 };
/**
 * Misses in a row after which a site's `exploring` links are skipped. Filters, calendars and articles share the count.
 */
const EXPLORING_MISSES = 40;
/**
 * A site's request budget. Once it is spent, optional links are skipped when the number of pages in a row without a new
 * product reaches `MOST_PAGES_WITHOUT_NEW_PRODUCT`.
 */
const BUDGET = { perProduct: 1.3, perSite: 45 };
const MOST_PAGES_WITHOUT_NEW_PRODUCT = { listings: 15, others: 3 };
const OPTIONAL_KINDS: ReadonlySet<LinkKind> = new Set(['section', 'later', 'view', 'link']);
/**
 * The weights that order groups, measured in misses. A group's rank outweighs all else. Within a rank, each query
 * parameter and a search's URL move a group back, and a listing's URL moves it forward.
 */
const ORDER = { perRank: 1e8, perParameter: 1.5, listingName: -5, search: 10 };
/** The least number of pages in a row without a new card that are tried before the sitemap's products are loaded. */
const LEAST_LISTING_MISSES = 8;
const MOST_GROUPS = 300;
const MOST_WAITING_LINKS = 5_000;
const PAGES_TO_JUDGE_PATTERN = 4;
/**
 * A pattern with a folder of its own, such as `/blog/*`. Only such patterns may be dropped, since `/*` may hold
 * products and articles alike.
 */
const OWN_SECTION = /^\/[^*#/]{3,}\//;

/** Decides which of a site's links to ask for next, and which never, from what those before them gave. */
export class LinkQueue {
  private readonly groups = new Map<string, LinkGroup>();
  private readonly patterns = new Map<string, { pages: number; products: number; listings: number }>();
  /** The links being loaded, each with the rank that its group had when it was taken. */
  private readonly underWay = new Map<CandidateLink, number>();
  private readonly counts = { requests: 0, products: 0, pagesWithoutNewProduct: 0, exploringMisses: 0 };
  /**
   * The number of pages in a row without a new product after which loading the sitemap's remaining products is cheaper
   * than loading more listings.
   */
  private mostListingMisses = Infinity;
  private hasGivenUpListings = false;

  get sizeUnderWay(): number {
    return this.underWay.size;
  }

  /** The waiting links that are likely to be asked for. */
  get sizeWaiting(): number {
    return this.count((group) => this.rankOfGroup(group) < RANK.exploring && !this.isOverBudget(group));
  }

  /** How many product cards are still waiting in groups that once gave products. */
  get abandonedCards(): number {
    return this.count(({ kind, hasGivenProducts }) => kind === 'card' && hasGivenProducts);
  }

  /** Returns `false`, and drops the link, when too many minor links of its group are waiting already. */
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
  countCard(requestsForRest: number): void {
    this.counts.requests++;
    this.counts.products++;
    this.mostListingMisses = Math.max(LEAST_LISTING_MISSES, requestsForRest);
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
    counts.pagesWithoutNewProduct = isNew ? 0 : counts.pagesWithoutNewProduct + 1;
    // Failed requests count as misses only while exploring: dead links can be endless, but an outage must not demote a
    // group.
    if (gave === 'unread' && !wasExploring) return;
    this.hasGivenUpListings ||= counts.pagesWithoutNewProduct >= this.mostListingMisses;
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
    // Views are loaded one at a time, so that few requests are spent on learning that a parameter only sorts.
    if (group.kind === 'view' && !group.hasGivenProducts && ranks.length > 0) return false;
    return this.counts.exploringMisses + ranks.filter((other) => other === RANK.exploring).length < EXPLORING_MISSES;
  }

  private isOverBudget(group: LinkGroup): boolean {
    const { requests, products, pagesWithoutNewProduct } = this.counts;
    const isLastTryUnderWay =
      pagesWithoutNewProduct > 0 && pagesWithoutNewProduct + this.underWay.size >= this.mostListingMisses;
    if (
      (this.hasGivenUpListings || isLastTryUnderWay) &&
      leadsToListings(group) &&
      this.rankOfGroup(group) > RANK.product
    )
      return true;
    const isFalseCard = group.kind === 'card' && !group.hasGivenProducts && group.misses >= PAGES_TO_JUDGE_PATTERN;
    if (products === 0 || !(OPTIONAL_KINDS.has(group.kind) || isFalseCard)) return false;
    const mayHoldMore = group.kind === 'later' || group.hasGivenProducts || group.penalty < 0;
    if (
      !isSearch(group.pattern) &&
      pagesWithoutNewProduct < MOST_PAGES_WITHOUT_NEW_PRODUCT[mayHoldMore ? 'listings' : 'others']
    )
      return false;
    const isSpent = requests + this.underWay.size >= BUDGET.perProduct * products + BUDGET.perSite;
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
      const isUseless =
        !hasGivenProducts && misses >= MISSES.toDrop && OWN_SECTION.test(pattern) && !namesProducts(pattern);
      return isUseless && this.counts.products > 0 ? RANK.dropped : RANK.doubtful;
    }
    // Shops have long runs of categories that are empty or repeat their parent's products, so a category is only
    // postponed.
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

  /**
   * Deeper patterns may be filters written as paths, such as `/category/shelves/oak/wide`, which combine without end.
   */
  private isShallow(pattern: string): boolean {
    return !pattern.includes('/*/*');
  }

  private bestGroup(): LinkGroup | undefined {
    let best: LinkGroup | undefined;
    let bestOrder = Infinity;
    for (const group of this.groups.values()) {
      if (group.waiting.size === 0 || this.isOverBudget(group)) continue;
      const order = this.rankOfGroup(group) * ORDER.perRank + group.misses + group.penalty;
      if (order < bestOrder) [best, bestOrder] = [group, order];
    }
    return best;
  }

  private groupOf({ kind, pattern: own }: { kind: LinkKind; pattern: string }): LinkGroup {
    const pattern = this.groups.size < MOST_GROUPS || this.groups.has(`${kind} ${own}`) ? own : '*';
    let group = this.groups.get(`${kind} ${pattern}`);
    if (!group) {
      const penalty = penaltyOf(kind, pattern);
      group = { kind, pattern, penalty, waiting: new Queue(), misses: 0, hasGivenProducts: false };
      this.groups.set(`${kind} ${pattern}`, group);
    }
    return group;
  }

  private count(test: (group: LinkGroup) => boolean): number {
    return [...this.groups.values()].filter(test).reduce((sum, { waiting }) => sum + waiting.size, 0);
  }
}

function penaltyOf(kind: LinkKind, pattern: string): number {
  const parameters = pattern.split(/[?&]/).length * ORDER.perParameter;
  if (isSearch(pattern)) return parameters + ORDER.search;
  return parameters + (kind !== 'view' && namesListings(pattern) ? ORDER.listingName : 0);
}

/** Whether the group's links lead to listings, which are useful only for the cards that they show. */
function leadsToListings({ kind, pattern, misses, hasGivenProducts }: LinkGroup): boolean {
  if (kind !== 'listed') return kind === 'next' || OPTIONAL_KINDS.has(kind);
  return namesListings(pattern) || (!hasGivenProducts && misses >= MISSES.toDoubt && OWN_SECTION.test(pattern));
}
