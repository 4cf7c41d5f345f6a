import { CookieJar } from 'tough-cookie';
import type { Attempt } from '../jobs/job.js';
import { CRAWL_LIMITS } from '../run/limits.js';
import type { HttpClient, HttpRequest, HttpResponse } from './http-client.js';
import { LoadError } from './load-error.js';

const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);

type Trail = Pick<Attempt, 'url' | 'redirects' | 'cookies'>;

export function redirectTarget({ status, headers, url }: HttpResponse): URL | null {
  if (!REDIRECT_STATUSES.has(status) || !headers.location) return null;
  // Node reads a header as Latin-1, while servers write addresses in UTF-8.
  const location = headers.location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`);
  return URL.parse(location, url.href);
}

/** Moves the trail on to `target`, with the cookies that were set on the way. Throws when it has gone on too long. */
export function followRedirect(trail: Trail, target: URL, setCookies: readonly string[] = []): void {
  if (++trail.redirects > CRAWL_LIMITS.redirects) {
    throw new LoadError('redirects', `It redirects in a loop, or more than ${CRAWL_LIMITS.redirects} times.`);
  }
  for (const cookie of setCookies) {
    trail.cookies ??= new CookieJar(undefined, { looseMode: true });
    trail.cookies.setCookieSync(cookie, trail.url.href, { ignoreError: true });
  }
  const next = new URL(target);
  next.hash ||= trail.url.hash;
  next.username = '';
  next.password = '';
  trail.url = next;
}

export function cookieHeaderOf({ cookies, url }: Trail): Record<string, string> {
  const cookie = cookies?.getCookieStringSync(url.href);
  return cookie ? { cookie } : {};
}

/** For a single file. A crawl's pages instead go back through the host gate at each redirect. */
export async function sendFollowing(client: HttpClient, request: HttpRequest): Promise<HttpResponse> {
  const trail: Trail = { url: request.url, redirects: 0 };
  for (;;) {
    const response = await client.send({ ...request, url: trail.url, headers: cookieHeaderOf(trail) });
    const target = redirectTarget(response);
    if (!target) return response;
    followRedirect(trail, target, response.headers['set-cookie']);
  }
}
