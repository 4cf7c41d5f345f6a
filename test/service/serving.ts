import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { parseServiceInput } from '../../src/service/service-input.js';
import { startService } from '../../src/service/start-service.js';

/** `fetch` would not send a `Host` of our choice. */
export function call(origin, path, { method = 'GET', headers = {}, body = undefined, signal = undefined } = {}) {
  return new Promise((resolve, reject) => {
    const outgoing = request(origin + path, { method, headers, signal, agent: false }, async (response) => {
      const raw = await text(response);
      const json = response.headers['content-type']?.includes('json') ? JSON.parse(raw) : undefined;
      resolve({ status: response.statusCode, headers: response.headers, raw, json });
    }).on('error', reject);
    if (typeof body === 'function') body(outgoing);
    else outgoing.end(body);
  });
}

export const query = (url) => `?url=${encodeURIComponent(url)}`;
export const refusalOf = ({ status, json }) => [status, json.error?.code];

/** A service for one test, which may reach `shops`. */
export async function serving(shops = [], settings = {}, options = {}) {
  const given = { startUrls: shops.map(({ origin }) => origin), maxRequestsPerMinutePerHost: 0, ...settings };
  const log = () => {};
  const place = { port: 0, hostname: '127.0.0.1', access: { kind: 'local' }, log, ...options };
  const { origin, serveUntil } = await startService(parseServiceInput({ browser: 'never', ...given }, log), place);
  let stop: (value?: unknown) => void;
  const served = serveUntil(new Promise((resolve) => (stop = resolve)));
  onTestFinished(() => {
    stop();
    return served;
  });
  return {
    origin,
    call: (path, how?) => call(origin, path, how),
    load: (url, how?) => call(origin, `/extract${query(url)}`, how),
    post: (url, body, headers = {}) => call(origin, `/extract${query(url)}`, { method: 'POST', body, headers }),
  };
}
