import type { CrawlReading, ReadingTask } from '../../extract/read-for-crawl.js';
import type { Validators } from '../../model/outcome.js';
import { opensLikeSitemap } from '../discovery/sitemap.js';
import type { Visit } from '../gate/frontier.js';
import type { Job } from '../jobs/job.js';
import type { HttpResponse } from '../net/http-client.js';
import { HOME_PAGE_HINT } from '../run/hints.js';
import type { WitnessedReading } from '../witnesses/witnesses.js';
import type { CrawlParts } from './crawl-parts.js';
import { loadBeside } from './load-beside.js';
import { type LoadedPage, settlePage, settleRecalled } from './page-outcome.js';
import type { Recipient } from './recipient.js';
import { notAPage, type Skip, settleSkipped } from './skip.js';
import { handleSitemap, handleUrlList } from './url-files.js';

/** Takes what is loaded for a run: each page gets its outcome, and each file of URLs its jobs. */
export class RunRecipient implements Recipient {
  constructor(private readonly parts: CrawlParts) {}

  get isStopped(): boolean {
    return this.parts.state.isStopped;
  }

  validatorsFor(job: Job): Promise<Validators | null> {
    return this.parts.monitor.validatorsFor(job);
  }

  async takeOtherThanPage(visit: Visit, response: HttpResponse): Promise<boolean> {
    const { parts } = this;
    const { kind } = visit.job;
    const isSitemap = kind === 'sitemap' || (kind === 'start' && opensLikeSitemap(response.body));
    if (kind === 'feed') parts.prices?.awaited.answer(visit.job, response);
    else if (response.status === 304) await this.recall(visit);
    else if (kind === 'list') handleUrlList(parts, visit, response);
    else if (isSitemap && parts.discovery) handleSitemap(parts, parts.discovery, visit, response);
    else if (isSitemap) this.takeSkip(visit, { ...notAPage(response.url, 'a sitemap'), notes: [HOME_PAGE_HINT] });
    else return false;
    return true;
  }

  read(visit: Visit, task: ReadingTask, plain?: CrawlReading): Promise<WitnessedReading> {
    return this.parts.witnesses.read(visit.job, task, (url, limit) => loadBeside(this.parts, visit, url, limit), plain);
  }

  takesUnrendered(visit: Visit, page: LoadedPage): boolean {
    return this.parts.prices?.takesOver(visit, page) ?? false;
  }

  takePage(visit: Visit, page: LoadedPage): Promise<void> {
    return settlePage(this.parts, visit, page);
  }

  takeSkip(visit: Visit, skip: Skip): void {
    settleSkipped(this.parts, visit, skip);
  }

  private async recall(visit: Visit): Promise<void> {
    const { monitor, witnesses, frontier } = this.parts;
    const { job, attempt } = visit;
    if (attempt.unconditional) {
      return this.takeSkip(visit, { outcome: 'failed', reason: 'The server answered HTTP 304 unasked.' });
    }
    const recalled = await monitor.recall(job, attempt.url.href);
    if (recalled && (await witnesses.mayRecall(job, recalled))) return settleRecalled(this.parts, visit, recalled);
    attempt.unconditional = true;
    frontier.add(job, 'first');
  }
}
