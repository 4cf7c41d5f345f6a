import { isHomePage } from '../identity/same-page.js';
import { siteOf } from '../identity/shop.js';
import { isProductOutcome, type PageOutcome, type SkippedOutcome } from '../model/outcome.js';
import type { CrawlFacts, EmptyHost } from './summary.js';
import type { HostTally } from './tally.js';

type Cause = SkippedOutcome['outcome'];

/** One skipped page for each outcome of a host. */
export type SkipExamples = Partial<Record<Cause, { url: string; reason: string }>>;

/** The advice for each cause. When causes are equally common, the earlier one is reported. */
const NEXT_STEPS: Record<Exclude<Cause, 'duplicate'>, string> = {
  blocked:
    'Lower "maxRequestsPerMinutePerHost", or ask the shop to allow this crawler. Challenges are never worked around.',
  disallowed:
    'Check the shop\'s robots.txt and your globs. If the shop has given you permission, set "respectRobotsTxt": false.',
  failed: 'Open the example in a browser. If it loads there, check your network and proxy; if not, the shop is down.',
  gone: 'Open the example in a browser, and put the new addresses into your list if the products have moved.',
  notAProduct:
    'Open the example in a browser: the shop may show a holding page. If it shows a product, run "shelfvote extract URL --explain" on it; if a listing, set "mode": "catalogue".',
};
const CAUSES = Object.keys(NEXT_STEPS) as (keyof typeof NEXT_STEPS)[];

export function skipExampleOf(page: PageOutcome): SkipExamples {
  return isProductOutcome(page) ? {} : { [page.outcome]: { url: page.url, reason: page.reason } };
}

/** Sorts a home page last as an example, since it has no product even when the shop works. */
function exampleSortKey({ url }: { url: string }): string {
  const parsed = URL.parse(url);
  return `${Number(parsed !== null && isHomePage(parsed))}${url}`;
}

/** Joins two sets of examples. The result does not depend on the order in which the pages came. */
export function joinSkipExamples(first: SkipExamples = {}, second: SkipExamples = {}): SkipExamples {
  const joined = { ...first };
  for (const cause of CAUSES) {
    const [known, other] = [first[cause], second[cause]];
    if (other && (!known || exampleSortKey(other) < exampleSortKey(known))) joined[cause] = other;
  }
  return joined;
}

/** The hosts that gave no product, each with its most common cause. */
export function emptyHostsOf(hosts: readonly [string, HostTally][], { stopReason }: CrawlFacts): EmptyHost[] {
  const hasProducts = ({ counts: { outcomes } }: HostTally): boolean =>
    outcomes.accepted + outcomes.quarantined + outcomes.duplicate > 0;
  const sitesWithProducts = new Set(hosts.filter(([, tally]) => hasProducts(tally)).map(([host]) => siteOf({ host })));
  return hosts.flatMap(([host, { counts, skipExamples }]): EmptyHost[] => {
    if (sitesWithProducts.has(siteOf({ host }))) return [];
    const { outcomes } = counts;
    const cause = CAUSES.reduce((most, other) => (outcomes[other] > outcomes[most] ? other : most));
    // A run that was cut short may have got no further than the shop's listings.
    if (stopReason !== 'finished' && cause === 'notAProduct') return [];
    return [
      { host, cause, pages: outcomes[cause], example: skipExamples?.[cause] ?? null, nextStep: NEXT_STEPS[cause] },
    ];
  });
}
