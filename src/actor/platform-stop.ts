import { Actor } from 'apify';

/** Why a run on the platform ends before its work does. */
export type PlatformStop = 'migrating' | 'aborting' | 'timing-out';

/** The platform kills a run at its timeout without warning, so it stops this much earlier to write its results. */
const WIND_DOWN_MILLIS = 60_000;
const PARENT_CHECK_SECS = 60;
const LONGEST_TIMER_MILLIS = 2 ** 31 - 1;

export class PlatformStops {
  private readonly controller = new AbortController();
  readonly signal = this.controller.signal;
  reason: PlatformStop | undefined;

  constructor() {
    Actor.on('migrating', () => this.stop('migrating'));
    Actor.on('aborting', () => this.stop('aborting'));
    const left = millisUntilWindDown();
    if (left !== undefined && left < LONGEST_TIMER_MILLIS) setTimeout(() => this.stop('timing-out'), left).unref();
  }

  /** Stops this run when `parentRunId` ends. A parent that is aborted without grace cannot tell its shards. */
  async followParent(parentRunId: string): Promise<void> {
    const parent = Actor.apifyClient.run(parentRunId);
    while (!this.signal.aborted) {
      const run = await parent.get({ waitForFinish: PARENT_CHECK_SECS }).catch(() => undefined);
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
  return left - Math.min(WIND_DOWN_MILLIS, left / 4);
}
