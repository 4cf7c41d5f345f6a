import type { IncomingHttpHeaders } from 'node:http';
import type { Settings } from '../../config/input.js';
import type { CrawlHost } from '../run/crawl-host.js';
import { type SiteConfigs, siteConfigsOf } from '../run/site-configs.js';
import { AddressGuard } from './address-guard.js';
import type { MemoryShare } from './body/body-buffer.js';
import { Download, type DownloadOptions } from './body/download.js';
import type { Message } from './connection/connection.js';
import { ConnectionPool } from './connection/connection-pool.js';
import { basicAuthorization, isForwarded, type Route } from './connection/open-socket.js';
import { LoadError, type Obstacle, PROXY_LOGIN_STATUS, proxyRefusal, toLoadError } from './load-error.js';
import { Proxies, type ProxySession } from './proxies.js';
import { requestHeaders } from './request-headers.js';
import { Semaphore } from './semaphore.js';
import { type RequestSigner, signerFor } from './sign-request.js';
import { WorkingTimer } from './working-timer.js';

export interface HttpRequest extends DownloadOptions {
  url: URL;
  /** With names in lower case. The user agent and the site config's are added. */
  headers?: Record<string, string>;
  payload?: Buffer;
  /** The page whose market decides the proxy's country, if it is not `url`. */
  forPage?: URL;
  /** Requests with the same session use the same proxy. */
  session?: ProxySession;
  signal?: AbortSignal;
}

export interface HttpResponse {
  url: URL;
  status: number;
  headers: IncomingHttpHeaders;
  /** Decompressed, but not decoded. */
  body: Buffer;
}

export type Send = (request: HttpRequest) => Promise<HttpResponse>;

/**
 * This is the size of Node's thread pool. It bounds memory, since each body may grow to the size limit before it is
 * refused.
 */
const DECOMPRESSIONS_AT_ONCE = 4;

/** Every request of a run, the browser's included, goes through here. It follows no redirect. */
export class HttpClient {
  readonly guard: AddressGuard;
  readonly siteConfigs: SiteConfigs;
  readonly proxies: Proxies;
  private readonly pool: ConnectionPool;
  private readonly sign: RequestSigner | undefined;
  private readonly memory: MemoryShare = { bytes: 0 };
  private readonly decompressions = new Semaphore(DECOMPRESSIONS_AT_ONCE);
  private readonly cancellers = new Set<() => void>();
  private isClosed = false;

  /** The hosts of `namedUrls` and of the site configs may be private. No later request adds to them. */
  constructor(
    private readonly settings: Settings,
    namedUrls: readonly string[],
    host: Pick<CrawlHost, 'chooseProxy' | 'resolveHost'> = {},
  ) {
    const namedHosts = [...namedUrls.map((url) => new URL(url).host), ...settings.siteConfigs.map(({ host }) => host)];
    this.guard = new AddressGuard(namedHosts, host.resolveHost);
    this.siteConfigs = siteConfigsOf(settings);
    this.proxies = new Proxies(settings, host.chooseProxy);
    this.pool = new ConnectionPool(this.guard);
    this.sign = settings.secrets?.webBotAuth && signerFor(settings.secrets.webBotAuth);
  }

  /** Rejects with a `LoadError`. The time limit covers the whole exchange, so a dripping body cannot outlast it. */
  readonly send: Send = async (request) => {
    let latest: Download | undefined;
    const newDownload = (): Download => {
      latest?.release();
      latest = new Download(request, this.memory);
      return latest;
    };
    try {
      const download = await this.withinTime(request, (signal) => this.exchange(request, newDownload, signal));
      const body = await this.decompressions.run(() => download.body());
      return { url: request.url, status: download.status, headers: download.headers, body };
    } catch (error) {
      throw toLoadError(error);
    } finally {
      latest?.release();
    }
  };

  /** Cancels the requests under way, and all later ones. */
  close(): void {
    this.isClosed = true;
    for (const cancel of this.cancellers) cancel();
    this.pool.close();
  }

  /** Rejects at once on a timeout or a cancellation, even where the work cannot be stopped, as a DNS lookup cannot. */
  private async withinTime(
    { signal }: HttpRequest,
    work: (signal: AbortSignal) => Promise<Download>,
  ): Promise<Download> {
    const { requestTimeoutSecs } = this.settings;
    const controller = new AbortController();
    const stop = (reason: string, obstacle?: Obstacle): void =>
      controller.abort(new LoadError('interrupted', reason, obstacle));
    const cancel = (): void => stop('The request was cancelled.');
    if (this.isClosed || signal?.aborted) cancel();
    controller.signal.throwIfAborted();

    const timer = new WorkingTimer(requestTimeoutSecs * 1000, () =>
      stop(`The request timed out after ${requestTimeoutSecs} s.`, 'timeout'),
    );
    this.cancellers.add(cancel);
    signal?.addEventListener('abort', cancel);
    try {
      return await new Promise<Download>((resolve, reject) => {
        controller.signal.addEventListener('abort', () => reject(controller.signal.reason));
        work(controller.signal).then(resolve, reject);
      });
    } finally {
      timer.stop();
      this.cancellers.delete(cancel);
      signal?.removeEventListener('abort', cancel);
    }
  }

  private async exchange(request: HttpRequest, newDownload: () => Download, signal: AbortSignal): Promise<Download> {
    const { url, session } = request;
    const proxy = await this.proxies.proxyFor(url, this.siteConfigs(request.forPage ?? url)?.proxyCountry, session);
    const refusal = this.guard.refusal(url) ?? (proxy ? await this.guard.refusalBeforeProxy(url) : null);
    if (refusal) throw refusal;
    const route = { url, proxy, sessionId: session?.id };
    const message = await this.messageFor(request, route);
    const download = await this.pool.exchange(route, message, newDownload, signal).catch((error) => {
      const failure = toLoadError(error, proxy !== undefined);
      if (proxy && failure.isTemporary && !request.signal?.aborted) this.proxies.reportFailure(proxy, session, error);
      throw failure;
    });
    if (download.status === PROXY_LOGIN_STATUS && isForwarded(route)) throw proxyRefusal(download.status);
    return download;
  }

  private async messageFor(
    { url, method = 'GET', headers: own, payload }: HttpRequest,
    route: Route,
  ): Promise<Message> {
    const headers = requestHeaders(this.settings.userAgent, this.siteConfigs(url), own);
    headers.host = url.host;
    // A merchant may have issued a fixed signature for this host, and that one goes first.
    if (this.sign && !headers.signature) Object.assign(headers, await this.sign(url));
    const login = basicAuthorization(url);
    if (login) headers.authorization ??= login;

    const path = url.pathname + url.search;
    if (!route.proxy || !isForwarded(route)) return { method, path, headers, body: payload };
    const proxyLogin = basicAuthorization(route.proxy);
    if (proxyLogin) headers['proxy-authorization'] = proxyLogin;
    return { method, path: url.origin + path, headers, body: payload };
  }
}
