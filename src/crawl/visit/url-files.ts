import { parseUrlList } from '../../config/url-list.js';
import type { Discovery } from '../discovery/discovery.js';
import { parseSitemap, type Sitemap } from '../discovery/sitemap.js';
import type { Visit } from '../gate/frontier.js';
import { isInShard } from '../jobs/start-jobs.js';
import type { Note } from '../jobs/step.js';
import type { HttpResponse } from '../net/http-client.js';
import { LoadError } from '../net/load-error.js';
import { CRAWL_LIMITS } from '../run/limits.js';
import { withoutQuery } from '../run/secrets.js';
import type { CrawlParts } from './crawl-parts.js';
import { type Skip, settleSkipped } from './skip.js';

/** Ends the job of a `requestsFromUrl` list, whose entries become start URLs. */
export function handleUrlList({ input, state, addStarts }: CrawlParts, { job }: Visit, { body }: HttpResponse): void {
  const source = withoutQuery(job.url);
  const { entries, problems } = parseUrlList(body);
  const found = entries.length + problems.length > 0 ? problems : [{ line: null, message: 'The list is empty.' }];
  // Every shard reads the list, and one reports on it.
  const notes = input.shard?.index
    ? []
    : found.map((problem): Note => ({ kind: 'inputProblem', problem: { source, ...problem } }));
  const starts = entries
    .map(({ url, userData }) => ({
      inputUrl: url,
      userData: userData || job.userData ? { ...job.userData, ...userData } : null,
    }))
    .filter((start) => isInShard(input, start));
  state.settle(job, { starts, notes });
  addStarts(starts);
}

/** Ends the job of a sitemap, in catalogue mode. */
export function handleSitemap(
  parts: CrawlParts,
  discovery: Discovery,
  visit: Visit,
  { body, url }: HttpResponse,
): void {
  const { state, redact } = parts;
  const { job } = visit;
  const sitemap = sitemapOrSkip(body, url);
  if ('outcome' in sitemap) {
    settleSkipped(parts, visit, sitemap);
    return;
  }

  const isOverLimit = sitemap.sitemaps.length > 0 && discovery.siteOfStart(job.inputUrl).isFullOfSitemaps;
  const fault = isOverLimit
    ? `names more sitemaps, past the limit of ${CRAWL_LIMITS.sitemapsPerShop.toLocaleString('en')} for a shop`
    : sitemap.isCutShort && 'breaks off before its end';
  const reason = `The sitemap ${redact(job.url)} ${fault}.`;
  const report = discovery.reports.ofSitemap(job, url, isOverLimit ? { ...sitemap, sitemaps: [] } : sitemap);
  state.settle(job, {
    report,
    notes: fault ? [{ kind: 'incomplete', inputUrl: job.inputUrl, host: url.host, reason }] : [],
  });
}

function sitemapOrSkip(body: Buffer, url: URL): Sitemap | Skip {
  try {
    return parseSitemap(body, url) ?? { outcome: 'notAProduct', reason: 'It is not a sitemap.' };
  } catch (error) {
    if (error instanceof LoadError) return { outcome: 'failed', reason: error.message };
    throw error;
  }
}
