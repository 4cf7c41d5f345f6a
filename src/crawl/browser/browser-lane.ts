import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright';
import type { Input } from '../../config/input.js';
import { messageOf } from '../../model/error-message.js';
import { MEGABYTE } from '../../model/limits.js';
import { startBrowserCrawler } from '../crawlee/browser-crawler.js';
import type { TaskSource } from '../crawlee/request-manager.js';
import type { RunningCrawler } from '../crawlee/running-crawler.js';
import { Queue } from '../jobs/queue.js';
import type { HttpClient } from '../net/http-client.js';
import type { PageReader } from '../reading/page-reader.js';
import { AssetCache } from './asset-cache.js';
import { BrowserFolder, sweepBrowserFolders } from './browser-folder.js';
import { findBrowser } from './find-browser.js';
import { launchSettings, tabsAtOnce } from './launch-settings.js';
import { type Rendering, type RenderRequest, type RenderTools, renderPage } from './render-page.js';
import { Tab } from './tab.js';

interface Task {
  request: RenderRequest;
  resolve(rendering: Rendering): void;
}

const PAGES_PER_TAB = 50;
const IDLE_TAB_MILLIS = 5_000;
const WIPE_MILLIS = 5_000;
/** A page that waits for the browser keeps its HTML in memory, so loading pauses when this many bytes are waiting. */
const MOST_WAITING_BYTES = 96 * MEGABYTE;

/** The pages that need a browser. Playwright is loaded, and a browser started, only when the first one comes. */
export class BrowserLane {
  /** Called when a waiting page has been taken. */
  onRoom = (): void => {};
  private readonly waiting = new Queue<Task>();
  private readonly unfinished = new Set<Task>();
  private readonly pages = new Set<Page>();
  private readonly idleTabs = new Set<(task?: Task) => void>();
  private readonly tools: RenderTools;
  private waitingBytes = 0;
  private crawler: Promise<RunningCrawler | null> | undefined;
  private folder: BrowserFolder | undefined;
  private readonly sweeping = sweepBrowserFolders();
  private closedBecause: string | null = null;

  constructor(input: Input, client: HttpClient, reader: PageReader) {
    this.tools = { input, client, reader, assets: new AssetCache() };
  }

  get isFull(): boolean {
    return this.waitingBytes > MOST_WAITING_BYTES;
  }

  render(request: RenderRequest): Promise<Rendering> {
    if (this.closedBecause) return Promise.resolve({ kind: 'unavailable', reason: this.closedBecause });
    return new Promise<Rendering>((resolve) => {
      const task: Task = {
        request,
        resolve: (rendering) => {
          this.unfinished.delete(task);
          resolve(rendering);
        },
      };
      this.unfinished.add(task);
      const [giveToIdleTab] = this.idleTabs;
      if (giveToIdleTab) return giveToIdleTab(task);
      this.enqueue(task);
      this.crawler ??= this.start().catch((error) => this.refuseAll(cannotStart(error)));
      void this.crawler.then((crawler) => crawler?.wake());
    });
  }

  /** Ends the renderings under way, and refuses all later ones. */
  cancel(): void {
    this.refuseAll('The run was stopped.');
    for (const page of this.pages) page.close().catch(() => {});
  }

  async close(): Promise<void> {
    this.cancel();
    await (await this.crawler)?.finish();
    await Promise.all([this.folder?.remove(), this.sweeping]);
  }

  private async start(): Promise<RunningCrawler | null> {
    const { input } = this.tools;
    const found = await findBrowser(input.browserPath);
    if ('problem' in found) return this.refuseAll(`The page needs a browser. ${found.problem}`);
    this.folder = await BrowserFolder.create();
    const { unfinished } = this;
    const source: TaskSource<Task> = {
      get size(): number {
        return unfinished.size;
      },
      hasReady: () => this.waiting.size > 0,
      take: () => this.take(),
      putBack: (task) => this.enqueue(task),
    };
    const crawler = await startBrowserCrawler(
      source,
      tabsAtOnce(input),
      launchSettings(input, found.path, this.folder),
      {
        handle: (task, page) => this.serve(page, task),
        fail: (task, error) => task.resolve({ kind: 'crashed', reason: `The browser failed: ${messageOf(error)}` }),
      },
    );
    crawler.ended.catch((error) => this.refuseAll(cannotStart(error)));
    return crawler;
  }

  private enqueue(task: Task): void {
    this.waiting.push(task);
    this.waitingBytes += task.request.document.body.length;
  }

  private take(): { url: string; task: Task } | null {
    const task = this.waiting.takeFirst();
    if (!task) return null;
    this.waitingBytes -= task.request.document.body.length;
    this.onRoom();
    return { url: task.request.document.url.href, task };
  }

  /** Renders the task, and then whichever come next for as long as the tab keeps working. */
  private async serve(page: Page, first: Task): Promise<void> {
    const tab = new Tab(page);
    this.pages.add(page);
    let task: Task | undefined = first;
    for (let shown = 1; task && !this.closedBecause; shown++) {
      const rendering = await renderPage(tab, task.request, this.tools);
      task.resolve(rendering);
      if (rendering.kind !== 'rendered' || shown === PAGES_PER_TAB) break;
      if (!(await succeedsWithin(WIPE_MILLIS, tab.wipe(task.request.document.url)))) break;
      // Autoscaling cannot close a tab, so a tab above the allowed concurrency closes itself.
      if (this.pages.size > ((await this.crawler)?.concurrency ?? 0)) break;
      task = this.take()?.task ?? (await this.nextTask());
    }
    this.pages.delete(page);
  }

  private async nextTask(): Promise<Task | undefined> {
    if (this.closedBecause) return undefined;
    return new Promise((resolve) => {
      const give = (task?: Task): void => {
        clearTimeout(timer);
        this.idleTabs.delete(give);
        resolve(task);
      };
      const timer = setTimeout(give, IDLE_TAB_MILLIS);
      this.idleTabs.add(give);
    });
  }

  private refuseAll(reason: string): null {
    this.closedBecause ??= reason;
    this.waiting.retain(() => false);
    this.waitingBytes = 0;
    for (const release of this.idleTabs) release();
    for (const task of this.unfinished) task.resolve({ kind: 'unavailable', reason });
    this.onRoom();
    return null;
  }
}

function succeedsWithin(millis: number, work: Promise<void>): Promise<boolean> {
  return Promise.race([work.then(() => true), sleep(millis, false, { ref: false })]).catch(() => false);
}

function cannotStart(error: unknown): string {
  const cause = messageOf((error as Error).cause ?? error).split('\n', 1)[0];
  return `The page needs a browser, and it could not be started (${cause}). "npx playwright install --with-deps chromium" installs one.`;
}
