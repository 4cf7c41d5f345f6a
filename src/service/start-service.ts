import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Input } from '../config/input.js';
import { InputError } from '../config/input-error.js';
import { OnDemandCrawl } from '../crawl/on-demand/on-demand-crawl.js';
import type { Log } from '../crawl/run/crawl-host.js';
import type { NetworkHost } from '../crawl/visit/loading-parts.js';
import { type Access, isLoopbackHostname } from './access.js';
import { Admission } from './admission.js';
import { createApp } from './app.js';
import { Readings } from './readings.js';
import { ServiceError } from './service-error.js';

export interface ServiceOptions extends NetworkHost {
  port: number;
  hostname: string;
  access: Access;
  log: Log;
}

export interface Service {
  origin: string;
  /**
   * After `stop` it takes no more calls, and resolves when those under way are answered. It rejects if the crawl fails.
   */
  serveUntil(stop: Promise<unknown>): Promise<void>;
}

/** A call sent just as the server closes an idle connection is lost, so this outlasts a proxy's usual minute. */
const KEEP_ALIVE_SECS = 65;
const IDLE_CHECK_MILLIS = 50;
const LISTEN_FAULTS: Record<string, string> = {
  EADDRINUSE: 'Another program is listening there. Choose another --port.',
  EACCES: 'This user may not listen there. Choose a --port above 1023.',
  EADDRNOTAVAIL: 'This machine has no such address. Choose another --host.',
  ENOTFOUND: 'That name is unknown. Choose another --host.',
};

export async function startService(input: Input, options: ServiceOptions): Promise<Service> {
  const { port, hostname, access, log } = options;
  if (access.kind === 'local' && !isLoopbackHostname(hostname)) {
    throw new InputError(`Others could reach ${hostname}. Set SHELFVOTE_TOKEN to listen there.`);
  }
  // A call's deadline allows for every attempt at the page, and for one rendering in the browser.
  const admission = new Admission(input.requestTimeoutSecs * (input.maxRequestRetries + 2));
  const crawl = new OnDemandCrawl(input, options);
  const app = createApp({ access, admission, readings: new Readings(crawl), log });
  const listener = getRequestListener(app.fetch, {
    // Hono would otherwise replace the global `Request` and `Response` for the whole process.
    overrideGlobalObjects: false,
    errorHandler: () => new ServiceError('bad-request', 'The Host header or the path is not valid.').toResponse(),
  });
  const server = createServer(
    { requestTimeout: admission.deadlineSecs * 1000, keepAliveTimeout: KEEP_ALIVE_SECS * 1000 },
    listener,
  );
  try {
    await once(server.listen(port, hostname), 'listening');
  } catch (error) {
    await crawl.close();
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new InputError(`Cannot listen on ${hostname}, port ${port}. ${LISTEN_FAULTS[code] ?? message}`);
  }
  const serveUntil = async (stop: Promise<unknown>): Promise<void> => {
    try {
      await Promise.race([stop, crawl.ended]);
    } finally {
      admission.isClosing = true;
      await drain(server, admission.deadlineSecs);
      await crawl.close();
    }
  };
  return { origin: originOf(server.address() as AddressInfo), serveUntil };
}

/**
 * Closes the server once its calls are answered. Node would keep a connection open after its last answer, and wait for
 * one that never sends a request.
 */
async function drain(server: Server, deadlineSecs: number): Promise<void> {
  const closingIdle = setInterval(() => server.closeIdleConnections(), IDLE_CHECK_MILLIS);
  const closingAll = setTimeout(() => server.closeAllConnections(), (deadlineSecs + 1) * 1000);
  await once(server.close(), 'close');
  clearInterval(closingIdle);
  clearTimeout(closingAll);
}

function originOf({ address, family, port }: AddressInfo): string {
  return `http://${family === 'IPv6' ? `[${address}]` : address}:${port}`;
}
