import type { Settings } from '../../config/input.js';
import { decodeSavedText } from '../../config/saved-text.js';
import type { Send } from '../net/http-client.js';
import { toLoadError } from '../net/load-error.js';
import { sendFollowing } from '../net/redirects.js';
import { CRAWL_LIMITS } from '../run/limits.js';
import type { Denial, HostGate, Pass } from './host-gate.js';
import { parseRobotsFile, type RobotsFile } from './robots-file.js';
import { isRateLimit, isThrottled } from './throttle.js';

/** RFC 9309 allows a robots.txt to be cached for a day. */
const FILE_KEPT_MILLIS = 24 * 3600_000;
const DENIAL_KEPT_MILLIS = 600_000;
const FIRST_RETRY_MILLIS = 500;

/** The result of asking for a robots.txt. With neither a file nor a denial, everything is allowed. */
interface RobotsResult {
  file?: RobotsFile;
  denial?: Denial;
  /** Asking again may give a better answer. */
  isWorthRetrying?: boolean;
  /** A rate limit on robots.txt is waited out like one on a page, since the file may forbid the page. */
  isRateLimited?: boolean;
}

/** Loads and caches the robots.txt of each origin, following RFC 9309. */
export class Robots {
  private readonly results = new Map<string, RobotsResult & { until: number }>();
  private readonly tries = new Map<string, number>();

  constructor(private readonly input: Settings) {}

  mustLoad({ origin }: URL): boolean {
    return this.input.respectRobotsTxt && (this.results.get(origin)?.until ?? 0) <= Date.now();
  }

  /** Tries once to load the file. If `mustLoad` is still true afterwards, call it again when the gate next opens. */
  async load({ origin }: URL, gate: HostGate, pass: Pass, send: Send): Promise<void> {
    const result = await this.ask(origin, gate, pass, send);
    const tries = (this.tries.get(origin) ?? 0) + 1;
    if (result.isRateLimited || (result.isWorthRetrying && tries <= this.input.maxRequestRetries)) {
      this.tries.set(origin, tries);
      if (!result.isRateLimited) gate.pause(FIRST_RETRY_MILLIS * 2 ** (tries - 1));
      return;
    }
    this.tries.delete(origin);
    this.results.set(origin, {
      ...result,
      until: Date.now() + (result.denial ? DENIAL_KEPT_MILLIS : FILE_KEPT_MILLIS),
    });
    if (result.file) gate.slowTo(result.file.crawlDelaySecs * 1000);
  }

  denial(url: URL): Denial | null {
    const { file, denial } = this.results.get(url.origin) ?? {};
    if (denial) return denial;
    return file && !file.allows(url) ? disallowed('robots.txt disallows it.') : null;
  }

  sitemapsOf({ origin }: URL): string[] {
    return this.results.get(origin)?.file?.sitemaps ?? [];
  }

  forget(host: string): void {
    for (const origin of [`http://${host}`, `https://${host}`]) {
      this.results.delete(origin);
      this.tries.delete(origin);
    }
  }

  private async ask(origin: string, gate: HostGate, pass: Pass, send: Send): Promise<RobotsResult> {
    const askedAt = performance.now();
    try {
      const response = await sendFollowing(
        { send },
        {
          url: new URL('/robots.txt', origin),
          limit: { bytes: CRAWL_LIMITS.robotsBytes, truncate: true },
          onSent: pass.sent,
        },
      );
      const { status, body } = response;
      gate.observe(response);
      // If only robots.txt is rate-limited, it is finally treated as missing, and the host is not given up on.
      if (isRateLimit(status) && (this.tries.get(origin) ?? 0) + 1 >= gate.throttlesPerJob) return {};
      if (isThrottled(status)) gate.throttled(response, askedAt);
      if (isRateLimit(status)) return { isRateLimited: true };
      if (status >= 500) return { denial: unreadable(`It answered HTTP ${status}.`), isWorthRetrying: true };
      if (status >= 300) return {};
      return resultOfFile(parseRobotsFile(decodeSavedText(body), origin, this.input.userAgent));
    } catch (thrown) {
      const { fault, message, isTemporary, obstacle } = toLoadError(thrown);
      if (fault === 'redirects') return {};
      if (fault === 'refused') return { denial: { ...disallowed(message), obstacle } };
      // A mistyped host or a bad certificate is reported as a failure, so that the user does not look for a rule in
      // robots.txt.
      const failure: Denial = { outcome: 'failed', reason: message, isTemporary: true };
      const denial = fault === 'interrupted' ? unreadable(message) : failure;
      return { denial: { ...denial, obstacle }, isWorthRetrying: isTemporary };
    }
  }
}

function resultOfFile(file: RobotsFile): RobotsResult {
  if (file.crawlDelaySecs <= CRAWL_LIMITS.crawlDelaySecs) return { file };
  const reason = `robots.txt asks for ${file.crawlDelaySecs} s between requests, past the limit of ${CRAWL_LIMITS.crawlDelaySecs} s.`;
  return { denial: disallowed(reason) };
}

function unreadable(why: string): Denial {
  return { ...disallowed(`robots.txt could not be read, which disallows the whole host. ${why}`), isTemporary: true };
}

function disallowed(reason: string): Denial {
  return { outcome: 'disallowed', reason };
}
