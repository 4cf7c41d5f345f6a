import type { NotAProduct } from '../../model/record.js';
import { hasHelped, RenderMemory, type RenderNeed, renderNeedOf } from '../browser/render-need.js';
import type { Rendering } from '../browser/render-page.js';
import type { Visit } from '../gate/frontier.js';
import type { Note } from '../jobs/step.js';
import type { HttpResponse } from '../net/http-client.js';
import { refreshTarget } from '../net/redirects.js';
import { BROWSER_OFF_HINT } from '../run/hints.js';
import { dependsOnOtherFiles } from '../witnesses/witnesses.js';
import { otherThanPage } from './content-type.js';
import type { Loader } from './loader.js';
import type { LoadingParts } from './loading-parts.js';
import type { LoadedPage } from './page-outcome.js';
import type { Recipient } from './recipient.js';
import { notAPage, type Skip } from './skip.js';

/** The rest of a visit whose page went to the browser. The HTTP crawler does not wait for it. */
export interface Handover {
  finished: Promise<void>;
}

/** Turns a response into one outcome and the links to follow, by way of the browser if the page needs it. */
export class PageHandler {
  private readonly memory = new RenderMemory();

  constructor(
    private readonly parts: LoadingParts,
    private readonly loader: Loader,
    private readonly recipient: Recipient,
  ) {}

  async handle(visit: Visit, response: HttpResponse): Promise<Handover | undefined> {
    const page = await this.read(visit, response);
    if (this.recipient.isStopped) return;
    const isChallenge = (page?.reading.extraction as NotAProduct | undefined)?.pageKind === 'blocked';
    if (isChallenge) visit.gate.denied();
    else visit.gate.answered();
    if (!page) return;

    const target = this.forwardingOf(visit, page, response);
    if (target) return void this.loader.redirect(visit, target, response.headers['set-cookie']);
    if (this.recipient.takesUnrendered?.(visit, page)) return;
    const need = this.needOf(visit, page);
    if (need) return { finished: this.render(visit, response, page, need) };
    await this.recipient.takePage(visit, page);
  }

  /** `null` for a response that is no page to read, and has been dealt with. */
  private async read(visit: Visit, response: HttpResponse): Promise<LoadedPage | null> {
    if (await this.recipient.takeOtherThanPage(visit, response)) return null;
    const { url, body, headers } = response;
    const contentType = headers['content-type'];
    const other = otherThanPage(contentType, body);
    if (other) {
      this.recipient.takeSkip(visit, notAPage(url, other));
      return null;
    }
    const task = { body, url: url.href, contentType, withLinks: this.isExploring(visit) };
    const reading = await this.recipient.read(visit, task);
    const mayReuse = !/\bno-store\b/i.test(headers['cache-control'] ?? '') && !dependsOnOtherFiles(reading);
    const validators = mayReuse ? { etag: headers.etag ?? null, lastModified: headers['last-modified'] ?? null } : null;
    return { url, loadedWith: 'http', body, contentType: contentType ?? null, validators, reading, notes: [] };
  }

  private isExploring({ job }: Visit): boolean {
    return this.parts.discovery !== null && job.kind !== 'recheck';
  }

  /**
   * The URL to load instead of this page: the target of a refresh, or the product's own page when a listing linked to
   * one colour.
   */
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
    if (this.recipient.isStopped) return;
    if (result.kind === 'navigated') return void this.loader.redirect(visit, result.url, result.setCookies);
    if (result.kind === 'rendered') {
      const { html: body } = result;
      const reading = await this.recipient.read(
        visit,
        { body, url: url.href, withLinks: this.isExploring(visit) },
        result.reading,
      );
      if (this.recipient.isStopped) return;
      this.memory.remember(url.host, need.cause, hasHelped(need, reading));
      const page = { url, body, reading, contentType: 'text/html; charset=utf-8', validators: null };
      const notes = result.isCutShort
        ? [incomplete(`The listing ${parts.redact(url.href)} still had more to load at the limit on scrolling.`)]
        : [];
      return this.recipient.takePage(visit, { ...page, notes, loadedWith: 'browser' });
    }

    const { reason } = result;
    const notes: Note[] =
      result.kind === 'unavailable' ? [{ kind: 'hint', topic: 'browser', text: parts.redact(reason) }] : [];
    const failure: Skip = { outcome: 'failed', reason, notes };
    if (result.kind === 'crashed' || result.kind === 'no-data') return void this.loader.retry(visit, failure);
    // The HTTP version is useless for an empty shell, and is not to be trusted under `browser: "always"`.
    if (need.cause === 'shell' || need.cause === 'setting') return this.recipient.takeSkip(visit, failure);
    // What HTTP gave is still worth having: a product without its price, or a listing's first cards.
    if (need.cause === 'listing') notes.push(incomplete(parts.redact(reason)));
    return this.recipient.takePage(visit, { ...plain, notes });
  }
}
