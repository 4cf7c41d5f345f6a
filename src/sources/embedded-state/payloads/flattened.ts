import { isObject, type StateObject } from '../state-value.js';

/** Tags whose operand is a value's text, not an index. */
const OPAQUE_TAG = /^(Date|RegExp|BigInt|URL|Object|ArrayBuffer|\w+Array|[BDERUY])$/;
/** Tags can wrap each other, also in a circle, so only this many are followed. */
const MOST_HOPS = 8;

/**
 * Rebuilds a value that was flattened into a table, where objects and arrays hold indexes in place of
 * their members: devalue (Nuxt 3, SvelteKit) and turbo-stream (Remix, React Router), whose keys are
 * indexes too. An app's own tags, such as `["Reactive", 3]`, stand for the value they wrap; the
 * libraries themselves refuse a tag without its reviver.
 */
export function unflatten(table: unknown[]): unknown {
  const built = table.map(emptyCopy);
  const at = (index: unknown): unknown => {
    let slot = index;
    for (let hops = 0; hops < MOST_HOPS && typeof slot === 'number'; hops++) {
      const entry = table[slot];
      if (!isWrapper(entry)) return built[slot];
      slot = OPAQUE_TAG.test(entry[0]) ? null : entry[1];
    }
    return undefined;
  };
  table.forEach((entry, index) => {
    const target = built[index];
    if (Array.isArray(target)) {
      for (const item of entry as unknown[]) if (typeof item === 'number') target.push(at(item));
    } else if (isObject(target)) {
      for (const [key, member] of membersOf(entry, at)) {
        if (typeof key === 'string' && key !== '__proto__') target[key] = at(member);
      }
    }
  });
  return at(0);
}

function tagOf(entry: unknown): string | null {
  return Array.isArray(entry) && typeof entry[0] === 'string' ? entry[0] : null;
}

function isWrapper(entry: unknown): entry is [string, unknown] {
  const tag = tagOf(entry);
  return tag !== null && !/^(Set|S|Map|M|null)$/.test(tag);
}

function emptyCopy(entry: unknown): unknown {
  if (typeof entry !== 'object' || entry === null) return entry;
  return Array.isArray(entry) && !/^(Map|M|null)$/.test(tagOf(entry) ?? '') ? [] : {};
}

function membersOf(entry: unknown, at: (index: unknown) => unknown): [unknown, unknown][] {
  if (!Array.isArray(entry)) {
    return Object.entries(entry as StateObject).map(([key, member]) => [
      /^_\d+$/.test(key) ? at(Number(key.slice(1))) : key,
      member,
    ]);
  }
  const pairs: [unknown, unknown][] = [];
  for (let index = 1; index < entry.length; index += 2) {
    pairs.push([typeof entry[index] === 'string' ? entry[index] : at(entry[index]), entry[index + 1]]);
  }
  return pairs;
}

/** Whether a parsed array is such a table: its first entry holds nothing but indexes. */
export function isFlattened(value: unknown): value is unknown[] {
  if (!Array.isArray(value) || value.length < 2) return false;
  const [first] = value;
  if (isWrapper(first)) return first.length === 2 && first[1] === 1;
  const members = isObject(first) ? Object.values(first) : [];
  return (
    members.length > 0 &&
    members.every((member) => Number.isInteger(member) && (member as number) < value.length) &&
    value.some((entry) => typeof entry === 'string')
  );
}
