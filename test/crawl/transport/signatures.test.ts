import { generateKeyPairSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { verify } from 'web-bot-auth';
import { signerFromJWK, verifierFromJWK } from 'web-bot-auth/crypto';
import { parseSettings } from '../../../src/config/input.js';
import { type LoggedRequest, redirect } from '../../helpers/shop.js';
import { productPage, shopProduct } from '../../helpers/shop-pages.js';
import { crawl, openShop } from '../crawling.js';
import { clientFor } from './client.js';

const { privateKey, publicKey } = generateKeyPairSync('ed25519');
const PEM = String(privateKey.export({ format: 'pem', type: 'pkcs8' }));
const JWK = privateKey.export({ format: 'jwk' });
const secretsWith = (key: string, signatureAgent = 'https://bot.example') => ({
  webBotAuth: { privateKey: key, signatureAgent },
});

async function verifyFor(origin: string, { path, headers }: LoggedRequest) {
  const request = new Request(origin + path, { headers: headers as Record<string, string> });
  await verify(request, await verifierFromJWK(publicKey.export({ format: 'jwk' })));
}

test('every request is signed for its own host, and the key is shown nowhere', async () => {
  const other = await openShop({ '/p': productPage(shopProduct(1)) });
  const shop = await openShop({ '/hop': redirect(other.url('/p')) });
  const run = await crawl({ startUrls: [shop.url('/hop'), other.url('/gone')], secrets: secretsWith(PEM) });

  expect([run.accepted.length, shop.log.length, other.log.length]).toEqual([1, 2, 3]);
  for (const { origin, log } of [shop, other]) for (const request of log) await verifyFor(origin, request);
  await expect(verifyFor(other.origin, shop.log[0])).rejects.toThrow('invalid signature');
  const { headers } = shop.log[0];
  expect(headers['signature-agent']).toBe('"https://bot.example"');
  expect(headers['signature-input']).toContain('("@authority" "signature-agent")');
  expect(headers['signature-input']).toContain(`keyid="${(await signerFromJWK(JWK)).keyid}"`);
  expect(JSON.stringify(run)).not.toContain(PEM.split('\n')[1]);
});

test.each([
  ['with Windows line ends and a byte-order mark', `\ufeff${PEM.replaceAll('\n', '\r\n')}`],
  ['on one line', PEM.replaceAll('\n', ' ')],
  ['with written line breaks', PEM.replaceAll('\n', '\\n')],
  ['without its first and last lines', PEM.split('\n')[1]],
  ['as the text of a JWK', JSON.stringify(JWK, null, 2)],
  ['as a JWK', JWK],
])('a key is read %s', async (_, key) => {
  const shop = await openShop({});
  await clientFor(shop.origin, { secrets: secretsWith(key, '"https://bot.example/"') }).send('/');
  await expect(verifyFor(shop.origin, shop.log[0])).resolves.toBeUndefined();
  expect(shop.log[0].headers['signature-agent']).toBe('"https://bot.example"');
});

test("a merchant's own signature headers are sent as they are, and nothing is signed without a key", async () => {
  const shop = await openShop({});
  const hosts = { [shop.host]: { headers: { Signature: 'sig1=:issued:' } } };
  await clientFor(shop.origin, { secrets: { ...secretsWith(PEM), hosts } }).send('/');
  await clientFor(shop.origin).send('/');
  expect(shop.log.map(({ headers }) => [headers.signature, headers['signature-input']])).toEqual([
    ['sig1=:issued:', undefined],
    [undefined, undefined],
  ]);
});

test('a public key, a key of another kind and an agent without https are refused, and not quoted', () => {
  const curve = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ format: 'pem', type: 'pkcs8' });
  for (const key of [publicKey.export({ format: 'pem', type: 'spki' }), curve, '{"d":"MC4CAQAw"'].map(String)) {
    const parse = () => parseSettings({ secrets: secretsWith(key) });
    expect(parse).toThrow(/privateKey.*Ed25519 private key/s);
    expect(parse).not.toThrow(/M[A-Z]\w{6}/);
  }
  expect(() => parseSettings({ secrets: secretsWith(PEM, 'bot.example') })).toThrow(/signatureAgent.*https address/s);
});
