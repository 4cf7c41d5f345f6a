import { openMonitor } from '../../src/catalogue/open-monitor.js';
import { parseSettings } from '../../src/config/input.js';
import { readPage } from '../../src/extract/read-page.js';
import type { PageOutcome, SkippedOutcome } from '../../src/model/outcome.js';
import { summarise } from '../../src/output/results.js';
import type { StopReason } from '../../src/output/summary.js';
import { Tally } from '../../src/output/tally.js';
import { MemoryStorages } from './memory-storages.js';
import { brief, type Ware, warePage } from './wares.js';

export const ORIGIN = 'https://shop.example';

/** What a request for `path` met: a product's page, perhaps after a redirect, or no product. */
export interface Visit {
  path: string;
  origin?: string;
  html?: string;
  landsOn?: string;
  outcome?: SkippedOutcome['outcome'];
  duplicateOf?: string;
  etag?: string;
  loadedWith?: 'http' | 'browser';
}

export interface RunOptions {
  input?: object;
  /** To resume a run. */
  runId?: string;
  stopReason?: StopReason;
}

export const visit = (ware: Ware, more: Partial<Visit> = {}): Visit => ({
  path: ware.path,
  html: warePage(ware),
  ...more,
});

export const requestOf = ({ path, origin = ORIGIN }: Visit) => ({
  url: origin + path,
  inputUrl: origin + path,
  userData: null,
});

let runs = 0;

/** Drives a monitor as a crawl does, without the network. */
export class Schedule {
  readonly storages = new MemoryStorages();

  constructor(private readonly input: object = { catalogueName: 'daily' }) {}

  get changes() {
    return this.storages.rows.get('daily-changes') ?? [];
  }

  settings(input: object = {}) {
    return parseSettings({ ...this.input, ...input });
  }

  async run(visits: Visit[], { input, runId, stopReason = 'finished' }: RunOptions = {}) {
    if (!runId) this.storages.newRun();
    const run = { runId: runId ?? `run-${++runs}` };
    const settings = this.settings(input);
    const earlier = this.changes.length;
    const monitor = await openMonitor(settings, this.storages, run);
    try {
      const outcomes: PageOutcome[] = [];
      for (const page of visits) outcomes.push(await outcomeOf(page, monitor, settings));
      await monitor.journal(outcomes);
      const tally = new Tally();
      for (const outcome of outcomes) tally.add(outcome);
      const findings = await monitor.commit({ tally, stopReason, isComplete: () => stopReason === 'finished' });
      const results = { facts: factsOf(run.runId, stopReason), tally, findings };
      const summary = summarise(results, settings);
      const rows = this.changes.slice(earlier);
      return {
        outcomes,
        results,
        summary,
        rows,
        changes: rows.map(brief),
        alerts: summary.alerts.map(({ kind }) => kind),
      };
    } finally {
      monitor.close();
    }
  }
}

export function factsOf(runId: string, stopReason: StopReason = 'finished') {
  const lists = { discoveryIncomplete: [], blockedHosts: [], inputProblems: [], hints: [], unfinishedShards: [] };
  const startedAt = new Date().toISOString();
  return { runId, startedAt, finishedAt: new Date(Date.now() + 254_000).toISOString(), stopReason, ...lists };
}

async function outcomeOf(page: Visit, monitor, settings): Promise<PageOutcome> {
  const {
    origin = ORIGIN,
    path,
    landsOn = path,
    html,
    outcome = 'failed',
    duplicateOf,
    etag,
    loadedWith = 'http',
  } = page;
  const loadedUrl = origin + landsOn;
  if (html === undefined) {
    const loaded = outcome === 'failed' ? { loadedUrl: null, loadedWith: null } : { loadedUrl, loadedWith };
    return { ...requestOf(page), outcome, reason: outcome, duplicateOf, ...loaded };
  }
  const reading = readPage(html, { url: loadedUrl }, settings);
  const validators = etag ? { etag, lastModified: null } : null;
  return monitor.assess({ ...requestOf(page), reading, body: html, contentType: 'text/html', loadedWith, validators });
}
