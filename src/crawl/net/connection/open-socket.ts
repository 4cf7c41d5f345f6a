import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { isIP, type Socket } from 'node:net';
import { unescape as percentDecode } from 'node:querystring';
import { connect as connectTls } from 'node:tls';
import { type AddressGuard, bareHostname } from '../address-guard.js';
import { LoadError, proxyRefusal } from '../load-error.js';
import { raceAddresses } from './race-addresses.js';

/** Where a connection goes, and through which proxy. */
export interface Route {
  url: URL;
  proxy: URL | undefined;
  /** Sessions share no connection, since a proxy service gives each tunnel its own address. */
  sessionId: string | undefined;
}

const DEFAULT_PORTS: Record<string, number> = { 'http:': 80, 'https:': 443 };
const SOCKS_PORT = 1080;
const HTTP_1 = ['http/1.1'];
const HTTP_2_OR_1 = ['h2', 'http/1.1'];

/** Plain HTTP is handed to an HTTP proxy as it is. Everything else goes through a tunnel. */
export function isForwarded({ url, proxy }: Route): boolean {
  return url.protocol === 'http:' && proxy !== undefined && !isSocks(proxy);
}

export function basicAuthorization({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined;
  return `Basic ${Buffer.from(`${percentDecode(username)}:${percentDecode(password)}`).toString('base64')}`;
}

/** Opens a connection that is ready for HTTP. Without a proxy, it goes to the very address that the guard checked. */
export async function openSocket(
  route: Route,
  guard: AddressGuard,
  { allowsHttp2, signal }: { allowsHttp2: boolean; signal: AbortSignal },
): Promise<Socket> {
  const { url, proxy } = route;
  let socket = await raceAddresses(
    await (proxy ? guard.resolve(proxy) : guard.allowedAddresses(url)),
    portOf(proxy ?? url),
    signal,
  );
  const destroy = (): void => void socket.destroy(signal.reason);
  const secure = async (server: URL, protocols: string[]): Promise<void> => {
    socket = startTls(socket, server, protocols);
    await once(socket, 'secureConnect');
  };
  signal.addEventListener('abort', destroy);
  try {
    if (proxy?.protocol === 'https:') await secure(proxy, HTTP_1);
    if (proxy && isSocks(proxy)) await openSocksTunnel(socket, url, proxy, guard);
    else if (proxy && !isForwarded(route)) await openHttpTunnel(socket, url, proxy);
    if (url.protocol === 'https:') await secure(url, allowsHttp2 ? HTTP_2_OR_1 : HTTP_1);
    return socket;
  } catch (error) {
    socket.destroy();
    throw error;
  } finally {
    signal.removeEventListener('abort', destroy);
  }
}

function startTls(socket: Socket, url: URL, protocols: string[]): Socket {
  const host = bareHostname(url);
  // TLS names a server without the final dot, and never by its IP address.
  const servername = isIP(host) ? undefined : host.replace(/\.$/, '');
  // An error between two requests would otherwise end the process.
  return connectTls({ socket, host, servername, ALPNProtocols: protocols }).on('error', () => {});
}

async function openHttpTunnel(socket: Socket, url: URL, proxy: URL): Promise<void> {
  const target = `${url.hostname}:${portOf(url)}`;
  const authorization = basicAuthorization(proxy);
  const headers = {
    host: target,
    connection: 'keep-alive',
    ...(authorization && { 'proxy-authorization': authorization }),
  };
  const asking = request({ method: 'CONNECT', path: target, headers, createConnection: () => socket }).end();
  const [{ statusCode = 0 }] = (await once(asking, 'connect')) as [IncomingMessage];
  if (statusCode !== 200) throw proxyRefusal(statusCode);
}

async function openSocksTunnel(socket: Socket, url: URL, proxy: URL, guard: AddressGuard): Promise<void> {
  const { SocksClient } = await import('socks');
  const type = proxy.protocol.startsWith('socks4') ? 4 : 5;
  // As in curl, `socks4` and `socks5` are given an address, and the other schemes resolve the name themselves.
  const addresses = /^socks[45]:$/.test(proxy.protocol) ? await guard.allowedAddresses(url) : [];
  const host = (addresses.find(({ family }) => family === 4) ?? addresses[0])?.address ?? bareHostname(url);
  const login = { userId: percentDecode(proxy.username), password: percentDecode(proxy.password) };
  await SocksClient.createConnection({
    command: 'connect',
    existing_socket: socket,
    proxy: { host: bareHostname(proxy), port: portOf(proxy), type, ...login },
    destination: { host, port: portOf(url) },
  }).catch((error: Error) => {
    throw new LoadError('unreachable', `The proxy refused: ${error.message}.`);
  });
}

function isSocks({ protocol }: URL): boolean {
  return protocol.startsWith('socks');
}

function portOf({ port, protocol }: URL): number {
  return Number(port) || (DEFAULT_PORTS[protocol] ?? SOCKS_PORT);
}
