import { createHash } from 'node:crypto';
import { getDomain } from 'tldts';

/**
 * Which of `count` shards crawls this URL's shop. A shop is a registrable domain, so `www.` and country subdomains stay
 * together, while shops that rent a subdomain of a hosting platform are spread.
 */
export function shardOf(url: URL, count: number): number {
  const hostname = url.hostname.replace(/\.$/, '');
  const shop = getDomain(hostname, { allowPrivateDomains: true }) ?? hostname;
  return createHash('sha256').update(shop).digest().readUInt32BE(0) % count;
}
