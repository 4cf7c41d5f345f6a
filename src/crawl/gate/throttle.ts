import { CRAWL_LIMITS } from '../run/limits.js';

const FIRST_PAUSE_MILLIS = 1_000;
export const LONGEST_PAUSE_MILLIS = CRAWL_LIMITS.retryAfterSecs * 1000;
const LEAST_SLOWDOWN_MILLIS = 50;
/** Waiting out one rate limit takes several pauses, each of which doubles the slowdown. This caps the doubling. */
const SLOWDOWN_CAP_WHILE_PAUSED_MILLIS = 2_000;
const SLOWDOWN_KEPT_PER_SUCCESS = 0.95;

/** 430 is Shopify's own status for a client that asks too often. */
export function isRateLimit(status: number): boolean {
  return status === 429 || status === 430;
}

export function isThrottled(status: number): boolean {
  return isRateLimit(status) || status === 503;
}

/** How far a host, or a platform of many hosts, has asked us to hold back. Times are those of `performance.now()`. */
export class Throttle {
  /** The pauses since the last success. One pause counts once, however many requests were refused. */
  pausesInARow = 0;
  pausedUntil = -Infinity;
  /** Added to the gap between two requests. */
  slowdownMillis = 0;
  lastSentAt = -Infinity;
  lastSuccessAt = -Infinity;
  private refusedAt = -Infinity;

  /** The pause that fits the number of refusals so far: 1 s, 2 s, 4 s and so on. */
  get backoffMillis(): number {
    return Math.min(LONGEST_PAUSE_MILLIS, FIRST_PAUSE_MILLIS * 2 ** Math.max(0, this.pausesInARow - 1));
  }

  nextRequestAt(intervalMillis = 0): number {
    return Math.max(this.pausedUntil, this.lastSentAt + intervalMillis + this.slowdownMillis);
  }

  /** Gives `false` for a request that was already under way at the last refusal, and so tells nothing new. */
  countRefusal(askedAt: number): boolean {
    if (askedAt <= this.refusedAt) return false;
    this.refusedAt = performance.now();
    this.pausesInARow++;
    return true;
  }

  pause(millis: number): void {
    this.pausedUntil = Math.max(this.pausedUntil, performance.now() + Math.min(millis, LONGEST_PAUSE_MILLIS));
  }

  slowDown(intervalMillis = 0): void {
    const doubled = Math.max(LEAST_SLOWDOWN_MILLIS, intervalMillis / 2, this.slowdownMillis * 2);
    const cap = this.pausesInARow > 1 ? SLOWDOWN_CAP_WHILE_PAUSED_MILLIS : LONGEST_PAUSE_MILLIS;
    this.slowdownMillis = Math.max(this.slowdownMillis, Math.min(doubled, cap));
  }

  countSuccess(): void {
    this.pausesInARow = 0;
    this.lastSuccessAt = performance.now();
    this.slowdownMillis = this.slowdownMillis < 1 ? 0 : this.slowdownMillis * SLOWDOWN_KEPT_PER_SUCCESS;
  }
}
