import { namesOtherContent } from '../state-path.js';
import { parseJson } from '../state-value.js';
import { endOfBrackets, endOfString } from './brackets.js';
import { parseEncodedJson } from './encoded-json.js';
import { opensAsJson, parseJsLiteral, parseLiteral } from './js-literal.js';
import { type LabelledValue, MONEY_WORD } from './payload.js';

const SPACE_CODE = 32;

/** An object with its first key, or a string that holds JSON. */
const OPENING =
  /\{\s*(?:\/\/[^\n]{0,200}\n\s{0,200}){0,3}(?:"[^"\n]{1,200}"|'[^'\n]{1,200}'|[\w$]{1,80})\s{0,20}:|["'`](?:\\?\[|%5B)?(?:\{(?: |\\n){0,20}(?:\\?"|\\u0022|\\x22|&quot;)|%7B%22|\\x7[bB]|\\u007[bB])/g;
/** Matches a price key with a literal value, such as `price: 9`. Code that only mentions a price does not match. */
const MONEY_VALUE = new RegExp(
  `(?:${MONEY_WORD.source})\\w{0,30}\\\\?["']?\\s{0,9}:\\s{0,99}(?:["'\`\\d{[\\\\]|parseF|Number)`,
  'i',
);
const CODE = /\bfunction ?\(|JSON\.parse\(|\) ?=> ?\{/;
/** An object that opens with JSON in a template string, which is better read by itself. */
const WRAPS_TEXT = /^\{\s*\w+:\s*\(?`\{"/;
const LONG_LITERAL = 30_000;
const WRAPPER_OPENING = 300;
const LONGEST_LEAD = 100;
/** A literal that cannot be parsed is searched for smaller ones; this bounds how often text is read again. */
const PASSES = 4;

/** The objects, arrays and JSON strings in a script that mention money. */
export function findScriptLiterals(text: string): LabelledValue[] {
  const found: LabelledValue[] = [];
  const moneyWord = new RegExp(MONEY_WORD, 'gi');
  let nextMoney = -1;
  let budget = text.length * PASSES;
  for (let from = 0; budget > 0; ) {
    if (nextMoney < from) {
      moneyWord.lastIndex = from;
      nextMoney = moneyWord.exec(text)?.index ?? -1;
      if (nextMoney === -1) break;
    }
    OPENING.lastIndex = from;
    const opening = OPENING.exec(text);
    if (!opening) break;
    const isString = text[opening.index] !== '{';
    const start = isString ? opening.index : startOfList(text, opening.index, from);
    const end = isString ? endOfString(text, start) : endOfBrackets(text, start);
    budget -= end - start;
    if (end <= nextMoney) {
      from = end;
      continue;
    }
    const label = payloadLabelAt(text, start);
    const value = namesOtherContent(label) ? null : readSlice(text.slice(start, end), isString);
    if (value) found.push({ label, value });
    from = value === undefined ? opening.index + 1 : end;
  }
  return found;
}

/** `null` when it holds nothing of use, and `undefined` when smaller literals inside it may. */
function readSlice(slice: string, isString: boolean): unknown {
  if (isString) return parseJsonString(slice);
  if (!'}]'.includes(slice.at(-1) as string)) return undefined;
  if (!MONEY_VALUE.test(slice)) return null;
  if (WRAPS_TEXT.test(slice.slice(0, WRAPPER_OPENING))) return undefined;
  if (slice.length < LONG_LITERAL || opensAsJson(slice)) return parseLiteral(slice);
  // acorn is slow, and a long literal is mostly a bundle of code or a thin wrapper around JSON.
  const isWrapper = /:\s*\[?\{"/.test(slice.slice(0, WRAPPER_OPENING));
  return isWrapper || CODE.test(slice) ? undefined : parseJsLiteral(slice);
}

/** The `[` before an object that is first in an array. */
function startOfList(text: string, brace: number, from: number): number {
  let at = brace - 1;
  while (at >= from && text.charCodeAt(at) <= SPACE_CODE) at--;
  return at >= from && text[at] === '[' ? at : brace;
}

export function parseStringLiteral(literal: string): string | null {
  if (literal.length > 1 && literal.at(-1) === literal[0] && !literal.includes('\\')) return literal.slice(1, -1);
  // Most long strings use only the escapes that JSON has too, and `JSON.parse` is ten times faster than acorn.
  const mayBeJson =
    literal.length > 1 && literal.at(-1) === literal[0] && !(literal[0] === '`' && literal.includes('${'));
  const value = (mayBeJson ? parseJson(`"${literal.slice(1, -1)}"`) : undefined) ?? parseJsLiteral(literal);
  return typeof value === 'string' ? value : null;
}

function parseJsonString(literal: string): unknown {
  const json = parseStringLiteral(literal);
  return json !== null && MONEY_WORD.test(json) ? parseEncodedJson(json) : undefined;
}

const DECODERS = /(?:(?:JSON\.parse|\$\.parseJSON|decodeURI\w*|unescape|Object\.freeze)\(\s*)+$/;
const ASSIGNED = /([\w$.]+)["']?\]?(?:\[[^\]]*\])?\s*[=:]\s*$/;
const CALLED = /([\w$.]+)\(\s*\[?((?:\s*["'][^"']*["']\s*,)*)\s*$/;

/** `window.state = ` gives `state`, and `gtag('event', 'view_item', ` gives `gtag.event.view_item`. */
function payloadLabelAt(text: string, start: number): string {
  const lead = text.slice(Math.max(0, start - LONGEST_LEAD), start).replace(DECODERS, '');
  const [, name = 'script', texts = ''] = ASSIGNED.exec(lead) ?? CALLED.exec(lead) ?? [];
  const words = texts.match(/(?<=["'])[A-Za-z_ ]+(?=["'])/g) ?? [];
  return [name.replace(/^(window|self|globalThis)\./, ''), ...words].join('.');
}
