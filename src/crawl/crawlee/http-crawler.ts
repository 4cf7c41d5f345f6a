import { CheerioCrawler, type CheerioCrawlingContext, createCheerioRouter } from '@crawlee/cheerio';
import type { Frontier, Visit } from '../gate/frontier.js';
import type { Job } from '../jobs/job.js';
import { startJob } from '../jobs/start-jobs.js';
import type { HttpClient, HttpResponse, Send } from '../net/http-client.js';
import type { ProxySession } from '../net/proxies.js';
import { privateConfiguration } from './configuration.js';
import { CrawleeHttpClient, senderOf } from './crawlee-http-client.js';
import { RequestManager, type TaskSource } from './request-manager.js';
import { type RunningCrawler, runCrawler, sharedOptions } from './running-crawler.js';
import { type LoadMeter, processMeter } from './system-load.js';

export interface HttpCrawlerParts {
  frontier: Frontier;
  client: HttpClient;
  maxConcurrency: number;
  loader: {
    loadRobots(visit: Visit, send: Send): Promise<void>;
    load(visit: Visit, send: Send, session: ProxySession | undefined): Promise<HttpResponse | null>;
  };
  /**
   * Reads a response. For a page that is passed to the browser, it returns a promise that settles when that work is
   * done.
   */
  handle(visit: Visit, response: HttpResponse): Promise<{ finished: Promise<void> } | undefined>;
  /** Called when a handler throws, which happens only through a bug or a storage error. */
  onError(error: unknown, visit: Visit): void;
  /** While this is true no job is taken, as when the writer is behind. Call `wake` when it may have changed. */
  isHeldBack?(): boolean;
  onFirstTurn?(job: Job): void;
  /** Takes the URLs of `crawler.addRequests`, and says whether each is new. */
  enqueue?(job: Job): boolean;
  measureLoad?: LoadMeter;
}

const ROBOTS_LABEL = 'robots';
/** Enough to keep the worker threads supplied. */
const LEAST_CONCURRENCY = 10;
/** Each session has its own tunnels, so more of them would mean a TLS handshake for nearly every page. */
const LEAST_PROXY_SESSIONS = 20;

/** Starts a CheerioCrawler on the frontier's jobs. It waits for more until `finish` is called. */
export function startHttpCrawler(parts: HttpCrawlerParts): RunningCrawler {
  const { frontier, client, loader, maxConcurrency } = parts;
  const requests: RequestManager<Visit> = new RequestManager(visitSource(parts), () => running.concurrency);
  const fail = (visit: Visit, error: unknown): void => {
    parts.onError(error, visit);
    frontier.leave(visit);
  };

  const router = createCheerioRouter();
  router.addHandler(ROBOTS_LABEL, async (context: CheerioCrawlingContext) => {
    const visit = requests.taskOf(context.request);
    await loader.loadRobots(visit, senderOf(context));
    frontier.leave(visit);
  });
  router.addDefaultHandler(async (context: CheerioCrawlingContext) => {
    const visit = requests.taskOf(context.request);
    const response = await loader.load(visit, senderOf(context), context.session);
    const handover = response && (await parts.handle(visit, response));
    if (!handover) return frontier.leave(visit);
    // The page frees its slot in the crawler, and keeps its place at its host, while it is rendered.
    handover.finished.then(
      () => frontier.leave(visit),
      (error) => fail(visit, error),
    );
  });

  const crawler = new CheerioCrawler(
    {
      ...sharedOptions(requests, { least: Math.min(LEAST_CONCURRENCY, maxConcurrency), most: maxConcurrency }),
      httpClient: new CrawleeHttpClient(client),
      // A session only selects a proxy. It keeps no cookies, since a cookie could switch the next page to another
      // market.
      useSessionPool: client.proxies.count > 0,
      persistCookiesPerSession: false,
      sessionPoolOptions: {
        maxPoolSize: Math.max(LEAST_PROXY_SESSIONS, client.proxies.count),
        persistenceOptions: { enable: false },
      },
      requestHandler: router,
      failedRequestHandler: ({ request }, error) => fail(requests.taskOf(request), error),
    },
    privateConfiguration(parts.measureLoad ?? processMeter()),
  );
  const running = runCrawler(crawler, requests);
  frontier.onReady = running.wake;
  return running;
}

function visitSource({ frontier, isHeldBack, onFirstTurn, enqueue }: HttpCrawlerParts): TaskSource<Visit> {
  return {
    get size(): number {
      return frontier.size;
    },
    hasReady: (slots) => !isHeldBack?.() && frontier.hasReady(slots),
    take: (slots) => {
      const visit = frontier.take(slots);
      if (!visit) return null;
      if (visit.isFirst) onFirstTurn?.(visit.job);
      return { url: visit.attempt.url.href, label: visit.isForRobots ? ROBOTS_LABEL : visit.job.kind, task: visit };
    },
    putBack: (visit, forefront) => {
      frontier.add(visit.job, forefront ? 'first' : 'last');
      frontier.leave(visit);
    },
    add: enqueue && ((inputUrl, userData) => enqueue(startJob('start', { inputUrl, userData }))),
  };
}
