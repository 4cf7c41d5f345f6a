import type { Element } from 'domhandler';
import { withoutKnownTracking } from '../../identity/same-page.js';
import { routeOf, withoutParameters } from '../../identity/url-parts.js';
import { PAGE_LIMITS } from '../../model/limits.js';
import type { Page } from '../../page/page.js';
import { resolveUrl } from '../../page/urls.js';
import { LinkLayout, type LinkPlace, type LinkZone } from './link-layout.js';
import { isRelNext, type LinkPurpose, purposeOf } from './link-purpose.js';

export interface PageLink {
  href: string;
  zone: LinkZone;
  /** The kind of menu, list or tile that it is in. It is read only on a page that is not a product. */
  place: LinkPlace | null;
  purpose: LinkPurpose | null;
}

/** A link as discovery requests it: without tracking, a plain fragment or a choice of variant. */
export function linkTarget(href: string | undefined, base: URL): URL | null {
  const resolved = resolveUrl(href, base);
  if (!resolved || resolved.username || resolved.password) return null;
  const isPlain = !resolved.search && !/[;(]/.test(resolved.pathname);
  const url = isPlain ? resolved : withoutParameters(withoutKnownTracking(resolved), (name) => name === 'variant');
  if (url.href.includes('#')) url.hash = routeOf(url);
  return url;
}

/** The page's links, with where each stands and what it says that it is for. */
export function readLinks(page: Page, isProduct: boolean): PageLink[] {
  const targets = new Map<Element, URL>();
  for (const element of [...page.anchors.slice(0, PAGE_LIMITS.links), ...page.links.filter(isRelNext)]) {
    const { href = '' } = element.attribs;
    // An empty `href` or a plain fragment such as `#reviews` leads to no other page.
    const url = /^\s*(#(?![!/]|\w+[/=])|$)/.test(href) ? null : linkTarget(href, page.baseUrl);
    if (url) targets.set(element, url);
  }
  const layout = new LinkLayout(page, isProduct ? null : targets);
  return [...targets].map(([element, url]) => {
    const zone = layout.zoneOf(element);
    // Menus are most of a product page's links, and the listings have shown them already.
    const purpose = isProduct && zone === 'frame' ? null : purposeOf(element, url, page.url, isProduct);
    return { href: url.href, zone, place: layout.placeOf(element), purpose };
  });
}
