import { expect, test } from 'vitest';
import { CASE_PAGES } from '../../bench/fuzz/seeds.js';
import { extractProduct } from '../../src/index.js';

const BOM = '\ufeff';

/** Changes the text outside scripts and styles, which have their own syntax. */
function inMarkup(html: string, change: (markup: string) => string): string {
  return html
    .split(/((?<=<(?:script|style)\b[^>]*>)[\s\S]*?(?=<\/(?:script|style)>))/)
    .map((part, index) => (index % 2 === 0 ? change(part) : part))
    .join('');
}

function inTags(html: string, change: (tag: string) => string): string {
  return inMarkup(html, (markup) => markup.replace(/<\/?[a-z](?:"[^"]*"|'[^']*'|[^>"'])*>/g, change));
}

function upperCase(tag: string): string {
  const KEYWORD = /^(type|rel|method|lang|charset|http-equiv)=/;
  return tag.replace(/([\w:-]+=?)("[^"]*"|'[^']*')?/g, (whole, name, value = '') =>
    KEYWORD.test(name) ? whole.toUpperCase() : name.toUpperCase() + value,
  );
}

function inWindows1252(html: string): Buffer {
  const declared = html.replace(/charset=("?)[\w-]+/i, 'charset=$1windows-1252');
  const escaped = inMarkup(declared, (markup) => markup.replace(/[^\0-\xff]/gu, (one) => `&#${one.codePointAt(0)};`));
  return Buffer.from(
    escaped.replace(/[^\0-\xff]/g, (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, '0')}`),
    'latin1',
  );
}

const FORMS: Record<string, (html: string) => string | Buffer> = {
  'CRLF line ends': (html) => html.replaceAll('\n', '\r\n'),
  'CR line ends': (html) => html.replaceAll('\n', '\r'),
  'upper-case tags, attributes and keywords': (html) => inTags(html, upperCase),
  'single quotes': (html) => inTags(html, (tag) => tag.replace(/(?<=^[^']*)="([^"']*)"/g, "='$1'")),
  'no quotes': (html) => inTags(html, (tag) => tag.replace(/="([\w.:-]+)"(?=[\s>])/g, '=$1')),
  'attributes on their own lines': (html) => inTags(html, (tag) => tag.replace(/" (?=[\w-]+=")/g, '"\n\t')),
  'a byte order mark left in the string': (html) => BOM + html,
  'UTF-8 with a byte order mark': (html) => Buffer.from(BOM + html),
  'UTF-16LE': (html) => Buffer.from(BOM + html, 'utf16le'),
  'UTF-16BE': (html) => Buffer.from(BOM + html, 'utf16le').swap16(),
  'windows-1252 with character references': inWindows1252,
};

const CLEAN = CASE_PAGES.map((page) => ({ ...page, result: extractProduct(page.html, { url: page.url }) }));

test.each(Object.entries(FORMS))('every case gives the same result with %s', (_, save) => {
  for (const { name, url, html, result } of CLEAN) {
    expect.soft(extractProduct(save(html), { url }), name).toEqual(result);
  }
});
