import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright';
import { WorkingTimer } from '../net/working-timer.js';
import { type PageState, pageState } from './in-page.js';
import type { PageNetwork } from './page-network.js';

const TICK_MILLIS = 50;
/** A request that has been open for this long is taken for a tracker or a long poll. */
const LONGEST_USEFUL_REQUEST_MILLIS = 8_000;

export interface Activity extends PageState {
  /** The time since the document last changed. */
  quietMillis: number;
  /** The time since the document last changed or a request was last under way. */
  restMillis: number;
  hasRequests: boolean;
  /** A script is waiting for data. */
  hasDataRequests: boolean;
}

/** Follows what a page is doing, a tick at a time. */
export class PageWatch {
  private changes = -1;
  private changedAt = 0;
  private busyAt = 0;
  private silence: WorkingTimer | undefined;

  constructor(
    private readonly page: Page,
    readonly network: PageNetwork,
    private readonly selector: string | undefined,
  ) {}

  async next(): Promise<Activity> {
    await sleep(TICK_MILLIS);
    const state = await this.page.evaluate<PageState>(pageState(this.selector));
    const now = performance.now();
    this.silence?.restart();
    if (state.changes !== this.changes) [this.changes, this.changedAt] = [state.changes, now];
    if (this.network.isBusy(LONGEST_USEFUL_REQUEST_MILLIS) || !state.isParsed) this.busyAt = now;
    return {
      ...state,
      hasRequests: this.network.isBusy(),
      hasDataRequests: this.network.hasDataRequests,
      quietMillis: now - this.changedAt,
      restMillis: now - Math.max(this.changedAt, this.busyAt),
    };
  }

  /** Resolves if the page stops answering, as it does while a script never ends. */
  whenSilentFor(millis: number): Promise<void> {
    return new Promise((resolve) => {
      this.silence = new WorkingTimer(millis, resolve);
    });
  }

  /**
   * Waits for work of our own, such as a reading that needs a thread, without counting the time towards the page's
   * timeout.
   */
  async whileWaitingFor<Result>(work: Promise<Result>): Promise<Result> {
    this.silence?.pause();
    return work.finally(() => this.silence?.restart());
  }

  close(): void {
    this.silence?.stop();
    this.silence = undefined;
  }

  /** Starts the clocks again, after something was done to the page. */
  restartClocks(): void {
    this.changedAt = performance.now();
    this.silence?.restart();
  }
}
