import type { Settings } from '../../config/input.js';
import { decodeSavedText } from '../../config/saved-text.js';
import type { Send } from '../net/http-client.js';
import { toLoadError } from '../net/load-error.js';
import { sendFollowing } from '../net/redirects.js';
import { CRAWL_LIMITS } from '../run/limits.js';
import type { Denial, HostGate, Pass } from './host-gate.js';
import { parseRobotsFile, type RobotsFile } from './robots-file.js';
import { isRateLimit, isThrottled } from './throttle.js';

/** RFC 9309 allows a day. */
const FILE_KEPT_MILLIS = 24 * 3600_000;
const DENIAL_KEPT_MILLIS = 600_000;
const FIRST_RETRY_MILLIS = 500;

/** With neither a file nor a denial, everything is allowed. */
interface Verdict {
  file?: RobotsFile;
  denial?: Denial;
  /** Asking again may give a better answer. */
  isDoubtful?: boolean;
  /** A rate limit on robots.txt is waited out like one on a page, since the file may forbid the page. */
  isRateLimited?: boolean;
}

/** The robots.txt of each origin, by RFC 9309. */
export class Robots {
  private readonly verdicts = new Map<string, Verdict & { until: number }>();
  private readonly tries = new Map<string, number>();

  constructor(private readonly input: Settings) {}

  mustLoad({ origin }: URL): boolean {
    return this.input.respectRobotsTxt && (this.verdicts.get(origin)?.until ?? 0) <= Date.now();
  }

  /** Makes one try. While `mustLoad` stays true, another is due when the gate opens again. */
  async load({ origin }: URL, gate: HostGate, pass: Pass, send: Send): Promise<void> {
    const verdict = await this.ask(origin, gate, pass, send);
    const tries = (this.tries.get(origin) ?? 0) + 1;
    if (verdict.isRateLimited || (verdict.isDoubtful && tries <= this.input.maxRequestRetries)) {
      this.tries.set(origin, tries);
      if (!verdict.isRateLimited) gate.pause(FIRST_RETRY_MILLIS * 2 ** (tries - 1));
      return;
    }
    this.tries.delete(origin);
    this.verdicts.set(origin, {
      ...verdict,
      until: Date.now() + (verdict.denial ? DENIAL_KEPT_MILLIS : FILE_KEPT_MILLIS),
    });
    if (verdict.file) gate.slowTo(verdict.file.crawlDelaySecs * 1000);
  }

  denial(url: URL): Denial | null {
    const { file, denial } = this.verdicts.get(url.origin) ?? {};
    if (denial) return denial;
    return file && !file.allows(url) ? disallowed('robots.txt disallows it.') : null;
  }

  sitemapsOf({ origin }: URL): string[] {
    return this.verdicts.get(origin)?.file?.sitemaps ?? [];
  }

  forget(host: string): void {
    for (const origin of [`http://${host}`, `https://${host}`]) {
      this.verdicts.delete(origin);
      this.tries.delete(origin);
    }
  }

  private async ask(origin: string, gate: HostGate, pass: Pass, send: Send): Promise<Verdict> {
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
      if (status >= 500) return { denial: unreadable(`It answered HTTP ${status}.`), isDoubtful: true };
      if (status >= 300) return {};
      return verdictOf(parseRobotsFile(decodeSavedText(body), origin, this.input.userAgent));
    } catch (thrown) {
      const { fault, message, isTemporary, obstacle } = toLoadError(thrown);
      if (fault === 'redirects') return {};
      if (fault === 'refused') return { denial: { ...disallowed(message), obstacle } };
      // A mistyped host or a bad certificate is a failure to load, and the user should not look for a rule.
      const failure: Denial = { outcome: 'failed', reason: message, isTemporary: true };
      const denial = fault === 'interrupted' ? unreadable(message) : failure;
      return { denial: { ...denial, obstacle }, isDoubtful: isTemporary };
    }
  }
}

function verdictOf(file: RobotsFile): Verdict {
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
