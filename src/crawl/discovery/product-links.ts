import type { CrawlReading } from '../../extract/read-for-crawl.js';
import { resolveUrl } from '../../page/urls.js';
import type { LinkRules } from './link-rules.js';
import type { LinkDetails, LinkKind } from './report.js';

export type FollowedLink = { url: URL; kind: LinkKind; details?: LinkDetails };

const MOST_READ_HREFS = 100_000;

/** The links to follow from a product's page: its variants, and in a whole shop whatever else it links to. */
export function linksOfProduct(
  { variantUrls, outline }: Pick<CrawlReading, 'variantUrls' | 'outline'>,
  rules: LinkRules,
): FollowedLink[] {
  const { site, scope } = rules;
  const followed = variantUrls.flatMap((href): FollowedLink[] => {
    const url = resolveUrl(href, scope.url);
    return url && rules.admits(url) ? [{ url, kind: 'variant' }] : [];
  });
  if (!outline || scope.kind !== 'shop') return followed;

  if (site.readHrefs.size > MOST_READ_HREFS) site.readHrefs.clear();
  const unread = outline.links.filter(({ href }) => !site.readHrefs.has(href));
  for (const { href } of unread) site.readHrefs.add(href);
  const page = new URL(outline.url);
  const handle = site.products.handleOf(page);
  for (const link of rules.admitted(unread.filter(({ purpose }) => purpose !== 'language'))) {
    const { url } = link;
    // Links to the product's own options, reviews and pictures are skipped. Its variants were added above.
    const isOwnPath = !page.search && url.pathname === page.pathname && url.hash === page.hash;
    if (isOwnPath || (url.search && site.products.handleOf(url) === handle)) continue;
    if (rules.looksLikeProduct(link)) followed.push({ url, kind: 'card' });
    else followed.push({ url, kind: site.kindOfPlainLink(url) });
  }
  return followed;
}
