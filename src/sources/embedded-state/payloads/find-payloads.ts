import type { Page, Script } from '../../../page/page.js';
import { parentOf } from '../../../page/tree.js';
import { parseJson } from '../state-value.js';
import { findAssignedFields } from './assigned-fields.js';
import { endOfString } from './brackets.js';
import { parseEncodedJson } from './encoded-json.js';
import { isFlattened, unflatten } from './flattened.js';
import { readFlight } from './flight.js';
import { parseJsLiteral, parseLiteral } from './js-literal.js';
import { type LabelledValue, MONEY_WORD, type Payload } from './payload.js';
import { findScriptLiterals, parseStringLiteral } from './script-literals.js';

const NOT_STATE = /ld\+json|template|html|handlebars|jsrender|importmap|speculationrules|css/;
const FLIGHT_CHUNK = /^\s*(?:self\.__next_f\.push\(\[1,\s*|\(self\.__FLIGHT_DATA\|\|=\[\]\)\.push\()(?=")/;
const TURBO_CHUNK = /^\s*window\.(__\w+Context)\.streamController\.enqueue\((?=")/;
const NUXT_FUNCTION = /__NUXT__\s*=\s*(?=\(function\()/;
const OPENING_LENGTH = 200;
const LONGEST_PIXELS_SCRIPT = 500_000;
const LONGEST_LABEL_IN_NOTE = 80;

/** Everything on the page that holds data and mentions money, parsed one at a time. */
export function* findPayloads(page: Page, notes: string[]): Generator<Payload> {
  const flight: Script[] = [];
  for (const script of page.scripts) {
    if (NOT_STATE.test(script.type)) continue;
    if (FLIGHT_CHUNK.test(script.text.slice(0, OPENING_LENGTH))) flight.push(script);
    else if (MONEY_WORD.test(script.text) && !isShopifyPixels(script)) {
      for (const found of readScript(script, notes)) yield { isGraph: false, ...found, element: script.element };
    }
  }
  if (flight[0]) {
    const stream = flight.map(({ text }) => stringAfter(FLIGHT_CHUNK, text)).join('');
    yield { label: '__next_f', value: readFlight(stream), element: flight[0].element, isGraph: true };
  }
  for (const { name, text, element } of page.jsonAttributes) {
    if (MONEY_WORD.test(text)) yield { label: `@${name}`, value: parseLiteral(text), element, isGraph: false };
  }
}

/** A long script on every Shopify page, whose variants repeat those of the short `meta` script. */
function isShopifyPixels({ id, text }: Script): boolean {
  return (
    id === 'web-pixels-manager-setup' || (text.length < LONGEST_PIXELS_SCRIPT && text.includes('webPixelsManagerAPI'))
  );
}

function readScript({ type, id, text, element }: Script, notes: string[]): LabelledValue[] {
  const opening = text.slice(0, OPENING_LENGTH);
  const turbo = TURBO_CHUNK.exec(opening);
  if (turbo) {
    const table = parseJson(stringAfter(TURBO_CHUNK, text).split('\n', 1)[0] as string);
    return Array.isArray(table) ? [{ label: turbo[1] as string, value: unflatten(table), isGraph: true }] : [];
  }
  const nuxt = NUXT_FUNCTION.exec(opening);
  if (nuxt)
    return [{ label: '__NUXT__', value: parseJsLiteral(text.slice(nuxt.index + nuxt[0].length)), isGraph: true }];

  if (type.includes('json') || /^\s*[{[]\s*["{[]/.test(opening)) {
    const dataAttribute = Object.keys(element.attribs).find((name) => name.startsWith('data-'));
    const label = id || parentOf(element)?.attribs['data-varname'] || dataAttribute || 'script';
    const value = parseEncodedJson(text);
    if (isFlattened(value)) return [{ label, value: unflatten(value), isGraph: true }];
    if (value !== undefined) return [{ label, value }];
    if (type.includes('json'))
      notes.push(`The state in ${label.slice(0, LONGEST_LABEL_IN_NOTE)} is not valid JSON; its whole parts were read.`);
  }
  return [...findScriptLiterals(text), ...findAssignedFields(text)];
}

/** The value of the string literal that follows a script's opening. */
function stringAfter(opening: RegExp, text: string): string {
  const start = opening.exec(text)?.[0].length ?? 0;
  // A chunk is nearly always the script's only string, and then its many escaped quotes need no search.
  const whole = parseJson(text.slice(start, text.lastIndexOf('"') + 1));
  return typeof whole === 'string' ? whole : (parseStringLiteral(text.slice(start, endOfString(text, start))) ?? '');
}
