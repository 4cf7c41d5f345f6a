import { quote } from './input-error.js';
import type { Checked } from './schema-parts.js';
import type { SiteConfig } from './site-config.js';

/** A site config's host as URLs spell it, from `Shop.Example`, `https://shop.example/`, `*.shop.example` and the like. */
export function checkSiteHost(text: string): Checked {
  const typed = text
    .trim()
    .replace(/^(?:https?:)?\/\//i, '')
    .replace(/^\*?\./, '');
  const url = URL.parse(`http://${typed}`);
  if (!url || url.username || !/^[\w.-]+$|^\[/.test(url.hostname)) {
    return { problem: `${quote(text)} is not a host. Write one such as "shop.example"; it covers its subdomains.` };
  }
  const hostname = url.hostname.replace(/\.$/, '');
  const host = url.port && url.port !== '443' ? `${hostname}:${url.port}` : hostname;
  if (!/^\/\**$/.test(url.pathname)) {
    return { problem: `A site config applies to a whole host, not to a path. Write "${host}".` };
  }
  return { value: host };
}

/** How closely `host` describes the URL: higher is more specific, and 0 is no match. */
export function hostSpecificity(host: string, url: URL): number {
  const port = url.port && host.endsWith(`:${url.port}`) ? url.port : '';
  const name = port ? host.slice(0, -port.length - 1) : host;
  const hostname = url.hostname.endsWith('.') ? url.hostname.slice(0, -1) : url.hostname;
  if (hostname !== name && !hostname.endsWith(`.${name}`)) return 0;
  return 2 * name.length + (port ? 1 : 0);
}

/** The most specific config whose `host` is the URL's host or a parent domain of it. */
export function siteConfigFor(configs: readonly SiteConfig[], url: URL): SiteConfig | undefined {
  let best: SiteConfig | undefined;
  let bestSpecificity = 0;
  for (const config of configs) {
    const specificity = hostSpecificity(config.host, url);
    if (specificity > bestSpecificity) [best, bestSpecificity] = [config, specificity];
  }
  return best;
}
