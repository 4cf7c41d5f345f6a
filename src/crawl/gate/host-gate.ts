import type { SkippedOutcome } from '../../model/outcome.js';
import type { HttpResponse } from '../net/http-client.js';
import type { Obstacle } from '../net/load-error.js';
import type { PlatformThrottles } from './platforms.js';
import { retryAfterMillis } from './retry-after.js';
import { isRateLimit, LONGEST_PAUSE_MILLIS, Throttle } from './throttle.js';

/** Why a page is not asked for. */
export interface Denial extends Pick<SkippedOutcome, 'outcome' | 'reason'> {
  /** The host's trouble is the cause and not the page, so a resumed run asks for the page again. */
  isTemporary?: boolean;
  obstacle?: Obstacle;
}

/** Permission to send one request to this host. */
export interface Pass {
  /**
   * Call it when the request has been sent. The next one is timed from then, so that a slow connection cannot make two
   * arrive together.
   */
  sent(): void;
  release(): void;
}

/** Throttled answers in a row after which a host is given up on. */
const MOST_PAUSES = {
  /** For a 503, or for a host that has served no page although we waited as long as it asked. */
  unavailable: 5,
  /** For a 429 or 430. The pauses before the last add up to 63 s, which outlasts a per-minute rate limit. */
  rateLimit: 7,
  /** For a 429 or 430 from a host that has served us before. The pauses add up to three minutes. */
  rateLimitAfterSuccess: 9,
};
/** A host that asks for a wait past our limit is given up on when it does so again. */
const MOST_OVERLONG_WAITS = 2;
const MOST_DENIALS = 20;
const MOST_FAILURES = 50;
/** From here on, each failure pauses the host, so that a short outage does not use up every page's retries. */
const FAILURES_BEFORE_PAUSING = 15;
const FAILURE_PAUSE_MILLIS = 1_000;
/** How long a host stays given up on. A service runs for weeks, so it must try the host again some time. */
const GIVEN_UP_MILLIS = 600_000;
/** How long the host's other jobs are held back for a further request of a page that is loading. */
const RESERVATION_MILLIS = 250;
/** After this many pauses in a row, our own backoff is used if it is longer than the host's `Retry-After`. */
const PAUSES_TRUSTING_RETRY_AFTER = 2;

/** When one host may be asked again: its rate, its concurrency, and how it has answered lately. */
export class HostGate {
  /**
   * How often one job may be throttled. One page alone must not make the crawl give up on a host that serves others.
   */
  throttlesPerJob: number = MOST_PAUSES.unavailable;
  private readonly throttle = new Throttle();
  private platform: Throttle | undefined;
  private refusal: { denial: Denial; until: number } | undefined;
  private active = 0;
  /** Passes that block all other requests until theirs has been sent or, for robots.txt, answered. */
  private exclusivePasses = 0;
  private reservedUntil = -Infinity;
  private rateLimitedAt = -Infinity;
  private inARow = { overlongWaits: 0, denials: 0, failures: 0 };

  constructor(
    private intervalMillis: number,
    private readonly maxConcurrency: number,
    private readonly platforms: PlatformThrottles,
    private readonly onChange: () => void,
  ) {}

  /** Set while the host is given up on. Its pages then end without a request. */
  get givenUp(): Denial | null {
    if (this.refusal && this.refusal.until < performance.now()) {
      this.refusal = undefined;
      this.throttle.pausesInARow = 0;
      this.inARow = { overlongWaits: 0, denials: 0, failures: 0 };
    }
    return this.refusal?.denial ?? null;
  }

  /**
   * When the next request may start, by `performance.now()`. It is `Infinity` until a request under way is sent or
   * ends.
   */
  get opensAt(): number {
    if (this.givenUp) return -Infinity;
    if (this.active >= this.maxConcurrency || this.exclusivePasses > 0) return Infinity;
    return Math.max(this.reservedUntil, this.nextRequestAt);
  }

  get isInUse(): boolean {
    return this.active > 0;
  }

  /** Whether the last request got no answer. */
  get isFailing(): boolean {
    return this.inARow.failures > 0;
  }

  /** `alone` keeps other requests out until this one is released, as for robots.txt. */
  enter(alone: boolean): Pass {
    let isExclusive = alone || this.intervalMillis + this.throttle.slowdownMillis > 0;
    let isReleased = false;
    const letOthersIn = (): void => {
      if (isExclusive) this.exclusivePasses--;
      isExclusive = false;
      this.onChange();
    };
    this.active++;
    if (isExclusive) this.exclusivePasses++;
    if (this.platform && !this.givenUp) this.platform.lastSentAt = performance.now();
    return {
      sent: () => {
        this.throttle.lastSentAt = performance.now();
        if (!alone) letOthersIn();
      },
      release: () => {
        if (isReleased) return;
        isReleased = true;
        this.active--;
        letOthersIn();
      },
    };
  }

