import { isSisterSite } from '../../identity/shop.js';
import { PAGE_LIMITS } from '../../model/limits.js';
import { isShopperLink } from '../discovery/forbidden-links.js';
import { isNamedLikeSitemap } from '../discovery/sitemap.js';
import type { Visit } from '../gate/frontier.js';
import type { Denial } from '../gate/host-gate.js';
import { isRateLimit, isThrottled } from '../gate/throttle.js';
import { isPageJob, type Job } from '../jobs/job.js';
import type { HttpResponse, Send } from '../net/http-client.js';
import { type LoadError, toLoadError } from '../net/load-error.js';
import type { ProxySession } from '../net/proxies.js';
import { cookieHeaderOf, followRedirect, redirectTarget } from '../net/redirects.js';
import { CRAWL_LIMITS } from '../run/limits.js';
import { isMediaType } from './content-type.js';
import { isChallengeResponse, saysChallenge, skipForStatus } from './http-status.js';
import type { LoadingParts } from './loading-parts.js';
import type { Recipient } from './recipient.js';
import type { Skip } from './skip.js';

const LONGEST_URL_SHOWN = 200;
const FIRST_RETRY_MILLIS = 500;
const LONGEST_RETRY_MILLIS = 30_000;

/** Takes a visit through the host gate and makes its one request. Redirects and retries go back to the frontier. */
export class Loader {
  constructor(
    private readonly parts: LoadingParts,
    private readonly recipient: Recipient,
  ) {}

  /** Uses the job's turn to load the host's robots.txt. The job then waits for another turn. */
  async loadRobots(visit: Visit, send: Send): Promise<void> {
    const { robots, frontier } = this.parts;
    const barred = this.denialOfAddress(visit);
    if (barred) return void this.skip(visit, barred);
    await robots.load(visit.attempt.url, visit.gate, visit.pass, send);
    frontier.add(visit.job, 'first');
  }

  /**
   * Gives a 2xx or 304 response. With `null`, the job has ended or waits for another turn. `session` is taken only by a
   * job that has none yet.
   */
  async load(visit: Visit, send: Send, session: ProxySession | undefined): Promise<HttpResponse | null> {
    const { job, attempt, pass } = visit;
    const barred = this.denialOfAddress(visit) ?? this.denialByRobots(visit);
    if (barred) return this.skip(visit, barred);

    attempt.session ??= session;
    const headers = { ...cookieHeaderOf(attempt), ...(await this.conditionsFor(visit)) };
    const askedAt = performance.now();
    const answer = await send({
      url: attempt.url,
      headers,
      session: attempt.session,
      limit: { bytes: this.limitOf(job, attempt.url) },
      skipBody: (_, answered) => isPageJob(job) && isMediaType(answered['content-type']),
      onSent: pass.sent,
    }).catch((error) => toLoadError(error));
    if (this.recipient.isStopped) return null;
    return answer instanceof Error ? this.afterFault(visit, answer) : this.afterResponse(visit, answer, askedAt);
  }

  /** Sends the job on to another address, which must pass the gate in its turn. */
  redirect(visit: Visit, target: URL, setCookies?: readonly string[]): null {
    const { job, attempt } = visit;
    const refusal = this.parts.client.guard.refusal(target);
    const barred = refusal ? denialOf(refusal) : this.denialOfRedirect(job, target);
    if (barred)
      return this.skip(visit, { ...barred, reason: `It redirects to ${urlForMessage(target)}. ${barred.reason}` });
    try {
      followRedirect(attempt, target, setCookies);
    } catch (error) {
      return this.skip(visit, denialOf(toLoadError(error)));
    }
    this.parts.frontier.add(job, 'first');
    return null;
  }

  /** Gives the job another turn after a wait, or ends it when its retries are used up. */
  retry(visit: Visit, skip: Skip): null {
    const { job, attempt } = visit;
    if (++attempt.failures > this.parts.input.maxRequestRetries) return this.skip(visit, skip);
    const backoff = Math.min(FIRST_RETRY_MILLIS * 2 ** (attempt.failures - 1), LONGEST_RETRY_MILLIS);
    this.parts.frontier.addLater(job, backoff);
    return null;
  }

  private afterFault(visit: Visit, error: LoadError): null {
    const { job, attempt, gate } = visit;
    const pageKind = error.fault === 'too-large' ? 'too-large' : undefined;
    if (!error.isTemporary) return this.skip(visit, { ...denialOf(error), pageKind });
    gate.failed();
    // The proxy may be at fault, so the page starts over in another session, without the cookies of this one.
    if (attempt.session && attempt.failures < this.parts.input.maxRequestRetries) {
      Object.assign(attempt, { url: new URL(job.url), redirects: 0, cookies: undefined, session: undefined });
    }
    return this.retry(visit, denialOf(error));
  }

