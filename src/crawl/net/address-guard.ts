import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import type { CrawlHost } from '../run/crawl-host.js';
import type { Address } from './connection/race-addresses.js';
import { ExpiringMap } from './expiring-map.js';
import { LoadError } from './load-error.js';

/** A NAT64 address ends in the four bytes of an IPv4 address. */
const NAT64_PREFIX_BYTES = 12;
const LONGEST_SCHEME_SHOWN = 20;

type Resolver = NonNullable<CrawlHost['resolveHost']>;

const LOCAL_NAME = /(^|\.)localhost\.?$/;
const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR('2000::/3');
/** Node makes only two lookups at a time, so each one that is saved also spares a wait behind a dead name server. */
const LOOKUP_KEPT_MILLIS = 60_000;
const PROXY_CHECK_KEPT_MILLIS = 600_000;

/** Whether an IP address is on the public internet. An IPv4 address wrapped in IPv6 is judged as itself. */
export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.process(address);
  if (parsed instanceof ipaddr.IPv4) return parsed.range() === 'unicast';
  // Networks without IPv4 reach every public IPv4 host through this prefix.
  if (parsed.range() === 'rfc6052') return isPublicAddress(parsed.toByteArray().slice(NAT64_PREFIX_BYTES).join('.'));
  return parsed.range() === 'unicast' && parsed.match(GLOBAL_IPV6);
}

/** Keeps requests away from private, loopback and link-local addresses, except for the hosts that the input names. */
export class AddressGuard {
  private readonly named: Set<string>;
  private readonly checkedNames = new ExpiringMap<Promise<LoadError | null>>(PROXY_CHECK_KEPT_MILLIS);
  private readonly lookups = new ExpiringMap<Promise<Address[]>>(LOOKUP_KEPT_MILLIS);

  /** A host is named with its port, so a shop on loopback does not open the machine's other services. */
  constructor(
    namedHosts: Iterable<string>,
    private readonly resolver: Resolver = (hostname) => lookup(hostname, { all: true }),
  ) {
    this.named = new Set(namedHosts);
  }

  /** The error for a URL that is refused without a DNS lookup, because of its scheme or a private address in it. */
  refusal(url: URL): LoadError | null {
    if (url.protocol !== 'http:' && url.protocol !== 'https:') {
      return new LoadError(
        'refused',
        `Only http and https are visited, not ${url.protocol.slice(0, LONGEST_SCHEME_SHOWN)}`,
      );
    }
    if (this.isNamed(url)) return null;
    const address = bareHostname(url);
    const isPrivate = ipaddr.isValid(address) ? !isPublicAddress(address) : LOCAL_NAME.test(address);
    return isPrivate ? privateAddress(`${url.host} is`) : null;
  }

  /** The socket connects to one of these very answers, so a second DNS answer cannot differ from the checked one. */
  async allowedAddresses(url: URL): Promise<Address[]> {
    const addresses = await this.resolve(url);
    if (this.isNamed(url) || addresses.every(({ address }) => isPublicAddress(address))) return addresses;
    throw privateAddress(`${url.hostname} resolves to`);
  }

  /** A proxy resolves names itself. One that is private here is refused, and one unknown here is left to the proxy. */
  async refusalBeforeProxy(url: URL): Promise<LoadError | null> {
    if (this.isNamed(url) || isIP(bareHostname(url))) return null;
    const known = this.checkedNames.get(url.hostname);
    if (known) return known;
    const checking = this.allowedAddresses(url).then(
      () => null,
      (error) => (error instanceof LoadError ? error : null),
    );
    return this.checkedNames.set(url.hostname, checking);
  }

  /** Resolves a host without checking its addresses. It is used directly for proxies, which the user has named. */
  async resolve(url: URL): Promise<Address[]> {
    const hostname = bareHostname(url);
    const family = isIP(hostname);
    if (family) return [{ address: hostname, family }];
    try {
      return await (this.lookups.get(hostname) ?? this.lookups.set(hostname, this.lookUp(hostname)));
    } catch (error) {
      this.lookups.delete(hostname);
      throw error;
    }
  }

  private async lookUp(hostname: string): Promise<Address[]> {
    // RFC 6761 makes these loopback, though not every system's resolver knows it.
    const addresses = await this.resolver(LOCAL_NAME.test(hostname) ? 'localhost' : hostname);
    if (addresses.length === 0) throw Object.assign(new Error(`${hostname} has no address`), { code: 'ENOTFOUND' });
    return addresses;
  }

  private isNamed(url: URL): boolean {
    return this.named.has(url.host);
  }
}

/** Without the brackets of an IPv6 address. */
export function bareHostname({ hostname }: URL): string {
  return hostname.startsWith('[') ? hostname.slice(1, -1) : hostname;
}

export function isLoopbackUrl(url: URL): boolean {
  const hostname = bareHostname(url);
  return isIP(hostname) ? ipaddr.process(hostname).range() === 'loopback' : LOCAL_NAME.test(hostname);
}

function privateAddress(subject: string): LoadError {
  return new LoadError(
    'refused',
    `${subject} a private, loopback or link-local address. Name that host in startUrls or siteConfigs to allow it.`,
    'private-address',
  );
}
