import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

export interface LoggedRequest {
  /** With the query. */
  path: string;
  /** On the clock of `performance.now()`. */
  at: number;
  headers: IncomingHttpHeaders;
  /** Requests open at that moment, this one included. */
  concurrent: number;
}

export interface Reply {
  status?: number;
  headers?: Record<string, string | string[]>;
  body?: string | Uint8Array;
}

/** A string is an HTML page, nothing is a 404, and `HANDLED` leaves the response to the handler. */
export type Answer = string | Reply | undefined | typeof HANDLED;
export type Handler = (url: URL, request: IncomingMessage, response: ServerResponse) => Answer | Promise<Answer>;
export const HANDLED = Symbol('handled');

export interface Shop {
  origin: string;
  host: string;
  log: LoggedRequest[];
  url(path: string): string;
  /** The paths asked for, without robots.txt and sitemaps. */
  pagePaths(): string[];
  close(): Promise<void>;
}

export function routes(table: Record<string, Answer | Handler>): Handler {
  return (url, request, response) => {
    const route = table[url.pathname + url.search] ?? table[url.pathname];
    return typeof route === 'function' ? route(url, request, response) : route;
  };
}

export const redirect = (location: string, status = 302): Reply => ({ status, headers: { location } });
export const plainText = (body: string): Reply => ({ headers: { 'content-type': 'text/plain' }, body });

/** Serves a shop on a free loopback port, from a handler or a table of paths. */
export async function startShop(
  site: Handler | Record<string, Answer | Handler>,
  { address = '127.0.0.1', latencyMillis = 0 } = {},
): Promise<Shop> {
  const handler = typeof site === 'function' ? site : routes(site);
  const log: LoggedRequest[] = [];
  let open = 0;

  const server = createServer(async (request, response) => {
    log.push({ path: request.url ?? '', at: performance.now(), headers: request.headers, concurrent: ++open });
    response.once('close', () => open--);
    if (latencyMillis > 0) await sleep(latencyMillis);
    const answer = await handler(new URL(request.url ?? '/', `http://${request.headers.host}`), request, response);
    if (answer === HANDLED) return;
    const reply: Reply = typeof answer === 'string' ? { body: answer } : (answer ?? { status: 404, body: 'Not found' });
    response.writeHead(reply.status ?? 200, { 'content-type': 'text/html; charset=utf-8', ...reply.headers });
    response.end(reply.body);
  });
  server.on('upgrade', (request, socket) => {
    log.push({ path: request.url ?? '', at: performance.now(), headers: request.headers, concurrent: open });
    socket.destroy();
  });
  await new Promise<void>((resolve) => server.listen(0, address, resolve));

  const host = `${address}:${(server.address() as AddressInfo).port}`;
  return {
    origin: `http://${host}`,
    host,
    log,
    url: (path) => `http://${host}${path}`,
    pagePaths: () => log.map(({ path }) => path).filter((path) => !/robots\.txt|sitemap/.test(path)),
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
