import { kindOfParameter } from '../../identity/parameters.js';
import { Queue } from '../jobs/queue.js';
import { CRAWL_LIMITS } from '../run/limits.js';
import { hasProductNumber, KnownProducts } from './known-products.js';
import { type CandidateLink, LinkQueue } from './link-queue.js';
import { ListingAddresses } from './listing-address.js';
import { ListingTally } from './listing-tally.js';
import { PostponedLinks } from './postponed-links.js';
import {
  type FoundLink,
  isSitemapKind,
  isUnconfirmedKind,
  LINK_KINDS,
  type LinkKind,
  type PageReport,
} from './report.js';
import { sitemapRank } from './sitemap.js';
import { patternOf } from './url-patterns.js';

/** Links that seem to repeat a product are skipped, but the 16th, 32nd, 64th and so on are requested as a check. */
const FIRST_REPEAT_CHECKED = 16;
/** After this many `probe` links in a row prove to be outside a start category, its other probes are skipped. */
const MOST_PROBES_OUTSIDE = 20;
const NEVER_REPEATS: ReadonlySet<LinkKind> = new Set(['variant', 'next', 'later', 'view', 'subcategory']);

/** What is known of one site's URLs, whichever start URLs lead to it. */
export class Site {
  readonly queue = new LinkQueue();
  readonly addresses = new ListingAddresses();
  readonly products = new KnownProducts(this.addresses.sessionParameters);
  readonly listings = new ListingTally();
  /** The hrefs already seen on product pages. Their menus repeat on every page, and need to be read only once. */
  readonly readHrefs = new Set<string>();
  hasSitemap = false;
  /** How many products a sitemap led to. */
  listedProducts = 0;
  private readonly waiting = new Map<string, LinkKind>();
  private readonly taken = new Set<string>();
  /** One queue for each `sitemapRank`. */
  private readonly sitemaps = [0, 1, 2].map(() => new Queue<CandidateLink>());
  private readonly sitemapsKnown = new Set<string>();
  private sitemapUnderWay: CandidateLink | null = null;
  /**
   * For each handle that is being loaded, the other links with that handle. They wait, since the first may show them to
   * be repeats.
   */
  private readonly loadingByHandle = new Map<string, { first: CandidateLink; others: CandidateLink[] }>();
  /** How many `probe` links in a row proved to be outside the category, by start URL. */
  private readonly probesOutside = new Map<string, number>();
  /** Links that were skipped as repeats. They are queued again if handles prove unreliable on this site. */
  private skippedRepeats: CandidateLink[] = [];
  private repeatsMet = 0;
  private readonly postponedLinks = new PostponedLinks();

  get isFullOfSitemaps(): boolean {
    return this.sitemapsKnown.size >= CRAWL_LIMITS.sitemapsPerShop;
  }

  get isIdle(): boolean {
    return this.queue.sizeUnderWay === 0 && !this.sitemapUnderWay;
  }

  patternOf(url: URL): string {
    return patternOf(url, this.addresses.sessionParameters);
  }

  /** The kind of a link with no other clue: `section` if its URL pattern is that of listings that gave products. */
  kindOfPlainLink(url: URL): LinkKind {
    return this.addresses.isPlain(url) && this.queue.isListingPattern(this.patternOf(url)) ? 'section' : 'link';
  }

  isKnownProduct(url: URL, name: string | undefined): boolean {
    const key = this.requestKeyOf(url, 'card', '');
    return this.waiting.has(key) || this.taken.has(key) || this.products.has(url, name);
  }

  /** Whether the URL is unknown, or this way of finding it is more promising than the earlier one. */
  isNewLink(url: URL, kind: LinkKind, inputUrl: string): boolean {
    if (isUnconfirmedKind(kind) && this.taken.has(this.addresses.pageKeyOf(url))) return false;
    const key = this.requestKeyOf(url, kind, inputUrl);
    const known = this.waiting.get(key);
    return !this.taken.has(key) && (!known || LINK_KINDS.indexOf(kind) < LINK_KINDS.indexOf(known));
  }

  markTaken(url: URL): void {
    this.taken.add(this.addresses.pageKeyOf(url));
    // Without a query both keys are equal, so only one is stored, which saves memory on a large site.
    if (url.search) this.taken.add(this.addresses.viewKeyOf(url));
  }

  learn(report: PageReport): void {
    const { url, inputUrl, kind, found = [], sessionParameters = [] } = report;
    for (const name of sessionParameters) this.addresses.sessionParameters.add(name);
    this.addresses.countsPagesFromZero ||= report.countsPagesFromZero ?? false;
    this.queue.countRequests(1 + (report.redirects ?? 0));
    if (isSitemapKind(kind)) {
      this.sitemapsKnown.add(`${inputUrl} ${url}`);
      this.hasSitemap ||= report.yield === 'new-products';
    } else this.learnPage(report);
    for (const link of found) this.add(link, inputUrl);
  }

  /** The next URL to ask for, while fewer than `window` are under way. Sitemaps go one at a time, as they are large. */
  take(window: number): CandidateLink | null {
    if (!this.sitemapUnderWay) {
      this.sitemapUnderWay = this.sitemaps.find(({ size }) => size > 0)?.takeFirst() ?? null;
      if (this.sitemapUnderWay) return this.sitemapUnderWay;
    }
    if (this.queue.sizeUnderWay >= window) return null;
    return this.queue.take(this.sitemapUnderWay !== null, (link) => this.claim(link));
  }

  finish(link: CandidateLink): void {
    if (link === this.sitemapUnderWay) this.sitemapUnderWay = null;
    this.queue.finish(link);
    for (const [handle, { first, others }] of this.loadingByHandle) {
      if (first !== link) continue;
      this.loadingByHandle.delete(handle);
      for (const other of others) this.queue.add(other);
    }
  }

