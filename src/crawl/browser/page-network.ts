import { isUtf8 } from 'node:buffer';
import { setMaxListeners } from 'node:events';
import { slugOf } from '../../identity/same-product.js';
import { PAGE_LIMITS } from '../../model/limits.js';
import { isShopperLink } from '../discovery/forbidden-links.js';
import type { HttpClient, HttpResponse } from '../net/http-client.js';
import { toLoadError } from '../net/load-error.js';
import type { ProxySession } from '../net/proxies.js';
import { Semaphore } from '../net/semaphore.js';
import { CRAWL_LIMITS } from '../run/limits.js';
import type { AssetCache } from './asset-cache.js';

/** The part of Chromium's `Fetch.requestPaused` that is used. */
interface PausedRequest {
  requestId: string;
  frameId: string;
  resourceType: string;
  request: {
    url: string;
    urlFragment?: string;
    method: string;
    headers: Record<string, string>;
    postDataEntries?: { bytes?: string }[];
  };
}

interface Fulfilment {
  responseCode: number;
  responsePhrase: string;
  responseHeaders: { name: string; value: string }[];
  /** In base64. */
  body: string;
}

/** The kinds of request that are answered. Images, fonts, media, frames, pings and prefetches are refused. */
const NEEDED_TYPES = new Set(['Script', 'Stylesheet', 'XHR', 'Fetch', 'Preflight']);
/** As many connections as a browser opens to one host. */
const CONNECTIONS_PER_HOST = 6;
/** Statuses that count as a failed request. 401 is left out, since a page gets it just for asking who is logged in. */
const REFUSED_FOR_NOW = new Set([403, 408, 429, 430]);
const NOT_FOUND = new Set([404, 410]);
const CACHED_TYPES = new Set(['Script', 'Stylesheet']);
/** Analytics and advertising, which draw no product and should not count the crawl as a visitor. */
const TRACKER =
  /(^|\.)(google-analytics\.com|analytics\.google\.com|doubleclick\.net|googlesyndication\.com|googleadservices\.com|facebook\.net|hotjar\.com|clarity\.ms|bat\.bing\.com|criteo\.(com|net)|analytics\.tiktok\.com|nr-data\.net)$/;
const TRANSPORT_HEADER = /^(content-(encoding|length)|transfer-encoding|connection|keep-alive|alt-svc|link)$/;

/**
 * Answers a page's requests instead of the browser, which can resolve no host itself. Every request of the page thus
 * passes the same address guard, proxy, site headers and size limits as the crawl's own.
 */
export class PageNetwork {
  /** Where the page tried to go. The navigation is stopped, since the address must pass the host gate first. */
  navigation: URL | null = null;
  /** Set while a listing's pager is pressed. ASP.NET's pagers post the page's form back to the page. */
  allowsPostBack = false;
  private readonly pending = new Map<string, { beganAt: number; isForData: boolean }>();
  private readonly connections = new Map<string, Semaphore>();
  private readonly cancel = new AbortController();
  private budget = { requests: CRAWL_LIMITS.browserRequests as number, bytes: CRAWL_LIMITS.browserBytes as number };
  private firstFailure: string | null = null;
  private isItemMissing = false;
  private mainFrameId: string | undefined;

  constructor(
    private readonly document: HttpResponse,
    private readonly session: ProxySession | undefined,
    private readonly client: HttpClient,
    private readonly assets: AssetCache,
  ) {
    setMaxListeners(0, this.cancel.signal);
  }

  /** Whether a request that began in the last `millis` is still under way. */
  isBusy(millis = Infinity): boolean {
    const since = performance.now() - millis;
    return [...this.pending.values()].some(({ beganAt }) => beganAt >= since);
  }

  /** Whether a script is waiting for data. */
  get hasDataRequests(): boolean {
    return [...this.pending.values()].some(({ isForData }) => isForData);
  }

  /** Names a request for a script or data that failed, unless the shop has also said that it has no such item. */
  get failure(): string | null {
    return this.isItemMissing ? null : this.firstFailure;
  }

  /** `null` refuses the request. */
  async answer(paused: PausedRequest): Promise<Fulfilment | null> {
    const { requestId, resourceType } = paused;
    this.pending.set(requestId, { beganAt: performance.now(), isForData: !CACHED_TYPES.has(resourceType) });
    try {
      const isLoaded = resourceType !== 'Document' || this.isPostBack(paused);
      const response = isLoaded ? await this.load(paused) : this.documentFor(paused);
      return response && fulfilmentOf(response);
    } catch {
      // The page gets a failed request, as it would from the network.
      return null;
    } finally {
      this.pending.delete(requestId);
    }
  }

