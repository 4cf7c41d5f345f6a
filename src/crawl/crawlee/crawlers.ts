// Every use of Crawlee's protected methods is in this file.
import { CheerioCrawler, type CheerioCrawlingContext } from '@crawlee/cheerio';
import { Configuration, EventManager, type IRequestManager, Log, LogLevel, Request } from '@crawlee/core';
import type { PlaywrightCrawlerOptions } from '@crawlee/playwright';
import type { Browser, Page } from 'playwright';

/** Where a crawler gets its work. Retries, time limits and what is stored are the feed's business, not Crawlee's. */
export interface Feed<Task> {
  readonly hasReady: boolean;
  take(): { url: string; task: Task } | null;
}

export interface RunningCrawler {
  /** Tells the crawler that its feed has work. */
  wake(): void;
  /** Settles when the crawler has ended; it rejects if the crawler broke down. */
  ended: Promise<void>;
  /** Ends the crawler once its tasks under way are done. */
  finish(): Promise<void>;
}

const NO_TIMEOUT_SECS = 7 * 24 * 3600;

export interface HttpWork<Task, Loaded> {
  /** Takes the place of Crawlee's request, decoding and two parses. `null` means that there is nothing to handle. */
  load(task: Task): Promise<Loaded | null>;
  handle(task: Task, loaded: Loaded): Promise<void>;
  fail(task: Task, error: Error): void;
}

export function startHttpCrawler<Task, Loaded>(
  feed: Feed<Task>,
  concurrency: number,
  work: HttpWork<Task, Loaded>,
): RunningCrawler {
  const requests = new FeedRequests(feed);
  class RawCheerioCrawler extends CheerioCrawler {
    protected override async _handleNavigation(context: CheerioCrawlingContext): Promise<void> {
      context.loaded = await work.load(requests.taskOf(context.request));
    }

    protected override async _parseResponse({ url }: Request): Promise<never> {
      return { response: { url } } as never;
    }

    async runAlone(requestManager: IRequestManager): Promise<void> {
      this.requestManager = requestManager;
      await this._init();
      await this.autoscaledPool?.run().finally(() => this.teardown());
    }
  }
  const crawler = new RawCheerioCrawler(
    {
      ...requests.crawlerOptions(concurrency),
      requestHandler: async ({ request, loaded }) => {
        if (loaded) await work.handle(requests.taskOf(request), loaded as Loaded);
      },
      failedRequestHandler: ({ request }, error) => work.fail(requests.taskOf(request), error),
    },
    privateConfiguration(),
  );
  return requests.run(crawler);
}

export type BrowserSettings = Pick<PlaywrightCrawlerOptions, 'launchContext' | 'browserPoolOptions'>;

export interface BrowserWork<Task> {
  /** Gets a blank page, and navigates by itself. */
  handle(task: Task, page: Page): Promise<void>;
  fail(task: Task, error: Error): void;
}

export async function startBrowserCrawler<Task>(
  feed: Feed<Task>,
  concurrency: number,
  options: BrowserSettings,
  work: BrowserWork<Task>,
): Promise<RunningCrawler> {
  const { PlaywrightCrawler } = await import('@crawlee/playwright');
  const requests = new FeedRequests(feed, { skipNavigation: true });
  class LonePlaywrightCrawler extends PlaywrightCrawler {
    async runAlone(requestManager: IRequestManager): Promise<void> {
      this.requestManager = requestManager;
      await this._init();
      await this.autoscaledPool?.run().finally(() => this.teardown());
    }
  }
  const crawler = new LonePlaywrightCrawler(
    {
      ...requests.crawlerOptions(concurrency),
      ...options,
      requestHandler: ({ request, page }) => work.handle(requests.taskOf(request), page),
      failedRequestHandler: ({ request }, error) => work.fail(requests.taskOf(request), error),
    },
    privateConfiguration(),
  );
  // The pool would go on giving out pages of a browser that has crashed.
  const { browserPool } = crawler;
  browserPool.postLaunchHooks.push((_, controller) => {
    (controller.browser as Browser).once('disconnected', () => browserPool.retireBrowserController(controller));
  });
  return requests.run(crawler);
}

/**
 * `runAlone` stands in for Crawlee's `run`, which would purge the default storages and take over Ctrl-C. It also sets
 * the request manager, an option that Crawlee declares and its validation refuses.
 */
type LoneCrawler = {
  runAlone(requestManager: IRequestManager): Promise<void>;
  autoscaledPool?: { notify(): Promise<void> };
};

/** Presents a feed to a crawler as its request queue. */
class FeedRequests<Task> {
  private readonly tasks = new WeakMap<Request, Task>();
  private taken = 0;
  private isFinished = false;

  constructor(
    private readonly feed: Feed<Task>,
    private readonly requestOptions: { skipNavigation?: boolean } = {},
  ) {}

  taskOf(request: Request): Task {
    return this.tasks.get(request) as Task;
  }

  crawlerOptions(concurrency: number): Pick<PlaywrightCrawlerOptions, SharedOption> {
    return {
      // Crawlee would start low and add 5% every ten seconds. The host gates already hold back what must wait.
      autoscaledPoolOptions: {
        minConcurrency: concurrency,
        desiredConcurrency: concurrency,
        maxConcurrency: concurrency,
      },
      maxRequestRetries: 0,
      requestHandlerTimeoutSecs: NO_TIMEOUT_SECS,
      useSessionPool: false,
      log: new Log({ level: LogLevel.OFF }),
    };
  }

  run(crawler: LoneCrawler): RunningCrawler {
    const wake = (): void => void crawler.autoscaledPool?.notify();
    const requestManager: Partial<IRequestManager> = {
      isEmpty: async () => !this.feed.hasReady,
      isFinished: async () => this.isFinished,
      fetchNextRequest: async () => this.nextRequest() as never,
      markRequestHandled: async () => null,
    };
    const ended = crawler.runAlone(requestManager as IRequestManager);
    const finish = (): Promise<void> => {
      this.isFinished = true;
      wake();
      return ended.catch(() => {});
    };
    return { wake, ended, finish };
  }

  private nextRequest(): Request | null {
    const next = this.feed.take();
    if (!next) return null;
    const request = new Request({ url: next.url, uniqueKey: String(this.taken++), ...this.requestOptions });
    this.tasks.set(request, next.task);
    return request;
  }
}

type SharedOption =
  'autoscaledPoolOptions' | 'maxRequestRetries' | 'requestHandlerTimeoutSecs' | 'useSessionPool' | 'log';

/** Shares nothing with Crawlee's global state, and does not run `ps` every second to measure the machine. */
function privateConfiguration(): Configuration {
  const config = new Configuration({ memoryMbytes: 1024, persistStorage: false, purgeOnStart: false });
  config.useEventManager(new (class extends EventManager {})(config));
  return config;
}
