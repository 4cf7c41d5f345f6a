import { FeedFault } from '../../listing/feeds/feed-platform.js';
import { hostOf, type SkippedOutcome } from '../../model/outcome.js';
import type { PageKind } from '../../model/record.js';
import type { LinkKind, PageReport } from '../discovery/report.js';
import type { Visit } from '../gate/frontier.js';
import { type Job, requestOf } from '../jobs/job.js';
import type { Note } from '../jobs/step.js';
import type { Obstacle } from '../net/load-error.js';
import { withoutQuery } from '../run/secrets.js';
import type { CrawlParts } from './crawl-parts.js';

/** Why a job gave no record. */
export interface Skip extends Pick<SkippedOutcome, 'outcome' | 'reason' | 'duplicateOf' | 'pageTitle'> {
  /** Present when a page was loaded. */
  loaded?: { url: URL; with: 'http' | 'browser' };
  pageKind?: PageKind;
  /** What discovery learnt, if the page could be read. */
  report?: PageReport;
  notes?: Note[];
  obstacle?: Obstacle;
  /** The host's trouble is the cause and not the page, so a resumed run asks for the page again. */
  isTemporary?: boolean;
}

const LINKS_TO_LISTINGS: ReadonlySet<LinkKind | undefined> = new Set([
  'next',
  'later',
  'section',
  'subcategory',
  'tile',
  'link',
]);

/** `what` names the kind of file, as in "an image". */
export function notAPage(url: URL, what: string): Skip {
  return {
    outcome: 'notAProduct',
    reason: `It is ${what}, not a web page.`,
    pageKind: 'other',
    loaded: { url, with: 'http' },
  };
}

/** Ends a job without a record: a page gets its row in `skipped`, and a list or a sitemap a note in the summary. */
export function settleSkipped(parts: CrawlParts, { job, attempt, gate }: Visit, skip: Skip): void {
  const { state, discovery, redact, notes: noted, log } = parts;
  const { outcome, duplicateOf, loaded, pageKind, pageTitle } = skip;
  if (job.probe) {
    job.probe.answer = outcome;
    return;
  }
  const reason = redact(skip.reason);
  const { host } = attempt.url;
  const notes = [...(skip.notes ?? [])];
  if (gate.givenUp && !noted.isBlocked(host)) {
    notes.push({ kind: 'blockedHost', host, reason: gate.givenUp.reason });
    log('warning', `${host}: ${gate.givenUp.reason}`);
  }
  if (job.kind === 'feed') {
    for (const note of notes) noted.add(note);
    parts.prices?.awaited.answer(job, new FeedFault(reason));
    return;
  }
  if (job.kind === 'list') {
    const problem = { source: withoutQuery(job.url), line: null, message: `The list could not be read. ${reason}` };
    state.settle(job, {
      notes: [...notes, { kind: 'inputProblem', problem }],
      givenUp: skip.isTemporary ? { host } : undefined,
    });
    return;
  }

  const isDiscovering = discovery && job.kind !== 'recheck';
  if (isDiscovering && hidesProducts(parts, job, outcome)) {
    const what = job.kind === 'sitemap' ? 'The sitemap' : 'The page';
    const why = `${what} ${redact(job.url)} could not be read. ${reason}`;
    notes.push({ kind: 'incomplete', inputUrl: job.inputUrl, host, reason: why });
  }

  const report = skip.report ?? (isDiscovering ? discovery.reports.ofMiss(job, attempt.url, outcome) : undefined);
  const how = { loadedUrl: loaded?.url.href ?? null, loadedWith: loaded?.with ?? null };
  const page = { outcome: { ...requestOf(job), outcome, reason, duplicateOf, pageTitle, ...how }, pageKind };
  const hasRow = job.kind !== 'sitemap';
  const counted = hasRow ? { host: hostOf(page.outcome), outcome, loadedWith: how.loadedWith } : undefined;
  const givenUp = skip.isTemporary ? { host, counted } : undefined;
  state.settle(job, { report, notes, givenUp }, hasRow ? page : undefined);
}

/** Whether skipping this job may leave other products unfound. Skipping a product's own page does not. */
function hidesProducts({ discovery }: CrawlParts, job: Job, outcome: Skip['outcome']): boolean {
  const kind = discovery?.linkOf(job)?.kind;
  if (kind === 'sitemap') return true;
  if (job.kind === 'start' && outcome !== 'notAProduct' && outcome !== 'duplicate') return true;
  // Some servers answer every unknown path with an error, so only the likeliest guess counts.
  if (kind === 'guess') return outcome === 'failed' && job.url.endsWith('/sitemap.xml');
  return (outcome === 'failed' || outcome === 'blocked') && LINKS_TO_LISTINGS.has(kind);
}
