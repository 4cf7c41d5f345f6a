import type { ProxyConfiguration } from '@crawlee/core';
import { getProxyForUrl } from 'proxy-from-env';
import type { Settings } from '../../config/input.js';
import { checkProxyUrl } from '../../config/setting-checks.js';
import type { ProxyChooser } from '../run/crawl-host.js';
import { isLoopbackUrl } from './address-guard.js';
import { LoadError } from './load-error.js';

/** The part of Crawlee's `Session` that is used. All of a page's requests use one session. */
export interface ProxySession {
  readonly id: string;
  /** Keeps the session from being given to further pages. */
  retire(): void;
}

/** How long one of several proxies is skipped after a connection to it failed. */
const DOWN_MILLIS = 60_000;
const PROXY_VARIABLES = ['HTTPS_PROXY', 'HTTP_PROXY', 'ALL_PROXY'].flatMap((name) => [name, name.toLowerCase()]);

/** Which proxy a request takes: the platform's, else one of `proxyUrls`, else the one that the environment names. */
export class Proxies {
  private readonly choose: ProxyChooser | undefined;
  private readonly environment = PROXY_VARIABLES.flatMap((name) => process.env[name] || []);
  private readonly chosen = new WeakMap<ProxySession, Map<string | undefined, Promise<string | undefined>>>();

  private readonly downUntil = new Map<string, number>();

  /** How many sessions it takes to use every proxy. It is 0 without one. */
  readonly count: number;

  constructor({ proxyConfiguration }: Settings, platformChooser: ProxyChooser | undefined) {
    const proxyUrls = proxyConfiguration?.proxyUrls ?? [];
    this.choose =
      platformChooser ?? (proxyUrls.length > 0 ? roundRobin(proxyUrls, (url) => this.isDown(url)) : undefined);
    this.count = proxyUrls.length || Number(this.choose !== undefined || this.environment.length > 0);
  }

  async proxyFor(url: URL, country: string | undefined, session: ProxySession | undefined): Promise<URL | undefined> {
    const proxyUrl = await (this.choose ? this.chooseOnce(this.choose, country, session) : this.fromEnvironment(url));
    return proxyUrl ? new URL(proxyUrl) : undefined;
  }

  /** A request through this proxy got no answer. */
  reportFailure(proxy: URL, session: ProxySession | undefined, error: unknown): void {
    session?.retire();
    // With a proxy, a failure to connect can only be a failure to reach the proxy itself.
    const isDown = (error as NodeJS.ErrnoException).syscall === 'connect';
    if (isDown && this.count > 1) this.downUntil.set(proxy.href, performance.now() + DOWN_MILLIS);
  }

  private isDown(proxyUrl: string | undefined): boolean {
    if (!proxyUrl || this.downUntil.size === 0) return false;
    return (this.downUntil.get(new URL(proxyUrl).href) ?? 0) > performance.now();
  }

  private async chooseOnce(
    choose: ProxyChooser,
    country?: string,
    session?: ProxySession,
  ): Promise<string | undefined> {
    if (!session) return choose(country);
    const byCountry = this.chosen.get(session) ?? new Map<string | undefined, Promise<string | undefined>>();
    this.chosen.set(session, byCountry);
    const known = byCountry.get(country);
    if (known && !this.isDown(await known)) return known;
    const proxyUrl = choose(country, session.id);
    byCountry.set(country, proxyUrl);
    return proxyUrl;
  }

  private fromEnvironment(url: URL): string | undefined {
    // A company's proxy cannot reach the shop that a developer runs on this machine.
    if (this.environment.length === 0 || (url.protocol === 'http:' && isLoopbackUrl(url))) return undefined;
    const named = getProxyForUrl(url.href);
    if (!named) return undefined;
    // The library gives a bare `host:port` the scheme of the request, where curl takes it for a plain HTTP proxy.
    const proxyUrl = this.environment.includes(named) ? named : named.replace(/^https:/, 'http:');
    const checked = checkProxyUrl(proxyUrl);
    if ('value' in checked) return checked.value;
    throw new LoadError('untrusted', `HTTPS_PROXY, HTTP_PROXY or ALL_PROXY is set wrongly. ${checked.problem}`);
  }
}

/** Crawlee is loaded late, since `shelfvote extract` needs nothing else of it. */
function roundRobin(proxyUrls: string[], isDown: (proxyUrl: string | undefined) => boolean): ProxyChooser {
  let configuration: Promise<ProxyConfiguration> | undefined;
  return async () => {
    configuration ??= import('@crawlee/core').then((crawlee) => new crawlee.ProxyConfiguration({ proxyUrls }));
    for (let tries = 1; ; tries++) {
      // It is given no session id, since it would remember each one for ever.
      const proxyUrl = await (await configuration).newUrl();
      if (!isDown(proxyUrl) || tries === proxyUrls.length) return proxyUrl;
    }
  };
}
