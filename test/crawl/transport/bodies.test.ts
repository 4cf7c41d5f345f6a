import { createServer } from 'node:net';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decompress } from '../../../src/crawl/net/body/decompress.js';
import { listen, openSecureShop } from '../../helpers/secure-shop.js';
import { HANDLED } from '../../helpers/shop.js';
import { productPage, shopProduct } from '../../helpers/shop-pages.js';
import { crawl, endsOf, openShop } from '../crawling.js';
import { clientFor } from './client.js';

const PAGE = productPage(shopProduct(1));
const HALF = PAGE.slice(0, PAGE.indexOf('21.50') + 2);
const LIMIT = { bytes: 2 ** 20 };
const CUT = 'The body stops before its end.';
const undo = (bytes: Uint8Array, coding: string, limit = LIMIT) =>
  decompress(Buffer.from(bytes), coding, limit).then(String, ({ message }) => message);

describe('a compressed body', () => {
  test.each([
    ['gzip', gzipSync(PAGE), 8],
    ['gzip', gzipSync(PAGE, { level: 0 }), 8],
    ['deflate', deflateSync(PAGE), 0],
    ['deflate', deflateRawSync(PAGE), 0],
    ['br', brotliCompressSync(PAGE), 0],
    ['gzip, br', brotliCompressSync(gzipSync(PAGE)), 0],
  ])('in %s is refused wherever it is cut', async (coding, bytes, trailerBytes) => {
    expect(await undo(bytes, coding)).toBe(PAGE);
    const end = bytes.length - trailerBytes;
    const lengths = [0, 1, 2, 5, 10, 11, end - 1, ...fc.sample(fc.nat(end - 1), { seed: 1, numRuns: 25 })];
    for (const length of lengths) {
      expect(await undo(bytes.subarray(0, length), coding), `${length} bytes`).toMatch(/^The body (stops|could not)/);
    }
  });

  const whole = gzipSync(PAGE);
  const named = Buffer.concat([whole.subarray(0, 10), Buffer.from('\x02\x00hipage.html\0'), whole.subarray(10)]);
  named[3] = 4 | 8;
  test.each([
    ['without its trailer', whole.subarray(0, -8)],
    ['with a comment after it', Buffer.concat([whole, Buffer.from('\n<!-- Cached in 0.2 s -->')])],
    ['in two members', Buffer.concat([gzipSync(HALF), gzipSync(PAGE.slice(HALF.length))])],
    ['with an extra field and a file name', named],
  ])('in gzip is whole %s', async (_, bytes) => expect(await undo(bytes, 'GZIP')).toBe(PAGE));

  test('is refused when a digit has changed, and is cut at a limit that allows it', async () => {
    const stored = gzipSync(PAGE, { level: 0 });
    stored.write('9', stored.indexOf('21.50'));
    expect(await undo(stored, 'gzip')).toContain('its checksum is wrong');
    expect(await undo(whole, 'gzip', { bytes: 100, truncate: true })).toBe(PAGE.slice(0, 100));
  });

  test('of any bytes gives a body or a reason', async () => {
    const body = fc.tuple(fc.constantFrom([], [0x1f, 0x8b, 8], [0x78, 0x9c]), fc.uint8Array({ maxLength: 40 }));
    await fc.assert(
      fc.asyncProperty(body, fc.constantFrom('gzip', 'deflate', 'br'), async ([opening, rest], coding) => {
        const result = await decompress(Buffer.from([...opening, ...rest]), coding, LIMIT).catch((error) => error);
        return Buffer.isBuffer(result) || result.fault === 'interrupted';
      }),
      { seed: 1, numRuns: 150 },
    );
  });
});

test('a page that stops short is failed and never read, however its end is marked', async () => {
  const gzip = gzipSync(PAGE, { level: 0 });
  const cutGzip = gzip.subarray(0, gzip.indexOf('21.50') + 2).toString('latin1');
  const answers: Record<string, string> = {
    '/length': `Content-Length: ${PAGE.length}\r\n\r\n${HALF}`,
    '/chunks': `Transfer-Encoding: chunked\r\n\r\n${HALF.length.toString(16)}\r\n${HALF}\r\n`,
    '/close': `\r\n${HALF}`,
    '/gzip': `Content-Encoding: gzip\r\nContent-Length: ${cutGzip.length}\r\n\r\n${cutGzip}`,
    '/whole': `\r\n${Buffer.from(PAGE).toString('latin1')}`,
  };
  const server = createServer((socket) =>
    socket.once('data', (head) =>
      socket.end(`HTTP/1.1 200 OK\r\nConnection: close\r\n${answers[String(head).split(' ')[1]]}`, 'latin1'),
    ),
  );
  const port = await listen(server);
  const { accepted, skipped } = await crawl({
    startUrls: Object.keys(answers).map((path) => `http://127.0.0.1:${port}${path}`),
    respectRobotsTxt: false,
    maxRequestRetries: 0,
  });
  expect(accepted).toMatchObject([{ price: '21.50' }]);
  expect(endsOf(skipped)).toEqual(
    Object.fromEntries(['/length', '/chunks', '/close', '/gzip'].map((path) => [path, `failed: ${CUT}`])),
  );
});

test.each([0, 2, 8])('an HTTP/2 stream that is reset with code %i in mid-page is no page', async (code) => {
  const shop = await openSecureShop(({ stream }) => {
    stream.respond({ ':status': 200 });
    stream.write(HALF, () => stream.close(code));
  });
  expect(await clientFor(shop.url('/')).text('/p')).toMatch(/^failed: The (body stops|connection was reset)/);
});

test('a status that needs no body is kept when the body is missing or garbled', async () => {
  const shop = await openShop(({ pathname }) => ({
    status: Number(pathname.slice(1)),
    headers: { 'content-encoding': 'gzip', 'content-length': '4' },
    body: 'oops',
  }));
  const { send } = clientFor(shop.origin);
  for (const status of [301, 304, 429]) expect((await send(`/${status}`)).status).toBe(status);
});

test('stalled bodies that fill the shared memory hold up no other, small or large', async () => {
  const filler = Buffer.alloc(8 * 2 ** 20, 'x');
  const large = Buffer.from(Array.from({ length: 400_000 }, (_, n) => n).join());
  const written: Promise<unknown>[] = [];
  const shop = await openShop(({ pathname }, _, response) => {
    if (pathname !== '/stall') return { body: pathname === '/large' ? large : PAGE };
    written.push(new Promise((resolve) => response.writeHead(200).write(filler, resolve)));
    return HANDLED;
  });
  const { send, text } = clientFor(shop.origin, { requestTimeoutSecs: 3600 });
  for (let n = 0; n < 16; n++) void text('/stall');
  await expect.poll(() => written.length, { timeout: 60_000 }).toBe(16);
  await Promise.all(written);
  expect(await text('/small')).toBe(PAGE);
  expect((await send('/large')).body.equals(large)).toBe(true);
});
