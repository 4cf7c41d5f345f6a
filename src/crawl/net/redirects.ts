import { CookieJar } from 'tough-cookie';
import { promptRefreshAddress } from '../../page/refresh.js';
import type { Attempt } from '../jobs/job.js';
import { CRAWL_LIMITS } from '../run/limits.js';
import type { HttpClient, HttpRequest, HttpResponse } from './http-client.js';
import { LoadError } from './load-error.js';

const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);

type RedirectChain = Pick<Attempt, 'url' | 'redirects' | 'cookies'>;

export function redirectTarget({ status, headers, url }: HttpResponse): URL | null {
  if (!REDIRECT_STATUSES.has(status) || !headers.location) return null;
  return addressInHeader(headers.location, url);
}

/** Where a `Refresh` header sends the visitor within seconds. */
export function refreshTarget({ headers, url }: HttpResponse): URL | null {
  const address = promptRefreshAddress(String(headers.refresh ?? ''));
  const target = address ? addressInHeader(address, url) : null;
  return target?.href === url.href ? null : target;
}

/** A header is read as Latin-1, while servers write addresses in UTF-8. */
function addressInHeader(text: string, base: URL): URL | null {
  return URL.parse(
    text.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`),
    base.href,
  );
}

/** Moves the chain on to `target`, with the cookies that were set on the way. Throws when it has gone on too long. */
export function followRedirect(chain: RedirectChain, target: URL, setCookies: readonly string[] = []): void {
  if (++chain.redirects > CRAWL_LIMITS.redirects) {
    throw new LoadError('redirects', `It redirects in a loop, or more than ${CRAWL_LIMITS.redirects} times.`);
  }
  for (const cookie of setCookies) {
    chain.cookies ??= new CookieJar(undefined, { looseMode: true });
    chain.cookies.setCookieSync(cookie, chain.url.href, { ignoreError: true });
  }
  const next = new URL(target);
  next.hash ||= chain.url.hash;
  next.username = '';
  next.password = '';
  chain.url = next;
}

export function cookieHeaderOf({ cookies, url }: RedirectChain): Record<string, string> {
  const cookie = cookies?.getCookieStringSync(url.href);
  return cookie ? { cookie } : {};
}

/**
 * Requests a single file and follows its redirects. A crawl's pages do not use this, since each of their redirects must
 * pass the host gate.
 */
export async function sendFollowing(client: Pick<HttpClient, 'send'>, request: HttpRequest): Promise<HttpResponse> {
  const chain: RedirectChain = { url: request.url, redirects: 0 };
  for (;;) {
    const response = await client.send({ ...request, url: chain.url, headers: cookieHeaderOf(chain) });
    const target = redirectTarget(response);
    if (!target) return response;
    followRedirect(chain, target, response.headers['set-cookie']);
  }
}
