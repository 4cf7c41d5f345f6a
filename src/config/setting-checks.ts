import { isCurrencyCode } from '../values/currency.js';
import { quote } from './input-error.js';
import type { Checked } from './schema-parts.js';

const LONGEST_GLOB = 1000;

export function checkCurrency(text: string): Checked {
  const code = text.trim().toUpperCase();
  return isCurrencyCode(code)
    ? { value: code }
    : { problem: `${quote(text)} is not an ISO 4217 code. Write one such as "EUR" or "USD".` };
}

export function checkLocale(text: string): Checked {
  try {
    const locale = new Intl.Locale(text.trim().replaceAll('_', '-'));
    // "german" is a well-formed tag, so ask whether the language exists.
    const names = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
    if (names.of(locale.language)) return { value: locale.toString() };
  } catch {
    // A malformed tag gets the same advice as an unknown one.
  }
  return { problem: `${quote(text)} is not a BCP 47 language tag. Write one such as "de" or "de-CH".` };
}

export function checkCountry(text: string): Checked {
  const code = text.trim().toUpperCase();
  if (code === 'UK') return { problem: 'The code of the United Kingdom is "GB".' };
  const isKnown = /^[A-Z]{2}$/.test(code) && new Intl.DisplayNames('en', { type: 'region', fallback: 'none' }).of(code);
  return isKnown
    ? { value: code }
    : { problem: `${quote(text)} is not a two-letter country code. Write one such as "DE".` };
}

export function checkGlob(text: string): Checked {
  const glob = text.trim();
  const refuse = (why: string): Checked => ({ problem: `${quote(glob)} is not a usable glob. ${why}` });
  if (glob === '') return refuse('It is empty.');
  if (glob.length > LONGEST_GLOB) return refuse('It is longer than 1,000 characters.');
  if (glob.startsWith('!')) return refuse('Put it in excludeUrlGlobs, without the "!".');
  if (/^\^|^\.\*|\/\.[*+]|\\[dw.]|\$$/.test(glob)) {
    return refuse('It looks like a regular expression; write a glob such as "/products/**".');
  }
  const unescaped = glob.replace(/\\./g, '');
  for (const [open, close] of [
    ['[', ']'],
    ['{', '}'],
  ] as const) {
    if (unescaped.split(open).length !== unescaped.split(close).length) {
      return refuse(`Its "${open}" and "${close}" do not pair up.`);
    }
  }
  return { value: glob };
}

/** RFC 9110's token, which cookie names share. */
const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const CONNECTION_HEADERS = new Set(['host', 'connection', 'content-length', 'transfer-encoding', 'upgrade']);

export function checkHeaderName(name: string): Checked {
  if (CONNECTION_HEADERS.has(name.toLowerCase()))
    return { problem: `${quote(name)} is set by the crawler. Remove it.` };
  return TOKEN.test(name)
    ? { value: name }
    : { problem: `${quote(name)} is not a header name. Remove spaces and colons, as in "Accept-Language".` };
}

export function checkHeaderValue(text: string): Checked {
  const value = text.trim();
  return /^[\t\x20-\x7e\xa0-\xff]*$/.test(value)
    ? { value }
    : { problem: 'A header cannot hold line breaks, control characters or letters outside Latin-1.' };
}

export function checkCookieName(name: string): Checked {
  return /^[\x21-\x7e]+$/.test(name) && !/[=;,]/.test(name)
    ? { value: name }
    : { problem: 'A cookie name cannot hold spaces, "=", "," or ";". Write { "name": "value" } for each cookie.' };
}

export function checkCookieValue(text: string): Checked {
  const value = text.trim();
  return /^[\x20-\x7e]*$/.test(value) && !value.includes(';')
    ? { value }
    : { problem: 'A cookie value must be ASCII without ";" or line breaks. Percent-encode it as the shop does.' };
}

/** Apify's rule for names, kept locally too so that an input works in both places. */
export function checkStorageName(text: string, longest: number): Checked {
  const name = text.trim();
  if (name.length > longest) return { problem: `Must be at most ${longest} characters long.` };
  if (/^[a-z\d](?:[a-z\d-]*[a-z\d])?$/i.test(name)) return { value: name };
  const mended = name.match(/[a-z\d]+/gi)?.join('-') ?? 'my-shops';
  return { problem: `${quote(text)} is not a storage name. Use letters, digits and inner hyphens, as in "${mended}".` };
}

export function checkProxyUrl(text: string): Checked {
  const url = URL.parse(text.trim());
  return url?.hostname && /^(?:https?|socks[45]h?):$/.test(url.protocol)
    ? { value: text.trim() }
    : {
        problem:
          'Not a proxy URL. Write it as http://user:password@host:port, with special characters percent-encoded.',
      };
}
