import { lookup } from 'node:dns/promises';
import type { LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import type { CrawlHost } from '../run/crawl-host.js';
import { LoadError } from './load-error.js';

type Resolver = NonNullable<CrawlHost['resolveHost']>;

const LOCAL_NAME = /(^|\.)localhost\.?$/;
const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR('2000::/3');
const REMEMBERED_NAMES = 10_000;

/** Whether an IP address is on the public internet. An IPv4 address wrapped in IPv6 is judged as itself. */
export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.process(address);
  if (parsed instanceof ipaddr.IPv4) return parsed.range() === 'unicast';
  // Networks without IPv4 reach every public IPv4 host through this prefix.
  if (parsed.range() === 'rfc6052') return isPublicAddress(parsed.toByteArray().slice(12).join('.'));
  return parsed.range() === 'unicast' && parsed.match(GLOBAL_IPV6);
}

/** Keeps requests away from private, loopback and link-local addresses, but for the hosts that the input names. */
export class AddressGuard {
  private readonly named: Set<string>;
  private readonly checkedNames = new Map<string, Promise<LoadError | null>>();

  /** A host is named with its port, so a shop on loopback does not open the machine's other services. */
  constructor(
    namedHosts: Iterable<string>,
    private readonly resolve: Resolver = (hostname) => lookup(hostname, { all: true }),
  ) {
    this.named = new Set(namedHosts);
  }

  isNamed(url: URL): boolean {
    return this.named.has(url.host);
  }

  /** What can be told from the URL alone. */
  refusal(url: URL): LoadError | null {
    if (url.protocol !== 'http:' && url.protocol !== 'https:') {
      return new LoadError('refused', `Only http and https are visited, not ${url.protocol.slice(0, 20)}`);
    }
    if (this.isNamed(url)) return null;
    const address = url.hostname.replace(/^\[|\]$/g, '');
    const isPrivate = ipaddr.isValid(address) ? !isPublicAddress(address) : LOCAL_NAME.test(address);
    return isPrivate ? privateAddress(`${url.host} is`) : null;
  }

  /** The socket connects to the very answer that was checked, so a second answer cannot differ from the first. */
  lookupFor(isNamed: boolean): LookupFunction {
    return (hostname, options, callback) => {
      this.addressesOf(hostname, isNamed).then(
        ([first, ...others]) =>
          options.all ? callback(null, [first, ...others]) : callback(null, first.address, first.family),
        (error) => callback(error, ''),
      );
    };
  }

  /** A proxy resolves names itself. One that is private here is refused, and one unknown here is left to the proxy. */
  async refusalBeforeProxy(url: URL): Promise<LoadError | null> {
    if (this.isNamed(url) || url.hostname.startsWith('[') || ipaddr.isValid(url.hostname)) return null;
    if (this.checkedNames.size >= REMEMBERED_NAMES) this.checkedNames.clear();
    const checked =
      this.checkedNames.get(url.hostname) ??
      this.addressesOf(url.hostname, false).then(
        () => null,
        (error) => (error instanceof LoadError ? error : null),
      );
    this.checkedNames.set(url.hostname, checked);
    return checked;
  }

  private async addressesOf(hostname: string, isNamed: boolean): Promise<[Address, ...Address[]]> {
    // RFC 6761 makes these loopback, though not every system's resolver knows it.
    const [first, ...others] = await this.resolve(LOCAL_NAME.test(hostname) ? 'localhost' : hostname);
    if (!first) throw Object.assign(new Error(`${hostname} has no address`), { code: 'ENOTFOUND' });
    if (!isNamed && ![first, ...others].every(({ address }) => isPublicAddress(address))) {
      throw privateAddress(`${hostname} resolves to`);
    }
    return [first, ...others];
  }
}

type Address = Awaited<ReturnType<Resolver>>[number];

function privateAddress(subject: string): LoadError {
  return new LoadError(
    'refused',
    `${subject} a private, loopback or link-local address. Name that host in startUrls or siteConfigs to allow it.`,
  );
}
