import { kindOfParameter } from '../../identity/parameters.js';
import { Queue } from '../jobs/queue.js';
import { CRAWL_LIMITS } from '../run/limits.js';
import { hasProductNumber, KnownProducts } from './known-products.js';
import { type CandidateLink, LinkQueue } from './link-queue.js';
import { ListingAddresses } from './listing-address.js';
import { ListingTally } from './listing-tally.js';
import { PutOffLinks } from './put-off-links.js';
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

/** Of the links that seem to repeat a product, the 16th, 32nd, 64th and so on are asked for all the same. */
const FIRST_REPEAT_CHECKED = 16;
/** After this many `probe` links in a row prove to be outside a start category, its other probes are skipped. */
const MOST_PROBES_IN_VAIN = 20;
const NEVER_REPEATS: ReadonlySet<LinkKind> = new Set(['variant', 'next', 'later', 'view', 'subcategory']);

/** What is known of one site's URLs, whichever start URLs lead to it. */
export class Site {
  readonly queue = new LinkQueue();
  readonly addresses = new ListingAddresses();
  readonly products = new KnownProducts(this.addresses.sessionParameters);
  readonly listings = new ListingTally();
  /** Links as product pages wrote them. Their menus repeat, and need reading only once. */
  readonly readHrefs = new Set<string>();
  hasSitemap = false;
  /** How many products a sitemap led to. */
  listedProducts = 0;
  private readonly waiting = new Map<string, LinkKind>();
  private readonly taken = new Set<string>();
  private readonly sitemaps = [0, 1, 2].map(() => new Queue<CandidateLink>());
  private readonly sitemapsKnown = new Set<string>();
  private sitemapUnderWay: CandidateLink | null = null;
  /** For each link under way, the others with its handle. They wait to see whether it is their product. */
  private readonly twins = new Map<string, { first: CandidateLink; others: CandidateLink[] }>();
  /** By start URL. */
  private readonly probesInVain = new Map<string, number>();
  private passedOver: CandidateLink[] = [];
  private repeatsMet = 0;
  private readonly putOffLinks = new PutOffLinks();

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
  isNews(url: URL, kind: LinkKind, inputUrl: string): boolean {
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
    for (const [handle, { first, others }] of this.twins) {
      if (first !== link) continue;
      this.twins.delete(handle);
      for (const other of others) this.queue.add(other);
    }
  }

  /** For a link whose card stands in for its page. */
  noteTakenCard(link: CandidateLink): void {
    this.putOffLinks.noteCard(this.products.handleOf(new URL(link.url)));
    this.queue.countCard(this.putOffLinks.costOfRest);
  }

  /** Makes a link that was taken unknown again, so that a card or a menu can still lead to it. */
  putOff(link: CandidateLink): void {
    const url = new URL(link.url);
    this.taken.delete(this.requestKeyOf(url, link.kind, link.inputUrl));
    this.putOffLinks.add(link, this.products.handleOf(url));
  }

  /** Queues the next batch of postponed links, and tells whether there were any. */
  resumePutOff(): boolean {
    const links = this.putOffLinks.takeNext();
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
      this.probesInVain.set(inputUrl, report.isOutside ? (this.probesInVain.get(inputUrl) ?? 0) + 1 : 0);
    this.queue.learn({ kind, pattern }, report.yield);
    if (listing) this.listings.addPage(listing, report.url, inputUrl);
    if (listing && kind === 'view')
      this.listings.addView(this.addresses.parametersOfView(url, listing.key), report.yield);
    // A product's variants share its handle by design.
    if (!product || kind === 'variant') return;
    if (kind === 'listed') this.listedProducts++;
    if (report.yield === 'duplicate') this.products.addDuplicate(product, url, pattern);
    else this.products.addProduct(product, [url, ...others], pattern);
    if (!this.products.isDisproved) return;
    for (const link of this.passedOver) this.queue.add(link);
    this.passedOver = [];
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
    } else if (this.isNews(url, kind, inputUrl) && this.queue.add(link)) {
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
    if (kind === 'probe' && (this.probesInVain.get(inputUrl) ?? 0) >= MOST_PROBES_IN_VAIN) return false;
    if (kind === 'view' && listing) {
      if (!this.listings.isViewWorthTrying(listing, this.addresses.parametersOfView(url, listing))) return false;
    }
    if (!NEVER_REPEATS.has(kind) && this.holdsBackRepeat(link, url)) return false;
    this.taken.add(key);
    this.waiting.delete(key);
    return true;
  }

  private holdsBackRepeat(link: CandidateLink, url: URL): boolean {
    const handle = this.products.handleOf(url);
    const twin = this.twins.get(handle);
    const hasOtherName = link.name && twin?.first.name && link.name !== twin.first.name;
    if (twin && !hasOtherName) return twin.others.push(link) > 0;
    if (this.products.isRepeat(url, link)) {
      if (link.name && hasProductNumber(url)) return true;
      const met = ++this.repeatsMet;
      if (met < FIRST_REPEAT_CHECKED || !Number.isInteger(Math.log2(met))) return this.passedOver.push(link) > 0;
    }
    if (!twin && !this.products.isDisproved) this.twins.set(handle, { first: link, others: [] });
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