  private async afterResponse(visit: Visit, response: HttpResponse, askedAt: number): Promise<HttpResponse | null> {
    const { job, gate } = visit;
    const { status, headers } = response;
    gate.observe(response);
    if (((status >= 200 && status < 300) || status === 304) && !saysChallenge(response)) return response;
    const target = redirectTarget(response);
    if (target) return this.redirect(visit, target, headers['set-cookie']);
    // Shopify marks its rate limit as a challenge, and it passes like any other if we wait.
    if (isRateLimit(status)) return this.afterThrottling(visit, response, askedAt);

    const isChallenge = await isChallengeResponse(response, this.parts.reader);
    if (this.recipient.isStopped) return null;
    const skip = skipForStatus(response, isChallenge);
    // A sitemap or a feed that is too costly to generate says nothing about the shop's pages.
    if (status === 503 && (job.kind === 'sitemap' || job.kind === 'feed') && !headers['retry-after'])
      return this.retry(visit, skip);
    if (isThrottled(status) && !isChallenge) return this.afterThrottling(visit, response, askedAt);
    if (skip.outcome === 'blocked') gate.denied();
    else if (status < 500) gate.answered();
    return skip.outcome === 'failed' && (status >= 500 || status === 408)
      ? this.retry(visit, skip)
      : this.skip(visit, skip);
  }

  /** The job keeps its session, since moving to another address would be a way around the limit. */
  private afterThrottling(visit: Visit, response: HttpResponse, askedAt: number): null {
    const { job, attempt, gate } = visit;
    gate.throttled(response, askedAt);
    if (gate.givenUp || ++attempt.throttles >= gate.throttlesPerJob) {
      return this.skip(visit, {
        ...skipForStatus(response, saysChallenge(response)),
        isTemporary: true,
        ...gate.givenUp,
      });
    }
    this.parts.frontier.add(job, 'last');
    return null;
  }

  private denialOfAddress({ job, attempt, gate }: Visit): Denial | null {
    const { client, filter, discovery } = this.parts;
    const refusal = client.guard.refusal(attempt.url);
    if (refusal) return denialOf(refusal);
    // Discovery keeps to the globs by itself, and in catalogue mode a start URL is only the way in.
    const isFiltered = attempt.redirects === 0 && (job.kind === 'recheck' || (job.kind === 'start' && !discovery));
    const reason = isFiltered && filter.refusal(attempt.url);
    return reason ? { outcome: 'disallowed', reason } : gate.givenUp;
  }

  private denialByRobots({ job, attempt }: Visit): Denial | null {
    // A list is the user's own file, and a sitemap that robots.txt or an index names is offered to crawlers.
    if (job.kind === 'list' || (this.parts.discovery?.linkOf(job)?.kind === 'sitemap' && attempt.redirects === 0))
      return null;
    const denial = this.parts.robots.denial(attempt.url);
    if (!denial || attempt.redirects === 0) return denial;
    return { ...denial, reason: `It redirects to ${urlForMessage(attempt.url)}. ${denial.reason}` };
  }

  private denialOfRedirect(job: Job, target: URL): Denial | null {
    const { filter, discovery } = this.parts;
    if (job.kind === 'feed' && !isSisterSite(target, new URL(job.url)))
      return { outcome: 'disallowed', reason: 'That is off the shop.' };
    if (!isPageJob(job)) return null;
    if (filter.isExcluded(target)) return { outcome: 'disallowed', reason: 'That matches excludeUrlGlobs.' };
    if (job.kind !== 'found') return null;
    if (!discovery?.scopeOf(job)?.mayRedirectTo(target))
      return { outcome: 'disallowed', reason: 'That is off the shop.' };
    return isShopperLink(target) ? { outcome: 'disallowed', reason: 'That is a basket or account page.' } : null;
  }

  private async conditionsFor({ job, attempt }: Visit): Promise<Record<string, string>> {
    const validators = isPageJob(job) && !attempt.unconditional && (await this.recipient.validatorsFor(job));
    if (!validators) return {};
    const { etag, lastModified } = validators;
    return { ...(etag && { 'if-none-match': etag }), ...(lastModified && { 'if-modified-since': lastModified }) };
  }

  private limitOf({ kind }: Job, url: URL): number {
    if (kind === 'list') return CRAWL_LIMITS.urlListBytes;
    const maySitemap = kind === 'sitemap' || (kind === 'start' && this.parts.discovery && isNamedLikeSitemap(url));
    return maySitemap ? CRAWL_LIMITS.sitemapBytes : PAGE_LIMITS.bytes;
  }

  private skip(visit: Visit, skip: Skip): null {
    this.recipient.takeSkip(visit, skip);
    return null;
  }
}

function denialOf({ fault, message, obstacle }: LoadError): Denial {
  return { outcome: fault === 'refused' ? 'disallowed' : 'failed', reason: message, obstacle };
}

/** Without its query, which may be a token that the shop handed out. */
function urlForMessage({ protocol, host, pathname }: URL): string {
  return `${protocol}//${host}${pathname}`.slice(0, LONGEST_URL_SHOWN);
}
