import type { Settings } from '../config/input.js';
import { isProductOutcome, type PageOutcome, type PageRequest } from '../model/outcome.js';
import type { Storages } from '../model/storage.js';
import { watchedFields } from '../output/conflict-rate.js';
import { joinFindings } from '../output/findings.js';
import type { CatalogueFindings } from '../output/summary.js';
import { Announcer } from './changes/announcer.js';
import { ChangeLog } from './changes/change-log.js';
import { observe } from './changes/observation.js';
import { holdPriceJumps, type JudgedPage } from './changes/price-jump.js';
import { ShopUpdate } from './changes/shop-update.js';
import { alertsFor } from './drift/alerts.js';
import { extendHistory, trendOf } from './drift/history.js';
import { inParallel } from './in-parallel.js';
import type { RunEnd, RunResult } from './monitor.js';
import { recallOf, usableRecall } from './recall.js';
import { Journal, type ShopObservations } from './state/journal.js';
import { KnownShops, shopOfRequest } from './state/known-shops.js';
import { ScratchFile } from './state/scratch.js';
import { ShopStore } from './state/shop-store.js';
import type { Recall } from './state/stored-shop.js';

const RECHECKS_PER_BATCH = 1_000;

interface Parts {
  name: string;
  runId: string;
  settings: Settings;
  scratch: ScratchFile;
  store: ShopStore;
  known: KnownShops;
  journal: Journal;
  changeLog: ChangeLog;
}

/** Change tracking for one run. The stored state is only read until `commit`. */
export class Catalogue {
  private constructor(private readonly parts: Parts) {}

  static async open(name: string, settings: Settings, storages: Storages, runId: string): Promise<Catalogue> {
    const store = await ShopStore.open(name, storages);
    await store.markFormat();
    const changeLog = new ChangeLog(await storages.openDataset(`${name}-changes`), store);
    const scratch = new ScratchFile();
    try {
      const journal = await Journal.open(storages.runStore, runId, scratch);
      const known = new KnownShops(store, scratch);
      return new Catalogue({ name, runId, settings, scratch, store, known, journal, changeLog });
    } catch (error) {
      scratch.close();
      throw error;
    }
  }

  async recallFor(request: PageRequest): Promise<Recall | null> {
    const product = (await this.parts.known.get(shopOfRequest(request))).products.getByAlias(request.url);
    return product ? usableRecall(product, this.parts.settings) : null;
  }

  async holdPriceJumps(page: JudgedPage, request: PageRequest): Promise<JudgedPage> {
    return holdPriceJumps(page, request.url, await this.parts.known.get(shopOfRequest(request)), this.parts.settings);
  }

  journal(outcomes: readonly PageOutcome[]): Promise<void> {
    const { journal, settings } = this.parts;
    return journal.append(
      outcomes.map((page) => observe(page, isProductOutcome(page) ? recallOf(page, settings) : null)),
    );
  }

  async *missing({ isComplete }: RunEnd): AsyncGenerator<PageRequest> {
    const { journal, known, settings } = this.parts;
    if (settings.mode !== 'catalogue') return;
    for (const [shop, observations] of [...journal.shops]) {
      const missing: PageRequest[] = [];
      for (const { id, url, inputUrl, userData } of (await known.get(shop)).products.values()) {
        const isMet = observations.ofProduct(id) || observations.at(url);
        if (!isMet && isComplete(inputUrl)) missing.push({ url, inputUrl, userData });
      }
      for (let start = 0; start < missing.length; start += RECHECKS_PER_BATCH) {
        const batch = missing.slice(start, start + RECHECKS_PER_BATCH);
        await journal.append(
          [],
          batch.map(({ url }) => url),
        );
        yield* batch;
      }
    }
  }

  async commit(result: RunResult): Promise<CatalogueFindings> {
    const { name, journal, changeLog } = this.parts;
    const logLength = await changeLog.length();
    const findings = await inParallel([...journal.shops], ([shop, observations]) =>
      this.commitShop(shop, observations, result, logLength),
    );
    return joinFindings(name, findings);
  }

  close(): void {
    this.parts.scratch.close();
  }

  private async commitShop(
    shop: string,
    observations: ShopObservations,
    { isComplete, tally, stopReason }: RunResult,
    logLength: number,
  ): Promise<CatalogueFindings> {
    const { name, runId, settings, store, known, journal, changeLog } = this.parts;
    const before = await store.read(shop);
    await changeLog.deliver(before, { mayBePartlyThere: true });

    const announcer = new Announcer(runId, before.head.lastRun);
    const run = { isComplete, tally, stopReason, runId, observations, rechecks: journal.rechecks, announcer };
    const update = new ShopUpdate(await known.take(before), run);
    const after = await store.advance(before, update.lines(), () => ({
      undeliveredFrom: announcer.hasAnnounced ? logLength : null,
      lastRun: announcer.run,
      history: extendHistory(before.head.history, update.comparisons, run),
    }));
    await changeLog.deliver(after, { mayBePartlyThere: false });

    const hosts = after.head.history
      .filter(({ runs }) => runs.at(-1)?.runId === runId)
      .map(({ host, runs }) => ({ host, runs, fields: watchedFields(host, settings) }));
    return {
      name,
      alerts: hosts.flatMap(({ host, runs, fields }) => alertsFor(host, runs, fields)),
      changeCounts: announcer.run.changeCounts,
      recentChanges: announcer.run.recentChanges,
      trends: hosts.map(({ host, runs, fields }) => ({ host, points: trendOf(runs, fields) })),
    };
  }
}
