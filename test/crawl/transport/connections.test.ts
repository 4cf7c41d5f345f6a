import { once } from 'node:events';
import { createServer, Socket } from 'node:net';
import { describe, expect, test } from 'vitest';
import { raceAddresses } from '../../../src/crawl/net/connection/race-addresses.js';
import { toLoadError } from '../../../src/crawl/net/load-error.js';
import { listen, openSecureShop, trustedCertificate } from '../../helpers/secure-shop.js';
import { HANDLED } from '../../helpers/shop.js';
import { htmlPage, productPage, shopProduct } from '../../helpers/shop-pages.js';
import { crawl, endsOf, openShop, skusOf } from '../crawling.js';
import { clientFor } from './client.js';

const PAGE = productPage(shopProduct(1));

describe('HTTP/2', () => {
  test('is spoken where it is offered, on one connection, and a Location in UTF-8 is followed', async () => {
    const shop = await openSecureShop(({ url }, response) =>
      url === '/old'
        ? response.writeHead(301, { location: Buffer.from('/größe').toString('latin1') }).end()
        : response.end(PAGE),
    );
    expect((await crawl({ startUrls: [shop.url('/old')] })).accepted).toHaveLength(1);
    expect(shop.log.map(({ version, path }) => `${version} ${path.toUpperCase()}`)).toEqual([
      '2.0 /ROBOTS.TXT',
      '2.0 /OLD',
      '2.0 /GR%C3%B6%C3%9FE',
    ]);
    expect(new Set(shop.log.map(({ remotePort }) => remotePort)).size).toBe(1);
  });

  test.each([1, 3])('loses no request to a server that goes away at request %i of each connection', async (last) => {
    const shop = await openSecureShop((request, response) => {
      const { remotePort } = request.socket;
      if (shop.log.filter((entry) => entry.remotePort === remotePort).length === last) request.stream?.session?.close();
      setTimeout(() => response.end('whole'), 10);
    });
    const { text } = clientFor(shop.url('/'));
    for (let n = 0; n < 7; n++) expect(await text('/p')).toBe('whole');
  });

  test('times out one stalled page and keeps the others', async () => {
    const shop = await openSecureShop(({ url }, response) =>
      url === '/stall' ? response.write('<html>') : response.end('ok'),
    );
    const { text } = clientFor(shop.url('/'), { requestTimeoutSecs: 2 });
    expect(await text('/a')).toBe('ok');
    expect(await Promise.all([text('/stall'), text('/b')])).toEqual(['failed: The request timed out after 2 s.', 'ok']);
    expect(await text('/c')).toBe('ok');
  });
});

test.each([
  [
    'a control character in a cookie',
    'HTTP/1.1 200 OK\r\nSet-Cookie: ___utmv=a\x01b; path=/\r\nContent-Length: #\r\n\r\n',
  ],
  ['lines that end in a bare LF', 'HTTP/1.1 200 OK\nContent-Type: text/html\nContent-Length: #\n\n'],
  ['a folded header', 'HTTP/1.1 200 OK\r\nX-Policy: a\r\n b\r\nContent-Length: #\r\n\r\n'],
  ['early hints', 'HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\nHTTP/1.1 200 OK\r\nContent-Length: #\r\n\r\n'],
  ['40 kB of headers', `HTTP/1.1 200 OK\r\nX-Policy: ${'a'.repeat(40_000)}\r\nContent-Length: #\r\n\r\n`],
])('a shop that answers with %s is read', async (_, head) => {
  const server = createServer((socket) =>
    socket.on('data', (request) => {
      const page = productPage(shopProduct(Number(/p(\d)/.exec(String(request))?.[1] ?? 0)));
      socket.write(head.replace('#', String(Buffer.byteLength(page))) + page);
    }),
  );
  const port = await listen(server);
  const { accepted } = await crawl({
    startUrls: [1, 2].map((n) => `http://127.0.0.1:${port}/p${n}`),
    maxRequestRetries: 0,
  });
  expect(skusOf(accepted)).toEqual(['WS-1001', 'WS-1002']);
});

test('a reset on a reused socket is sent again without costing a try, unless it was a POST', async () => {
  const used = new WeakSet();
  const shop = await openShop((_, { socket }) =>
    used.has(socket) ? socket.resetAndDestroy() && HANDLED : used.add(socket) && 'ok',
  );
  const { text } = clientFor(shop.origin);
  expect([await text('/a'), await text('/b')]).toEqual(['ok', 'ok']);
  expect(await text('/c', { method: 'POST', payload: Buffer.from('x') })).toContain('reset');
  expect(shop.pagePaths()).toEqual(['/a', '/b', '/b', '/c']);
});

