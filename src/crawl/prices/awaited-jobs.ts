import { FeedFault, type FeedResponse } from '../../listing/feeds/feed-platform.js';
import type { PageOutcome } from '../../model/outcome.js';
import type { Job, Start } from '../jobs/job.js';
import type { HttpResponse } from '../net/http-client.js';
import type { CrawlParts } from '../visit/crawl-parts.js';

/** The run ended, or reached a limit, before a job had its turn. */
export class Interrupted extends Error {}

type Answer = PageOutcome | HttpResponse | FeedFault | null;

/** Jobs whose results a shop's reading waits for. They pass robots.txt and the host gate like any other. */
export class AwaitedJobs {
  private readonly waiting = new Map<Job, (answer: Answer) => void>();

  constructor(private readonly parts: Pick<CrawlParts, 'state' | 'frontier'>) {}

  /** Loads a page, which gets its outcome as usual. `null` when it is done already, or the run does not get to it. */
  async openPage(job: Job): Promise<PageOutcome | null> {
    return this.parts.state.enqueue(job) ? ((await this.answerTo(job)) as PageOutcome | null) : null;
  }

  /** A feed's responses are not in the ledger, so a resumed run reads the feed afresh. */
  async loadFeedPage({ inputUrl, userData }: Start, url: string): Promise<FeedResponse> {
    const job: Job = { kind: 'feed', key: `feed ${url}`, url, inputUrl, userData };
    this.parts.frontier.add(job);
    const answer = (await this.answerTo(job)) as HttpResponse | FeedFault | null;
    if (answer === null) throw new Interrupted();
    if (answer instanceof FeedFault) throw answer;
    return { text: answer.body.toString('utf8'), headers: answer.headers };
  }

  answer(job: Job, answer: Answer): void {
    this.waiting.get(job)?.(answer);
    this.waiting.delete(job);
  }

  /**
   * Answers every waiting job with `null`. Call it when the frontier is empty, since a job that still waits then was
   * dropped.
   */
  abandon(): void {
    for (const job of [...this.waiting.keys()]) this.answer(job, null);
  }

  private answerTo(job: Job): Promise<Answer> {
    return new Promise((resolve) => this.waiting.set(job, resolve));
  }
}
