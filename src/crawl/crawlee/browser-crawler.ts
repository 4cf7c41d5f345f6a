import type { PlaywrightCrawlerOptions } from '@crawlee/playwright';
import type { Browser, Page } from 'playwright';
import { privateConfiguration } from './configuration.js';
import { RequestManager, type TaskSource } from './request-manager.js';
import { type RunningCrawler, runCrawler, sharedOptions } from './running-crawler.js';
import { machineMeter } from './system-load.js';

export interface BrowserSettings extends Pick<PlaywrightCrawlerOptions, 'launchContext' | 'browserPoolOptions'> {
  onLaunch(browser: Browser): Promise<void>;
}

export interface BrowserWork<Task> {
  /** Gets a blank page, and navigates by itself. */
  handle(task: Task, page: Page): Promise<void>;
  fail(task: Task, error: Error): void;
}

/** A tab mostly waits for its page's scripts, so fewer than this would leave even one core idle. */
const LEAST_TABS = 4;

/** Starts a PlaywrightCrawler on the source's tasks. It waits for more until `finish` is called. */
export async function startBrowserCrawler<Task>(
  source: TaskSource<Task>,
  mostTabs: number,
  { onLaunch, ...settings }: BrowserSettings,
  work: BrowserWork<Task>,
): Promise<RunningCrawler> {
  const { PlaywrightCrawler, createPlaywrightRouter } = await import('@crawlee/playwright');
  const requests: RequestManager<Task> = new RequestManager(source, () => running.concurrency);
  const router = createPlaywrightRouter();
  router.addDefaultHandler(({ request, page }) => work.handle(requests.taskOf(request), page));

  const crawler = new PlaywrightCrawler(
    {
      ...sharedOptions(requests, { least: Math.min(LEAST_TABS, mostTabs), most: mostTabs }),
      ...settings,
      // Crawlee's sessions are not needed, since a page's requests use the proxy session that loaded its HTML.
      useSessionPool: false,
      requestHandler: router,
      failedRequestHandler: ({ request }, error) => work.fail(requests.taskOf(request), error),
    },
    privateConfiguration(machineMeter()),
  );
  // The pool would go on giving out pages of a browser that has crashed.
  const { browserPool } = crawler;
  browserPool.postLaunchHooks.push((_, controller) => {
    (controller.browser as Browser).once('disconnected', () => browserPool.retireBrowserController(controller));
    return onLaunch(controller.browser as Browser);
  });
  const running = runCrawler(crawler, requests);
  return running;
}
