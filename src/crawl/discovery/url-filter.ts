import type { Input } from '../../config/input.js';
import type { SiteConfig } from '../../config/site-config.js';
import { urlGlobMatcher } from '../../config/url-glob.js';
import type { SiteConfigs } from '../run/site-configs.js';

type Matcher = (url: URL) => boolean;

/** Applies the input's `includeUrlGlobs` and `excludeUrlGlobs`, and the site configs' `productUrlGlobs`. */
export class UrlFilter {
  readonly isExcluded: Matcher;
  private readonly isIncluded: Matcher;
  private readonly productMatchers = new Map<SiteConfig, Matcher>();

  constructor(
    { includeUrlGlobs, excludeUrlGlobs }: Input,
    private readonly siteConfigs: SiteConfigs,
  ) {
    this.isExcluded = urlGlobMatcher(excludeUrlGlobs);
    this.isIncluded = includeUrlGlobs.length > 0 ? urlGlobMatcher(includeUrlGlobs) : () => true;
  }

  /** Why the URL is not to be visited, if it is not. */
  refusal(url: URL): string | null {
    if (this.isExcluded(url)) return 'It matches excludeUrlGlobs.';
    return this.isIncluded(url) ? null : 'It matches none of includeUrlGlobs.';
  }

  /** `null` when the host has no `productUrlGlobs`. */
  matchesProductGlobs(url: URL): boolean | null {
    const config = this.siteConfigs(url);
    if (!config?.productUrlGlobs?.length) return null;
    const matches = this.productMatchers.get(config) ?? urlGlobMatcher(config.productUrlGlobs);
    this.productMatchers.set(config, matches);
    return matches(url);
  }
}
