import { type ClientRequest, request as httpRequest, type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { TLSSocket } from 'node:tls';
import type { Settings } from '../../config/input.js';
import type { CrawlHost, ProxyChooser } from '../run/crawl-host.js';
import { type SiteConfigs, siteConfigsOf } from '../run/site-configs.js';
import { AddressGuard } from './address-guard.js';
import { Agents } from './agents.js';
import { LoadError, toLoadError } from './load-error.js';
import { type BodyLimit, BodyReader } from './read-body.js';
import { requestHeaders } from './request-headers.js';

export interface HttpRequest {
  url: URL;
  limit: BodyLimit;
  /** With names in lower case. The user agent and the site config's are added. */
  headers?: Record<string, string>;
  method?: string;
  payload?: Buffer;
  /** The page whose market decides the proxy's country, if it is not `url`. */
  forPage?: URL;
  /** Says from the headers that the body is not worth downloading. It is then empty. */
  skipBody?: (status: number, headers: IncomingHttpHeaders) => boolean;
  /** Called when the request has left this machine. */
  onSent?: () => void;
  signal?: AbortSignal;
}

export interface HttpResponse {
  url: URL;
  status: number;
  headers: IncomingHttpHeaders;
  /** Decompressed, but not decoded. */
  body: Buffer;
}

/** Shops with long content security policies and many cookies pass Node's 16 kB. */
const LARGEST_HEADERS = 256 * 1024;

/** Every request of a run, the browser's included, goes through here. It follows no redirect. */
export class HttpClient {
  readonly guard: AddressGuard;
  readonly siteConfigs: SiteConfigs;
  private readonly agents: Agents;
  private readonly bodies = new BodyReader();
  private readonly chooseProxy: ProxyChooser;
  private readonly cancellers = new Set<() => void>();
  private isClosed = false;

  constructor(
    private readonly settings: Settings,
    namedUrls: readonly string[],
    host: Pick<CrawlHost, 'chooseProxy' | 'resolveHost'> = {},
  ) {
    const namedHosts = [...namedUrls.map((url) => new URL(url).host), ...settings.siteConfigs.map(({ host }) => host)];
    this.guard = new AddressGuard(namedHosts, host.resolveHost);
    this.siteConfigs = siteConfigsOf(settings);
    this.agents = new Agents(this.guard);
    this.chooseProxy = host.chooseProxy ?? inTurn(settings.proxyConfiguration?.proxyUrls ?? []);
  }

  /** Rejects with a `LoadError`. The time limit covers the whole exchange, so a dripping body cannot outlast it. */
  send(request: HttpRequest): Promise<HttpResponse> {
    const { requestTimeoutSecs } = this.settings;
    return new Promise<HttpResponse>((resolve, reject) => {
      const exchange: Exchange = { isOver: false, isProxied: false };
      const end = (): void => {
        exchange.isOver = true;
        clearTimeout(timer);
        this.cancellers.delete(cancel);
        request.signal?.removeEventListener('abort', cancel);
      };
      const fail = (error: unknown): void => {
        end();
        exchange.outgoing?.destroy();
        reject(toLoadError(error, exchange.isProxied));
      };
      const cancel = (): void => fail(new LoadError('interrupted', 'The request was cancelled.'));
      const timer = setTimeout(
        () => fail(new LoadError('interrupted', `The request timed out after ${requestTimeoutSecs} s.`)),
        requestTimeoutSecs * 1000,
      );
      if (this.isClosed || request.signal?.aborted) return cancel();
      this.cancellers.add(cancel);
      request.signal?.addEventListener('abort', cancel);
      this.exchange(request, exchange).then((response) => {
        end();
        resolve(response);
      }, fail);
    });
  }

  /** Cancels the requests under way, and all later ones. */
  close(): void {
    this.isClosed = true;
    for (const cancel of this.cancellers) cancel();
    this.agents.close();
  }

  private async exchange(request: HttpRequest, exchange: Exchange): Promise<HttpResponse> {
    const { url } = request;
    const proxyUrl = await this.chooseProxy(this.siteConfigs(request.forPage ?? url)?.proxyCountry);
    const refusal = this.guard.refusal(url) ?? (proxyUrl ? await this.guard.refusalBeforeProxy(url) : null);
    if (refusal) throw refusal;
    exchange.isProxied = Boolean(proxyUrl);
    const agent = await this.agents.for(url, proxyUrl);
    if (exchange.isOver) throw new Error('The request ended before it was sent.');

    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const headers = requestHeaders(this.settings.userAgent, this.siteConfigs(url), request.headers);
      const options = { agent, headers, method: request.method, maxHeaderSize: LARGEST_HEADERS };
      exchange.outgoing = (url.protocol === 'https:' ? httpsRequest : httpRequest)(url, options, resolve)
        .on('error', reject)
        .end(request.payload, request.onSent);
    });
    const { statusCode: status = 0, headers } = response;
    // The agent passes on a proxy's refusal of a tunnel as if the shop had sent it.
    if (proxyUrl && (status === 407 || (url.protocol === 'https:' && !(response.socket instanceof TLSSocket)))) {
      throw new LoadError(status === 407 ? 'untrusted' : 'unreachable', `The proxy refused with HTTP ${status}.`);
    }
    if (!request.skipBody?.(status, headers)) {
      return { url, status, headers, body: await this.bodies.read(response, request.limit) };
    }
    response.destroy();
    return { url, status, headers, body: Buffer.alloc(0) };
  }
}

interface Exchange {
  isOver: boolean;
  isProxied: boolean;
  outgoing?: ClientRequest;
}

function inTurn(proxyUrls: readonly string[]): ProxyChooser {
  let turn = 0;
  return async () => proxyUrls[turn++ % proxyUrls.length];
}
