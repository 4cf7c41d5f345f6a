import type { Settings } from '../../config/input.js';
import { type SiteConfig, siteConfigFor } from '../../config/site-config.js';

export type SiteConfigs = (url: URL) => SiteConfig | undefined;

/** Finds a host's config once, since every request asks for it and there may be thousands. */
export function siteConfigsOf({ siteConfigs }: Settings): SiteConfigs {
  if (siteConfigs.length === 0) return () => undefined;
  const byHost = new Map<string, SiteConfig | undefined>();
  return (url) => {
    if (!byHost.has(url.host)) byHost.set(url.host, siteConfigFor(siteConfigs, url));
    return byHost.get(url.host);
  };
}
