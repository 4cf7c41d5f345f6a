import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createSecureServer, type Http2ServerRequest, type Http2ServerResponse } from 'node:http2';
import type { AddressInfo, Server, Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import tls from 'node:tls';
import { onTestFinished, vi } from 'vitest';

/** Listens on a free loopback port until the test ends. */
export async function listen(server: Server): Promise<number> {
  const sockets = new Set<Socket>();
  server.on('connection', (socket: Socket) => sockets.add(socket.on('error', () => {})));
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return (server.address() as AddressInfo).port;
}

/** A root, an intermediate, and a certificate for `shop.example` and 127.0.0.1. */
function makeChain() {
  const folder = mkdtempSync(join(tmpdir(), 'shelfvote-test-'));
  const issue = (name: string, options: string) => {
    const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name} -keyout ${name}.key -out ${name}.pem ${options}`;
    execFileSync('openssl', request.trim().split(' '), { cwd: folder, stdio: 'ignore' });
    return readFileSync(join(folder, `${name}.pem`), 'utf8');
  };
  const root = issue('root', '');
  const intermediate = issue('intermediate', '-CA root.pem -CAkey root.key');
  const leaf = issue(
    'leaf',
    '-CA intermediate.pem -CAkey intermediate.key -addext subjectAltName=DNS:shop.example,IP:127.0.0.1',
  );
  const key = readFileSync(join(folder, 'leaf.key'));
  rmSync(folder, { recursive: true });
  return { root, intermediate, leaf, key };
}
let chain: ReturnType<typeof makeChain> | undefined;

export function untrustedCertificate() {
  chain ??= makeChain();
  return { key: chain.key, cert: chain.leaf + chain.intermediate + chain.root };
}

/** A server's key and certificates, whose root this process trusts until the test ends. */
export function trustedCertificate({ sendsIntermediate = true } = {}) {
  chain ??= makeChain();
  const { root, intermediate, leaf, key } = chain;
  if (!vi.isMockFunction(tls.createSecureContext)) {
    const create = tls.createSecureContext;
    const trust = vi
      .spyOn(tls, 'createSecureContext')
      .mockImplementation((options) => create({ ...options, ca: root }));
    onTestFinished(() => trust.mockRestore());
  }
  return { key, cert: sendsIntermediate ? leaf + intermediate : leaf };
}

/** A shop that speaks HTTP/2 and HTTP/1.1 over TLS, and has no robots.txt. */
export async function openSecureShop(
  handle: (request: Http2ServerRequest, response: Http2ServerResponse) => unknown,
  certificate = trustedCertificate(),
) {
  const log: { path: string; version: string; remotePort?: number }[] = [];
  const server = createSecureServer({ ...certificate, allowHTTP1: true }, (request, response) => {
    log.push({ path: request.url, version: request.httpVersion, remotePort: request.socket.remotePort });
    request.stream?.on('error', () => {});
    if (request.url === '/robots.txt') response.writeHead(404).end();
    else handle(request, response);
  });
  const port = await listen(server);
  return { port, log, url: (path: string) => `https://shop.example:${port}${path}` };
}
