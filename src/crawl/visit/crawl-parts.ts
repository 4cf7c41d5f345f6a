import type { Monitor } from '../../catalogue/monitor.js';
import type { Start } from '../jobs/job.js';
import type { PriceDepth } from '../prices/price-depth.js';
import type { Log } from '../run/crawl-host.js';
import type { Notes } from '../run/notes.js';
import type { RunState } from '../run/run-state.js';
import type { Witnesses } from '../witnesses/witnesses.js';
import type { LoadingParts } from './loading-parts.js';

/** What a run's visits work with. */
export interface CrawlParts extends LoadingParts {
  witnesses: Witnesses;
  /** `null` in products mode. */
  prices: PriceDepth | null;
  monitor: Monitor;
  state: RunState;
  notes: Notes;
  log: Log;
  addStarts(starts: Start[]): void;
}
