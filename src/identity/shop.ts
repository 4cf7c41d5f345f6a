import { createHash } from 'node:crypto';
import { getDomain, getDomainWithoutSuffix } from 'tldts';

const WITH_HOSTING_PLATFORMS = { allowPrivateDomains: true };
const SHOP_SUBDOMAIN = /^(shop|store|boutique|tienda|webshop)\./;

/**
 * A shop is a registrable domain, so `www.` and country subdomains are one shop, while those that rent a subdomain of
 * a hosting platform are each their own. State is stored, and shards are divided, by shop.
 */
export function shopOf(url: URL): string {
  const hostname = url.hostname.replace(/\.$/, '');
  return getDomain(hostname, WITH_HOSTING_PLATFORMS) ?? hostname;
}

/**
 * One of a shop's sites: a host, with or without `www.`. Each has its own pages and prices, so addresses and ids are
 * compared within a site.
 */
export function siteOf({ host }: Pick<URL, 'host'>): string {
  return host.replace(/^www\./, '');
}

/** Whether the URL is on the site, or on the `shop.` host where a maker's site keeps its products. */
export function isOnSite(url: URL, site: string): boolean {
  const own = siteOf(url);
  return own === site || own.replace(SHOP_SUBDOMAIN, '') === site;
}

/** Whether both are sites of one shop, or of its twin in another country: `shop.de` and `fr.shop.com`. */
export function isSisterSite(a: URL, b: URL): boolean {
  if (siteOf(a) === siteOf(b)) return true;
  const [nameA, nameB] = [a, b].map(({ hostname }) => getDomainWithoutSuffix(hostname, WITH_HOSTING_PLATFORMS));
  return nameA !== null && nameA === nameB;
}

/** Which of `count` shards crawls this URL's shop. */
export function shardOf(url: URL, count: number): number {
  return createHash('sha256').update(shopOf(url)).digest().readUInt32BE(0) % count;
}
