import { setTimeout as sleep } from 'node:timers/promises';
import { shopOf } from '../../identity/shop.js';
import type { Visit } from '../gate/frontier.js';
import type { Pass } from '../gate/host-gate.js';
import { isThrottled } from '../gate/throttle.js';
import type { HttpResponse } from '../net/http-client.js';
import { cookieHeaderOf } from '../net/redirects.js';
import type { CrawlParts } from './crawl-parts.js';

const POLL_MILLIS = 50;

/** This request takes no slot in the frontier, so there is nothing to release. */
const NO_SLOT: Pass = { sent: () => {}, release: () => {} };

/**
 * Loads a file that a page needs, such as a style sheet, from any host of the page's shop. It obeys that host's
 * robots.txt and rate, and uses the page's proxy session. It tries once, and gives `null` unless the answer is 200.
 */
export async function loadBeside(
  { client, robots, frontier, state }: Pick<CrawlParts, 'client' | 'robots' | 'frontier' | 'state'>,
  { attempt }: Visit,
  url: URL,
  limitBytes: number,
): Promise<HttpResponse | null> {
  if (shopOf(url) !== shopOf(attempt.url) || client.guard.refusal(url)) return null;
  const gate = frontier.gateOf(url);
  const awaitTurn = async (): Promise<boolean> => {
    while (!state.isStopped && !gate.givenUp) {
      if (gate.takeTurn()) return true;
      await sleep(POLL_MILLIS);
    }
    return false;
  };
  if (robots.mustLoad(url) && (await awaitTurn()))
    await robots.load(url, gate, NO_SLOT, (request) => client.send({ ...request, session: attempt.session }));
  if (robots.mustLoad(url) || robots.denial(url) || !(await awaitTurn())) return null;
  const askedAt = performance.now();
  const headers = { accept: '*/*', ...cookieHeaderOf({ ...attempt, url }) };
  const response = await client
    .send({ url, headers, session: attempt.session, limit: { bytes: limitBytes } })
    .catch(() => null);
  if (response && isThrottled(response.status)) gate.throttled(response, askedAt);
  return response?.status === 200 ? response : null;
}
