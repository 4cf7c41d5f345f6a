import { decodeHTML } from 'entities';
import { jsonrepair } from 'jsonrepair';
import { LimitExceeded, PAGE_LIMITS } from '../model/limits.js';

/**
 * The most characters given to jsonrepair. It copies its output at each repair, so its time grows with size times
 * faults.
 */
const MOST_REPAIRED = 60_000;
/**
 * The longest text that is repaired, in characters. A repair takes about thirty times the size of the text in memory.
 */
const LONGEST_MENDED = 4_000_000;
const STRING_OR_FAULT = /"(?:[^"\\]|\\.?)*"?|\/\/[^\r\n]*|\/\*.*?(?:\*\/|$)|,(?=\s*[}\]])|(?<=:\s{0,20})0\d+/gs;
/** How many characters after a quote are searched for a key on the next line, which shows that a comma is missing. */
const NEXT_KEY_REACH = 80;

/** How many characters jsonrepair may still be given. One page's blocks share it. */
export function repairAllowance(): { characters: number } {
  return { characters: MOST_REPAIRED };
}

/** Parses JSON as shops publish it: wrapped, entity-encoded, commented or broken. `undefined` if nothing helps. */
export function parseBrokenJson(text: string, allowance = repairAllowance()): unknown {
  const direct = tryParse(text);
  if (direct !== undefined || text.length > LONGEST_MENDED) return direct;
  const unwrapped = unwrap(text);
  // The brackets let several objects follow each other.
  const mended = tryParse(`[${mendCommonFaults(unwrapped)}]`) as unknown[] | undefined;
  if (mended) return mended.length > 1 ? mended : mended[0];
  const quoted = escapeInnerQuotes(unwrapped);
  const requoted = tryParse(mendCommonFaults(quoted));
  if (requoted !== undefined || unwrapped.length > allowance.characters) return requoted;
  allowance.characters -= unwrapped.length;
  return tryRepair(quoted) ?? tryRepair(unwrapped);
}

export function checkJsonDepth(depth: number): void {
  if (depth > PAGE_LIMITS.jsonDepth) throw new LimitExceeded('levels of nested JSON', PAGE_LIMITS.jsonDepth);
}

function tryParse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function tryRepair(text: string): unknown {
  try {
    return JSON.parse(jsonrepair(text));
  } catch {
    return undefined;
  }
}

function unwrap(text: string): string {
  const decoded = /^[^"]{0,200}&(quot|#0?34|#x22);/.test(text) ? decodeHTML(text) : text;
  const bare = decoded.replace(/^\s*<!--[^{]{0,500}?-->/, '').replace(/^[^{]{0,50}<!\[CDATA\[/, '');
  const start = bare.search(/[{[]/);
  const body = bare.slice(Math.max(start, 0)).replace(/\]\]>[^{}]{0,50}$/, '');
  const end = Math.max(body.lastIndexOf('}'), body.lastIndexOf(']'));
  const isCutShort = body.includes('"', end);
  return isCutShort ? body : body.slice(0, end + 1);
}

/** One linear pass over the faults that templates make most, so that large blocks are mended too. */
function mendCommonFaults(text: string): string {
  try {
    return text
      .replace(STRING_OR_FAULT, (match) => {
        if (match[0] === '"') return mendString(match);
        return match[0] === '0' ? `"${match}"` : '';
      })
      .replace(/"(?:[^"\\]|\\.?)*"?|\}\s*(?:;\s*)?\{/gs, (match) => (match[0] === '"' ? match : '},{'));
  } catch {
    // A string of many megabytes overflows the regular expression's stack.
    return text;
  }
}

function mendString(literal: string): string {
  return literal.replace(/\\(u[\da-f]{4}|["\\/bfnrt])|\\|\p{Cc}/giu, (match, validEscape) => {
    if (validEscape) return match;
    return match === '\\' ? '' : ' ';
  });
}

const STRING_END = /\s*(?::|,\s*(?:["{[\]}]|\/[/*]|$)|[}\]]|$)/y;

/** Escapes a quote inside a string, such as an inch mark: one that JSON's punctuation does not follow. */
function escapeInnerQuotes(text: string): string {
  let inString = false;
  return text.replace(/\\.|"/gs, (match, at: number) => {
    if (match !== '"') return match;
    STRING_END.lastIndex = at + 1;
    const isMissingComma = /^\s*\n\s*"/.test(text.slice(at + 1, at + NEXT_KEY_REACH));
    if (inString && !isMissingComma && !STRING_END.test(text)) return '\\"';
    inString = !inString;
    return match;
  });
}
