import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { type ExtractionSettings, extractionSettingsOf } from '../../config/extraction-settings.js';
import type { Settings } from '../../config/input.js';
import { type CrawlReading, failedCrawlReading, type ReadingTask, readForCrawl } from '../../extract/read-for-crawl.js';
import { Semaphore } from '../net/semaphore.js';
import { makeCompilerPatient } from './patient-compiler.js';
import { defaultThreadCount, memoryAtHand, threadsOfEnvironment } from './thread-count.js';

/** What one page may cost its worker thread. A page at the stated limits takes seconds and under 500 MB. */
export interface ReadingLimits {
  secs: number;
  heapMegabytes: number;
}

const READING_LIMITS: ReadingLimits = { secs: 60, heapMegabytes: 1024 };
/** A new thread loads and compiles for longer than this many small pages take to read, so a smaller crawl gets one. */
const PAGES_FOR_ONE_THREAD = 200;
/** Fewer pages than this may all be unchanged or refused, and need no thread. */
const FEWEST_PAGES_FOR_WARM_UP = 10;
/** With V8's default of 48, most pages are still being read when a collection comes, and their trees get copied. */
const YOUNG_GENERATION_MEGABYTES = 192;
/** Reading it builds the word tables, which a thread's first page would otherwise wait for. */
const WARM_UP: ReadingTask = {
  url: 'https://shop.example/products/kettle',
  body: '<h1>Kettle</h1><p class="price">Price: €49.90</p><button>Add to cart</button><p>Weight: 1 kg</p>',
  withLinks: false,
};
const WORKER_FILE = new URL('reading-worker.js', import.meta.url);

/** Reads a crawl's pages on worker threads, or on the main thread when `extractionThreads` is 0. */
export class PageReader {
  private readonly settings: ExtractionSettings;
  private readonly threads: number;
  private readonly freeThreads: Semaphore;
  private pool: Piscina<ReadingTask, CrawlReading> | undefined;
  private restoreCompiler: (() => void) | undefined;
  private isClosed = false;
  private threadsInUse = 1;
  private pagesGiven = 0;

  constructor(
    settings: Settings,
    private readonly limits: ReadingLimits = READING_LIMITS,
  ) {
    this.settings = extractionSettingsOf(settings);
    const wanted =
      settings.extractionThreads ??
      threadsOfEnvironment() ??
      defaultThreadCount(availableParallelism(), memoryAtHand());
    // Run from its TypeScript sources or from a bundle, the package has no file that a thread could load.
    this.threads = existsSync(WORKER_FILE) ? wanted : 0;
    this.freeThreads = new Semaphore(1);
  }

  /**
   * Never rejects. A page that hangs or exhausts its thread is read as a failure, and the thread is replaced. A page
   * whose `signal` aborts while it waits is not read.
   */
  async read(task: ReadingTask, signal?: AbortSignal): Promise<CrawlReading> {
    if (this.threads === 0) return readForCrawl(task, this.settings);
    if (++this.pagesGiven >= PAGES_FOR_ONE_THREAD) this.allowEveryThread();
    // Pages wait here and not in the pool, so that waiting does not count towards a page's time limit.
    await this.freeThreads.enter();
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), this.limits.secs * 1000);
    try {
      if (this.isClosed) throw new Error('The run was stopped.');
      signal?.throwIfAborted();
      this.pool ??= this.startPool();
      const reading = await this.pool.run(task, { signal: deadline.signal });
      // This waits for the first reading, since a thread that starts under a changed flag cannot use Node's code cache.
      if (this.threads >= availableParallelism() && !this.isClosed) this.restoreCompiler ??= makeCompilerPatient();
      return reading;
    } catch (error) {
      return failedCrawlReading(this.explained(error, deadline.signal));
    } finally {
      clearTimeout(timer);
      this.freeThreads.leave();
    }
  }

  /** Starts the threads that a crawl of this size will need, so that they get ready while its first pages load. */
  expectPages(count: number): void {
    if (this.threads === 0 || count < FEWEST_PAGES_FOR_WARM_UP) return;
    if (count >= PAGES_FOR_ONE_THREAD) this.allowEveryThread();
    for (let thread = 0; thread < this.threadsInUse; thread++) void this.read(WARM_UP);
  }

  /** Lets as many pages be read at once as there may be threads. A thread still starts only when it has a page. */
  allowEveryThread(): void {
    for (; this.threadsInUse < this.threads; this.threadsInUse++) this.freeThreads.leave();
  }

  /** For the pages that a run reads again at its end. If it has stopped at a limit, it has no threads any more. */
  async readEvenIfClosed(task: ReadingTask): Promise<CrawlReading> {
    return this.isClosed ? readForCrawl(task, this.settings) : this.read(task);
  }

  async close(): Promise<void> {
    if (!this.isClosed) this.restoreCompiler?.();
    this.isClosed = true;
    await this.pool?.destroy();
  }

  private startPool(): Piscina<ReadingTask, CrawlReading> {
    const pool = new Piscina<ReadingTask, CrawlReading>({
      filename: WORKER_FILE.href,
      workerData: this.settings,
      // A thread starts when there is work for it, and stays, since its compiled code is what makes it fast.
      minThreads: 0,
      maxThreads: this.threads,
      idleTimeout: Infinity,
      // Flags of the user's program, such as `--input-type`, would keep a thread from starting.
      execArgv: [],
      resourceLimits: {
        maxOldGenerationSizeMb: this.limits.heapMegabytes,
        maxYoungGenerationSizeMb: YOUNG_GENERATION_MEGABYTES,
      },
      recordTiming: false,
    });
    // A thread that dies between two pages costs no page, and the pool starts another.
    return pool.on('error', () => {});
  }

  private explained(error: unknown, deadline: AbortSignal): unknown {
    if (deadline.aborted) return new Error(`The page took more than ${this.limits.secs} s to read.`);
    const isExhausted = (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY';
    return isExhausted ? new Error(`The page took more than ${this.limits.heapMegabytes} MB to read.`) : error;
  }
}
