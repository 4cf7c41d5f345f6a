import type { Settings } from '../config/input.js';
import type { ProxyChooser } from '../crawl/run/crawl-host.js';

/** Apify Proxy outside the platform. Apify's SDK is slow to load, so it is imported only if the input asks for it. */
export async function lazyApifyProxyChooser(settings: Settings): Promise<ProxyChooser | undefined> {
  if (!settings.proxyConfiguration?.useApifyProxy) return undefined;
  const { apifyProxyChooser } = await import('./apify-proxy.js');
  return apifyProxyChooser(settings);
}
