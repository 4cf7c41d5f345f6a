import { Actor } from 'apify';
import { parseInput } from '../config/input.js';
import { runCrawl } from '../crawl/run/run-crawl.js';
import { messageOf } from '../model/error-message.js';
import { EXIT_CODE, failureOf, reportError } from '../terminal/exit-code.js';
import { describeFindings, describeOutcomes, describeProgress } from '../terminal/run-text.js';
import { Terminal } from '../terminal/terminal.js';
import { apifyProxyChooser } from './apify-proxy.js';
import { affordableRows, budgetOfRun } from './cost-limit.js';
import { runInParallel } from './parallel/run-in-parallel.js';
import { PlatformStops } from './platform-stop.js';
import { openPlatformStorages } from './platform-storages.js';
import { StatusMessage } from './status-message.js';

interface Ending {
  exitCode: number;
  message: string;
}

/** Runs the actor on Apify, and gives the exit code. */
export async function runOnPlatform(): Promise<number> {
  // The SDK's own handling would exit or reboot before the last pages, the summary and the report are stored.
  await Actor.init({ gracefulShutdown: false });
  const status = new StatusMessage();
  const { exitCode, message } = await work(new PlatformStops(), status).catch((error) => ({
    exitCode: reportError(error),
    message: messageOf(error),
  }));
  await status.finish(message);
  await Actor.exit({ exit: false, exitCode });
  return exitCode;
}

async function work(stops: PlatformStops, status: StatusMessage): Promise<Ending> {
  if (Actor.getEnv().metaOrigin === 'STANDBY') {
    await (await import('./standby.js')).serveInStandby(stops, status);
    return { exitCode: EXIT_CODE.finished, message: 'Stopped serving.' };
  }
  const input = parseInput(await Actor.getInput());
  const terminal = new Terminal();
  if (input.parentRunId) void stops.followParent(input.parentRunId, terminal.log);
  const budget = budgetOfRun();
  const showProgress = (line: string): void => {
    status.show(line);
    terminal.showProgress(line);
  };
  const host = {
    chooseProxy: await apifyProxyChooser(input),
    storages: await openPlatformStorages(input, budget),
    // A shard's rows are delivered as those of the run that started it.
    runId: input.parentRunId ?? Actor.getEnv().actorRunId ?? '',
    log: terminal.log,
  };
  const summary =
    input.parallelRuns > 1
      ? await runInParallel(input, { ...host, budget, stops, showProgress })
      : await runCrawl(input, {
          ...host,
          affordableRows: budget ? affordableRows(budget) : undefined,
          signal: stops.signal,
          onProgress: (progress) => showProgress(describeProgress(progress)),
        });

  if (!summary || (summary.stopReason === 'aborted' && stops.reason === 'migrating')) {
    terminal.say('Moving to another server. The run goes on there.');
    await Actor.reboot();
    throw new Error('The platform did not restart the run after a migration. Resurrect it to go on.');
  }
  terminal.say(describeOutcomes(summary), ...describeFindings(summary));
  const ending = (exitCode: number, remark: string | undefined): Ending => ({
    exitCode,
    message: [describeOutcomes(summary), remark].filter(Boolean).join(' '),
  });
  if (summary.stopReason === 'aborted') {
    if (stops.reason === 'timing-out') return ending(EXIT_CODE.failed, 'It ran out of time. Resurrect it to go on.');
    // A shard that stopped because its parent did must not look finished to that parent later.
    return ending(input.parentRunId ? EXIT_CODE.failed : EXIT_CODE.finished, 'Resurrect it to go on.');
  }
  if (summary.stopReason === 'costLimit')
    return ending(EXIT_CODE.finished, 'Resurrect it with a higher limit to go on.');
  const failure = failureOf(summary, input);
  const advice = summary.rows.accepted === 0 ? summary.hints[0] : undefined;
  return ending(failure ? EXIT_CODE.failed : EXIT_CODE.finished, [failure, advice].filter(Boolean).join(' '));
}
