import { decodeHTML } from 'entities';
import { decodeUrlPart } from '../../../identity/url-parts.js';
import { parseJson } from '../state-value.js';

const ANGULAR_ESCAPES: Record<string, string> = { a: '&', q: '"', s: "'", l: '<', g: '>' };
const OPENING_LENGTH = 200;

/** Parses JSON that is plain or wrapped for transport: URI-encoded, entity-encoded, or escaped as Angular does. */
export function parseEncodedJson(text: string): unknown {
  const opening = text.slice(0, OPENING_LENGTH).trimStart();
  if (/^(%5B)?%7B/i.test(opening)) return parseJson(decodeUrlPart(text));
  if (/^\[?\{&q;/.test(opening)) {
    return parseJson(text.replace(/&([aqslg]);/g, (_, letter: string) => ANGULAR_ESCAPES[letter] as string));
  }
  if (/^\[?\{&(quot|#0?34|#x22);/.test(opening)) return parseJson(decodeHTML(text));
  if (opening.startsWith('<!--'))
    return parseJson(text.slice(text.indexOf('<!--') + '<!--'.length, text.lastIndexOf('-->')));
  return parseJson(text);
}
