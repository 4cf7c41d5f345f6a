import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { AddressGuard, isPublicAddress } from '../../src/crawl/net/address-guard.js';
import { openSecureShop, untrustedCertificate } from '../helpers/secure-shop.js';
import { HANDLED, type Handler, plainText, redirect } from '../helpers/shop.js';
import { htmlPage, link, productPage, shopProduct, sitemap } from '../helpers/shop-pages.js';
import { crawl, endsOf, openShop } from './crawling.js';

const PRODUCT = productPage(shopProduct(1));

describe('a network fault costs one page, with its reason', () => {
  test('resets, stalls, drips, loops, bombs and files', async () => {
    const endlessly =
      (piece: string, everyMillis: number, type = 'text/html'): Handler =>
      (_, __, response) => {
        response.writeHead(200, { 'content-type': type });
        const writing = setInterval(() => response.writableNeedDrain || response.write(piece), everyMillis);
        response.once('close', () => clearInterval(writing));
        return HANDLED;
      };
    const site: Parameters<typeof openShop>[0] = {
      '/good': PRODUCT,
      '/reset': (_, request) => request.socket.destroy() && HANDLED,
      '/cut': (_, __, response) => {
        response.writeHead(200, { 'content-length': 9999 }).write(PRODUCT, () => response.destroy());
        return HANDLED;
      },
      '/garbage': (_, request) => request.socket.end('SSH-2.0\r\n\r\n') && HANDLED,
      '/stall': () => HANDLED,
      '/drip': endlessly(' ', 100),
      '/flood': endlessly('x'.repeat(2 ** 22), 1),
      '/bomb': { headers: { 'content-encoding': 'gzip' }, body: gzipSync(Buffer.alloc(20 * 2 ** 20)) },
      '/not-gzip': { headers: { 'content-encoding': 'gzip' }, body: PRODUCT },
      '/loop': redirect('/loop'),
      '/nowhere': { status: 302 },
      '/to-file': redirect('file:///etc/hostname'),
      '/stale': { status: 304 },
      '/manual': endlessly('%PDF-1.7', 100, 'application/pdf'),
      '/disguised': '%PDF-1.7 ...',
      '/api': { headers: { 'content-type': 'application/json' }, body: '{"price":1}' },
    };
    const shop = await openShop(site);
    const { accepted, skipped } = await crawl({
      startUrls: Object.keys(site).map(shop.url),
      requestTimeoutSecs: 5,
      maxRequestRetries: 0,
      maxConcurrencyPerHost: 20,
    });
    expect(accepted).toHaveLength(1);
    expect(endsOf(skipped)).toEqual({
      '/reset': 'failed: The connection was reset (ECONNRESET).',
      '/cut': 'failed: The connection was reset (ECONNRESET).',
      '/garbage': 'failed: The answer is not valid HTTP (HPE_INVALID_CONSTANT).',
      '/stall': 'failed: The request timed out after 5 s.',
      '/drip': 'failed: The request timed out after 5 s.',
      '/flood': 'failed: It is too large: past the limit of 16 MB, decompressed.',
      '/bomb': 'failed: It is too large: past the limit of 16 MB, decompressed.',
      '/not-gzip': 'failed: The body could not be decompressed (it is not gzip).',
      '/loop': 'failed: It redirects in a loop, or more than 10 times.',
      '/nowhere': 'failed: The server answered HTTP 302 Found.',
      '/to-file': expect.stringMatching(/^disallowed: .*Only http and https/),
      '/stale': 'failed: The server answered HTTP 304 unasked.',
      '/manual': 'notAProduct: It is application/pdf, not a web page.',
      '/disguised': 'notAProduct: It is a PDF, not a web page.',
      '/api': 'notAProduct: It is JSON, not a web page.',
    });
  });

  test('a passing reset is retried', async () => {
    let requests = 0;
    const shop = await openShop({
      '/p': (_, request) => (++requests === 1 ? request.socket.destroy() && HANDLED : PRODUCT),
    });
    expect((await crawl({ startUrls: [shop.url('/p')] })).accepted).toHaveLength(1);
  });

  test('a bad certificate, and a host that does not resolve', async () => {
    const { port, log } = await openSecureShop((_, response) => response.end(PRODUCT), untrustedCertificate());
    const resolveHost = async (name: string) => (name === 'shop.example' ? [{ address: '127.0.0.1', family: 4 }] : []);
    const { skipped } = await crawl(
      { startUrls: [`https://shop.example:${port}/p`, 'https://typo.example/q'], maxRequestRetries: 0 },
      { resolveHost },
    );
    expect(endsOf(skipped)).toEqual({
      '/p': 'failed: The TLS certificate is not valid (SELF_SIGNED_CERT_IN_CHAIN).',
      '/q': 'failed: The host name could not be resolved (ENOTFOUND).',
    });
    expect(log).toEqual([]);
  });
});

