import type { Monitor, RunEnd } from '../../catalogue/monitor.js';
import type { Input } from '../../config/input.js';
import type { CrawlFacts } from '../../output/summary.js';
import { startHttpCrawler } from '../crawlee/http-crawler.js';
import { Discovery } from '../discovery/discovery.js';
import type { Job, Start } from '../jobs/job.js';
import { isInShard, pageJobsOf, startJob, startsOf } from '../jobs/start-jobs.js';
import type { Step } from '../jobs/step.js';
import { PriceDepth } from '../prices/price-depth.js';
import type { PageReader } from '../reading/page-reader.js';
import type { CrawlParts } from '../visit/crawl-parts.js';
import { Loader } from '../visit/loader.js';
import { openLoadingParts } from '../visit/loading-parts.js';
import { PageHandler } from '../visit/page-handler.js';
import { RunRecipient } from '../visit/run-recipient.js';
import { judgeHeldPages, saveProfiles } from '../witnesses/judge-again.js';
import { Witnesses } from '../witnesses/witnesses.js';
import type { Datasets } from '../writer/datasets.js';
import type { Ledger } from '../writer/ledger.js';
import { retryingStorages } from '../writer/retrying-storages.js';
import { Writer } from '../writer/writer.js';
import type { CrawlHost, Log } from './crawl-host.js';
import { Notes } from './notes.js';
import { probeThrough } from './probe.js';
import { RunState } from './run-state.js';
import type { Redact } from './secrets.js';

export interface CrawlSetup {
  input: Input;
  host: CrawlHost;
  ledger: Ledger;
  datasets: Datasets;
  monitor: Monitor;
  /** It outlives the crawl, since the run's end reads saved pages again. */
  reader: PageReader;
  log: Log;
  redact: Redact;
}

/** Joins the host gate, the page handler and the writer, and keeps the crawlers fed until nothing is left. */
export class Crawl implements RunEnd {
  readonly state: RunState;
  private readonly parts: CrawlParts;
  private readonly writer: Writer;
  private readonly ledger: Ledger;
  private readonly inputUrls = new Set<string>();
  private wake = (): void => {};

  constructor({ input, host, ledger, datasets, monitor, reader, log, redact }: CrawlSetup) {
    this.ledger = ledger;
    const loading = openLoadingParts(input, host, reader);
    const { client, robots, frontier, filter, browser } = loading;
    const enqueue = (job: Job): boolean => this.state.enqueue(job);
    const discovery = input.mode === 'catalogue' ? new Discovery({ input, filter, robots, enqueue }) : null;
    const witnesses = new Witnesses(input, reader, retryingStorages(host.storages));
    const notes = new Notes();
    const wake = (): void => this.wake();
    const cancelWork = (): void => {
      client.close();
      browser.cancel();
      void reader.close();
    };
    browser.onRoom = wake;
    this.writer = new Writer({
      ledger,
      datasets,
      monitor,
      host,
      onStored: wake,
      onFailure: (error) => this.state.fail(error),
    });
    const { affordableRows = Infinity } = host;
    this.state = new RunState({
      input,
      affordableRows,
      frontier,
      notes,
      discovery,
      witnesses,
      cancelWork,
      onSettled: (job, outcome) => this.parts.prices?.noteEnd(job, outcome),
      writer: this.writer,
    });
    const addStarts = (starts: Start[]): void => {
      for (const start of starts) this.register(start);
      for (const job of pageJobsOf(starts)) enqueue(job);
    };
    this.parts = {
      ...loading,
      discovery,
      witnesses,
      monitor,
      notes,
      log,
      redact,
      addStarts,
      state: this.state,
      prices: null,
    };
    if (discovery) {
      this.parts.prices = new PriceDepth(this.parts);
      discovery.cardTaker = this.parts.prices.cards;
    }
  }

