import type { Input } from '../config/input.js';
import type { CrawlHost } from '../crawl/run/crawl-host.js';
import { openLocalStorages } from '../crawl/storage/local-storages.js';
import { hasLedger } from '../crawl/writer/ledger.js';
import type { ComparisonRow } from '../model/comparison.js';
import type { ProductRecord } from '../model/record.js';
import { rowsIn } from '../pricing/dataset-rows.js';
import { TopList } from '../pricing/top-list.js';
import { EXIT_CODE, failureOf } from '../terminal/exit-code.js';
import { abortOnInterrupt } from '../terminal/interrupt.js';
import { describeLocalRun } from '../terminal/local-run-text.js';
import { widestGapFirst } from '../terminal/pricing-text.js';
import { describeProgress } from '../terminal/run-text.js';
import type { Terminal } from '../terminal/terminal.js';
import { lazyApifyProxyChooser } from './lazy-apify-proxy.js';

export interface LocalRun extends Pick<CrawlHost, 'onResult' | 'signal' | 'inputProblems'> {
  directory: string;
  resume: boolean;
  /** What to type to go on after an interruption. */
  resumeCommand: string;
  /** A file that gets the accepted records, also those of an interrupted run. */
  out?: { path: string; fill(readAccepted: () => AsyncIterable<ProductRecord>): Promise<void> };
}

const PRODUCTS_SHOWN = 15;

/** Runs a crawl on this machine for a person or a cron job, and gives the exit code. */
export async function runLocally(input: Input, run: LocalRun, terminal: Terminal): Promise<number> {
  if (input.parallelRuns > 1) {
    terminal.log('warning', 'parallelRuns works only on Apify, so this one run does it all. Use "shard" to split it.');
  }
  const chooseProxy = await lazyApifyProxyChooser(input);
  const interrupt = abortOnInterrupt(terminal, 'the finished pages are stored');
  // Loaded this late so that bad input is refused at once.
  const { runCrawl } = await import('../crawl/run/run-crawl.js');
  const storages = await openLocalStorages(run.directory, { resume: run.resume });
  try {
    // `apify run` switches the purge off for every run, having emptied the storage itself.
    if (run.resume && !process.env.APIFY_LOCAL_STORAGE_DIR && !(await hasLedger(storages.runStore))) {
      terminal.say(`${run.directory} holds no run to resume, so this one starts from the beginning.`);
    }
    const widestGaps = new TopList<ComparisonRow>(PRODUCTS_SHOWN, widestGapFirst);
    const summary = await runCrawl(input, {
      storages,
      chooseProxy,
      signal: run.signal ? AbortSignal.any([interrupt, run.signal]) : interrupt,
      onResult: run.onResult,
      onComparison: (row) => widestGaps.add(row),
      inputProblems: run.inputProblems,
      onProgress: (progress) => terminal.showProgress(describeProgress(progress)),
      log: terminal.log,
    });
    await run.out?.fill(() => rowsIn(storages.accepted));

    terminal.say(
      ...(await describeLocalRun(summary, input, {
        storages,
        directory: run.directory,
        out: run.out?.path,
        compared: widestGaps.sorted(),
      })),
    );
    if (summary.stopReason === 'aborted') {
      terminal.say(`To resume: ${run.resumeCommand}`);
      return EXIT_CODE.interrupted;
    }
    const failure = failureOf(summary, input);
    if (failure) terminal.say(failure);
    return failure ? EXIT_CODE.failed : EXIT_CODE.finished;
  } finally {
    terminal.clearProgress();
    await storages.close();
  }
}
