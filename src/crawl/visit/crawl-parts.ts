import type { Monitor } from '../../catalogue/monitor.js';
import type { Input } from '../../config/input.js';
import type { BrowserLane } from '../browser/browser-lane.js';
import type { Discovery } from '../discovery/discovery.js';
import type { UrlFilter } from '../discovery/url-filter.js';
import type { Frontier } from '../gate/frontier.js';
import type { Robots } from '../gate/robots.js';
import type { Start } from '../jobs/job.js';
import type { HttpClient } from '../net/http-client.js';
import type { PageReader } from '../reading/page-reader.js';
import type { Log } from '../run/crawl-host.js';
import type { Notes } from '../run/notes.js';
import type { RunState } from '../run/run-state.js';
import type { Redact } from '../run/secrets.js';
import type { Witnesses } from '../witnesses/witnesses.js';

/** What a visit works with. */
export interface CrawlParts {
  input: Input;
  client: HttpClient;
  robots: Robots;
  frontier: Frontier;
  filter: UrlFilter;
  /** `null` in products mode. */
  discovery: Discovery | null;
  browser: BrowserLane;
  reader: PageReader;
  witnesses: Witnesses;
  monitor: Monitor;
  state: RunState;
  notes: Notes;
  log: Log;
  redact: Redact;
  addStart(start: Start): void;
}