  /**
   * Tries to take a turn for a further request of a page that is loading. If the gate is closed, it returns `false` and
   * briefly holds back the host's other jobs, so that the next try goes before them.
   */
  takeTurn(): boolean {
    const now = performance.now();
    const isOpen = this.exclusivePasses === 0 && now >= this.nextRequestAt;
    if (isOpen) this.throttle.lastSentAt = now;
    if (isOpen && this.platform) this.platform.lastSentAt = now;
    this.reservedUntil = isOpen ? -Infinity : now + RESERVATION_MILLIS;
    this.onChange();
    return isOpen;
  }

  slowTo(intervalMillis: number): void {
    this.intervalMillis = Math.max(this.intervalMillis, intervalMillis);
  }

  pause(millis: number): void {
    this.throttle.pause(millis);
    this.onChange();
  }

  /** Learns from any answer whether the host shares a platform's limit. */
  observe(response: HttpResponse): void {
    this.platform ??= this.platforms.behind(response);
  }

  answered(): void {
    this.inARow = { overlongWaits: 0, denials: 0, failures: 0 };
    this.throttle.countSuccess();
    this.platform?.countSuccess();
  }

  /** Pauses the host for a response with a throttling status, to a request begun at `askedAt`. */
  throttled({ status, headers }: HttpResponse, askedAt: number): void {
    const { throttle } = this;
    const askedMillis = retryAfterMillis(headers);
    const hasServed = throttle.lastSuccessAt > -Infinity;
    if (throttle.countRefusal(askedAt)) {
      if ((askedMillis ?? 0) > LONGEST_PAUSE_MILLIS) this.inARow.overlongWaits++;
      if (isRateLimit(status)) throttle.slowDown(this.intervalMillis);
      if (isRateLimit(status)) this.throttlePlatform(askedMillis, askedAt);
    }

    const mostPauses = mostPausesFor(status, hasServed, askedMillis !== null);
    this.throttlesPerJob = mostPauses - Number(hasServed);
    if (throttle.pausesInARow >= mostPauses || this.inARow.overlongWaits >= MOST_OVERLONG_WAITS) {
      this.giveUp('blocked', `it kept answering HTTP ${status}`);
    }
    // Some rate limiters always send `Retry-After: 1`, however long the limit still lasts.
    const hasAskedTooLittle =
      mostPauses === MOST_PAUSES.rateLimitAfterSuccess && throttle.pausesInARow > PAUSES_TRUSTING_RETRY_AFTER;
    this.pause(Math.max(askedMillis ?? throttle.backoffMillis, hasAskedTooLittle ? throttle.backoffMillis : 0));
  }

  /** Records a 401, a 403 or a challenge page. */
  denied(): void {
    if (++this.inARow.denials >= MOST_DENIALS) this.giveUp('blocked', `it refused ${MOST_DENIALS} requests in a row`);
  }

  /** Records a request that got no answer. */
  failed(): void {
    const failures = ++this.inARow.failures;
    if (failures >= MOST_FAILURES) this.giveUp('failed', `${failures} requests in a row got no answer`);
    else if (failures >= FAILURES_BEFORE_PAUSING) this.pause(FAILURE_PAUSE_MILLIS);
  }

  private get nextRequestAt(): number {
    return Math.max(this.throttle.nextRequestAt(this.intervalMillis), this.platform?.nextRequestAt() ?? -Infinity);
  }

  /**
   * Pauses all the hosts of the platform. If others were served since this host was first refused, the limit is the
   * host's own, and only it pauses.
   */
  private throttlePlatform(askedMillis: number | null, askedAt: number): void {
    const { platform } = this;
    if (this.throttle.pausesInARow === 1) this.rateLimitedAt = performance.now();
    if (!platform || platform.lastSuccessAt > this.rateLimitedAt) return;
    if (platform.countRefusal(askedAt)) platform.slowDown();
    platform.pause(askedMillis ?? platform.backoffMillis);
  }

  private giveUp(outcome: Denial['outcome'], why: string): void {
    const denial = { outcome, reason: `The host was given up on: ${why}.`, isTemporary: true };
    this.refusal ??= { denial, until: performance.now() + GIVEN_UP_MILLIS };
    this.onChange();
  }
}

function mostPausesFor(status: number, hasServed: boolean, namesItsWait: boolean): number {
  if (!isRateLimit(status)) return MOST_PAUSES.unavailable;
  if (hasServed) return MOST_PAUSES.rateLimitAfterSuccess;
  return namesItsWait ? MOST_PAUSES.unavailable : MOST_PAUSES.rateLimit;
}
