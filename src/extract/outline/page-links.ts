import type { Element } from 'domhandler';
import { PAGE_LIMITS } from '../../model/limits.js';
import { namesOf } from '../../page/layout/names.js';
import { Zone, ZoneReader } from '../../page/layout/zones.js';
import type { Page } from '../../page/page.js';
import { textOf } from '../../page/text.js';
import { closest, contains, countWithin, parentOf, within } from '../../page/tree.js';
import { resolveUrl, routeOf, withoutTracking } from '../../page/urls.js';
import { findAmounts, hasCurrencySign } from '../../values/price-text.js';
import { hasWording } from '../../values/wording.js';

/** `frame` is the same on every page, and `side` holds products that are not the page's subject. */
export type LinkZone = 'content' | 'side' | 'breadcrumbs' | 'frame';

export interface PageLink {
  href: string;
  zone: LinkZone;
  /** What stands with the link, if it is laid out as a product is. */
  card: 'price' | 'picture' | null;
  /** It says that it leads to a further page. */
  isNext: boolean;
}

const SIDE_NAME =
  /\b(related|recommend\w*|up-?sell\w*|cross-?sell\w*|recently|last-(seen|viewed)|best-?sellers?|top-?sellers?|sidebar)\b/;
const PAGER_NAME = /\b(pagination|pager|paging|page-numbers)\b/;
const DEEPEST_CARD = 5;
/** A card links to its product's picture, name, colours and buttons. More links than this are a menu or the grid. */
const MOST_LINKS_IN_CARD = 8;
const CARD_TEXT = { limit: 300 };
const LABEL_TEXT = { limit: 40 };

/** A link as discovery compares and requests it: without tracking, a plain fragment or a choice of variant. */
export function linkTarget(href: string | undefined, base: URL): URL | null {
  const resolved = resolveUrl(href, base);
  if (!resolved || resolved.username || resolved.password) return null;
  const url = resolved.search || resolved.pathname.includes(';') ? withoutTracking(resolved) : resolved;
  if (url.searchParams.has('variant')) url.searchParams.delete('variant');
  if (url.href.includes('#')) url.hash = routeOf(url);
  return url;
}

/** The page's links and how each is laid out. */
export function readLinks(page: Page): PageLink[] {
  const layout = new LinkLayout(page);
  const links: PageLink[] = [];
  for (const element of [...page.anchors.slice(0, PAGE_LIMITS.links), ...page.links.filter(isRelNext)]) {
    const url = linkTarget(element.attribs.href, page.baseUrl);
    if (!url) continue;
    const zone = layout.zoneOf(element);
    const card = zone === 'frame' || zone === 'breadcrumbs' ? null : layout.cardOf(element);
    links.push({ href: url.href, zone, card, isNext: isRelNext(element) || (!card && saysNext(element)) });
  }
  return links;
}

function isRelNext({ attribs }: Element): boolean {
  return /\bnext\b/i.test(attribs.rel ?? '');
}

function saysNext(anchor: Element): boolean {
  const label = anchor.attribs['aria-label'] ?? textOf(anchor, LABEL_TEXT);
  if (/^\d{1,4}$/.test(label)) return closest(anchor, (element) => PAGER_NAME.test(namesOf(element)), 3) !== null;
  return /^[>›»→]$/.test(label) || hasWording(label, 'nextPage') || hasWording(label, 'loadMore');
}

class LinkLayout {
  private readonly zoneReader = new ZoneReader(new Set());
  private readonly zones = new Map<Element, LinkZone>();
  private readonly isPriced = new Map<Element, boolean>();
  private landmarks: { subject: Element | undefined; images: Element[] } | undefined;

  constructor(private readonly page: Page) {}

  zoneOf(element: Element): LinkZone {
    const known = this.zones.get(element);
    if (known) return known;
    const parent = parentOf(element);
    const inherited = parent ? this.zoneOf(parent) : 'content';
    const own = this.ownZoneOf(element);
    const zone = own === 'breadcrumbs' || inherited === 'content' ? own : inherited;
    this.zones.set(element, zone);
    return zone;
  }

  cardOf(anchor: Element): PageLink['card'] {
    let card = anchor;
    for (let level = 0, parent = parentOf(card); level < DEEPEST_CARD && parent; level++, parent = parentOf(card)) {
      if (this.holdsPrice(card) || !this.mayBeCard(parent)) break;
      card = parent;
    }
    if (this.holdsPrice(card)) return 'price';
    return countWithin(anchor, this.found.images) > 0 ? 'picture' : null;
  }

  private mayBeCard(element: Element): boolean {
    if (countWithin(element, this.page.anchors) > MOST_LINKS_IN_CARD || this.isWrapper(element)) return false;
    // A card leads to its product, and perhaps to its brand and a button.
    const anchors = within(element, this.page.anchors, (anchor) => anchor);
    return new Set(anchors.map(({ attribs }) => attribs.href?.split(/[?#]/, 1)[0] || null)).size <= 3;
  }

  private holdsPrice(element: Element): boolean {
    let isPriced = this.isPriced.get(element);
    if (isPriced === undefined) {
      const text = textOf(element, CARD_TEXT);
      isPriced = hasCurrencySign(text) && findAmounts(text).some(({ currencyRaw }) => currencyRaw !== null);
      this.isPriced.set(element, isPriced);
    }
    return isPriced;
  }

  private ownZoneOf(element: Element): LinkZone {
    const zones = this.zoneReader.zonesOf(element);
    const isFrame = zones & Zone.frame || (element.name === 'header' && countWithin(element, this.page.anchors) > 3);
    const isSide = element.name === 'aside' || (element.name !== 'a' && SIDE_NAME.test(namesOf(element)));
    if (!(zones & Zone.breadcrumbs || isFrame || isSide) || this.isWrapper(element)) return 'content';
    if (zones & Zone.breadcrumbs) return 'breadcrumbs';
    return isFrame ? 'frame' : 'side';
  }

  /** Names such as `has-sidebar` and `cookies-not-set` are put on what holds the whole page. */
  private isWrapper(element: Element): boolean {
    const { subject } = this.found;
    return element.name === 'body' || element.name === 'html' || (subject !== undefined && contains(element, subject));
  }

  private get found(): NonNullable<LinkLayout['landmarks']> {
    const { elements, headings } = this.page;
    this.landmarks ??= {
      subject: elements.find(({ name }) => name === 'main') ?? headings.findLast(({ name }) => name === 'h1'),
      images: elements.filter(({ name }) => name === 'img'),
    };
    return this.landmarks;
  }
}
