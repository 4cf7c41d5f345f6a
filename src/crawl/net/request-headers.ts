import type { SiteConfig } from '../../config/site-config.js';

/** There is no `Accept-Language`, so a shop answers in its own language and currency unless a site config asks. */
const DEFAULT_HEADERS = { accept: 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8' };

/** These belong to one connection, and undici and HTTP/2 refuse a request that sets them. */
const CONNECTION_HEADERS = [
  'connection',
  'keep-alive',
  'proxy-connection',
  'te',
  'upgrade',
  'expect',
  'http2-settings',
];

/** The site config's headers and cookies win, so that a shop cannot move the crawl to another market. */
export function requestHeaders(
  userAgent: string,
  config: SiteConfig | undefined,
  own: Record<string, string> = {},
): Record<string, string> {
  const headers: Record<string, string> = { ...DEFAULT_HEADERS, ...own, 'user-agent': userAgent };
  for (const [name, value] of Object.entries(config?.headers ?? {})) headers[name.toLowerCase()] = value;
  for (const name of CONNECTION_HEADERS) if (name in headers) delete headers[name];
  headers['accept-encoding'] = 'gzip, deflate, br';

  const pinned = Object.entries(config?.cookies ?? {}).map(([name, value]) => `${name}=${value}`);
  const pairs = [own.cookie, headers.cookie, ...pinned].flatMap((cookies) => cookies?.split(/;\s*/) ?? []);
  const byName = new Map(pairs.filter(Boolean).map((pair) => [pair.split('=', 1)[0], pair]));
  if (byName.size > 0) headers.cookie = [...byName.values()].join('; ');
  return headers;
}