describe("a host's addresses", () => {
  const [IPV4, IPV6] = [
    { address: '127.0.0.1', family: 4 },
    { address: '::1', family: 6 },
  ];

  test.each([
    ['refuses', [IPV4, IPV6]],
    ['refuses', [IPV6, IPV4]],
    ['is silent', [IPV4, IPV6]],
    ['is silent', [IPV6, IPV4]],
  ])('a slow IPv4 handshake wins while IPv6 %s', async (fate, addresses) => {
    const port = await listen(createServer());
    const dialled: Socket[] = [];
    const dial = (address: string) => {
      const socket = new Socket();
      if (address === IPV4.address) setTimeout(() => socket.connect(port, address), 400);
      else if (fate === 'refuses') setImmediate(() => socket.destroy(new Error('refused')));
      dialled.push(socket);
      return socket;
    };
    const socket = await raceAddresses(addresses, port, new AbortController().signal, dial);
    expect([socket.remotePort, dialled.filter(({ destroyed }) => !destroyed)]).toEqual([port, [socket]]);
    socket.destroy();
  });

  test('are looked up once for many connections, and again after a failure', async () => {
    const shop = await openShop(() => ({ headers: { connection: 'close' }, status: 404 }));
    let lookups = 0;
    const resolveHost = async () => (++lookups === 1 ? [] : [IPV4]);
    const startUrls = ['/a', '/b', '/c'].map((path) => shop.url(path).replace('127.0.0.1', 'shop.example'));
    const { summary } = await crawl({ startUrls }, { resolveHost });
    expect([summary.outcomes.gone, lookups]).toEqual([3, 2]);
  });

  test('that all refuse give a reason', async () => {
    const server = createServer();
    const port = await listen(server);
    await once(server.close(), 'close');
    const resolveHost = async () => [IPV4, { address: '127.0.0.2', family: 4 }];
    const { skipped } = await crawl(
      { startUrls: [`http://shop.example:${port}/p`], maxRequestRetries: 0 },
      { resolveHost },
    );
    expect(endsOf(skipped)).toEqual({ '/p': 'failed: No connection could be made (ECONNREFUSED).' });
  });
});

test.each([new Error(''), new AggregateError([]), new AggregateError([new Error('')]), undefined, ''])(
  'the failure %o has a reason',
  (error) => expect(toLoadError(error).message).toMatch(/: \w/),
);

test('a certificate without its intermediate names the remedy, and one for another name is refused', async () => {
  const broken = await openSecureShop(
    (_, response) => response.end(PAGE),
    trustedCertificate({ sendsIntermediate: false }),
  );
  const sound = await openSecureShop((_, response) => response.end(PAGE));
  const { skipped } = await crawl({ startUrls: [broken.url('/a'), sound.url('/b').replace('shop', 'other')] });
  expect(endsOf(skipped)).toEqual({
    '/a': expect.stringMatching(/^failed: .*intermediate certificate.*NODE_EXTRA_CA_CERTS/),
    '/b': 'failed: The TLS certificate is not valid (ERR_TLS_CERT_ALTNAME_INVALID).',
  });
  expect([broken.log, sound.log]).toEqual([[], []]);
});

test('time in which this process is busy does not count against a request', async () => {
  const shop = await openShop(async () => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1300);
    await new Promise((resolve) => setTimeout(resolve, 50));
    return 'ok';
  });
  expect(await clientFor(shop.origin, { requestTimeoutSecs: 1 }).text('/p')).toBe('ok');
});

test('a prompt Refresh header is followed, except from a product', async () => {
  const refresh = (value: string, body = '') => ({ headers: { refresh: value }, body });
  const shop = await openShop({
    '/empty': refresh('0;url=/p1'),
    '/moved': refresh("2; URL='/p2'", htmlPage('Moved', '<p>This page has moved.</p>')),
    '/session': refresh('1800;url=/p3', htmlPage('About us', '<p>We make shelves.</p>')),
    '/product': refresh('0;url=/p3', productPage(shopProduct(4))),
    ...Object.fromEntries([1, 2, 3].map((n) => [`/p${n}`, productPage(shopProduct(n))])),
  });
  const { accepted } = await crawl({ startUrls: ['/empty', '/moved', '/session', '/product'].map(shop.url) });
  expect(skusOf(accepted)).toEqual(['WS-1001', 'WS-1002', 'WS-1004']);
});

test('a password in the address, and a site header that belongs to the connection, do not break the request', async () => {
  const shop = await openShop((_, { headers }) => String(headers.authorization));
  const siteConfigs = [
    { host: shop.host, reason: 'Copied from a browser', headers: { 'Keep-Alive': '300', TE: 'trailers' } },
  ];
  expect(await clientFor(shop.origin, { siteConfigs }).text(`http://me:p%40ss@${shop.host}/`)).toBe(
    `Basic ${btoa('me:p@ss')}`,
  );
});
