import { randomUUID } from 'node:crypto';
import type { Monitor } from '../../catalogue/monitor.js';
import { openMonitor } from '../../catalogue/open-monitor.js';
import type { Input } from '../../config/input.js';
import { messageOf } from '../../model/error-message.js';
import type { RunResults } from '../../output/shard-results.js';
import type { CatalogueFindings, Summary } from '../../output/summary.js';
import type { Step } from '../jobs/step.js';
import { PageReader } from '../reading/page-reader.js';
import { Datasets } from '../writer/datasets.js';
import { Ledger } from '../writer/ledger.js';
import { retryingStorages } from '../writer/retrying-storages.js';
import { isDiskFull, storageFailure, withRetries } from '../writer/storage-errors.js';
import { loadOwnProducts, writeAnswers } from './answers.js';
import { Crawl } from './crawl.js';
import type { CrawlHost, Log } from './crawl-host.js';
import { reopenGivenUpJobs } from './given-up-jobs.js';
import { hintsOnNoProducts } from './hints.js';
import { countPages, ProgressMeter } from './progress.js';
import { redactorFor } from './secrets.js';

const PROGRESS_MILLIS = 1_000;

const logToStandardError: Log = (level, message) =>
  console.error(level === 'warning' ? `Warning: ${message}` : message);

/**
 * Runs a crawl, or resumes the one in the host's storages, and writes its summary and report. It rejects when the
 * storage fails for good or a callback throws, after storing what it could.
 */
export async function runCrawl(input: Input, host: CrawlHost): Promise<Summary> {
  const redact = redactorFor(input);
  const log: Log = (level, message) => (host.log ?? logToStandardError)(level, redact(message));
  const storages = retryingStorages(host.storages);
  const own = await loadOwnProducts(input, host);
  let monitor: Monitor | undefined;
  const reader = new PageReader(input);
  try {
    const ledger = new Ledger(storages.runStore, {
      runId: host.runId ?? randomUUID(),
      startedAt: new Date().toISOString(),
    });
    const steps: Step[] = [];
    for await (const step of ledger.load()) steps.push(step);
    if (!ledger.isResumed) {
      await withRetries(async () =>
        host.storages.expireRows?.(input.quarantineDatasetName, input.quarantineRetentionDays),
      );
    }
    const datasets = await Datasets.open(storages, input.quarantineDatasetName, { log, redact });
    monitor = await withRetries(() => openMonitor(input, storages, { runId: ledger.run.runId, log }));

    const crawl = new Crawl({ input, host, ledger, datasets, monitor, reader, log, redact });
    await crawl.prepare(
      reopenGivenUpJobs(steps.splice(0), ledger.tally),
      () => countPages(ledger.tally.outcomes),
      own.listedStarts,
    );
    if (ledger.isResumed) log('info', `Resuming after ${countPages(ledger.tally.outcomes)} pages.`);
    warnOfUnusedSettings(input, host, log);
    await runWithProgress(crawl, ledger, host);
    const write: Ending['write'] = (results) =>
      writeAnswers(results, input, own, { ...host, log, read: (task) => reader.readEvenIfClosed(task) });
    return await conclude({ input, crawl, ledger, monitor, write });
  } catch (thrown) {
    const error = isDiskFull(thrown) ? storageFailure(thrown) : thrown;
    if (error instanceof Error && redact(error.message) !== error.message) throw new Error(redact(messageOf(error)));
    throw error;
  } finally {
    monitor?.close();
    await reader.close();
  }
}

async function runWithProgress(crawl: Crawl, { tally }: Ledger, { signal, onProgress }: CrawlHost): Promise<void> {
  const meter = new ProgressMeter();
  const report = (): void => {
    try {
      onProgress?.(meter.measure(tally.outcomes, crawl.pending));
    } catch (error) {
      crawl.state.fail(error);
    }
  };
  const abort = (): void => crawl.state.stop('aborted');
  if (signal?.aborted) abort();
  signal?.addEventListener('abort', abort);
  const reporting = setInterval(report, PROGRESS_MILLIS);
  try {
    report();
    await crawl.run();
    report();
  } finally {
    clearInterval(reporting);
    signal?.removeEventListener('abort', abort);
  }
}

interface Ending {
  input: Input;
  crawl: Crawl;
  ledger: Ledger;
  monitor: Monitor;
  write(results: RunResults): Promise<Summary>;
}

async function conclude({ input, crawl, ledger: { run, tally }, monitor, write }: Ending): Promise<Summary> {
  const { state, isComplete } = crawl;
  let findings: CatalogueFindings | null = null;
  if (state.stopReason !== 'failed') {
    const commit = (): ReturnType<Monitor['commit']> =>
      monitor.commit({ isComplete, tally, stopReason: state.stopReason });
    await withRetries(commit).then(
      (found) => (findings = found),
      (error) => state.fail(error),
    );
  }

  const noted = crawl.facts();
  const isExplained = noted.hints.length > 0 && tally.outcomes.notAProduct === countPages(tally.outcomes);
  const hints =
    state.isStopped || isExplained ? noted.hints : [...noted.hints, ...hintsOnNoProducts(input, tally.outcomes)];
  const facts = { ...run, finishedAt: new Date().toISOString(), ...noted, hints, unfinishedShards: [] };
  const writing = write({ facts, tally, findings });
  if (state.stopReason !== 'failed') return writing;
  // The first failure is the one to report, though the storage may well refuse the summary too.
  await writing.catch(() => {});
  throw state.failure;
}

function warnOfUnusedSettings(input: Input, { chooseProxy }: CrawlHost, log: Log): void {
  const { siteConfigs, proxyConfiguration, notifications, catalogueName } = input;
  if (notifications?.length && !catalogueName) {
    log(
      'warning',
      'Without a catalogueName there are no changes or alerts to post, and every run posts all undercuts.',
    );
  }
  const pinned = siteConfigs.find(({ proxyCountry }) => proxyCountry);
  if (pinned && !(chooseProxy && proxyConfiguration?.useApifyProxy)) {
    log('warning', `The proxyCountry of ${pinned.host} has no effect, since only Apify Proxy can choose a country.`);
  }
}
