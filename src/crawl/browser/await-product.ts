import type { CrawlReading } from '../../extract/read-for-crawl.js';
import type { Activity, PageWatch } from './page-watch.js';

export interface Snapshot {
  html: string;
  reading: CrawlReading;
}

export interface WaitOptions {
  longestMillis: number;
  /** The page had a price before any script ran, so seeing one does not show that its scripts are done. */
  mayReprice: boolean;
}

/** A page that keeps changing is read again after this long. */
const READ_AT_LEAST_EVERY_MILLIS = 700;
/**
 * How long to keep waiting after a price appears: for an accepted one while data requests are open, and for a doubtful
 * one.
 */
const GRACE_MILLIS = { sure: 1_000, doubtful: 4_000 };
/** How long a page must be inactive to count as finished. One with timers running gets longer. */
const REST_MILLIS = { idle: 300, withTimers: 1_000, withTimersAndNoProduct: 3_000 };

/** Reads the page as it changes, until its product is there or it has nothing more to show. `null` if it navigates. */
export async function awaitProduct(
  watch: PageWatch,
  read: () => Promise<Snapshot>,
  { longestMillis, mayReprice }: WaitOptions,
): Promise<Snapshot | null> {
  const deadline = performance.now() + longestMillis;
  let last: Snapshot | undefined;
  let [readChanges, readAt, pricedAt] = [-1, performance.now(), Infinity];
  for (;;) {
    const activity = await watch.next();
    if (watch.network.navigation) return null;
    const now = performance.now();
    const isDue = activity.quietMillis > 0 || now - readAt > READ_AT_LEAST_EVERY_MILLIS;
    if (activity.changes !== readChanges && isDue && activity.hasSelector) {
      [last, readChanges, readAt] = [await read(), activity.changes, performance.now()];
      if (last.reading.evidence && !last.reading.needsBrowser) pricedAt = Math.min(pricedAt, now);
    }
    if (now > deadline || (last && isFinished(last.reading, activity, now - pricedAt, mayReprice))) {
      return last && activity.changes === readChanges ? last : read();
    }
  }
}

function isFinished(reading: CrawlReading, activity: Activity, pricedMillis: number, mayReprice: boolean): boolean {
  const { extraction, needsBrowser } = reading;
  const { quietMillis, restMillis, hasTimers, hasDataRequests, hasRequests } = activity;
  const isIdle = restMillis >= REST_MILLIS.idle && !hasTimers;
  if (needsBrowser) return isIdle && !hasRequests;
  if (extraction.status === 'not-a-product') {
    const { pageKind } = extraction;
    if (pageKind === 'too-large' || pageKind === 'blocked') return true;
    return isIdle || restMillis >= (pageKind === 'listing' ? REST_MILLIS.idle : REST_MILLIS.withTimersAndNoProduct);
  }
  if (extraction.status === 'quarantined' || mayReprice) {
    return isIdle || restMillis >= REST_MILLIS.withTimers || pricedMillis >= GRACE_MILLIS.doubtful;
  }
  // An open data request may bring the stock, while a script that is still loading is most likely a tracker.
  return (quietMillis > 0 && !hasDataRequests) || pricedMillis >= GRACE_MILLIS.sure;
}
