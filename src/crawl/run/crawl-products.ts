import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type ComparisonInput, type CrawlInput, type Input, parseInput } from '../../config/input.js';
import { InputError } from '../../config/input-error.js';
import type { Summary } from '../../output/summary.js';
import { openLocalStorages } from '../storage/local-storages.js';
import type { CrawlHost } from './crawl-host.js';
import { runCrawl } from './run-crawl.js';

export interface CrawlOptions
  extends Pick<CrawlHost, 'onResult' | 'onChange' | 'onComparison' | 'onProgress' | 'signal' | 'log'> {
  /**
   * Where the datasets, the summary and the report go. It defaults to `CRAWLEE_STORAGE_DIR`, and then to a temporary
   * folder that is removed at the end, or to `./storage` when `catalogueName` or `resume` needs state to last.
   */
  storageDir?: string;
  /** Go on with the run that was stopped or killed in `storageDir`, instead of starting afresh. */
  resume?: boolean;
  /** Lets several runs, such as shards, use one `storageDir` at the same time. */
  runName?: string;
}

/** Writing to a local disk is cheap, so batches are stored more often than on Apify and results arrive sooner. */
const LOCAL_FLUSH_MILLIS = 250;

/**
 * Crawls the shops of an actor input and resolves to the run's summary. Each result goes to `onResult` once it is
 * stored. Bad input is refused before any request. It never exits the process, and calls do not share any state.
 */
export async function crawlProducts(input: CrawlInput | ComparisonInput, options: CrawlOptions = {}): Promise<Summary> {
  const parsed = refusePlatformSettings(parseInput(input));
  const { storageDir, resume = false, runName, onResult, onChange, onComparison, onProgress, signal, log } = options;
  const lasting = storageDir || process.env.CRAWLEE_STORAGE_DIR || ((parsed.catalogueName || resume) && 'storage');
  const directory = lasting || (await mkdtemp(join(tmpdir(), 'shelfvote-')));
  try {
    const storages = await openLocalStorages(directory, { resume, runName });
    const host = {
      storages,
      onResult,
      onChange,
      onComparison,
      onProgress,
      signal,
      log,
      flushMillis: LOCAL_FLUSH_MILLIS,
    };
    return await runCrawl(parsed, host).finally(() => storages.close());
  } finally {
    if (!lasting) await rm(directory, { recursive: true, force: true });
  }
}

/**
 * Refuses the settings that work only on Apify. Ignoring them would crawl without the proxy, or far slower than asked.
 */
function refusePlatformSettings(input: Input): Input {
  if (input.proxyConfiguration?.useApifyProxy) {
    const message = 'Apify Proxy works only in the actor. Give its address in "proxyUrls" instead.';
    throw new InputError([{ key: 'proxyConfiguration.useApifyProxy', message }]);
  }
  if (input.parallelRuns > 1) {
    throw new InputError([
      { key: 'parallelRuns', message: 'It works only on Apify. Start one process for each "shard" instead.' },
    ]);
  }
  return input;
}
