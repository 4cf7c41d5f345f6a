import { AsyncResource } from 'node:async_hooks';
import type { BasicCrawlerOptions } from '@crawlee/cheerio';
import { type AutoscaledPool, Log, LogLevel, type RequestProvider } from '@crawlee/core';
import type { RequestManager } from './request-manager.js';

export interface RunningCrawler {
  /** Tells the crawler that its source has work. */
  wake(): void;
  /** The concurrency that autoscaling allows at the moment. */
  readonly concurrency: number;
  /** Settles when the crawler has ended; it rejects if the crawler broke down. */
  ended: Promise<void>;
  /** Ends the crawler once its tasks under way are done. */
  finish(): Promise<void>;
}

/** Under load a crawler goes down to `least`, and never stops altogether. */
export interface ConcurrencyRange {
  least: number;
  most: number;
}

type SharedOptions = Pick<
  BasicCrawlerOptions,
  | 'requestQueue'
  | 'autoscaledPoolOptions'
  | 'maxRequestRetries'
  | 'requestHandlerTimeoutSecs'
  | 'statisticsOptions'
  | 'log'
>;

/** Requests, readings and renderings have limits of their own, which do not count the time spent waiting in line. */
const NO_TIMEOUT_SECS = 7 * 24 * 3600;

const AUTOSCALING = {
  autoscaleIntervalSecs: 2,
  scaleUpStepRatio: 0.25,
  scaleDownStepRatio: 0.25,
  // Up to a quarter of the slots stay free for hosts that wait, so the pool is never as full as Crawlee expects.
  desiredConcurrencyRatio: 0.5,
  loggingIntervalSecs: null,
  snapshotterOptions: { snapshotHistorySecs: 6, maxBlockedMillis: 100 },
  systemStatusOptions: { currentHistorySecs: 2, maxEventLoopOverloadedRatio: 0.7, maxCpuOverloadedRatio: 0.7 },
};

export function sharedOptions<Task>(requests: RequestManager<Task>, { least, most }: ConcurrencyRange): SharedOptions {
  return {
    // Crawlee declares a `requestManager` option that its own validation refuses, and takes one under this name.
    requestQueue: requests as unknown as RequestProvider,
    // It starts at full concurrency, since the host gates already hold back the requests that must wait.
    autoscaledPoolOptions: { ...AUTOSCALING, minConcurrency: least, desiredConcurrency: most, maxConcurrency: most },
    // Crawlee retries at once and ignores `Retry-After`, so retries go back through the host gate instead.
    maxRequestRetries: 0,
    requestHandlerTimeoutSecs: NO_TIMEOUT_SECS,
    statisticsOptions: { persistenceOptions: { enable: false } },
    log: new Log({ level: LogLevel.OFF }),
  };
}

export function runCrawler<Task>(
  crawler: { run(): Promise<unknown>; autoscaledPool?: AutoscaledPool },
  requests: RequestManager<Task>,
): RunningCrawler {
  let isWaking = false;
  // Crawlee links each task to the asynchronous context that started it. Woken from inside a handler, it would chain
  // every request to the one before and free none.
  const notify = AsyncResource.bind(() => {
    isWaking = false;
    void crawler.autoscaledPool?.notify();
  });
  // Thousands of jobs may be added in one tick, and each call would cost the pool a look at the system's load.
  const wake = (): void => {
    if (isWaking) return;
    isWaking = true;
    queueMicrotask(notify);
  };
  const ended = crawler.run().then(() => {});
  return {
    wake,
    ended,
    get concurrency(): number {
      return crawler.autoscaledPool?.desiredConcurrency ?? 1;
    },
    finish: () => {
      requests.close();
      wake();
      return ended.catch(() => {});
    },
  };
}
