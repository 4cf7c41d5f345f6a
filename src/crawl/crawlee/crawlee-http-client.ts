import { Readable } from 'node:stream';
import type { CheerioCrawlingContext } from '@crawlee/cheerio';
import type {
  BaseHttpClient,
  HttpRequest as CrawleeRequest,
  HttpResponse as CrawleeResponse,
  ResponseTypes,
  StreamingHttpResponse,
} from '@crawlee/core';
import { PAGE_LIMITS } from '../../model/limits.js';
import type { HttpClient, HttpRequest, Send } from '../net/http-client.js';
import type { ProxySession } from '../net/proxies.js';

/** Options that Crawlee's request type lacks. Crawlee passes unknown options on to the client unchanged. */
type Extras = Partial<Pick<HttpRequest, 'limit' | 'skipBody' | 'onSent'>>;

/**
 * The crawler's `httpClient`, so that whatever Crawlee sends meets the address guard, the proxy session and the limits.
 * It follows no redirect, since each hop must pass the host gate.
 */
export class CrawleeHttpClient implements BaseHttpClient {
  constructor(private readonly client: HttpClient) {}

  async sendRequest<Type extends keyof ResponseTypes = 'text'>(
    request: CrawleeRequest<Type>,
  ): Promise<CrawleeResponse<Type>> {
    const { limit = { bytes: PAGE_LIMITS.bytes }, skipBody, onSent } = request as Extras;
    const given = Object.entries(request.headers ?? {}).filter(([, value]) => value !== undefined);
    const { url, status, headers, body } = await this.client.send({
      url: new URL(request.url),
      method: request.method?.toUpperCase(),
      headers: Object.fromEntries(given.map(([name, value]) => [name.toLowerCase(), String(value)])),
      payload: request.body === undefined ? undefined : Buffer.from(request.body as string | Buffer),
      session: request.sessionToken as ProxySession | undefined,
      signal: request.signal,
      limit,
      skipBody,
      onSent,
    });
    const answer = { url: url.href, statusCode: status, headers, trailers: {}, redirectUrls: [], complete: true };
    return { ...answer, request, body: bodyAs(request.responseType ?? 'text', body) as ResponseTypes[Type] };
  }

  async stream(request: CrawleeRequest): Promise<StreamingHttpResponse> {
    const { body, ...response } = await this.sendRequest({ ...request, responseType: 'buffer' });
    const done = (bytes: number): StreamingHttpResponse['uploadProgress'] => ({ percent: 1, transferred: bytes });
    return {
      ...response,
      request,
      stream: Readable.from([body]),
      downloadProgress: done(body.length),
      uploadProgress: done(0),
    };
  }
}

/** Sends through a handler's `sendRequest`, by the request's own session or else the one that Crawlee picked. */
export function senderOf({ sendRequest, session: picked }: CheerioCrawlingContext): Send {
  return async ({ url, headers, session = picked, limit, skipBody, onSent }) => {
    const options = { url, headers, sessionToken: session, responseType: 'buffer', limit, skipBody, onSent };
    const response = await sendRequest<Buffer>(options as Parameters<typeof sendRequest>[0]);
    return { url, status: response.statusCode, headers: response.headers, body: response.body };
  };
}

function bodyAs(type: keyof ResponseTypes, body: Buffer): unknown {
  if (type === 'buffer') return body;
  return type === 'json' ? JSON.parse(body.toString()) : body.toString();
}
