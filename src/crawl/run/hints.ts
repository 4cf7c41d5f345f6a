import type { Input } from '../../config/input.js';
import type { OutcomeName } from '../../model/outcome.js';
import type { Note } from '../jobs/step.js';
import { countPages } from './progress.js';

export const HOME_PAGE_HINT: Note = {
  kind: 'hint',
  topic: 'mode',
  text: 'A start URL is a home page, a listing or a sitemap. To find the products that it leads to, set "mode": "catalogue" (--mode catalogue).',
};

export const PRODUCT_START_HINT: Note = {
  kind: 'hint',
  topic: 'mode',
  text: "A start URL is a product's page, so only that product and its variants were read. Give the shop's home page or a category to get more.",
};

export const BROWSER_OFF_HINT: Note = {
  kind: 'hint',
  topic: 'browser',
  text: 'Some pages are drawn by JavaScript, and "browser" is "never" for them. Set it to "auto".',
};

/** Why a run that was not stopped found no product, and what to try. */
export function hintsOnNoProducts(input: Input, outcomes: Record<OutcomeName, number>): string[] {
  if (outcomes.accepted + outcomes.quarantined > 0) return [];
  if (countPages(outcomes) === 0) {
    return input.shard ? [] : ['No page was asked for. See inputProblems and discoveryIncomplete in the summary.'];
  }
  const hasGlobs =
    input.includeUrlGlobs.length + input.excludeUrlGlobs.length > 0 ||
    input.siteConfigs.some(({ productUrlGlobs }) => productUrlGlobs?.length);
  const tried: [applies: unknown, text: string][] = [
    [
      outcomes.disallowed,
      'Pages were disallowed by robots.txt, the globs or the address guard; the skipped dataset says which. If the shop has given you permission, set "respectRobotsTxt": false.',
    ],
    [
      outcomes.blocked,
      'The shop refused the crawler. Lower "maxRequestsPerMinutePerHost", or ask the shop to allow the user agent; challenges are never worked around.',
    ],
    [
      outcomes.failed,
      'Pages failed to load; the skipped dataset gives each reason. Check the URLs, the network and the proxy.',
    ],
    [outcomes.gone, 'Pages no longer exist. Check the URLs in a browser.'],
    [
      hasGlobs && input.mode === 'catalogue',
      'The globs may leave nothing to follow. "includeUrlGlobs" must match the listings that lead to the products too.',
    ],
    [
      outcomes.notAProduct,
      'No page offered a product. Run "shelfvote extract <url> --explain" on a product\'s page, and give the shop a site config with "browser": "always" or "selectors" if it needs one.',
    ],
  ];
  return tried.flatMap(([applies, text]) => (applies ? [text] : []));
}
