import type { Settings } from '../../config/input.js';
import type { SiteConfig } from '../../config/site-config.js';
import { siteConfigFor } from '../../config/site-host.js';

export type SiteConfigs = (url: URL) => SiteConfig | undefined;

/** The cache is bounded, since the service sees new hosts for as long as it runs. */
const REMEMBERED_HOSTS = 100_000;

/**
 * Gives a host's config with the headers and cookies of its `secrets`. It looks each host up once, since every request
 * asks and there may be thousands of configs.
 */
export function siteConfigsOf({ siteConfigs, secrets }: Settings): SiteConfigs {
  const secretConfigs = Object.entries(secrets?.hosts ?? {}).map(([host, sent]) => ({ host, reason: '', ...sent }));
  if (siteConfigs.length + secretConfigs.length === 0) return () => undefined;
  const byHost = new Map<string, SiteConfig | undefined>();
  return (url) => {
    if (!byHost.has(url.host)) {
      if (byHost.size >= REMEMBERED_HOSTS) byHost.clear();
      byHost.set(url.host, withSecrets(siteConfigFor(siteConfigs, url), siteConfigFor(secretConfigs, url)));
    }
    return byHost.get(url.host);
  };
}

function withSecrets(config: SiteConfig | undefined, secret: SiteConfig | undefined): SiteConfig | undefined {
  if (!config || !secret) return config ?? secret;
  return {
    ...config,
    headers: { ...config.headers, ...secret.headers },
    cookies: { ...config.cookies, ...secret.cookies },
  };
}
