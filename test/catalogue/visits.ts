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
  pageTitle?: string;
  userData?: Record<string, unknown>;
  etag?: string;
  loadedWith?: 'http' | 'browser';
}

export interface RunOptions {
  input?: object;
  /** To resume a run. */
  runId?: string;
  stopReason?: StopReason;
  /** What the shop answers at the end of the run, if not the same again. */
  lookingAgain?: Visit[];
}

export const visit = (ware: Ware, more: Partial<Visit> = {}): Visit => ({
  path: ware.path,
  html: warePage(ware),
  ...more,
});

export const requestOf = ({ path, origin = ORIGIN, userData }: Visit) => ({
  url: origin + path,
  inputUrl: origin + path,
  userData: userData ?? null,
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

  async run(visits: Visit[], { input, runId, lookingAgain, stopReason = 'finished' }: RunOptions = {}) {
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
      const end = { stopReason, isComplete: () => stopReason === 'finished' };
      const answerTo = ({ url }) => {
        const page = (lookingAgain ?? visits).find((other) => requestOf(other).url === url);
        if (page?.html === undefined) return page && (page.outcome ?? 'failed');
        const loadedUrl = (page.origin ?? ORIGIN) + (page.landsOn ?? page.path);
        return readPage(page.html, { url: loadedUrl }, settings).extraction.record;
      };
      if (stopReason === 'finished') await monitor.lookAgain(end, async (requests) => requests.map(answerTo));
      const findings = await monitor.commit({ tally, ...end });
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
    return { ...requestOf(page), outcome, reason: outcome, duplicateOf, pageTitle: page.pageTitle, ...loaded };
  }
  const reading = readPage(html, { url: loadedUrl }, settings);
  const validators = etag ? { etag, lastModified: null } : null;
  return monitor.assess({ ...requestOf(page), reading, body: html, contentType: 'text/html', loadedWith, validators });
}
