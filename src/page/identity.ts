import { comparableText, wordsOf } from '../values/text.js';
import { oncePerPage } from './once-per-page.js';
import type { Page } from './page.js';
import { textOf } from './text.js';
import { decodeUrlPart, isHomePage, resolveUrl, segmentsOf, withoutTracking } from './urls.js';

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
    if (this.addresses.some((own) => isSamePage(own, url))) return 'same';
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
  const host = page.url.hostname.replace(/^www\./, '');
  return name === comparableText(host) || host.split('.').slice(0, -1).map(comparableText).includes(name);
}

/** The Dice coefficient of two sets of words. */
export function wordOverlap(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  return shared === 0 ? 0 : (2 * shared) / (a.size + b.size);
}

function withoutExtension(segment: string): string {
  return segment.replace(/\.(html?|php|aspx?|jsp)$/, '');
}

/** Equal but for host, category prefix and parameters that only one of them has. */
function isSamePage(a: URL, b: URL): boolean {
  const [pathA, pathB] = [segmentsOf(a), segmentsOf(b)];
  const shared = Math.min(pathA.length, pathB.length);
  // A short last segment, as in /red-kettle/p, does not name the product.
  const compared = (pathA.at(-1)?.length ?? 0) > 8 ? 1 : shared;
  if (
    shared === 0 ? pathA.length !== pathB.length : pathA.slice(-compared).join('/') !== pathB.slice(-compared).join('/')
  ) {
    return false;
  }
  return [...a.searchParams].every(
    ([name, value]) => !isProductParameter(name) || (b.searchParams.get(name) ?? value) === value,
  );
}

function isProductParameter(name: string): boolean {
  return /^(id|p|pid|(id_?)?(products?|item|article|goods)(_?(id|no))?)$/i.test(name);
}

/** The canonical link, unless it plainly names another page: the home page, a category, or a bare script. */
export function trustedCanonicalUrl(page: Page): URL | null {
  const { canonicalUrl: canonical, url } = page;
  if (!canonical) return null;
  if (isHomePage(canonical)) return isHomePage(url) ? canonical : null;
  const [own, named] = [segmentsOf(url), segmentsOf(canonical)];
  if (own.join('/') === named.join('/')) {
    const losesProduct = !canonical.search && [...url.searchParams.keys()].some(isProductParameter);
    return losesProduct && !namesProduct(page, canonical) ? null : canonical;
  }
  return namesProduct(page, canonical) || sharesName(url, canonical) ? canonical : null;
}

/** Whether the address spells out most of the title, or the title most of the address's slug. */
function namesProduct(page: Page, url: URL): boolean {
  const heading = page.headings.find(({ name }) => name === 'h1');
  const words = new Set(wordsOf(segmentsOf(url).map(withoutExtension).join(' ')));
  const names = [heading ? textOf(heading, { limit: LONGEST_NAME }) : '', ...titlesOf(page)];
  return names.some((name) => {
    const nameWords = wordsOf(name);
    const shared = nameWords.filter((word) => words.has(word)).length;
    const numbers = nameWords.filter((word) => /\d/.test(word));
    const spellsNumbers = numbers.length === 0 || numbers.some((number) => words.has(number));
    return shared >= 4 || (shared > nameWords.length / 2 && spellsNumbers);
  });
}

/** Whether the canonical address keeps the page's own slug or a long number from its address. */
function sharesName(url: URL, canonical: URL): boolean {
  const slug = withoutExtension(segmentsOf(url).at(-1) ?? '');
  const text = decodeUrlPart(canonical.pathname + canonical.search).toLowerCase();
  if (slug.length > 2 && !url.search && segmentsOf(canonical).map(withoutExtension).includes(slug)) return true;
  if (slug.length > 8 && withoutExtension(segmentsOf(canonical).at(-1) ?? '') === slug) return true;
  const ids = `${slug} ${withoutTracking(url).search}`.toLowerCase().match(/[a-z]{0,4}\d{3,}[a-z\d]*/g) ?? [];
  const canonicalTokens = new Set(text.split(/[^a-z\d]+/));
  return ids.some((id) => canonicalTokens.has(id));
}