  close(): void {
    this.cancel.abort();
  }

  /** The first document is the page that HTTP has loaded already, so rendering it costs the shop no second request. */
  private documentFor({ frameId, request }: PausedRequest): HttpResponse | null {
    if (this.mainFrameId === undefined) {
      this.mainFrameId = frameId;
      return asHtml(this.document);
    }
    if (frameId === this.mainFrameId && request.method === 'GET')
      this.navigation = new URL(request.url + (request.urlFragment ?? ''));
    return null;
  }

  private isPostBack({ frameId, request }: PausedRequest): boolean {
    if (!this.allowsPostBack || frameId !== this.mainFrameId || request.method !== 'POST') return false;
    const [target, own] = [new URL(request.url), this.document.url];
    return target.origin === own.origin && target.pathname === own.pathname;
  }

  private watchForFailure(url: URL, sending: Promise<HttpResponse>): void {
    const fail = (how: string): void => {
      this.firstFailure ??= `its request to ${url.host} ${how}.`;
    };
    sending.then(
      ({ status }) => {
        if (status >= 500 || REFUSED_FOR_NOW.has(status)) fail(`got HTTP ${status}`);
        const slug = slugOf(this.document.url);
        if (NOT_FOUND.has(status) && slug && url.href.toLowerCase().includes(slug)) this.isItemMissing = true;
      },
      (error) => toLoadError(error).isTemporary && fail('got no answer'),
    );
  }

  private async load({ request, resourceType }: PausedRequest): Promise<HttpResponse | null> {
    const url = new URL(request.url);
    const { method } = request;
    const isNeeded = NEEDED_TYPES.has(resourceType) || resourceType === 'Document';
    if (!isNeeded || TRACKER.test(url.hostname) || isBasketAction(url, method)) return null;
    if (--this.budget.requests < 0 || this.budget.bytes < 0) return null;

    const cacheKey = method === 'GET' && CACHED_TYPES.has(resourceType) && `${this.document.url.origin} ${url.href}`;
    const cached = cacheKey && this.assets.get(cacheKey);
    if (cached) return cached;
    const parts = request.postDataEntries?.map(({ bytes = '' }) => Buffer.from(bytes, 'base64'));
    const connections = this.connections.get(url.host) ?? new Semaphore(CONNECTIONS_PER_HOST);
    this.connections.set(url.host, connections);
    await connections.enter();
    const sending = this.client.send({
      url,
      method,
      headers: ownHeaders(request.headers),
      payload: parts && Buffer.concat(parts),
      forPage: this.document.url,
      session: this.session,
      limit: { bytes: PAGE_LIMITS.bytes },
      signal: this.cancel.signal,
    });
    if (resourceType !== 'Stylesheet') this.watchForFailure(url, sending);
    const response = await sending.finally(() => connections.leave());
    this.budget.bytes -= response.body.length;
    if (cacheKey) this.assets.offer(cacheKey, response);
    return response;
  }
}

function fulfilmentOf({ status, headers, body }: HttpResponse): Fulfilment {
  const responseHeaders = Object.entries(headers).flatMap(([name, values = []]) =>
    TRANSPORT_HEADER.test(name) ? [] : [values].flat().map((value) => ({ name, value })),
  );
  // Without a phrase, Chromium refuses a status that it does not know.
  return { responseCode: status, responsePhrase: 'Answered', responseHeaders, body: body.toString('base64') };
}

/**
 * Whether the request would change the basket or the login. Reading them is allowed, since some pages render nothing
 * until they have.
 */
function isBasketAction(url: URL, method: string): boolean {
  return (
    method !== 'GET' &&
    method !== 'OPTIONS' &&
    /\/(add|remove|update|change|log-?out)\b/i.test(url.pathname) &&
    isShopperLink(url)
  );
}

/** Chromium's client hints would contradict the user agent. */
function ownHeaders(headers: Record<string, string>): Record<string, string> {
  const named = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value] as const);
  return Object.fromEntries(named.filter(([name]) => !name.startsWith('sec-ch-') && name !== 'accept-language'));
}

/** A page with no type or the wrong one would be shown as text, or downloaded. */
function asHtml(document: HttpResponse): HttpResponse {
  const { 'content-disposition': _, 'content-type': type = '', ...headers } = document.headers;
  const charset = /charset\s*=\s*["']?([\w-]+)/i.exec(type)?.[1] ?? (isUtf8(document.body) ? 'utf-8' : null);
  return {
    ...document,
    status: 200,
    headers: { ...headers, 'content-type': `text/html${charset ? `; charset=${charset}` : ''}` },
  };
}
