import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseInputJson } from '../../src/config/input-json.js';
import { downloadAddressOf } from '../../src/config/list-address.js';
import { parseUrlList } from '../../src/config/url-list.js';

const SAVED_AS = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a BOM': (text) => Buffer.from(`\ufeff${text}`),
  'UTF-16 with a BOM': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'UTF-16 without one': (text) => Buffer.from(text, 'utf16le'),
  'big-endian UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  'Windows-1252': (text) => Buffer.from(text, 'latin1'),
  CRLF: (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
  'a Markdown block': (text) => Buffer.from(`\`\`\`text\n${text}\`\`\`\n`),
  CR: (text) => Buffer.from(text.replaceAll('\n', '\r')),
};

describe('input JSON', () => {
  const typed = '{\n  // The range.\n  "startUrls": ["https://shop.example/küche",], /* more later */\n}\n';

  test.each(Object.entries(SAVED_AS))('with comments, saved as %s', (_, save) => {
    expect(parseInputJson(save(typed), 'input.json')).toEqual({ startUrls: ['https://shop.example/küche'] });
  });

  test.each([
    ['', 'input.json is empty'],
    ['{\n  "mode": “products”\n}', 'input.json, line 2, column 11: not valid JSON. Use straight double quotes'],
    ['{ "a": 1\n  "b": 2 }', 'line 2, column 3: not valid JSON. Comma expected.'],
    ['{ mode: "products" }', 'Put keys and text in double quotes'],
    ['{ "browserPath": "C:\\Users" }', 'Write a backslash as \\\\'],
    ['{ "mode": 1, "mode": 2 }', 'the key "mode" is given twice'],
  ])('%j is refused with its cause', (text, message) => {
    expect(() => parseInputJson(Buffer.from(text), 'input.json')).toThrow(message);
  });

  test('that is nested without end is refused', () => {
    expect(() => parseInputJson(Buffer.from('['.repeat(100_000)), 'input.json')).toThrow('nested too deeply');
  });
});

