import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import { connect, createServer as createTcpServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { listen, openSecureShop, trustedCertificate } from '../../helpers/secure-shop.js';
import { redirect } from '../../helpers/shop.js';
import { productPage, scriptedProductPage, shopProduct } from '../../helpers/shop-pages.js';
import { crawl, endsOf, openShop } from '../crawling.js';
import { clientFor } from './client.js';

const PASSWORD = 'c0rrect-h@rse';
const AUTHORIZATION = `Basic ${btoa(`me:${PASSWORD}`)}`;
const withPassword = (host: string, password = PASSWORD, scheme = 'http') =>
  `${scheme}://me:${encodeURIComponent(password)}@${host}`;
const numberIn = (path: string) => Number(/\d+/.exec(path)?.[0] ?? 0);
const range = (count: number) => Array.from({ length: count }, (_, n) => n);
const productShop = () => openSecureShop(({ url }, response) => response.end(productPage(shopProduct(numberIn(url)))));

function relay(socket: Socket, port: number) {
  socket.pipe(connect(port, '127.0.0.1').on('error', () => socket.destroy())).pipe(socket);
}

/** A proxy whose every tunnel leads to one loopback port. */
async function openTunnels(port: number, server = createServer()) {
  const targets: unknown[] = [];
  server.on('connect', ({ headers, url }, socket: Socket) => {
    socket.on('error', () => {});
    if (headers['proxy-authorization'] !== AUTHORIZATION) return void socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    targets.push(url);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    relay(socket, port);
  });
  return { host: `127.0.0.1:${await listen(server)}`, targets };
}

afterEach(() => vi.unstubAllEnvs());

describe('a proxy', () => {
  test("carries robots.txt and the pages, in a site config's country, and never a private name", async () => {
    const proxy = await openShop(({ pathname }, { headers }) => {
      if (headers['proxy-authorization'] !== AUTHORIZATION) return { status: 407 };
      if (pathname === '/hop') return redirect('http://inside.example/p');
      return pathname === '/p' ? productPage(shopProduct(1)) : undefined;
    });
    const countries = new Set();
    const chooseProxy = async (country?: string) => countries.add(country) && withPassword(proxy.host);
    const siteConfigs = [{ host: 'shop.example', reason: 'German prices', proxyCountry: 'DE' }];
    const { summary } = await crawl(
      { startUrls: ['http://shop.example/p', 'http://shop.example/hop'], siteConfigs },
      { chooseProxy },
    );
    expect(summary.outcomes).toMatchObject({ accepted: 1, disallowed: 1 });
    expect(proxy.log.map(({ path }) => path).sort()).toEqual(
      ['/hop', '/p', '/robots.txt'].map((path) => `http://shop.example${path}`),
    );
    expect([...countries][0]).toBe('DE');
  });

  test('tunnels TLS, and its refusal is told from the shop’s and shows no password', async () => {
    const shop = await productShop();
    const { host } = await openTunnels(shop.port);
    const inputWith = (password?: string) => ({
      startUrls: ['https://shop.example/p'],
      proxyConfiguration: { proxyUrls: [withPassword(host, password)] },
      maxRequestRetries: 0,
    });
    const sound = await crawl(inputWith());
    expect([sound.accepted.length, shop.log.map(({ path }) => path)]).toEqual([1, ['/robots.txt', '/p']]);

    const refused = await crawl(inputWith('wrong-passw0rd'));
    expect(endsOf(refused.skipped)).toEqual({ '/p': 'failed: The proxy refused with HTTP 403.' });
    const chooseProxy = () => Promise.reject(new Error(`No route to ${withPassword(host)} for ${PASSWORD}`));
    const leaky = await crawl(inputWith(), { chooseProxy });
    expect(leaky.skipped[0].reason).toContain(`No route to http://***@${host} for ***`);
    const written = [sound, refused, leaky].flatMap(({ directory, logged }) => [
      ...logged,
      ...readdirSync(directory, { recursive: true, withFileTypes: true })
        .filter((file) => file.isFile())
        .map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8')),
    ]);
    expect(written.join()).not.toMatch(/passw0rd|c0rrect/);
  });

  test('may itself be behind TLS', async () => {
    const shop = await productShop();
    const { host } = await openTunnels(shop.port, createHttpsServer(trustedCertificate()));
    const proxyConfiguration = { proxyUrls: [withPassword(host, PASSWORD, 'https')] };
    expect(await clientFor('https://shop.example', { proxyConfiguration }).text('/p1')).toContain('WS-1001');
  });

  test.each([
    ['socks5h', 'shop.example'],
    ['socks5', '\x7f\0\0\x01'],
  ])('may speak %s', async (scheme, destination) => {
    const shop = await productShop();
    const received: string[] = [];
    const server = createTcpServer(async (socket) => {
      for (const reply of [
        [5, 2],
        [1, 0],
        [5, 0, 0, 1, 0, 0, 0, 0, 0, 0],
      ]) {
        received.push((await once(socket, 'data'))[0].toString('latin1'));
        socket.write(Buffer.from(reply));
      }
      relay(socket, shop.port);
    });
    const proxyConfiguration = { proxyUrls: [withPassword(`127.0.0.1:${await listen(server)}`, PASSWORD, scheme)] };
    expect(await clientFor('https://shop.example', { proxyConfiguration }).text('/p1')).toContain('WS-1001');
    expect(received.slice(1)).toEqual([expect.stringContaining(PASSWORD), expect.stringContaining(destination)]);
  });

  test('is taken from HTTPS_PROXY, with or without a scheme, except for the hosts in NO_PROXY', async () => {
    const shop = await productShop();
    const { host, targets } = await openTunnels(shop.port);
    const loads = () => clientFor(shop.url('/')).text('/p1');
    for (const proxy of [withPassword(host), withPassword(host).replace('http://', '')]) {
      vi.stubEnv('HTTPS_PROXY', proxy);
      expect(await loads()).toContain('WS-1001');
    }
    vi.stubEnv('NO_PROXY', 'other.example,shop.example');
    expect(await loads()).toContain('WS-1001');
    expect(targets).toEqual(range(2).map(() => `shop.example:${shop.port}`));
  });

  test('that is down costs no page while another works', async () => {
    const shop = await productShop();
    const live = await openTunnels(shop.port);
    const closed = createTcpServer();
    const dead = `127.0.0.1:${await listen(closed)}`;
    await once(closed.close(), 'close');
    const { accepted } = await crawl({
      startUrls: range(25).map((n) => `https://shop.example/p${n}`),
      proxyConfiguration: { proxyUrls: [dead, live.host].map((host) => withPassword(host)) },
      maxRequestRetries: 1,
    });
    expect(accepted).toHaveLength(25);
  });
});

describe('sessions', () => {
  test('spread pages over tunnels, and keep a page and its redirects in one', async () => {
    const shop = await openSecureShop(({ url }, response) =>
      url.includes('?')
        ? response.end(productPage(shopProduct(numberIn(url))))
        : response.writeHead(302, { location: '?here' }).end(),
    );
    const { host } = await openTunnels(shop.port);
    const { accepted } = await crawl({
      startUrls: range(8).map((n) => `https://shop.example/p${n}`),
      proxyConfiguration: { proxyUrls: [withPassword(host)] },
      maxConcurrencyPerHost: 1,
    });
    const tunnelsOf = (n: number) =>
      shop.log.filter(({ path }) => path.startsWith(`/p${n}`)).map(({ remotePort }) => remotePort);
    expect(accepted).toHaveLength(8);
    expect(range(8).map((n) => tunnelsOf(n)[1])).toEqual(range(8).map((n) => tunnelsOf(n)[0]));
    expect(new Set(range(8).flatMap(tunnelsOf)).size).toBe(8);
  });

  test("carry a page's requests from the browser, and its retry after a pause that holds for them all", async () => {
    let refusedAt = 0;
    const exits = await Promise.all(
      range(3).map(() =>
        openShop(({ pathname }) => {
          if (pathname.endsWith('.js')) return { headers: { 'content-type': 'text/javascript' }, body: '' };
          if (pathname === '/robots.txt') return undefined;
          const n = numberIn(pathname);
          if (refusedAt) return scriptedProductPage(shopProduct(n), { extra: `<script src="/p${n}.js"></script>` });
          refusedAt = performance.now();
          return { status: 429, headers: { 'retry-after': '1' } };
        }),
      ),
    );
    const { accepted } = await crawl({
      startUrls: range(3).map((n) => `http://shop.example/p${n}`),
      proxyConfiguration: { proxyUrls: exits.map(({ origin }) => origin) },
      maxConcurrencyPerHost: 1,
      browser: 'auto',
    });
    expect(accepted).toHaveLength(3);
    expect(exits.map((exit) => exit.pagePaths().join(' ').replaceAll('http://shop.example', '')).sort()).toEqual([
      '/p0 /p0 /p0.js',
      '/p1 /p1.js',
      '/p2 /p2.js',
    ]);
    const later = exits.flatMap(({ log }) => log.map(({ at }) => at - refusedAt)).filter((millis) => millis > 0);
    expect(Math.min(...later)).toBeGreaterThanOrEqual(1000);
  });
});
