import { isTrustedCanonical, refersToPage } from '../identity/canonical.js';
import { wordOverlap } from '../identity/names.js';
import { isHomePage, withoutTracking } from '../identity/same-page.js';
import { siteOf } from '../identity/shop.js';
import { decodeUrlPart, segmentsOf, withoutExtension } from '../identity/url-parts.js';
import { comparableText, wordsOf } from '../values/text.js';
import { oncePerPage } from './once-per-page.js';
import type { Page } from './page.js';
import { textOf } from './text.js';
import { resolveUrl } from './urls.js';

const LONGEST_NAME = 400;
const HEADINGS_COMPARED = 6;
const TITLE_SEPARATOR = /\s[|–—·•»-]\s|\s?[|｜]\s?|\s::?\s/;
const SHORTEST_URL_ID = 4;

/** What the page says it is about (its address, heading and title), to test described products against. */
export class PageIdentity {
  private readonly names: Set<string>[];
  private readonly addresses: URL[];
  private readonly addressText: string;

  constructor(private readonly page: Page) {
    const headings = page.headings.filter(({ name }) => name === 'h1').slice(0, HEADINGS_COMPARED);
    this.names = [...headings.map((heading) => textOf(heading, { limit: LONGEST_NAME })), ...titlesOf(page)]
      .map((name) => new Set(wordsOf(name)))
      .filter((words) => words.size > 0);
    const canonical = trustedCanonicalUrl(page);
    this.addresses = canonical ? [page.url, canonical] : [page.url];
    this.addressText = this.addresses
      .map((url) => decodeUrlPart(url.pathname + withoutTracking(url).search + url.hash))
      .join(' ')
      .toLowerCase();
  }

  /** From 0 to 1: how well a name matches the heading or the title. */
  matchName(name: string): number {
    const words = new Set(wordsOf(name.slice(0, LONGEST_NAME)));
    return Math.max(0, ...this.names.map((own) => wordOverlap(words, own)));
  }

  /** Whether a URL, path or slug is this page's, another page's, or says nothing. */
  matchUrl(reference: string): 'same' | 'other' | null {
    if (/^[^/?#:]+$/.test(reference)) {
      const slug = withoutExtension(decodeUrlPart(reference).toLowerCase());
      return this.addresses.some((own) => segmentsOf(own).map(withoutExtension).includes(slug)) ? 'same' : null;
    }
    const url = reference.startsWith('#') ? null : resolveUrl(reference, this.page.baseUrl);
    if (!url) return null;
    if (this.addresses.some((own) => refersToPage(url, own))) return 'same';
    return isHomePage(url) ? null : 'other';
  }

  /** Whether the page's address holds the identifier as a whole token. */
  hasIdInUrl(id: string): boolean {
    if (id.length < SHORTEST_URL_ID || !/\d/.test(id)) return false;
    const token = id.toLowerCase();
    for (let at = this.addressText.indexOf(token); at !== -1; at = this.addressText.indexOf(token, at + 1)) {
      const around = `${this.addressText[at - 1] ?? ''}${this.addressText[at + token.length] ?? ''}`;
      if (!/\d/.test(around)) return true;
    }
    return false;
  }
}

export const identityOf = oncePerPage((page) => new PageIdentity(page));

/** The page's titles, whole and without the shop's name. */
export function titlesOf(page: Page): string[] {
  return [page.meta.get('og:title')?.[0], page.title].flatMap((title) => {
    if (!title) return [];
    const whole = title.slice(0, LONGEST_NAME);
    const parts = whole.split(TITLE_SEPARATOR).filter((part) => !isShopName(page, part));
    return [parts.join(' - '), parts[0] ?? ''].filter(Boolean);
  });
}

export function isShopName(page: Page, text: string): boolean {
  const name = comparableText(text);
  if (name === comparableText(page.meta.get('og:site_name')?.[0] ?? '')) return true;
  const host = siteOf(page.url).replace(/:\d+$/, '');
  return name === comparableText(host) || host.split('.').slice(0, -1).map(comparableText).includes(name);
}

/** The canonical link, unless it plainly names another page: the home page, a category, or a bare script. */
export function trustedCanonicalUrl(page: Page): URL | null {
  const { canonicalUrl, url } = page;
  return canonicalUrl && isTrustedCanonical(url, canonicalUrl, () => namesOfPage(page)) ? canonicalUrl : null;
}

function namesOfPage(page: Page): string[] {
  const heading = page.headings.find(({ name }) => name === 'h1');
  return [heading ? textOf(heading, { limit: LONGEST_NAME }) : '', ...titlesOf(page)];
}
