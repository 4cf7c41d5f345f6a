import { type Agent, Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import type { AddressGuard } from './address-guard.js';

/** `timeout` closes idle sockets, which a crawl of thousands of hosts would otherwise pile up. */
const SOCKETS = { keepAlive: true, timeout: 4_000 };
/** A proxy service may hand out a new URL for each request. */
const MOST_AGENTS = 500;

/** The connection pools of one run. */
export class Agents {
  private readonly agents = new Map<string, Promise<Agent>>();

  constructor(private readonly guard: AddressGuard) {}

  for(url: URL, proxyUrl: string | undefined): Promise<Agent> {
    const isSecure = url.protocol === 'https:';
    const isNamed = this.guard.isNamed(url);
    const key = `${url.protocol} ${proxyUrl ?? isNamed}`;
    const known = this.agents.get(key);
    if (known) return known;
    // The sockets of a forgotten agent close by themselves once idle.
    if (this.agents.size >= MOST_AGENTS) this.agents.clear();
    const agent = proxyUrl
      ? proxyAgent(proxyUrl, isSecure)
      : Promise.resolve(new (isSecure ? HttpsAgent : HttpAgent)({ ...SOCKETS, lookup: this.guard.lookupFor(isNamed) }));
    this.agents.set(key, agent);
    return agent;
  }

  close(): void {
    for (const agent of this.agents.values()) {
      agent.then(
        (opened) => opened.destroy(),
        () => {},
      );
    }
  }
}

async function proxyAgent(proxyUrl: string, isSecure: boolean): Promise<Agent> {
  if (proxyUrl.startsWith('socks')) return new (await import('socks-proxy-agent')).SocksProxyAgent(proxyUrl, SOCKETS);
  if (isSecure) return new (await import('https-proxy-agent')).HttpsProxyAgent(proxyUrl, SOCKETS);
  return new (await import('http-proxy-agent')).HttpProxyAgent(proxyUrl, SOCKETS);
}
