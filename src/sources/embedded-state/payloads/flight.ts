import { dig, parseJson, type StateObject } from '../state-value.js';
import { MONEY_WORD } from './payload.js';

const ROW_START = /([\da-f]{0,8}):(?:T([\da-f]{1,8}),)?/y;
const REFERENCE = /^\$[L@]?([\da-f]{1,8})(?::(.+))?$/;
/** An element is written `["$", type, key, props]`, but a reference names its parts. */
const ELEMENT_PARTS: Record<string, number> = { type: 1, key: 2, props: 3 };
const LONGEST_CHAIN = 20;
const MONEY_KEY = new RegExp(`(?:${MONEY_WORD.source})\\w{0,30}\\\\?":`, 'i');
const MOST_PATH_STEPS = 200;
const FIRST_SURROGATE = 0xd800;
const LAST_SURROGATE = 0xdfff;
const FIRST_TWO_BYTE_CODE = 0x80;
const FIRST_THREE_BYTE_CODE = 0x800;

/**
 * The data in a React Server Components stream, as the Next.js app router sends it: numbered rows that
 * refer to each other with strings such as `"$1f"`. Only rows that name a price, and those that they
 * refer to for data, are parsed.
 */
export function readFlight(stream: string): unknown[] {
  const { sources, values } = splitRows(stream);
  const unlinked: unknown[] = [];
  const rowOf = (id: string): unknown => {
    if (!values.has(id)) {
      values.set(id, parseJson(sources.get(id) ?? ''));
      unlinked.push(values.get(id));
    }
    return values.get(id);
  };
  const follow = (value: unknown, hops: number): unknown => {
    if (typeof value !== 'string' || value[0] !== '$' || value.length === 1) return value;
    if (value[1] === '$') return value.slice(1);
    const [, id, path] = REFERENCE.exec(value) ?? [];
    // A lazy reference is a component or a subtree, which is read by itself if it names a price.
    if (id === undefined || value[1] === 'L' || hops > LONGEST_CHAIN) return undefined;
    let target = rowOf(id);
    for (const step of path?.split(':', MOST_PATH_STEPS) ?? []) {
      target = dig(
        target,
        (Array.isArray(target) && Object.hasOwn(ELEMENT_PARTS, step) && ELEMENT_PARTS[step]) || step,
      );
    }
    return sources.has(id) ? follow(target, hops + 1) : target;
  };

  const roots = [...sources].filter(([, source]) => MONEY_KEY.test(source)).map(([id]) => rowOf(id));
  // References are replaced only after all have been followed, so that no object is visited twice.
  const links: [StateObject, string | number, unknown][] = [];
  const visit = (holder: object, key: string | number, member: unknown): void => {
    if (typeof member === 'object') unlinked.push(member);
    else if (typeof member === 'string' && member[0] === '$' && member.length > 1 && key !== '__proto__') {
      links.push([holder as StateObject, key, follow(member, 0)]);
    }
  };
  while (unlinked.length > 0) {
    const node = unlinked.pop();
    if (Array.isArray(node)) for (let index = 0; index < node.length; index++) visit(node, index, node[index]);
    else if (typeof node === 'object' && node) for (const key in node) visit(node, key, (node as StateObject)[key]);
  }
  for (const [holder, key, target] of links) holder[key] = target;
  return roots;
}

/** JSON rows end at a line break; text rows state their length in UTF-8 bytes. */
function splitRows(stream: string): { sources: Map<string, string>; values: Map<string, unknown> } {
  const sources = new Map<string, string>();
  const values = new Map<string, unknown>();
  for (let at = 0; at < stream.length; ) {
    ROW_START.lastIndex = at;
    const [head = '', id = '', byteLength] = ROW_START.exec(stream) ?? [];
    const start = at + head.length;
    if (byteLength !== undefined) {
      at = endOfBytes(stream, start, Number.parseInt(byteLength, 16));
      values.set(id, stream.slice(start, at));
      continue;
    }
    const lineEnd = stream.indexOf('\n', start);
    at = lineEnd === -1 ? stream.length : lineEnd + 1;
    if (id && '[{"'.includes(stream[start] ?? ' ')) sources.set(id, stream.slice(start, at));
  }
  return { sources, values };
}

function endOfBytes(text: string, start: number, bytes: number): number {
  let at = start;
  for (let left = bytes; left > 0 && at < text.length; at++) {
    const code = text.charCodeAt(at);
    const isSurrogate = code >= FIRST_SURROGATE && code <= LAST_SURROGATE;
    left -= code < FIRST_TWO_BYTE_CODE ? 1 : code < FIRST_THREE_BYTE_CODE || isSurrogate ? 2 : 3;
  }
  return at;
}
