import type { SkippedOutcome } from '../../model/outcome.js';
import { CRAWL_LIMITS } from '../run/limits.js';

/** Why a page is not asked for. */
export type Denial = Pick<SkippedOutcome, 'outcome' | 'reason'>;

/** Leave to make one request. */
export interface Pass {
  /** The request has left. The host's next one is timed from here, so a slow connection cannot bunch two up. */
  sent(): void;
  release(): void;
}

const FIRST_BACKOFF_MILLIS = 1_000;
/** Each kind of refusal in a row that ends the visits to a host. One pause counts once, however many met it. */
const GIVE_UP_AFTER = { pauses: 5, denials: 20, failures: 50 };
const FAILURES_BEFORE_PAUSING = 15;
const RESERVATION_MILLIS = 250;
const LEAST_SLOWDOWN_MILLIS = 50;
const SLOWDOWN_KEPT_PER_SUCCESS = 0.95;

/** When one host may be asked again: its rate, its concurrency, and how it has answered lately. */
export class HostGate {
  /** Set once the host is given up on. Its remaining pages then end without a request. */
  givenUp: Denial | null = null;
  private active = 0;
  private holders = 0;
  private lastSentAt = -Infinity;
  private pausedAt = -Infinity;
  private pausedUntil = -Infinity;
  private reservedUntil = -Infinity;
  private slowdownMillis = 0;
  private hasAnswered = false;
  private inARow = { pauses: 0, denials: 0, failures: 0 };

  constructor(
    private intervalMillis: number,
    private readonly maxConcurrency: number,
    private readonly onChange: () => void,
  ) {}

  /** On the clock of `performance.now()`; `Infinity` while it waits for a request to move on. */
  get opensAt(): number {
    if (this.givenUp) return -Infinity;
    if (this.active >= this.maxConcurrency || this.holders > 0) return Infinity;
    return Math.max(this.pausedUntil, this.reservedUntil, this.lastSentAt + this.gapMillis);
  }

  /** `alone` keeps other requests out until this one is released, as for robots.txt. */
  enter(alone: boolean): Pass {
    let isHolding = alone || this.gapMillis > 0;
    let isReleased = false;
    const letGo = (): void => {
      if (isHolding) this.holders--;
      isHolding = false;
      this.onChange();
    };
    this.active++;
    if (isHolding) this.holders++;
    return {
      sent: () => {
        this.lastSentAt = performance.now();
        if (!alone) letGo();
      },
      release: () => {
        if (isReleased) return;
        isReleased = true;
        this.active--;
        letGo();
      },
    };
  }

  /** For a page in the browser that wants more from the host. While it waits, it goes before the host's other jobs. */
  takeTurn(): boolean {
    const now = performance.now();
    const isOpen = this.holders === 0 && now >= Math.max(this.pausedUntil, this.lastSentAt + this.gapMillis);
    if (isOpen) this.lastSentAt = now;
    this.reservedUntil = isOpen ? -Infinity : now + RESERVATION_MILLIS;
    this.onChange();
    return isOpen;
  }

  slowTo(intervalMillis: number): void {
    this.intervalMillis = Math.max(this.intervalMillis, intervalMillis);
  }

  pause(millis: number): void {
    this.pausedUntil = Math.max(this.pausedUntil, performance.now() + millis);
    this.onChange();
  }

  answered(): void {
    this.hasAnswered = true;
    this.inARow = { pauses: 0, denials: 0, failures: 0 };
    this.slowdownMillis = this.slowdownMillis < 1 ? 0 : this.slowdownMillis * SLOWDOWN_KEPT_PER_SUCCESS;
  }

  /**
   * How often one job may meet a pause. On a host that has answered, one page alone cannot have it given up on.
   */
  get throttlesPerJob(): number {
    return GIVE_UP_AFTER.pauses - Number(this.hasAnswered);
  }

  /** A 429 or 503 to a request begun at `askedAt`. */
  throttled(status: number, askedMillis: number | null, askedAt: number): void {
    const longest = CRAWL_LIMITS.retryAfterSecs * 1000;
    if (askedAt > this.pausedAt) {
      // A host that asks for hours is not worth five tries.
      this.inARow.pauses += (askedMillis ?? 0) > longest ? 3 : 1;
      this.pausedAt = performance.now();
      if (status === 429) this.slowDown();
    }
    if (this.inARow.pauses >= GIVE_UP_AFTER.pauses) this.giveUp('blocked', `it kept answering HTTP ${status}`);
    const backoff = FIRST_BACKOFF_MILLIS * 2 ** Math.max(0, this.inARow.pauses - 1);
    this.pause(Math.min(longest, askedMillis ?? backoff));
  }

  /** A 401, a 403 or a challenge page. */
  denied(): void {
    if (++this.inARow.denials < GIVE_UP_AFTER.denials) return;
    this.giveUp('blocked', `it refused ${GIVE_UP_AFTER.denials} requests in a row`);
  }

  /** No answer came. The pause keeps a short outage from using up every page's retries. */
  failed(): void {
    const failures = ++this.inARow.failures;
    if (failures >= GIVE_UP_AFTER.failures) this.giveUp('failed', `${failures} requests in a row got no answer`);
    else if (failures >= FAILURES_BEFORE_PAUSING) this.pause(FIRST_BACKOFF_MILLIS);
  }

  private get gapMillis(): number {
    return this.intervalMillis + this.slowdownMillis;
  }

  private slowDown(): void {
    const doubled = Math.max(LEAST_SLOWDOWN_MILLIS, this.intervalMillis / 2, this.slowdownMillis * 2);
    this.slowdownMillis = Math.min(doubled, CRAWL_LIMITS.retryAfterSecs * 1000);
  }

  private giveUp(outcome: Denial['outcome'], why: string): void {
    this.givenUp ??= { outcome, reason: `The host was given up on: ${why}.` };
    this.onChange();
  }
}
