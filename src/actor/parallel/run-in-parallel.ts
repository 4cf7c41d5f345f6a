import { setTimeout as sleep } from 'node:timers/promises';
import { Actor } from 'apify';
import type { Input } from '../../config/input.js';
import { PageReader } from '../../crawl/reading/page-reader.js';
import { loadOwnProducts, writeAnswers } from '../../crawl/run/answers.js';
import type { CrawlStorages, Log } from '../../crawl/run/crawl-host.js';
import { countOf } from '../../output/counts.js';
import { mergeResults, type RunResults, readShardResults } from '../../output/shard-results.js';
import type { Summary } from '../../output/summary.js';
import { type Budget, shareCostLimit } from '../cost-limit.js';
import type { PlatformStops } from '../platform-stop.js';
import { Delivery } from './delivery.js';
import { type ShardState, StoredParallelState } from './parallel-state.js';
import { hasShops, shardInputs } from './shard-input.js';
import { ShardRun } from './shard-run.js';

const SHORTEST_POLL_MILLIS = 250;
const LONGEST_POLL_MILLIS = 10_000;
/** The pause between two polls is the run's age divided by this. */
const RUN_AGE_PER_POLL_PAUSE = 20;

export interface ParallelHost {
  runId: string;
  storages: CrawlStorages;
  budget: Budget | null;
  stops: PlatformStops;
  log: Log;
  showProgress(line: string): void;
}

/**
 * The platform allows 30 seconds after an abort. These are the deadlines within it for stopping the shards and for
 * copying.
 */
const SHARDS_STOP_MILLIS = 15_000;
const COPYING_STOPS_MILLIS = 22_000;
const CLOCK_SKEW_MILLIS = 60_000;

/** Starts the shards, sees them through and delivers their results as this run's. `null` means that it is migrating. */
export async function runInParallel(input: Input, host: ParallelHost): Promise<Summary | null> {
  const { runId, storages, stops, log } = host;
  const ownProducts = await loadOwnProducts(input, host);
  const stored = await StoredParallelState.open(storages.runStore, input.parallelRuns);
  const { state } = stored;
  const context = { log, save: () => stored.save(), since: new Date(Date.parse(state.startedAt) - CLOCK_SKEW_MILLIS) };
  const inputs = shardInputs(input, runId);
  const costLimits = shareCostLimit(host.budget, inputs.map(hasShops));
  const shards = inputs.map(
    (own, index) =>
      new ShardRun(state.shards[index] as ShardState, { ...context, input: own, costLimitUsd: costLimits[index] }),
  );
  const delivery = new Delivery(shards, stored, storages);

  const finished = await supervise(shards, delivery, stops, () => {
    const done = shards.filter((shard) => shard.hasSucceeded).length;
    host.showProgress(
      `${done} of ${shards.length} shards finished, ${countOf(state.delivered.accepted, 'record')} delivered`,
    );
  });
  if (!finished && stops.reason === 'migrating') return null;
  const isDelivered = finished || (await windDown(shards, delivery));

  const unfinishedShards = shards
    .filter((shard) => !shard.hasSucceeded || !isDelivered)
    .map(({ state: { index, runId }, givenUp }) => ({
      index,
      runId,
      reason: givenUp ?? 'This run was stopped first.',
    }));
  const results = await Promise.all(shards.map(resultsOfShard));
  const merged = mergeResults(
    results.filter((result) => result !== null),
    {
      runId,
      startedAt: state.startedAt,
      finishedAt: new Date().toISOString(),
      unfinishedShards,
      stopReason: finished ? undefined : 'aborted',
    },
  );
  const reader = new PageReader(input);
  try {
    return await writeAnswers(merged, input, ownProducts, { ...host, read: (task) => reader.read(task) });
  } finally {
    await reader.close();
  }
}

/** `true` once every shard is settled and delivered, and `false` when this run has to stop first. */
async function supervise(
  shards: ShardRun[],
  delivery: Delivery,
  { signal }: PlatformStops,
  report: () => void,
): Promise<boolean> {
  const startedAt = Date.now();
  while (!signal.aborted) {
    await Promise.all(shards.filter((shard) => !shard.isSettled).map((shard) => shard.refresh()));
    for (const shard of shards) {
      if (!signal.aborted) await shard.keepGoing(shards.some((other) => other.isLive));
    }
    const copiedAny = await delivery.copyNext(() => signal.aborted);
    report();
    if (copiedAny) continue;
    if (shards.every((shard) => shard.isSettled)) return true;
    // The pause grows with the run's age, so a short run ends promptly and a long one makes few API calls.
    const pause = Math.min(
      LONGEST_POLL_MILLIS,
      Math.max(SHORTEST_POLL_MILLIS, (Date.now() - startedAt) / RUN_AGE_PER_POLL_PAUSE),
    );
    await sleep(pause, undefined, { signal }).catch(() => {});
  }
  return false;
}

/** Aborts the shards and delivers what they stored. `true` when there was time for all of it. */
async function windDown(shards: ShardRun[], delivery: Delivery): Promise<boolean> {
  const startedAt = Date.now();
  const refresh = (): Promise<unknown> =>
    Promise.all(shards.filter((shard) => !shard.isSettled).map((shard) => shard.refresh()));
  await refresh();
  await Promise.all(shards.map((shard) => shard.abort()));
  while (shards.some((shard) => shard.isLive) && Date.now() - startedAt < SHARDS_STOP_MILLIS) {
    await sleep(SHORTEST_POLL_MILLIS);
    await refresh();
  }
  const isLate = (): boolean => Date.now() - startedAt > COPYING_STOPS_MILLIS;
  while (!isLate()) {
    if (!(await delivery.copyNext(isLate))) return true;
  }
  return false;
}

async function resultsOfShard({ run }: ShardRun): Promise<RunResults | null> {
  return run ? readShardResults(await Actor.openKeyValueStore(run.defaultKeyValueStoreId)) : null;
}
