import { parse as parseDomain } from 'tldts';
import { z } from 'zod';
import { quote } from './input-error.js';
import { type Checked, checkedString, closedObject } from './schema-parts.js';

const LONGEST_URL = 8192;
/** Zero-width and direction marks, which come along when an address is copied from a document or a chat. */
const INVISIBLE = /[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/g;
const WRAPPED = /^["'“‘<](.*)["'”’>]$/s;
const RESERVED_DOMAIN = /\.(?:example|test)$/;
const LOCAL_HOST = /^(?:(?:[\w.-]+\.)?localhost|\d{1,3}(?:\.\d{1,3}){3}|\[[\da-f:.]+\])(?::\d+)?(?:[/?#]|$)/i;

/** A URL as typed, trimmed and given a scheme. It is otherwise left alone, so that rows join back to the user's list. */
export function checkStartUrl(text: string): Checked {
  const refuse = (why: string): Checked => ({ problem: `${quote(text.trim())} ${why}` });
  if (text.length > LONGEST_URL) return refuse(`is longer than ${LONGEST_URL} characters.`);
  const typed = text.replace(INVISIBLE, '').trim().replace(WRAPPED, '$1').trim();
  if (/\shttps?:\/\/|[\r\n]/i.test(typed)) return refuse('holds more than one URL or line. Give each URL by itself.');

  const scheme = /^([a-z][a-z\d+-]*):(?!\d+(?:[/?#]|$))/i.exec(typed)?.[1];
  if (scheme && !/^https?$/i.test(scheme)) return refuse('is not an http or https URL.');
  const address = scheme ? typed : withScheme(typed.replace(/^\/\//, ''));
  const url = address === null ? null : URL.parse(address);
  if (address === null || !url || !/^[\w.-]+$|^\[/.test(url.hostname) || /^https?$/.test(url.hostname)) {
    return refuse('is not a URL. Write one such as https://shop.example/products/kettle.');
  }
  if (url.username || url.password) {
    return refuse('holds a user name, which every record would repeat. Use an Authorization header in a site config.');
  }
  return { value: /^https?:\/\//i.test(address) ? address : url.href };
}

/** `null` for what only resembles a host, such as `urls.txt`, `12.99` or an e-mail address. */
function withScheme(typed: string): string | null {
  if (LOCAL_HOST.test(typed)) return `http://${typed}`;
  const url = typed.startsWith('/') ? null : URL.parse(`https://${typed}`);
  if (!url || url.username) return null;
  const { isIcann, domain } = parseDomain(url.hostname);
  return (isIcann && domain) || RESERVED_DOMAIN.test(url.hostname) ? `https://${typed}` : null;
}

type UserData = Record<string, unknown>;
export type StartUrl = string | { url: string; userData?: UserData } | { requestsFromUrl: string; userData?: UserData };

const urlSchema = checkedString(checkStartUrl);

const requestSchema = closedObject({
  url: urlSchema.optional(),
  requestsFromUrl: urlSchema.optional(),
  userData: z.record(z.string(), z.unknown()).nullish(),
  // Apify's URL editor adds the keys below. They are accepted as long as they ask for nothing that would be ignored.
  method: z.string().regex(/^get$/i, 'Only GET requests are made. Remove it.').nullish(),
  headers: z
    .record(z.string(), z.unknown())
    .refine((headers) => Object.keys(headers).length === 0, 'Headers are set per host. Move them to a site config.')
    .nullish(),
  payload: z.literal('', 'Only GET requests are made. Remove it.').nullish(),
  id: z.unknown().optional(),
  uniqueKey: z.unknown().optional(),
  label: z.unknown().optional(),
}).transform(({ url, requestsFromUrl, userData }, context): StartUrl => {
  const extra = userData ? { userData } : {};
  if (url && !requestsFromUrl) return { url, ...extra };
  if (requestsFromUrl && !url) return { requestsFromUrl, ...extra };
  context.addIssue({ code: 'custom', message: 'Give either "url" or "requestsFromUrl".' });
  return z.NEVER;
});

export const startUrlSchema = z.union(
  [urlSchema, requestSchema],
  'Must be a URL, or an object such as { "url": ... }.',
);