describe('URL lists', () => {
  const [A, B] = ['https://shop.example/kettle', 'https://shop.example/teapot'];
  const read = (text) => parseUrlList(Buffer.from(text));
  const withSkus = [
    { url: A, userData: { sku: 'K-1' } },
    { url: B, userData: { sku: 'Tö-2' } },
  ];

  test.each(Object.entries(SAVED_AS))('saved as %s', (_, save) => {
    expect(parseUrlList(save(`sku,url\nK-1,${A}\nTö-2,${B}\n`))).toEqual({ entries: withSkus, problems: [] });
  });

  test.each([
    `${A}\n${B}`,
    `\n  ${A} \n\n\t${B}\u00a0\n\n`,
    `URL\n${A}\n${B}`,
    `Competitor prices, week 12\n\nurl\n${A}\n${B}`,
    'shop.example/kettle\nshop.example/teapot',
    `# kitchen\n${A} # best seller\n#${A}-old\n${B}`,
    `- ${A}\n2. ${B}`,
    `"${A}"\n"${B}"`,
    `url;;\n${A};;\n;;\n${B};;`,
    `${A}, ${B}`,
    `${A};${B}`,
  ])('%j gives both URLs', (text) => {
    expect(read(text)).toEqual({ entries: [{ url: A }, { url: B }], problems: [] });
  });

  test.each([
    `url;sku\n${A};K-1\n${B};Tö-2`,
    `url\tsku\n${A}\tK-1\n${B}\tTö-2`,
    `sep=;\nurl;sku\n${A};K-1\n${B};Tö-2`,
    `Price list;\n;\nurl;sku\n${A};K-1\n;\n${B};Tö-2\n;\n`,
    `"url", "sku"\n"${A}", "K-1"\n"${B}", "Tö-2"`,
    `url,sku\n${A},K-1\nurl,sku\n${B},Tö-2`,
  ])('%j keeps its other column as userData', (text) => {
    expect(read(text)).toEqual({ entries: withSkus, problems: [] });
  });

  test('a comma or a semicolon inside a URL separates nothing', () => {
    const urls = [`${A},12.html`, `${B}?size=1,2`, `${B};id=5`];
    expect(read(urls.join('\n')).entries.map(({ url }) => url)).toEqual(urls);
  });

  test('every column of URLs is crawled, also one that is mostly empty', () => {
    const C = 'https://rival.example/p/jug';
    const rows = [`K-1,19.90,${A},${B}`, `K-2,5.00,,${C}`, `K-3,7.00,${A}-3,n/a`, 'K-4,1.00,,'];
    const { entries, problems } = read(['ourSku,ourPrice,rivalA,rivalB', ...rows].join('\n'));
    expect(entries.map(({ url, userData }) => `${userData.ourSku} ${url}`)).toEqual([
      `K-1 ${A}`,
      `K-1 ${B}`,
      `K-2 ${C}`,
      `K-3 ${A}-3`,
    ]);
    expect(entries[0].userData).toEqual({ ourSku: 'K-1', ourPrice: '19.90', rivalB: B });
    expect(problems).toEqual([{ line: 5, message: 'It has no URL in column 3 or 4.' }]);
    const late = ['sku;a;b', ...Array.from({ length: 300 }, (_, n) => `K-${n};${A}-${n};`), `K;;${B}`];
    expect(read(late.join('\n')).entries.at(-1).url).toBe(B);
  });

  test('columns of shops and manuals are data', () => {
    const userData = { shop: 'https://shop.example/', manual: `${A}.pdf` };
    expect(read(`shop,page,manual\n${userData.shop},${A},${userData.manual}`).entries).toEqual([{ url: A, userData }]);
  });

  test.each([
    ['d/1aB-c_9/edit?usp=sharing', 'd/1aB-c_9/gviz/tq?tqx=out:csv'],
    ['d/1aB-c_9', 'd/1aB-c_9/gviz/tq?tqx=out:csv'],
    ['u/1/d/1aB-c_9/edit#gid=42', 'd/1aB-c_9/gviz/tq?tqx=out:csv&gid=42'],
    ['d/e/2PACX-1v/pubhtml', 'd/e/2PACX-1v/pub?output=csv'],
    ['d/e/2PACX-1v/pub?gid=0&output=csv', 'd/e/2PACX-1v/pub?gid=0&output=csv'],
    ['d/1aB-c_9/export?format=csv', 'd/1aB-c_9/export?format=csv'],
  ])('the Google Sheet %s is downloaded as %s', (link, download) => {
    const sheets = 'https://docs.google.com/spreadsheets/';
    expect(downloadAddressOf(sheets + link)).toBe(sheets + download);
  });

  test("a feed's page column is preferred to its image column", () => {
    expect(read(`image_link,link\n${A}.jpg,${A}`).entries).toEqual([{ url: A, userData: { image_link: `${A}.jpg` } }]);
  });

  test.each([
    [`${A}\n\nask the buyer\n${B}`, 3, '"ask the buyer" is not a URL'],
    [`htps://shop.example/a\n${A}\n${B}`, 1, 'is not an http or https URL'],
    [`url,note\n${A},"two\nlines"\n,lost\n${B},x`, 4, 'It has no URL in column 1'],
  ])('a bad line of %j is reported by number, and the rest are kept', (text, line, message) => {
    const { entries, problems } = read(text);
    expect(entries.map(({ url }) => url)).toEqual([A, B]);
    expect(problems).toEqual([{ line, message: expect.stringContaining(message) }]);
  });

  test.each([
    ['PK\u0003\u0004', 'Save it as CSV'],
    ['<!DOCTYPE html><title>Sign in</title>', 'This is a web page'],
    ['<?xml version="1.0"?><urlset/>', 'Give a sitemap as a start URL'],
    [`["${A}"]`, 'This is JSON'],
  ])('%j is told apart from a list', (text, message) => {
    expect(read(text)).toEqual({ entries: [], problems: [{ line: 1, message: expect.stringContaining(message) }] });
  });

  test('any text gives only http URLs, and never an error', () => {
    const pieces = fc.constantFrom(A, B, 'www.shop.example', 'url', ',', ';', '\t', '"', '\n', ' ', '#', 'x', ':', '/');
    const property = fc.property(fc.array(pieces, { maxLength: 30, size: 'max' }), (text) =>
      read(text.join('')).entries.every(({ url }) => /^https?:$/.test(new URL(url).protocol)),
    );
    fc.assert(property, { seed: 1, numRuns: 400 });
  });
});
