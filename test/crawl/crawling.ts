import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseInput } from '../../src/config/input.js';
import type { CrawlHost } from '../../src/crawl/run/crawl-host.js';
import { runCrawl } from '../../src/crawl/run/run-crawl.js';
import { openLocalStorages } from '../../src/crawl/storage/local-storages.js';
import { cleanUpAfterFile } from '../helpers/clean-up.js';
import { emptyFolder } from '../helpers/folders.js';
import { type Shop, startShop } from '../helpers/shop.js';

/** A shop that closes when the file's tests are over. */
export async function openShop(...args: Parameters<typeof startShop>): Promise<Shop> {
  const shop = await startShop(...args);
  cleanUpAfterFile(shop.close);
  return shop;
}

export interface TestHost extends Partial<Omit<CrawlHost, 'storages'>> {
  directory?: string;
  resume?: boolean;
  /** Puts faults between the crawl and its real storages. */
  wrap?: (storages: CrawlHost['storages']) => CrawlHost['storages'];
}

/** Every invented host is on this machine, and no test asks a real resolver. */
const resolveToLoopback = async () => [{ address: '127.0.0.1', family: 4 }];

/** Runs a crawl into a folder, without a rate limit or a browser unless the input asks, and reads the folder back. */
export async function crawl(
  input: object,
  { directory = emptyFolder(), resume = false, wrap, ...host }: TestHost = {},
) {
  const storages = await openLocalStorages(directory, { resume });
  const logged: string[] = [];
  const summary = await runCrawl(parseInput({ maxRequestsPerMinutePerHost: 0, browser: 'never', ...input }), {
    storages: wrap?.(storages) ?? storages,
    log: (_, message) => logged.push(message),
    resolveHost: resolveToLoopback,
    flushMillis: 50,
    ...host,
  }).finally(storages.close);
  return { summary, logged, directory, ...readDatasets(directory) };
}

export function readDatasets(directory: string) {
  const read = (name: string) => {
    const folder = join(directory, 'datasets', name);
    const isThere = readdirSync(join(directory, 'datasets')).includes(name);
    return (isThere ? readdirSync(folder).sort() : []).map((file) =>
      JSON.parse(readFileSync(join(folder, file), 'utf8')),
    );
  };
  return { accepted: read('default'), quarantined: read('shelfvote-quarantine'), skipped: read('skipped') };
}

export const skusOf = (items: { sku: string }[]): string[] => items.map(({ sku }) => sku).sort();

/** Each skipped page's `outcome: reason`, by its path. */
export function endsOf(skipped: { url: string; outcome: string; reason: string }[]): Record<string, string> {
  return Object.fromEntries(
    skipped.map(({ url, outcome, reason }) => [new URL(url).pathname, `${outcome}: ${reason}`]),
  );
}
