import type { Element } from 'domhandler';
import { kindOfParameter } from '../../identity/parameters.js';
import { pageKeyOf, withoutKnownTracking } from '../../identity/same-page.js';
import { shopOf } from '../../identity/shop.js';
import { routeOf } from '../../identity/url-parts.js';
import { readButtonWording } from '../../values/availability.js';
import { anyOf, BRAND_WORDS } from '../../values/code-words.js';
import { findAmounts } from '../../values/price-text.js';
import { hasWording, isOnlyWording } from '../../values/wording.js';
import { rawNamesOf } from '../layout/names.js';
import { elementsNamed, type Page } from '../page.js';
import { textOf } from '../text.js';
import { closest, countWithin, endOf, orderOf, UpTo, within } from '../tree.js';
import { resolveUrl } from '../urls.js';

const BYLINE_NAME = new RegExp(anyOf(BRAND_WORDS, 'seller'), 'i');
/** A link that may lead from a card to its product. */
export interface CardLink {
  element: Element;
  url: URL;
  /** Identifies the product, so that all of a card's links to it have the same target. */
  target: string;
  text: string;
  hasPicture: boolean;
  /** It is a heading, or is named as a title. */
  isTitle: boolean;
}

export const TITLE_NAME = /name|title|heading|subject|titel|titre|titulo|nombre|nome\b/i;
const LONGEST_TEXT = 300;
const LONGEST_BUTTON_TEXT = 30;
/** An element with this many links is a menu and not a card, so the rest are not read. */
const MOST_LINKS_READ = 40;
const FILE_PATH = /\.(jpe?g|png|webp|gif|avif|pdf)$/i;
const ACTING_ADDRESS =
  /[?&](add[-_]?to[-_]?\w+|add|action=(add|buy|notify|compare|wish)\w*)\b|[/=](cart|basket|checkout|wish-?list|compare|login)([/.?&]|$)/i;
