import { trustedCanonicalUrl } from '../../page/identity.js';
import { runsScripts } from '../../page/obstacles.js';
import type { Page } from '../../page/page.js';
import { promptRefreshAddress } from '../../page/refresh.js';
import { resolveUrl } from '../../page/urls.js';
import type { PageReading } from '../page-reading.js';
import { type PageLink, readLinks } from './page-links.js';
import { hasEmptyGrid, loadsMoreByScript } from './script-signs.js';
import { readScriptedPager } from './scripted-pager.js';

/** Where a page leads, and whether its scripts may add to it. Plain data. */
export interface PageOutline {
  url: string;
  title: string;
  /** The canonical link, if it can be believed. */
  canonicalUrl: string | null;
  /** Where a `<meta http-equiv="refresh">` sends the visitor within seconds. */
  refreshUrl: string | null;
  anchorCount: number;
  hasScripts: boolean;
  /** This key and those below are filled only for a task that asks for links. */
  links: PageLink[];
  /** The same page in other languages and countries. */
  alternateUrls: string[];
  /** An element with a class such as `product-grid` is nearly empty, so scripts probably fill it. */
  hasEmptyGrid: boolean;
  /** A "load more" button or endless scrolling. */
  loadsMoreByScript: boolean;
  /** A pager has a button or script, and not a link, for a further page. */
  hasScriptedPager: boolean;
  /** Where such controls lead, as far as their attributes or a browser have shown. */
  scriptedPageUrls: string[];
}

const LONGEST_TITLE = 200;

export function outlineOf(page: Page, { extraction }: PageReading, withLinks: boolean): PageOutline {
  const isScripted = runsScripts(page);
  const isProduct = extraction.status !== 'not-a-product';
  const mayBeDrawnList = withLinks && isScripted && !isProduct;
  const pager = withLinks && !isProduct ? readScriptedPager(page) : null;
  return {
    url: page.url.href,
    title: page.title.slice(0, LONGEST_TITLE),
    canonicalUrl: trustedCanonicalUrl(page)?.href ?? null,
    refreshUrl: refreshUrlOf(page),
    anchorCount: page.anchors.length,
    hasScripts: isScripted,
    links: withLinks ? readLinks(page, isProduct) : [],
    alternateUrls: withLinks ? alternateUrlsOf(page) : [],
    hasEmptyGrid: mayBeDrawnList && hasEmptyGrid(page),
    loadsMoreByScript: mayBeDrawnList && loadsMoreByScript(page),
    hasScriptedPager: pager?.hasFurtherPage ?? false,
    scriptedPageUrls: pager?.urls ?? [],
  };
}

function alternateUrlsOf({ links, url }: Page): string[] {
  return links.flatMap(({ attribs }) => (attribs.hreflang && resolveUrl(attribs.href, url)?.href) || []);
}

function refreshUrlOf(page: Page): string | null {
  const element =
    page.meta.has('refresh') && page.elements.find(({ attribs }) => /^refresh$/i.test(attribs['http-equiv'] ?? ''));
  // One in `<noscript>` leads to a page that asks for JavaScript.
  if (!element || (element.parent as { name?: string } | null)?.name === 'noscript') return null;
  const target = resolveUrl(promptRefreshAddress(element.attribs.content ?? ''), page.baseUrl);
  return target && target.href !== page.url.href ? target.href : null;
}