  /** Jobs that are known and not yet done. */
  get pending(): number {
    const { frontier, discovery, witnesses } = this.parts;
    return this.state.isStopped ? 0 : frontier.size + witnesses.held.size + (discovery?.sizeWaiting ?? 0);
  }

  /** Takes up where the steps of an earlier process left off, if there are any. */
  async prepare(steps: readonly Step[], pagesDone: () => number, listed: readonly Start[] = []): Promise<void> {
    const { input, discovery } = this.parts;
    const { pages, lists } = startsOf(input);
    const starts = [
      ...pages.concat(listed).filter((start) => isInShard(input, start)),
      ...steps.flatMap((step) => step.starts ?? []),
    ];
    for (const start of starts) this.register(start);
    for (const step of steps) this.state.replay(step);
    await this.writer.recover();
    this.state.countPages(pagesDone() + this.parts.witnesses.held.size);
    this.state.countRows(this.ledger.tally.rows().accepted);
    for (const list of lists) this.state.enqueue(startJob('list', list));
    for (const job of pageJobsOf(starts)) this.state.enqueue(job);
    discovery?.releaseAll();
  }

  /** Resolves when every finished page is stored. A failure is left in `state`. */
  async run(): Promise<void> {
    const { frontier, browser, client, reader, input, prices } = this.parts;
    reader.expectPages(this.pending);
    const recipient = new RunRecipient(this.parts);
    const loader = new Loader(this.parts, recipient);
    const handler = new PageHandler(this.parts, loader, recipient);
    const crawler = startHttpCrawler({
      frontier,
      client,
      loader,
      maxConcurrency: input.maxConcurrency,
      handle: (visit, response) => handler.handle(visit, response),
      onError: (error) => this.state.fail(error),
      isHeldBack: () => this.writer.isBehind || browser.isFull,
      onFirstTurn: (job) => this.state.begin(job),
      enqueue: (job) => this.state.enqueue(job),
    });
    this.wake = crawler.wake;
    const untilDone = async (): Promise<void> => {
      do await frontier.whenEmpty();
      while (await prices?.hasMoreWork());
    };
    const untilEmpty = (): Promise<void> => Promise.race([untilDone(), crawler.ended]);
    try {
      await untilEmpty();
      for (const note of prices?.conclude() ?? []) this.parts.notes.add(note);
      await judgeHeldPages(this.parts, this.writer);
      await this.recheckMissing();
      await untilEmpty();
      await judgeHeldPages(this.parts, this.writer);
      await this.lookAgain(untilEmpty);
      await saveProfiles(this.parts);
    } catch (error) {
      this.state.fail(error);
    }
    client.close();
    await Promise.all([crawler.finish(), browser.close(), this.writer.close()]);
  }

  isComplete = (inputUrl: string): boolean =>
    this.state.stopReason === 'finished' && this.inputUrls.has(inputUrl) && !this.parts.notes.isIncomplete(inputUrl);

  facts(): Pick<CrawlFacts, 'stopReason'> & ReturnType<Notes['facts']> {
    return { stopReason: this.state.stopReason, ...this.parts.notes.facts() };
  }

  private async recheckMissing(): Promise<void> {
    await this.writer.drain();
    if (this.state.stopReason !== 'finished') return;
    for (const note of this.parts.discovery?.notesOnUnfoundProducts(this.parts.redact) ?? [])
      this.parts.notes.add(note);
    for await (const request of this.parts.monitor.missing(this)) {
      this.state.enqueue({ ...request, kind: 'recheck', key: `recheck ${request.url}` });
    }
  }

  private async lookAgain(untilEmpty: () => Promise<void>): Promise<void> {
    await this.writer.drain();
    if (this.state.stopReason !== 'finished' || this.state.limitReached()) return;
    await this.parts.monitor.lookAgain(this, probeThrough(this.state, untilEmpty));
  }

  private register(start: Start): void {
    this.inputUrls.add(start.inputUrl);
    this.parts.discovery?.addStart(start);
  }
}
