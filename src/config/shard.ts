import { createHash } from 'node:crypto';
import { getDomain } from 'tldts';

/**
 * A shop is a registrable domain, so `www.` and country subdomains are one shop, while those that rent a subdomain of
 * a hosting platform are each their own.
 */
export function shopOf(url: URL): string {
  const hostname = url.hostname.replace(/\.$/, '');
  return getDomain(hostname, { allowPrivateDomains: true }) ?? hostname;
}

/** Which of `count` shards crawls this URL's shop. */
export function shardOf(url: URL, count: number): number {
  return createHash('sha256').update(shopOf(url)).digest().readUInt32BE(0) % count;
}
