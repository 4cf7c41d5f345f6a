import robotsParserModule from 'robots-parser';

// The package's types describe an ES module, and it is CommonJS.
const robotsParser = robotsParserModule as unknown as typeof robotsParserModule.default;

const OWN_NAME = 'shelfvote';
/** Product tokens of a user agent that name a browser or its engine rather than a crawler. */
const BROWSER_TOKEN =
  /^(mozilla|applewebkit|khtml|gecko|(headless)?chrom(e|ium)|crios|safari|mobile|version|firefox|fxios|edg\w*|opr|opera|msie|trident)$/;
const LINE = /^\s*([a-z-]+)\s*:\s*([^#]*)/i;
const GROUP_FIELDS = new Set(['user-agent', 'allow', 'disallow', 'crawl-delay']);

export interface RobotsFile {
  allows(url: URL): boolean;
  crawlDelaySecs: number;
  sitemaps: string[];
}

/** Reads the group for the crawler named in `userAgent`, else shelfvote's, else the one for all. */
export function parseRobotsFile(text: string, origin: string, userAgent: string): RobotsFile {
  const lines = text.split(/[\r\n]+/).flatMap((line) => {
    const [, field, value = ''] = LINE.exec(line) ?? [];
    return field ? [{ field: field.toLowerCase(), value: value.trim() }] : [];
  });
  // RFC 9309, 2.2.4: other lines, such as `Sitemap:`, do not end a group. The library would end it there.
  const groupLines = lines
    .filter(({ field }) => GROUP_FIELDS.has(field))
    .map(({ field, value }) => `${field}:${field === 'user-agent' ? productTokenOf(value) : normaliseEncoding(value)}`);
  const name = crawlerNameOf(userAgent);
  const agent = groupLines.includes(`user-agent:${name}`) ? name : OWN_NAME;
  const robots = robotsParser(`${origin}/robots.txt`, groupLines.join('\n'));
  return {
    allows: (url) => robots.isAllowed(url.origin + normaliseEncoding(url.pathname + url.search), agent) !== false,
    crawlDelaySecs: Math.max(0, robots.getCrawlDelay(agent) ?? 0),
    sitemaps: lines.flatMap(({ field, value }) => (field === 'sitemap' && value ? [value] : [])),
  };
}

/**
 * The crawler's own name: the one after `compatible;`, else the first product token that is not a browser's. Other
 * words, as in a contact address or "like Googlebot", select no group.
 */
function crawlerNameOf(userAgent: string): string {
  const text = userAgent.toLowerCase();
  const compatible = /\bcompatible;\s*([\w-]+)/.exec(text)?.[1];
  const products = text.replace(/\(.*?(\)|$)/g, ' ').split(/[\s;,]+/);
  const name = [compatible ?? '', ...products.map(productTokenOf)].find((token) => token && !BROWSER_TOKEN.test(token));
  return name ?? OWN_NAME;
}

/** "PriceBot/2.0" and "PriceBot 2" both name `pricebot`. */
function productTokenOf(text: string): string {
  return /^(\*|[\w-]*)/.exec(text.toLowerCase())?.[0] ?? '';
}

/**
 * Gives a rule and a URL the same spelling (RFC 9309, 2.2.2). `%62` and `b` are one character, and so are `%5B` and
 * `[`, which the library encodes in a rule and a URL leaves as it is. A reserved character such as `%2F` stays encoded.
 */
function normaliseEncoding(text: string): string {
  return text
    .replace(/%[2-7][\da-f]/gi, (code) => {
      const character = decodeURIComponent(code);
      return /[\w.~-]/.test(character) ? character : code;
    })
    .replace(/[[\]|^{}`\\']/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
}
