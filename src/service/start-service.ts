import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Input } from '../config/input.js';
import { InputError } from '../config/input-error.js';
import { OnDemandCrawl } from '../crawl/on-demand/on-demand-crawl.js';
import type { Log } from '../crawl/run/crawl-host.js';
import type { NetworkHost } from '../crawl/visit/loading-parts.js';
import { type Access, isLoopback } from './access.js';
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
  /** After `stop` it takes no more calls, and resolves when those under way are answered. It rejects on a breakdown. */
  serveUntil(stop: Promise<unknown>): Promise<void>;
}

const IDLE_CHECK_MILLIS = 50;
const LISTEN_FAULTS: Record<string, string> = {
  EADDRINUSE: 'Another program is listening there. Choose another --port.',
  EACCES: 'This user may not listen there. Choose a --port above 1023.',
  EADDRNOTAVAIL: 'This machine has no such address. Choose another --host.',
  ENOTFOUND: 'That name is unknown. Choose another --host.',
};

export async function startService(input: Input, options: ServiceOptions): Promise<Service> {
  const { port, hostname, access, log } = options;
  if (access.kind === 'local' && !isLoopback(hostname)) {
    throw new InputError(`Others could reach ${hostname}. Set SHELFVOTE_TOKEN to listen there.`);
  }
  // Each attempt at the page, and one turn in the browser.
  const admission = new Admission(input.requestTimeoutSecs * (input.maxRequestRetries + 2));
  const crawl = new OnDemandCrawl(input, options);
  const app = createApp({ access, admission, readings: new Readings(crawl), log });
  const listener = getRequestListener(app.fetch, {
    // A program that serves from its own process keeps its own Request and Response.
    overrideGlobalObjects: false,
    errorHandler: () => new ServiceError('bad-request', 'The Host header or the path is not valid.').toResponse(),
  });
  const server = createServer({ requestTimeout: admission.deadlineSecs * 1000 }, listener);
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

/** Node keeps a connection open after its last answer, and waits for one that never sends a request. */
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
