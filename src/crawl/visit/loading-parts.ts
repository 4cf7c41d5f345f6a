import type { Input } from '../../config/input.js';
import { BrowserLane } from '../browser/browser-lane.js';
import type { Discovery } from '../discovery/discovery.js';
import { UrlFilter } from '../discovery/url-filter.js';
import { Frontier } from '../gate/frontier.js';
import { Robots } from '../gate/robots.js';
import { startsOf } from '../jobs/start-jobs.js';
import { HttpClient } from '../net/http-client.js';
import { PageReader } from '../reading/page-reader.js';
import type { CrawlHost } from '../run/crawl-host.js';
import type { Redact } from '../run/secrets.js';

/** What it takes to load and read a page, for a run or for the service. */
export interface LoadingParts {
  input: Input;
  client: HttpClient;
  robots: Robots;
  frontier: Frontier;
  filter: UrlFilter;
  /** `null` in products mode. */
  discovery: Discovery | null;
  browser: BrowserLane;
  reader: PageReader;
  redact: Redact;
}

export type NetworkHost = Pick<CrawlHost, 'chooseProxy' | 'resolveHost'>;

/** Nothing here opens a socket, a thread or a browser before a page needs one. */
export function openLoadingParts(
  input: Input,
  host: NetworkHost,
  reader = new PageReader(input),
): Omit<LoadingParts, 'discovery' | 'redact'> {
  const { pages, lists } = startsOf(input);
  const namedUrls = [...pages, ...lists].map(({ inputUrl }) => inputUrl);
  const client = new HttpClient(input, namedUrls, host);
  const robots = new Robots(input);
  return {
    input,
    client,
    robots,
    reader,
    frontier: new Frontier(input, client.siteConfigs, robots),
    filter: new UrlFilter(input, client.siteConfigs),
    browser: new BrowserLane(input, client, reader),
  };
}
