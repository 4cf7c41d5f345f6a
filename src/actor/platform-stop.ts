import { setTimeout as sleep } from 'node:timers/promises';
import { Actor } from 'apify';
import type { Log } from '../crawl/run/crawl-host.js';
import { messageOf } from '../model/error-message.js';

/** Why a run on the platform ends before its work does. */
export type PlatformStop = 'migrating' | 'aborting' | 'timing-out';

/** The platform kills a run at its timeout without warning, so it stops this much earlier to write its results. */
const WIND_DOWN_MILLIS = 60_000;
/** A run with a short timeout stops early by at most this share of its time. */
const LARGEST_WIND_DOWN_SHARE = 0.25;
const PARENT_CHECK_SECS = 60;
const FIRST_RECHECK_MILLIS = 500;
const LONGEST_TIMER_MILLIS = 2 ** 31 - 1;

export class PlatformStops {
  private readonly controller = new AbortController();
  readonly signal = this.controller.signal;
  reason: PlatformStop | undefined;

  constructor() {
    Actor.on('migrating', () => this.stop('migrating'));
    Actor.on('aborting', () => this.stop('aborting'));
    // This is what `docker stop` sends.
    process.on('SIGTERM', () => this.stop('aborting'));
    const left = millisUntilWindDown();
    if (left !== undefined && left < LONGEST_TIMER_MILLIS) setTimeout(() => this.stop('timing-out'), left).unref();
  }

  /** Stops this run when `parentRunId` ends. A parent that is aborted without grace cannot tell its shards. */
  async followParent(parentRunId: string, log: Log): Promise<void> {
    const parent = Actor.apifyClient.run(parentRunId);
    let failures = 0;
    while (!this.signal.aborted) {
      const run = await parent.get({ waitForFinish: PARENT_CHECK_SECS }).catch((error) => new Error(messageOf(error)));
      if (run instanceof Error) {
        if (failures === 0) log('warning', `The run that started this one cannot be watched for now: ${run.message}`);
        await sleep(Math.min(FIRST_RECHECK_MILLIS * 2 ** failures++, PARENT_CHECK_SECS * 1000), null, { ref: false });
        continue;
      }
      failures = 0;
      if (!run) return;
      if (run.status === 'ABORTED' || run.status === 'TIMED-OUT') this.stop('aborting');
      else if (run.status !== 'RUNNING' && run.status !== 'READY' && run.status !== 'ABORTING') return;
    }
  }

  private stop(reason: PlatformStop): void {
    // A run that was asked to end must not reboot itself because a migration came along too.
    if (this.reason === undefined || reason === 'aborting') this.reason = reason;
    this.controller.abort();
  }
}

function millisUntilWindDown(): number | undefined {
  const { timeoutAt } = Actor.getEnv();
  if (!timeoutAt) return undefined;
  const left = timeoutAt.getTime() - Date.now();
  return left - Math.min(WIND_DOWN_MILLIS, left * LARGEST_WIND_DOWN_SHARE);
}
