import { setTimeout as sleep } from 'node:timers/promises';
import type { Visit } from '../gate/frontier.js';
import { isThrottled } from '../gate/throttle.js';
import type { HttpResponse } from '../net/http-client.js';
import { cookieHeaderOf } from '../net/redirects.js';
import type { CrawlParts } from './crawl-parts.js';

const POLL_MILLIS = 50;

/**
 * Loads a file that a page under way depends on, from the page's own origin: by robots.txt, at the host's rate and by the
 * page's proxy session. It makes one request, and gives `null` unless that answers 200.
 */
export async function loadBeside(
  { client, robots, state }: Pick<CrawlParts, 'client' | 'robots' | 'state'>,
  { attempt, gate }: Visit,
  url: URL,
  limitBytes: number,
): Promise<HttpResponse | null> {
  if (url.origin !== attempt.url.origin || robots.denial(url)) return null;
  while (!gate.takeTurn()) {
    if (state.isStopped || gate.givenUp) return null;
    await sleep(POLL_MILLIS);
  }
  const askedAt = performance.now();
  const headers = { accept: '*/*', ...cookieHeaderOf({ ...attempt, url }) };
  const response = await client
    .send({ url, headers, session: attempt.session, limit: { bytes: limitBytes } })
    .catch(() => null);
  if (response && isThrottled(response.status)) gate.throttled(response, askedAt);
  return response?.status === 200 ? response : null;
}
