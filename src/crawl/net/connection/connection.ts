import { type IncomingMessage, request as requestWithNode } from 'node:http';
import type { Socket } from 'node:net';
import type { TLSSocket } from 'node:tls';
import { Client } from 'undici';
import { MEGABYTE } from '../../../model/limits.js';

/** A request as it goes on the wire. */
export interface Message {
  method: string;
  /** The whole URL, when an HTTP proxy forwards it. */
  path: string;
  headers: Record<string, string>;
  body: Buffer | undefined;
}

/** Takes a response as it arrives. A method that gives `false` ends the download, and one that throws fails it. */
export interface Receiver {
  readonly hasHeaders: boolean;
  onSent(): void;
  onHeaders(status: number, headers: RawHeaders): boolean;
  onData(chunk: Buffer): boolean;
}

export type RawHeaders = Record<string, string | string[] | undefined>;

/** Shops with long content security policies and many cookies exceed Node's default of 16 kB. */
const LARGEST_HEADERS = 256 * 1024;
/** A whole page fits, so HTTP/2 needs no extra round trips to go on sending. */
const HTTP_2_WINDOW_BYTES = 16 * MEGABYTE;
/** undici's timeouts are off, since `HttpClient` has one for the whole exchange. */
const NO_TIMEOUTS = { headersTimeout: 0, bodyTimeout: 0, pingInterval: 0 };

/**
 * One socket, over which undici speaks HTTP/2 or HTTP/1.1. It carries one request at a time, so that closing it for a
 * stalled or oversized response affects no other page.
 */
export class Connection {
  readonly isHttp2: boolean;
  private readonly client: Client;

  constructor(
    origin: string,
    private readonly socket: Socket,
  ) {
    this.isHttp2 = (socket as TLSSocket).alpnProtocol === 'h2';
    let isHandedOver = false;
    this.client = new Client(origin, {
      ...NO_TIMEOUTS,
      maxHeaderSize: LARGEST_HEADERS,
      initialWindowSize: HTTP_2_WINDOW_BYTES,
      connectionWindowSize: HTTP_2_WINDOW_BYTES,
      // undici would reconnect by itself, and it is given only this socket.
      connect: (_, callback) => {
        const isClosed = isHandedOver || socket.destroyed;
        isHandedOver = true;
        const reset = (): Error => Object.assign(new Error('The socket is closed.'), { code: 'ECONNRESET' });
        queueMicrotask(() => (isClosed ? callback(reset(), null) : callback(null, socket)));
      },
    });
  }

  get isOpen(): boolean {
    return !this.socket.destroyed;
  }

  exchange(message: Message, receiver: Receiver): Promise<void> {
    return new Promise((resolve, reject) => {
      const receive = (take: () => boolean): void => {
        try {
          if (take()) return;
          resolve();
        } catch (error) {
          reject(error);
        }
        this.close();
      };
      this.client.dispatch(message, {
        // undici writes the request right after this call.
        onRequestStart: () => queueMicrotask(() => receiver.onSent()),
        onResponseStart: (_, status, headers) => {
          if (status >= 200) receive(() => receiver.onHeaders(status, this.isHttp2 ? asOnTheWire(headers) : headers));
        },
        onResponseData: (_, chunk) => receive(() => receiver.onData(chunk)),
        onResponseEnd: () => resolve(),
        onResponseError: (_, error) => reject(error),
      });
    });
  }

  close(): void {
    this.client.destroy().catch(() => {});
    this.socket.destroy();
  }
}

/** Over HTTP/2, undici encodes a header's bytes above 127 as UTF-8 a second time, which would garble a `Location`. */
function asOnTheWire(headers: RawHeaders): RawHeaders {
  const undo = (value: string): string => (/[\x80-\xff]/.test(value) ? Buffer.from(value, 'latin1').toString() : value);
  return Object.fromEntries(Object.entries(headers).map(([name, value = []]) => [name, [value].flat().map(undo)]));
}

/**
 * Makes one request with Node's lenient HTTP/1.1 parser, and closes the socket. Browsers accept what undici refuses:
 * lines that end in a bare LF, and the control character that Imperva puts in a cookie on purpose. Leniency is safe
 * here because no second response is ever read from the socket.
 */
export async function exchangeLeniently(socket: Socket, message: Message, receiver: Receiver): Promise<void> {
  const { body, ...head } = message;
  const options = { ...head, createConnection: () => socket, insecureHTTPParser: true, maxHeaderSize: LARGEST_HEADERS };
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      requestWithNode(options, resolve)
        .on('error', reject)
        .end(body, () => receiver.onSent());
    });
    if (!receiver.onHeaders(response.statusCode ?? 0, response.headers)) return;
    for await (const chunk of response) if (!receiver.onData(chunk)) return;
  } finally {
    socket.destroy();
  }
}
