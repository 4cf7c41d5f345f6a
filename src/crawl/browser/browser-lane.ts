import { totalmem } from 'node:os';
import type { Page } from 'playwright';
import type { Input } from '../../config/input.js';
import { type RunningCrawler, startBrowserCrawler } from '../crawlers.js';
import type { HttpClient } from '../net/http-client.js';
import { Queue } from '../queue.js';
import { messageOf } from '../secrets.js';
import { AssetCache } from './asset-cache.js';
import { findBrowser } from './find-browser.js';
import { type Rendering, type RenderRequest, type RenderTools, renderPage } from './render-page.js';

interface Task {
  request: RenderRequest;
  resolve(rendering: Rendering): void;
}

const MOST_PAGES = 8;
const MEGABYTES_PER_PAGE = 512;
/** Pages wait for the browser with their bytes, so loading pauses when this many are waiting. */
const MOST_WAITING_BYTES = 96 * 1024 * 1024;

/** The browser reaches nothing by itself: `PageNetwork` answers its requests, and all else fails to resolve. */
const OFFLINE_ARGS = [
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--disable-quic',
  '--blink-settings=imagesEnabled=false',
];

/** The pages that need a browser. Playwright is loaded, and a browser started, only when the first one comes. */
export class BrowserLane {
  /** Called when a waiting page has been taken. */
  onRoom = (): void => {};
  private readonly waiting = new Queue<Task>();
  private readonly unfinished = new Set<Task>();
  private readonly pages = new Set<Page>();
  private readonly tools: RenderTools;
  private waitingBytes = 0;
  private crawler: Promise<RunningCrawler | null> | undefined;
  private closedBecause: string | null = null;

  constructor(input: Input, client: HttpClient) {
    this.tools = { input, client, assets: new AssetCache() };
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
      this.waiting.push(task);
      this.waitingBytes += request.document.body.length;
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
  }

  private async start(): Promise<RunningCrawler | null> {
    const { input } = this.tools;
    const found = await findBrowser(input.browserPath);
    if ('problem' in found) return this.refuseAll(`The page needs a browser. ${found.problem}`);
    const { waiting } = this;
    const feed = {
      get hasReady(): boolean {
        return waiting.size > 0;
      },
      take: () => this.take(),
    };
    const launchOptions = {
      executablePath: found.path,
      headless: true,
      args: OFFLINE_ARGS,
      serviceWorkers: 'block',
      acceptDownloads: false,
      viewport: { width: 1366, height: 900 },
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    } as const;
    const crawler = await startBrowserCrawler(
      feed,
      pagesAtOnce(input),
      {
        launchContext: { launchOptions, userAgent: input.userAgent, useIncognitoPages: true },
        browserPoolOptions: { useFingerprints: false, retireBrowserAfterPageCount: 1_000, operationTimeoutSecs: 60 },
      },
      {
        handle: (task, page) => this.renderOn(page, task),
        fail: (task, error) => task.resolve({ kind: 'crashed', reason: `The browser failed: ${messageOf(error)}` }),
      },
    );
    crawler.ended.catch((error) => this.refuseAll(cannotStart(error)));
    return crawler;
  }

  private take(): { url: string; task: Task } | null {
    const task = this.waiting.takeFirst();
    if (!task) return null;
    this.waitingBytes -= task.request.document.body.length;
    this.onRoom();
    return { url: task.request.document.url.href, task };
  }

  private async renderOn(page: Page, task: Task): Promise<void> {
    if (this.closedBecause) return;
    this.pages.add(page);
    page.on('popup', (popup) => popup.close().catch(() => {}));
    task.resolve(await renderPage(page, task.request, this.tools));
    this.pages.delete(page);
  }

  private refuseAll(reason: string): null {
    this.closedBecause ??= reason;
    this.waiting.retain(() => false);
    this.waitingBytes = 0;
    for (const task of this.unfinished) task.resolve({ kind: 'unavailable', reason });
    this.onRoom();
    return null;
  }
}

function pagesAtOnce({ maxConcurrency }: Input): number {
  const bytes = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  const megabytes = Number(process.env.ACTOR_MEMORY_MBYTES) || bytes / 2 ** 20;
  return Math.max(1, Math.min(maxConcurrency, MOST_PAGES, Math.floor(megabytes / MEGABYTES_PER_PAGE)));
}

function cannotStart(error: unknown): string {
  const cause = messageOf((error as Error).cause ?? error).split('\n', 1)[0];
  return `The page needs a browser, and it could not be started (${cause}). "npx playwright install --with-deps chromium" installs one.`;
}
