import { setTimeout as sleep } from 'node:timers/promises';
import { Actor } from 'apify';
import type { Input } from '../../config/input.js';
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

export interface ParallelHost {
  runId: string;
  storages: CrawlStorages;
  budget: Budget | null;
  stops: PlatformStops;
  log: Log;
  showProgress(line: string): void;
}

/** The platform allows 30 seconds after an abort: so much of it for the shards to stop, and so much until copying ends. */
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
  const results = await Promise.all(shards.map(resultsOf));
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
  return writeAnswers(merged, input, ownProducts, host);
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
    // A short run is not kept waiting, and a long one does not poll for nothing.
    const pause = Math.min(10_000, Math.max(250, (Date.now() - startedAt) / 20));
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
    await sleep(250);
    await refresh();
  }
  const isLate = (): boolean => Date.now() - startedAt > COPYING_STOPS_MILLIS;
  while (!isLate()) {
    if (!(await delivery.copyNext(isLate))) return true;
  }
  return false;
}

async function resultsOf({ run }: ShardRun): Promise<RunResults | null> {
  return run ? readShardResults(await Actor.openKeyValueStore(run.defaultKeyValueStoreId)) : null;
}
