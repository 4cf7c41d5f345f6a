import { onTestFinished } from 'vitest';
import { parseSettings } from '../../../src/config/input.js';
import { HttpClient, type HttpRequest } from '../../../src/crawl/net/http-client.js';

/** A client for one test, to which every name is loopback and the origin's host is allowed. */
export function clientFor(origin: string, settings: object = {}) {
  const resolveHost = async () => [{ address: '127.0.0.1', family: 4 }];
  const client = new HttpClient(parseSettings(settings), [origin], { resolveHost });
  onTestFinished(() => client.close());
  const send = (path: string, request: Partial<HttpRequest> = {}) =>
    client.send({ url: new URL(path, origin), limit: { bytes: 2 ** 24 }, ...request });
  /** The body, or why there is none. */
  const text = (path: string, request?: Partial<HttpRequest>) =>
    send(path, request).then(
      ({ body }) => body.toString(),
      ({ message }) => `failed: ${message}`,
    );
  return { send, text };
}
