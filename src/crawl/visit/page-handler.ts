import type { CrawlReading, ReadingTask } from '../../extract/read-for-crawl.js';
import type { NotAProduct } from '../../model/record.js';
import { hasHelped, RenderMemory, type RenderNeed, renderNeedOf } from '../browser/render-need.js';
import type { Rendering } from '../browser/render-page.js';
import { opensLikeSitemap } from '../discovery/sitemap.js';
import type { Visit } from '../gate/frontier.js';
import type { Note } from '../jobs/step.js';
import type { HttpResponse } from '../net/http-client.js';
import { refreshTarget } from '../net/redirects.js';
import { BROWSER_OFF_HINT, HOME_PAGE_HINT } from '../run/hints.js';
import { restsOnMoreThanPage, type WitnessedReading } from '../witnesses/witnesses.js';
import { otherThanPage } from './content-type.js';
import type { CrawlParts } from './crawl-parts.js';
import { loadBeside } from './load-beside.js';
import type { Loader } from './loader.js';
import { type LoadedPage, settlePage, settleRecalled } from './page-outcome.js';
import { type Skip, settleSkipped } from './skip.js';
import { handleSitemap, handleUrlList } from './url-files.js';

/** The rest of a visit whose page went to the browser. The HTTP crawler does not wait for it. */
export interface Handover {
  finished: Promise<void>;
}

/** Turns a response into one outcome and the links to follow, by way of the browser if the page needs it. */
export class PageHandler {
  private readonly memory = new RenderMemory();

  constructor(
    private readonly parts: CrawlParts,
    private readonly loader: Loader,
  ) {}

  async handle(visit: Visit, response: HttpResponse): Promise<Handover | undefined> {
    const page = await this.read(visit, response);
    if (this.parts.state.isStopped) return;
    const isChallenge = (page?.reading.extraction as NotAProduct | undefined)?.pageKind === 'blocked';
    if (isChallenge) visit.gate.denied();
    else visit.gate.answered();
    if (!page) return;

    const target = this.forwardingOf(visit, page, response);
    if (target) return void this.loader.redirect(visit, target, response.headers['set-cookie']);
    const need = this.needOf(visit, page);
    if (need) return { finished: this.render(visit, response, page, need) };
    await settlePage(this.parts, visit, page);
  }

  /** `null` for a response that is no page to read, and has been dealt with. */
  private async read(visit: Visit, response: HttpResponse): Promise<LoadedPage | null> {
    const { parts } = this;
    const { url, body, headers, status } = response;
    const { kind } = visit.job;
    const contentType = headers['content-type'];
    const skip = (reason: string, notes?: Note[]): void =>
      settleSkipped(parts, visit, {
        outcome: 'notAProduct',
        reason,
        notes,
        pageKind: 'other',
        loaded: { url, with: 'http' },
      });
    const isSitemap = kind === 'sitemap' || (kind === 'start' && opensLikeSitemap(body));
    const other = otherThanPage(contentType, body);

    if (status === 304) await this.recall(visit);
    else if (kind === 'list') handleUrlList(parts, visit, response);
    else if (isSitemap && parts.discovery) handleSitemap(parts, parts.discovery, visit, response);
    else if (isSitemap) skip('It is a sitemap, not a web page.', [HOME_PAGE_HINT]);
    else if (other) skip(`It is ${other}, not a web page.`);
    else {
      const reading = await this.readWitnessed(visit, { body, url: url.href, contentType });
      const mayReuse = !/\bno-store\b/i.test(headers['cache-control'] ?? '') && !restsOnMoreThanPage(reading);
      const validators = mayReuse
        ? { etag: headers.etag ?? null, lastModified: headers['last-modified'] ?? null }
        : null;
      return { url, loadedWith: 'http', body, contentType: contentType ?? null, validators, reading, notes: [] };
    }
    return null;
  }

  private readWitnessed(
    visit: Visit,
    page: Omit<ReadingTask, 'withLinks'>,
    plain?: CrawlReading,
  ): Promise<WitnessedReading> {
    const task = { ...page, withLinks: this.isExploring(visit) };
    return this.parts.witnesses.read(visit.job, task, (url, limit) => loadBeside(this.parts, visit, url, limit), plain);
  }

  private isExploring({ job }: Visit): boolean {
    return this.parts.discovery !== null && job.kind !== 'recheck';
  }

