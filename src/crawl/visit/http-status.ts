import { STATUS_CODES } from 'node:http';
import type { HttpResponse } from '../net/http-client.js';
import type { PageReader } from '../reading/page-reader.js';
import type { Skip } from './skip.js';

const GONE = new Set([404, 410]);
const REFUSED = new Set([401, 402, 403, 418, 429, 430, 451]);
const LARGEST_CHALLENGE = 512 * 1024;

export function saysChallenge({ headers }: HttpResponse): boolean {
  return headers['cf-mitigated'] === 'challenge' || headers['x-amzn-waf-action'] !== undefined;
}

/**
 * Whether an error response is a challenge page. Bot defences use all kinds of status, but one with `Retry-After` is
 * only throttling.
 */
export async function isChallengeResponse(response: HttpResponse, reader: PageReader): Promise<boolean> {
  const { status, headers, body, url } = response;
  if (saysChallenge(response)) return true;
  if (GONE.has(status) || REFUSED.has(status) || headers['retry-after'] || body.length > LARGEST_CHALLENGE)
    return false;
  const { extraction } = await reader.read({
    body,
    url: url.href,
    contentType: headers['content-type'],
    withLinks: false,
  });
  return extraction.status === 'not-a-product' && extraction.pageKind === 'blocked';
}

/** The outcome of a page that answered with an error status. */
export function skipForStatus({ status, url }: HttpResponse, isChallenge: boolean): Skip {
  const loaded = { url, with: 'http' } as const;
  const answer = `The server answered HTTP ${[status, STATUS_CODES[status] ?? []].flat().join(' ')}`;
  if (isChallenge) return { outcome: 'blocked', reason: `${answer} with a challenge.`, loaded, pageKind: 'blocked' };
  const pageKind = pageKindOfStatus(status);
  if (!pageKind) return { outcome: 'failed', reason: `${answer}.`, loaded };
  return { outcome: pageKind === 'blocked' ? 'blocked' : 'gone', reason: `${answer}.`, loaded, pageKind };
}

export function pageKindOfStatus(status: number): 'not-found' | 'blocked' | undefined {
  if (GONE.has(status)) return 'not-found';
  return REFUSED.has(status) ? 'blocked' : undefined;
}
