import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname } from 'node:path';

const folder = new URL('../fixtures/demo-shop/', import.meta.url);
const CONTENT_TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.xml': 'application/xml',
};

/** Serves the invented shop on loopback, on a free port unless one is given. It keeps no process alive. */
export async function serveDemoShop(port = 0) {
  const files = readdirSync(folder, { recursive: true })
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => extname(file) in CONTENT_TYPES);
  const fileAt = new Map(files.map((file) => [`/${file.replace(/(?:index)?\.html$/, '')}`, file]));

  const server = createServer((request, response) => {
    const file = fileAt.get(request.url.split('?')[0]);
    if (!file) return response.writeHead(404, { 'content-type': 'text/plain' }).end('Not found');
    const body = readFileSync(new URL(file, folder), 'utf8').replaceAll('https://shop.example', origin);
    response.writeHead(200, { 'content-type': CONTENT_TYPES[extname(file)] }).end(body);
  });
  await once(server.unref().listen(port, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    origin,
    close: () => {
      server.close();
      server.closeAllConnections();
    },
  };
}