  private async recall(visit: Visit): Promise<void> {
    const { job, attempt } = visit;
    if (attempt.unconditional) {
      return settleSkipped(this.parts, visit, { outcome: 'failed', reason: 'The server answered HTTP 304 unasked.' });
    }
    const recalled = await this.parts.monitor.recall(job, attempt.url.href);
    if (recalled && (await this.parts.witnesses.mayRecall(job, recalled)))
      return settleRecalled(this.parts, visit, recalled);
    attempt.unconditional = true;
    this.parts.frontier.add(job, 'first');
  }

  /** Where to go instead of this page: after a refresh, or from a listing's link to one colour on to its product. */
  private forwardingOf({ job }: Visit, { reading, url }: LoadedPage, response: HttpResponse): URL | null {
    const { extraction, outline, variantUrls } = reading;
    if (!outline) return null;
    if (extraction.status === 'not-a-product')
      return extraction.pageKind === 'blocked'
        ? null
        : (refreshTarget(response) ?? URL.parse(outline.refreshUrl ?? ''));
    const { id, groupId, variantId } = extraction.record;
    const isOneOfMany = url.search && variantId !== null && id !== groupId && variantUrls.length === 0;
    if (!isOneOfMany || job.kind !== 'found' || this.parts.discovery?.linkOf(job)?.kind === 'variant') return null;
    const canonical = URL.parse(outline.canonicalUrl ?? '');
    return canonical && !canonical.search && canonical.host === url.host ? canonical : null;
  }

  private needOf({ job }: Visit, page: LoadedPage): RenderNeed | null {
    const { input, client, discovery } = this.parts;
    const { url, reading } = page;
    const config = client.siteConfigs(url);
    const mode = config?.browser ?? input.browser;
    if (mode === 'never') {
      if (reading.needsBrowser) page.notes.push(BROWSER_OFF_HINT);
      return null;
    }
    const isListing = reading.extraction.status === 'not-a-product' && job.kind !== 'recheck';
    const listing = (isListing && discovery?.reports.preview(job, { loadedUrl: url, reading })) || null;
    const need = renderNeedOf(reading, listing, { always: mode === 'always', isStart: job.kind === 'start' });
    return need && (mode === 'always' || this.memory.isWorthTrying(url.host, need.cause)) ? need : null;
  }

  private async render(visit: Visit, response: HttpResponse, page: LoadedPage, need: RenderNeed): Promise<void> {
    const { parts } = this;
    const takeTurn = this.isExploring(visit) ? (): boolean => visit.gate.takeTurn() : undefined;
    const rendering = parts.browser.render({
      document: response,
      cookies: visit.attempt.cookies,
      session: visit.attempt.session,
      mayReprice: need.cause === 'setting',
      takeTurn,
    });
    return rendering.then((result) => this.afterRendering(visit, result, need, page));
  }

  private async afterRendering(visit: Visit, result: Rendering, need: RenderNeed, plain: LoadedPage): Promise<void> {
    const { parts } = this;
    const { url } = visit.attempt;
    const incomplete = (reason: string): Note => ({
      kind: 'incomplete',
      inputUrl: visit.job.inputUrl,
      host: url.host,
      reason,
    });
    if (parts.state.isStopped) return;
    if (result.kind === 'navigated') return void this.loader.redirect(visit, result.url, result.setCookies);
    if (result.kind === 'rendered') {
      const { html: body } = result;
      const reading = await this.readWitnessed(visit, { body, url: url.href }, result.reading);
      if (parts.state.isStopped) return;
      this.memory.remember(url.host, need.cause, hasHelped(need, reading));
      const page = { url, body, reading, contentType: 'text/html; charset=utf-8', validators: null };
      const notes = result.isCutShort
        ? [incomplete(`The listing ${parts.redact(url.href)} still had more to load at the limit on scrolling.`)]
        : [];
      return settlePage(parts, visit, { ...page, notes, loadedWith: 'browser' });
    }

    const { reason } = result;
    const notes: Note[] =
      result.kind === 'unavailable' ? [{ kind: 'hint', topic: 'browser', text: parts.redact(reason) }] : [];
    const failure: Skip = { outcome: 'failed', reason, notes };
    if (result.kind === 'crashed' || result.kind === 'no-data') return void this.loader.retry(visit, failure);
    // The setting says that what HTTP gave is not to be trusted.
    if (need.cause === 'shell' || need.cause === 'setting') return settleSkipped(parts, visit, failure);
    // What HTTP gave is still worth having: a product without its price, or a listing's first cards.
    if (need.cause === 'listing') notes.push(incomplete(parts.redact(reason)));
    return settlePage(parts, visit, { ...plain, notes });
  }
}