const ACTING_NAME = /wish|compare|favou?rite|quick-?_?(view|shop|look)/i;
const SCRIPTED_ADDRESS = /(?:location(?:\.href)?\s*=|location\.assign\(|window\.open\()\s*['"]([^'"]+)['"]/;
const ADDRESS_ATTRIBUTES = ['data-href', 'data-url', 'data-product-url', 'data-link'];

/** Reads each link of a page at most once, and only when asked. */
export class CardLinks {
  private readonly known = new Map<Element, CardLink | null>();
  private readonly pictures: Element[];
  private readonly ownTargets: string[];
  private ownShops: Set<string> | undefined;

  constructor(private readonly page: Page) {
    this.pictures = elementsNamed(page, 'img', 'picture');
    this.ownTargets = [page.url, page.canonicalUrl ?? page.url].map(targetOf);
  }

  /** The links in the element, or failing those, the elements that a script makes into links. */
  within(element: Element): CardLink[] {
    const anchors = within(element, this.page.anchors, (anchor) => anchor).slice(0, MOST_LINKS_READ);
    const links = anchors.flatMap((anchor) => this.linkOf(anchor, anchor.attribs.href) ?? []);
    if (links.length > 0) return joinTargets(links);
    const parts = this.page.elements.slice(
      orderOf(element),
      Math.min(endOf(element) + 1, orderOf(element) + MOST_LINKS_READ),
    );
    return parts.flatMap((part) => this.linkOf(part, scriptedAddressOf(part)) ?? []);
  }

  hasPicture(element: Element): boolean {
    return countWithin(element, this.pictures) > 0;
  }

  private isInShop(url: URL): boolean {
    if (url.host === this.page.url.host) return true;
    // A saved page may be read under a URL that is not its own. The host that most of its links point to also counts as
    // the shop.
    this.ownShops ??= new Set([this.page.url, commonestOrigin(this.page)].flatMap((own) => (own ? shopOf(own) : [])));
    return this.ownShops.has(shopOf(url));
  }

  private linkOf(element: Element, href: string | undefined): CardLink | null {
    if (href === undefined) return null;
    let link = this.known.get(element);
    if (link === undefined) {
      link = this.read(element, href);
      this.known.set(element, link);
    }
    return link;
  }

  private read(element: Element, href: string): CardLink | null {
    if (href.includes('{{') || href.includes('${') || ACTING_ADDRESS.test(href)) return null;
    const resolved = resolveUrl(href, this.page.baseUrl);
    if (!resolved || FILE_PATH.test(resolved.pathname) || !this.isInShop(resolved)) return null;
    const url = resolved.search ? withoutKnownTracking(resolved) : resolved;
    const isOnThisPath = url.pathname === this.page.url.pathname;
    url.hash = routeOf(url);
    const target = targetOf(url);
    if (this.ownTargets.includes(target) || (href.trim().startsWith('#') && !url.hash)) return null;

    const text = textOf(element, { limit: LONGEST_TEXT });
    const hasPicture = this.hasPicture(element);
    const isTitle = isTitleLink(element);
    if (!isTitle && !hasPicture && (ACTING_NAME.test(rawNamesOf(element)) || isSideNote(text))) return null;
    // A price filter stays on the listing's path, and says nothing but its amounts.
    if (isOnThisPath && !hasPicture && !url.hash && isOnlyAmounts(text)) return null;
    return { element, url, target, text, hasPicture, isTitle };
  }
}

/** The link that a card's picture and name agree on. `isShared` tells the targets that other cards have too. */
export function chooseLink(links: CardLink[], isShared?: (target: string) => boolean): CardLink | undefined {
  const weights = new Map<string, number>();
  for (const link of links) weights.set(link.target, (weights.get(link.target) ?? 0) + linkWeightOf(link));
  const rank = ({ target }: CardLink): number => (weights.get(target) ?? 0) / (isShared?.(target) ? SHARED_COST : 1);
  return links.reduce<CardLink | undefined>(
    (best, link) => (!best || rank(link) > rank(best) ? link : best),
    undefined,
  );
}

const LINK_WEIGHTS = { any: 1, picture: 2, title: 3, longText: 2, ofBrand: 0.5 } as const;
const LONG_TEXT = 30;
const SHARED_COST = 10;

function linkWeightOf({ element, hasPicture, isTitle, text }: CardLink): number {
  if (closest(element, (part) => BYLINE_NAME.test(rawNamesOf(part)) && !hasPicture, UpTo.parent) && !isTitle)
    return LINK_WEIGHTS.ofBrand;
  return (
    LINK_WEIGHTS.any +
    (hasPicture ? LINK_WEIGHTS.picture : 0) +
    (isTitle ? LINK_WEIGHTS.title : 0) +
    LINK_WEIGHTS.longText * Math.min(1, text.length / LONG_TEXT)
  );
}

/** A card's picture may link to `item?id=7&category=2`, and its name to `item?id=7`. */
function joinTargets(links: CardLink[]): CardLink[] {
  return links.map((link) => {
    const plainer = link.url.search && links.find(({ url }) => url.search && isWithFewerParameters(url, link.url));
    return plainer ? { ...link, target: plainer.target } : link;
  });
}

function isWithFewerParameters(plain: URL, full: URL): boolean {
  return (
    plain.pathname === full.pathname &&
    plain.search.length < full.search.length &&
    [...plain.searchParams].every(([name, value]) => full.searchParams.get(name) === value)
  );
}

function commonestOrigin({ anchors, url }: Page): URL | null {
  const counts = new Map<string, number>();
  for (const { attribs } of anchors) {
    const host = /^(?:https?:)?\/\/([^/?#]+)/i.exec(attribs.href ?? '')?.[1] ?? url.host;
    counts.set(host, (counts.get(host) ?? 0) + 1);
  }
  const [[commonest] = []] = [...counts].sort((a, b) => b[1] - a[1]);
  return URL.parse(`https://${commonest}`);
}

function targetOf(url: URL): string {
  return pageKeyOf(url, (name) => kindOfParameter(name) === 'variant');
}

function scriptedAddressOf({ name, attribs }: Element): string | undefined {
  if (name === 'a' || name === 'img') return undefined;
  const stated = ADDRESS_ATTRIBUTES.map((name) => attribs[name]).find((address) =>
    /^(https?:|\/|#[!/])/.test(address ?? ''),
  );
  return stated ?? SCRIPTED_ADDRESS.exec(attribs.onclick ?? '')?.[1];
}

export function isHeading({ name }: Element): boolean {
  return /^h[1-6]$/.test(name);
}

function isTitleLink(anchor: Element): boolean {
  const isTitle = (part: Element): boolean => isHeading(part) || TITLE_NAME.test(part.attribs.class ?? '');
  return (
    closest(anchor, isTitle, UpTo.parent) !== null ||
    anchor.children.some((child) => 'attribs' in child && isTitle(child))
  );
}

/** "plus shipping", "12 reviews" and "Sign in for prices" link to pages that are not the product's. */
function isSideNote(text: string): boolean {
  if (text === '' || text.length > LONGEST_BUTTON_TEXT || readButtonWording(text)) return false;
  return (
    isOnlyWording(text, 'shipping') ||
    isOnlyWording(text, 'nextPage') ||
    (['reviews', 'priceOnRequest', 'taxIncluded', 'taxExcluded'] as const).some((topic) => hasWording(text, topic))
  );
}

const LONGEST_FILTER_WORDS = 14;

function isOnlyAmounts(text: string): boolean {
  const hasAmount = findAmounts(text).some(({ currencyRaw }) => currencyRaw);
  return text === '' || (hasAmount && text.replace(/\P{L}/gu, '').length <= LONGEST_FILTER_WORDS);
}
