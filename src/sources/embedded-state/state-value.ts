export type StateObject = Record<string, unknown>;
export type Scalar = string | number;

export function isObject(value: unknown): value is StateObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Follows keys, giving `undefined` at the first that is missing. */
export function dig(value: unknown, ...keys: Scalar[]): unknown {
  let current = value;
  for (const key of keys) {
    if (typeof current !== 'object' || current === null || !Object.hasOwn(current, key)) return undefined;
    current = (current as StateObject)[key];
  }
  return current;
}

/** A string with something in it, or a finite number. */
export function scalarOf(value: unknown): Scalar | null {
  if (typeof value === 'number') return Number.isFinite(value) ? value : null;
  return typeof value === 'string' && value.trim() !== '' ? value : null;
}

export function stringOf(value: unknown): string | null {
  return scalarOf(value)?.toString().trim() ?? null;
}

/** The items of an array or of a GraphQL connection. */
export function listOf(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  if (!isObject(value)) return [];
  if (Array.isArray(value.nodes)) return value.nodes;
  return Array.isArray(value.edges) ? value.edges.map((edge) => dig(edge, 'node')) : [];
}

export function objectsOf(value: unknown): StateObject[] {
  return listOf(value).filter(isObject);
}

const MOST_KEYS = 400;
const keysOfWide = new WeakMap<object, string[]>();

/**
 * The keys that are read as an item's fields. Those of a very wide object are cut and cached, since thousands of items
 * may refer to it.
 */
export function fieldKeysOf(node: object): string[] {
  const keys = keysOfWide.get(node) ?? Object.keys(node);
  if (keys.length <= MOST_KEYS) return keys;
  const first = keys.slice(0, MOST_KEYS);
  keysOfWide.set(node, first);
  return first;
}

export function entriesOf(value: unknown): [string, unknown][] {
  return typeof value === 'object' && value !== null ? Object.entries(value) : [];
}

/** A flag as templates write it: `true`, `1`, `"1"` or `"true"`. */
export function flagOf(value: unknown): boolean | null {
  if (typeof value === 'boolean') return value;
  const text = stringOf(value) ?? '';
  return /^(1|true|y|yes)$/i.test(text) ? true : /^(0|false|n|no)$/i.test(text) ? false : null;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
