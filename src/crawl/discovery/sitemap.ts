import { gunzipSync } from 'node:zlib';
import { Parser } from 'htmlparser2';
import { decodeSavedText } from '../../config/saved-text.js';
import { resolveUrl } from '../../page/urls.js';
import { LoadError, toLoadError, tooLarge } from '../net/load-error.js';
import { CRAWL_LIMITS } from '../run/limits.js';

export interface Sitemap {
  pages: string[];
  sitemaps: string[];
  /** The file breaks off, so it may have listed more. */
  isCutShort: boolean;
}

const SNIFFED_BYTES = 4_096;
const DEEPEST_XML = 100;
/** The sitemap protocol also allows RSS and Atom feeds. Their roots must open the file, as pages embed RDF too. */
const XML_ROOT = /<(\w+:)?(urlset|sitemapindex)[\s>/]|^(\s|<[?!][^>]*>)*<(\w+:)?(rss|feed|rdf)[\s>/]/i;
const XML_END = /<\/(\w+:)?(urlset|sitemapindex|rss|feed|rdf)\s*>|<(\w+:)?(urlset|sitemapindex|feed)[^<>]*\/>/i;
/**
 * Which list a URL goes to, by the names of its element's parent and its element. `<image:loc>` stands in
 * `<image:image>`, so it goes to neither.
 */
const LIST_OF_ELEMENT: Record<string, 'pages' | 'sitemaps'> = {
  'url loc': 'pages',
  'sitemap loc': 'sitemaps',
  'item link': 'pages',
  'entry link': 'pages',
};
const TEXT_LINE = /^[ \t]*(sitemap[ \t]*:[ \t]*)?(https?:\/\/\S+)[ \t]*$/gim;
const PRODUCT_NAME = /produ[ckit]|prodott|item|goods|artikel|pdp|tovar|urun/i;
const CONTENT_NAME = /blog|post|news|article|author|tag|image|video|cms|page|review/i;

/**
 * The paths that are tried for a sitemap, in order. robots.txt is tried only when it was not already read for its
 * rules.
 */
export const USUAL_SITEMAP_PATHS = [
  '/robots.txt',
  '/sitemap.xml',
  '/sitemap_index.xml',
  '/sitemap.xml.gz',
  '/wp-sitemap.xml',
  '/sitemap.txt',
];

export function isNamedLikeSitemap({ pathname }: URL): boolean {
  return /\.(xml|gz|txt|rss|atom)$|sitemap[^/]*\.(php|aspx?|ashx)$/i.test(pathname);
}

/** Whether the body starts like a sitemap. The content type is no help, since servers label sitemaps in every way. */
export function opensLikeSitemap(body: Buffer): boolean {
  if (isGzip(body)) return true;
  const opening = openingOf(body);
  return XML_ROOT.test(opening) || /^\s*https?:\/\/\S+[ \t]*([\r\n]|$)/i.test(opening);
}

/**
 * Reads a sitemap in XML, RSS, Atom or text, or the `Sitemap` lines of a robots.txt, gzipped or not. Gives `null` if
 * the file is none of these, and throws a `LoadError` if it is past a limit.
 */
export function parseSitemap(body: Buffer, url: URL): Sitemap | null {
  const bytes = isGzip(body) ? unzip(body) : body;
  const opening = openingOf(bytes);
  if (XML_ROOT.test(opening)) return parseXml(decodeSavedText(bytes), url);
  if (/^\s*</.test(opening)) return null;
  const sitemap: Sitemap = { pages: [], sitemaps: [], isCutShort: false };
  for (const [, isSitemap, address] of decodeSavedText(bytes).matchAll(TEXT_LINE)) {
    addUrl(isSitemap ? sitemap.sitemaps : sitemap.pages, address, url);
  }
  return sitemap.pages.length + sitemap.sitemaps.length > 0 ? sitemap : null;
}

/** 0 for a sitemap of products, 2 for one of articles and the like, and 1 when its name does not say. */
export function sitemapRank(url: URL): 0 | 1 | 2 {
  const name = url.pathname + url.search;
  if (PRODUCT_NAME.test(name.replace(/sitemap/gi, ''))) return /cat|tag|brand|image|review/i.test(name) ? 1 : 0;
  return CONTENT_NAME.test(url.pathname) ? 2 : 1;
}

function parseXml(xml: string, url: URL): Sitemap {
  const sitemap: Sitemap = { pages: [], sitemaps: [], isCutShort: true };
  const open: string[] = [];
  let text = '';
  const parser = new Parser(
    {
      onopentagname: (name) => {
        open.push(name.slice(name.indexOf(':') + 1));
        text = '';
        // The parser's own stack makes deep nesting quadratic.
        if (open.length > DEEPEST_XML) throw new LoadError('too-large', 'Its elements are nested too deeply.');
      },
      onopentag: (_, { href, rel = 'alternate' }) => {
        // Atom gives the address in an attribute, beside links to pictures and comments.
        if (open.at(-1) === 'link' && open.at(-2) === 'entry' && rel === 'alternate') addUrl(sitemap.pages, href, url);
      },
      ontext: (piece) => {
        if (open.at(-1) === 'loc' || open.at(-1) === 'link') text += piece;
      },
      onclosetag: (_, isImplied) => {
        const name = open.pop();
        const list = LIST_OF_ELEMENT[`${open.at(-1)} ${name}`];
        if (list && !isImplied) addUrl(sitemap[list], text, url);
      },
    },
    { xmlMode: true, lowerCaseTags: true },
  );
  parser.end(xml);
  sitemap.isCutShort = !XML_END.test(xml.slice(-SNIFFED_BYTES));
  return sitemap;
}

function addUrl(list: string[], address: string | undefined, base: URL): void {
  const href = resolveUrl(address, base)?.href;
  if (href && list.push(href) > CRAWL_LIMITS.sitemapUrls) {
    throw new LoadError('too-large', `It is past the limit of ${CRAWL_LIMITS.sitemapUrls.toLocaleString('en')} URLs.`);
  }
}

/** Unzips synchronously, so that the sitemaps of many shops are never in memory unpacked at the same time. */
function unzip(body: Buffer): Buffer {
  try {
    return gunzipSync(body, { maxOutputLength: CRAWL_LIMITS.sitemapBytes });
  } catch (error) {
    throw error instanceof RangeError ? tooLarge(CRAWL_LIMITS.sitemapBytes) : toLoadError(error);
  }
}

function openingOf(body: Buffer): string {
  return decodeSavedText(body.subarray(0, SNIFFED_BYTES));
}

function isGzip(body: Buffer): boolean {
  return body[0] === 0x1f && body[1] === 0x8b;
}
