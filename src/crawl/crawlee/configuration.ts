import { randomUUID } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Configuration, EventManager, type EventTypeName } from '@crawlee/core';
import { MemoryStorage } from '@crawlee/memory-storage';
import type { StorageClient } from '@crawlee/types';
import { memoryAtHand } from '../reading/thread-count.js';
import type { LoadMeter } from './system-load.js';

const LOAD_INTERVAL_MILLIS = 1_000;

/** A configuration that shares nothing with Crawlee's global state, or with the user's own crawlers. */
export function privateConfiguration(measureLoad: LoadMeter): Configuration {
  const config = new Configuration({ memoryMbytes: Math.floor(memoryAtHand().megabytes) });
  config.useStorageClient(scratchStorage());
  config.useEventManager(new CrawlerEvents(config, measureLoad));
  return config;
}

/**
 * For the session pool and the statistics, which open a store and save nothing. It has no `purge`, with which `run()`
 * would empty the user's storage, and no `teardown`, after which `run()` keeps the process alive for a second.
 */
function scratchStorage(): StorageClient {
  const neverCreated = join(tmpdir(), `shelfvote-${randomUUID()}`);
  const storage = new MemoryStorage({ localDataDirectory: neverCreated, persistStorage: false, writeMetadata: false });
  return {
    datasets: () => storage.datasets(),
    dataset: (id) => storage.dataset(id),
    keyValueStores: () => storage.keyValueStores(),
    keyValueStore: (id) => storage.keyValueStore(id),
    requestQueues: () => storage.requestQueues(),
    requestQueue: (id, options) => storage.requestQueue(id, options),
  };
}

/** Tells autoscaling of the load. A migration or an abort reaches the crawl through its `signal` instead. */
class CrawlerEvents extends EventManager {
  private measuring: NodeJS.Timeout | undefined;

  constructor(
    config: Configuration,
    private readonly measureLoad: LoadMeter,
  ) {
    super(config);
  }

  override async init(): Promise<void> {
    await super.init();
    const report = async (): Promise<void> =>
      this.emit('systemInfo', { ...(await this.measureLoad()), createdAt: new Date() });
    // Where the load cannot be measured, as without `ps`, autoscaling goes by the event loop alone.
    this.measuring = setInterval(() => report().catch(() => {}), LOAD_INTERVAL_MILLIS);
  }

  override async close(): Promise<void> {
    clearInterval(this.measuring);
    await super.close();
  }

  /**
   * `run()` takes over Ctrl-C, with no option against it, and subscribes to migrations in the same tick. A library must
   * leave signals to its caller, so the handler that was just added is removed here.
   */
  override on(event: EventTypeName, listener: (...args: unknown[]) => unknown): void {
    const newest = event === 'migrating' ? process.listeners('SIGINT').at(-1) : undefined;
    if (newest?.name === 'sigintHandler') process.off('SIGINT', newest);
    super.on(event, listener);
  }
}
