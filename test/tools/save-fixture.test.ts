import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest';
import { decodePage } from '../../src/page/decode.js';
import { saveFixture } from '../../tools/fixture/save-fixture.js';

const from = 'fixtures/cases/charset-windows-1251/page.html';
const url = 'https://shop.example/kettle';
let cases: string;

beforeEach(() => {
  cases = mkdtempSync(join(tmpdir(), 'shelfvote-cases-'));
});
afterEach(() => rmSync(cases, { recursive: true }));

test('a file is saved byte for byte, with nothing filled in but its address', async () => {
  const folder = await saveFixture({ from, name: 'kettle', url }, cases);
  const { url: saved, ...expectations } = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
  expect(readFileSync(join(folder, 'page.html'))).toEqual(readFileSync(from));
  expect(saved).toBe(url);
  expect(new Set(Object.values(expectations))).toEqual(new Set(['FILL IN']));
  await expect(saveFixture({ from, name: 'kettle', url }, cases)).rejects.toThrow('exists already');
});

test('a downloaded page keeps the encoding that only its header named', async () => {
  const server = createServer((_, response) => {
    response.setHeader('content-type', 'text/html; charset=windows-1251').end(Buffer.from([0xd7, 0xe0, 0xe9]));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/tea`;
  const folder = await saveFixture({ from: address, name: 'tea' }, cases);
  expect(decodePage(readFileSync(join(folder, 'page.html')))).toBe('Чай');
});

test.each([
  [{ from, name: 'kettle' }, '--url'],
  [{ from, name: 'kettle', url: 'shop.example' }, 'http or https'],
  [{ from, name: '../kettle', url }, 'hyphens'],
  [{ from: 'missing.html', name: 'kettle', url }, 'no file missing.html'],
])('%o is refused, and nothing is written', async (request, message) => {
  await expect(saveFixture(request, cases)).rejects.toThrow(message);
  expect(readdirSync(cases)).toEqual([]);
});
