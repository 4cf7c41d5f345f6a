import type { AddressGuard } from '../address-guard.js';
import { ExpiringMap } from '../expiring-map.js';
import { codeOf, isReset, LoadError } from '../load-error.js';
import { Connection, exchangeLeniently, type Message, type Receiver } from './connection.js';
import { openSocket, type Route } from './open-socket.js';

/** Most servers close an idle connection after five seconds, and a crawl of thousands of hosts would pile them up. */
const IDLE_MILLIS = 4_000;
/**
 * How long an origin stays on the lenient HTTP/1.1 client. It is short, since a server's restart also looks like an
 * HTTP/2 fault.
 */
const LENIENT_MILLIS = 60_000;
const REPEATABLE_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);

/** The connections of one run. It sends a request again where the fault is the connection's and not the shop's. */
export class ConnectionPool {
  private readonly idle = new Map<string, { connection: Connection; expiry: NodeJS.Timeout }[]>();
  private readonly lenientOrigins = new ExpiringMap<true>(LENIENT_MILLIS);

  constructor(private readonly guard: AddressGuard) {}

  /** `newReceiver` is called for each try, and the one that got the response is given back. */
  async exchange<R extends Receiver>(
    route: Route,
    message: Message,
    newReceiver: () => R,
    signal: AbortSignal,
  ): Promise<R> {
    const { origin } = route.url;
    if (this.lenientOrigins.get(origin)) return this.exchangeLeniently(route, message, newReceiver(), signal);
    const key = route.proxy ? `${origin} ${route.proxy.href} ${route.sessionId}` : origin;

    for (let reused = this.takeIdle(key); ; reused = undefined) {
      const connection =
        reused ?? new Connection(origin, await openSocket(route, this.guard, { allowsHttp2: true, signal }));
      const receiver = newReceiver();
      try {
        await untilAborted(
          signal,
          () => connection.close(),
          () => connection.exchange(message, receiver),
        );
        this.keepIdle(key, connection);
        return receiver;
      } catch (error) {
        connection.close();
        if (signal.aborted || error instanceof LoadError || !REPEATABLE_METHODS.has(message.method)) throw error;
        const isGoingAway = connection.isHttp2 && /GOAWAY|REFUSED_STREAM/.test(String(error));
        // The server closed an idle connection while the request was on its way.
        if (reused && (isGoingAway || (isReset(error) && !receiver.hasHeaders))) continue;
        if (!isGoingAway && !isProtocolFault(error)) throw error;
        this.lenientOrigins.set(origin, true);
        return this.exchangeLeniently(route, message, newReceiver(), signal);
      }
    }
  }

  close(): void {
    for (const { connection, expiry } of [...this.idle.values()].flat()) {
      clearTimeout(expiry);
      connection.close();
    }
    this.idle.clear();
  }

  private async exchangeLeniently<R extends Receiver>(
    route: Route,
    message: Message,
    receiver: R,
    signal: AbortSignal,
  ): Promise<R> {
    const socket = await openSocket(route, this.guard, { allowsHttp2: false, signal });
    await untilAborted(
      signal,
      () => socket.destroy(),
      () => exchangeLeniently(socket, message, receiver),
    );
    return receiver;
  }

  private takeIdle(key: string): Connection | undefined {
    const waiting = this.idle.get(key);
    const newest = waiting?.pop();
    if (waiting?.length === 0) this.idle.delete(key);
    if (!newest) return undefined;
    clearTimeout(newest.expiry);
    if (newest.connection.isOpen) return newest.connection;
    newest.connection.close();
    return this.takeIdle(key);
  }

  private keepIdle(key: string, connection: Connection): void {
    const waiting = this.idle.get(key) ?? [];
    const closeOldest = (): void => {
      waiting.shift()?.connection.close();
      if (waiting.length === 0) this.idle.delete(key);
    };
    waiting.push({ connection, expiry: setTimeout(closeOldest, IDLE_MILLIS).unref() });
    this.idle.set(key, waiting);
  }
}

async function untilAborted(signal: AbortSignal, stop: () => void, work: () => Promise<void>): Promise<void> {
  if (signal.aborted) stop();
  signal.throwIfAborted();
  signal.addEventListener('abort', stop);
  try {
    await work();
  } finally {
    signal.removeEventListener('abort', stop);
  }
}

/** The answer broke a rule of HTTP/1.1 or of HTTP/2. A body that merely stops short breaks none of them. */
function isProtocolFault(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  if (error.name === 'HTTPParserError') return !/EOF/.test(error.message);
  return /^ERR_HTTP2_(SESSION_)?ERROR$/.test(codeOf(error)) || /PROTOCOL_ERROR|HTTP_1_1_REQUIRED/.test(error.message);
}
