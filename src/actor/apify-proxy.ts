import { Actor, ProxyConfiguration } from 'apify';
import type { Settings } from '../config/input.js';
import { InputError } from '../config/input-error.js';
import type { ProxyChooser } from '../crawl/run/crawl-host.js';
import { messageOf } from '../model/error-message.js';

/** Apify Proxy as the input asks for it, in a site config's country where there is one. */
export async function apifyProxyChooser({ proxyConfiguration }: Settings): Promise<ProxyChooser | undefined> {
  if (!proxyConfiguration?.useApifyProxy) return undefined;
  const refuse = (message: string): never => {
    throw new InputError([{ key: 'proxyConfiguration', message }]);
  };
  // Without credentials the SDK would only warn and crawl without a proxy, and so read the prices of another market.
  if (!Actor.config.get('proxyPassword') && !Actor.config.get('token')) {
    refuse('Apify Proxy needs APIFY_PROXY_PASSWORD or APIFY_TOKEN. Set one, or give your own "proxyUrls".');
  }
  const { apifyProxyGroups: groups, apifyProxyCountry, apifyProxySubdivision } = proxyConfiguration;
  const open = async (countryCode: string | undefined, subdivisionCode?: string): Promise<ProxyConfiguration> => {
    const proxy = new ProxyConfiguration({ groups, countryCode, subdivisionCode });
    if (!(await proxy.initialize())) throw new Error('This account has no access to it from here.');
    return proxy;
  };
  const usual = await open(apifyProxyCountry, apifyProxySubdivision).catch((error) =>
    refuse(`Apify Proxy cannot be used. ${messageOf(error)}`),
  );

  const byCountry = new Map<string, Promise<ProxyConfiguration>>();
  return async (country, sessionId) => {
    if (!country) return usual.newUrl(sessionId);
    const proxy = byCountry.get(country) ?? open(country);
    byCountry.set(country, proxy);
    return (await proxy).newUrl(sessionId);
  };
}