  /** Records a link whose product was read from its card, without a request. */
  noteTakenCard(link: CandidateLink): void {
    this.postponedLinks.noteCard(this.products.handleOf(new URL(link.url)));
    this.queue.countCard(this.postponedLinks.requestsForRest);
  }

  /** Makes a link that was taken unknown again, so that a card or a menu can still lead to it. */
  postpone(link: CandidateLink): void {
    const url = new URL(link.url);
    this.taken.delete(this.requestKeyOf(url, link.kind, link.inputUrl));
    this.postponedLinks.add(link, this.products.handleOf(url));
  }

  /** Queues the next batch of postponed links, and tells whether there were any. */
  resumePostponed(): boolean {
    const links = this.postponedLinks.takeNext();
    for (const link of links) this.queue.add(link);
    return links.length > 0;
  }

  private learnPage(report: PageReport): void {
    const { inputUrl, kind, product, listing, sameAs = [] } = report;
    const [url, ...others] = [report.url, ...sameAs].map((href) => new URL(href)) as [URL, ...URL[]];
    const pattern = this.patternOf(url);
    this.taken.add(this.requestKeyOf(url, kind ?? 'link', inputUrl));
    if (!report.isOutside) for (const address of [url, ...others]) this.markTaken(address);
    if (kind === 'probe')
      this.probesOutside.set(inputUrl, report.isOutside ? (this.probesOutside.get(inputUrl) ?? 0) + 1 : 0);
    this.queue.learn({ kind, pattern }, report.yield);
    if (listing) this.listings.addPage(listing, report.url, inputUrl);
    if (listing && kind === 'view')
      this.listings.addView(this.addresses.parametersOfView(url, listing.key), report.yield);
    // The variants of a product share its handle, which must not count as two products sharing one.
    if (!product || kind === 'variant') return;
    if (kind === 'listed') this.listedProducts++;
    if (report.yield === 'duplicate') this.products.addDuplicate(product, url, pattern);
    else this.products.addProduct(product, [url, ...others], pattern);
    if (!this.products.areHandlesUnreliable) return;
    for (const link of this.skippedRepeats) this.queue.add(link);
    this.skippedRepeats = [];
  }

  private add([href, kind, details]: FoundLink, inputUrl: string): void {
    const url = new URL(href);
    const link = {
      url: href,
      inputUrl,
      kind,
      pattern: this.patternOf(url),
      ...details,
    };
    if (isSitemapKind(kind)) {
      if (!this.sitemapsKnown.has(`${inputUrl} ${href}`)) this.sitemaps[sitemapRank(url)]?.push(link);
      this.sitemapsKnown.add(`${inputUrl} ${href}`);
    } else if (this.isNewLink(url, kind, inputUrl) && this.queue.add(link)) {
      this.waiting.set(this.requestKeyOf(url, kind, inputUrl), kind);
      if (link.listing && kind !== 'view') this.listings.countWaitingPages(link.listing, 1);
    }
  }

  /** Whether the link is still worth a request, now that its turn has come. */
  private claim(link: CandidateLink): boolean {
    const { kind, listing, inputUrl } = link;
    const url = new URL(link.url);
    const key = this.requestKeyOf(url, kind, inputUrl);
    if (listing && kind !== 'view') this.listings.countWaitingPages(listing, -1);
    if (this.taken.has(key)) return false;
    if (kind === 'probe' && (this.probesOutside.get(inputUrl) ?? 0) >= MOST_PROBES_OUTSIDE) return false;
    if (kind === 'view' && listing) {
      if (!this.listings.isViewWorthTrying(listing, this.addresses.parametersOfView(url, listing))) return false;
    }
    if (!NEVER_REPEATS.has(kind) && this.holdsBackRepeat(link, url)) return false;
    this.taken.add(key);
    this.waiting.delete(key);
    return true;
  }

  /** Whether the link is skipped or postponed as a likely repeat of a product that is known or being loaded. */
  private holdsBackRepeat(link: CandidateLink, url: URL): boolean {
    const handle = this.products.handleOf(url);
    const loading = this.loadingByHandle.get(handle);
    const hasOtherName = link.name && loading?.first.name && link.name !== loading.first.name;
    if (loading && !hasOtherName) {
      loading.others.push(link);
      return true;
    }
    if (this.products.isRepeat(url, link)) {
      if (link.name && hasProductNumber(url)) return true;
      const met = ++this.repeatsMet;
      const isChecked = met >= FIRST_REPEAT_CHECKED && Number.isInteger(Math.log2(met));
      if (!isChecked) {
        this.skippedRepeats.push(link);
        return true;
      }
    }
    if (!loading && !this.products.areHandlesUnreliable) this.loadingByHandle.set(handle, { first: link, others: [] });
    return false;
  }

  /** Links with the same key are requested only once. */
  private requestKeyOf(url: URL, kind: LinkKind, inputUrl: string): string {
    if (kind === 'view') return this.addresses.viewKeyOf(url);
    const key = this.addresses.pageKeyOf(url);
    // A page that is outside one start category may be inside another.
    if (isUnconfirmedKind(kind)) return `${inputUrl} ${key}`;
    if (kind !== 'card' && kind !== 'listed') return key;
    // `?ref=` may be all that tells two products apart. The names on their cards show whether it does.
    const isDoubtful = ([name]: [string, string]): boolean => /referral|display/.test(kindOfParameter(name));
    const doubtful = url.search ? [...url.searchParams].filter(isDoubtful) : [];
    return doubtful.length > 0 ? `${key} ${doubtful}` : key;
  }
}