describe('the address guard', () => {
  // These addresses are only classified. Nothing connects to them.
  const PRIVATE = `127.0.0.1 127.255.0.9 0.0.0.0 10.1.2.3 172.16.0.1 172.31.255.255 192.168.1.1 169.254.169.254 100.64.0.1
    192.0.0.8 198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 fe80::1 fc00::1 fd00:ec2::254 fec0::1 ff02::1 ::ffff:127.0.0.1
    ::ffff:a00:1 ::7f00:1 64:ff9b::a00:1 2002:7f00:1:: nonsense`;

  test('tells public addresses from all others', () => {
    expect(PRIVATE.split(/\s+/).filter(isPublicAddress)).toEqual([]);
    const open = ['8.8.8.8', '172.32.0.1', '100.128.0.1', '2606:4700::1111', '::ffff:8.8.8.8', '64:ff9b::808:808'];
    expect(open.filter(isPublicAddress)).toEqual(open);
  });

  test('sees through every spelling, and opens only the host and port that were named', () => {
    const guard = new AddressGuard(['127.0.0.1:8080']);
    const hosts = [
      '2130706433',
      '0x7f.1',
      '0177.0.0.1',
      '127.1',
      '[::ffff:7f00:1]',
      'LOCALHOST.',
      'a.localhost',
      '127.0.0.1:8081',
      'shop.example@10.0.0.1',
    ];
    expect(hosts.filter((host) => !guard.refusal(new URL(`http://${host}/`)))).toEqual([]);
    expect(guard.refusal(new URL('ftp://shop.example/'))?.message).toContain('Only http and https');
    expect(['http://127.0.0.1:8080/a', 'https://shop.example/'].map((url) => guard.refusal(new URL(url)))).toEqual([
      null,
      null,
    ]);
  });

  test('refuses a name when any of its addresses is private', async () => {
    const guard = new AddressGuard([], async () => ['8.8.8.8', '10.0.0.1'].map((address) => ({ address, family: 4 })));
    await expect(guard.allowedAddresses(new URL('https://shop.example/'))).rejects.toMatchObject({ fault: 'refused' });
  });

  test('keeps links, redirects, sitemaps, lists and DNS answers away from a second server', async () => {
    const secret = await openShop(() => PRODUCT);
    const targets = ['127.0.0.1', 'localhost', '2130706433', 'inside.example'].map((host) =>
      secret.url('/p').replace('127.0.0.1', host),
    );
    const shop = await openShop({
      '/robots.txt': ({ origin }) =>
        plainText([...targets, `${origin}/sitemap.xml`].map((url) => `Sitemap: ${url}`).join('\n')),
      '/sitemap.xml': sitemap(targets),
      '/': htmlPage('Shop', targets.map((url) => link(url)).join(' ')),
      '/list': plainText(targets.join('\n')),
      '/hop': ({ search }) => redirect(targets[Number(search.slice(1))]),
      '/refresh': htmlPage('Moved', '', `<meta http-equiv="refresh" content="0;url=${targets[0]}">`),
    });
    const bouncing = await openShop({ '/robots.txt': redirect(targets[0]) });
    const pages = [...targets.map((_, n) => shop.url(`/hop?${n}`)), shop.url('/refresh'), bouncing.url('/p')];
    const { summary, skipped } = await crawl({
      mode: 'catalogue',
      startUrls: [shop.url('/'), { requestsFromUrl: shop.url('/list') }, ...pages],
    });

    expect(secret.log).toEqual([]);
    const refused = skipped.filter(({ reason }) => reason.includes('private, loopback or link-local'));
    expect(refused.map(({ url }) => url)).toEqual(
      expect.arrayContaining([...pages, targets[0], targets[1], targets[3]]),
    );
    expect(summary.outcomes).toMatchObject({ accepted: 0, disallowed: refused.length });
    expect((await crawl({ startUrls: [targets[3]] })).accepted).toHaveLength(1);
  });
});
