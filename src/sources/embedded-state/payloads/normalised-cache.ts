import { dig, isObject, type StateObject } from '../state-value.js';

const ENTITY_KEY = /^\$?[A-Za-z_]\w*:./;
const DEEPEST_FIELD = 20;

/** Whether an object is an Apollo or Relay store: entities by id, which hold references to each other. */
export function isNormalisedCache(node: StateObject, firstKey: string): boolean {
  return (
    node.ROOT_QUERY !== undefined ||
    node['client:root'] !== undefined ||
    (firstKey.includes(':') && ENTITY_KEY.test(firstKey) && dig(node, firstKey, '__typename') !== undefined)
  );
}

/**
 * The store with each reference replaced by its entity and each field without its arguments. The root
 * query comes first, so that an entity is met under the name of the query that asked for it.
 */
export function linkCache(cache: StateObject): StateObject {
  const entities = new Map<unknown, StateObject>();
  for (const id in cache) if (isObject(cache[id])) entities.set(id, {});

  const link = (value: unknown, depth: number): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (depth > DEEPEST_FIELD) return undefined;
    if (Array.isArray(value)) return value.map((item) => link(item, depth + 1));
    const node = value as StateObject;
    if (node.__ref !== undefined) return entities.get(node.__ref);
    if (Array.isArray(node.__refs)) return node.__refs.map((id) => entities.get(id));
    // Apollo 2, which VTEX stores still use, writes references and plain JSON this way.
    if (node.type === 'id' && node.id !== undefined) return entities.get(node.id);
    if (node.type === 'json') return node.json;
    return fill({}, node, depth + 1);
  };
  const seen = new Set<StateObject>();
  const fill = (target: StateObject, source: StateObject, depth: number): StateObject => {
    if (depth > 0 && seen.has(source)) return source;
    seen.add(source);
    for (const key in source) {
      const field = key.replace(/[(:@].*/s, '');
      // A field asked for with several arguments keeps each answer.
      if (field !== '__proto__') target[Object.hasOwn(target, field) ? key : field] = link(source[key], depth);
    }
    return target;
  };

  for (const [id, entity] of entities) fill(entity, cache[id as string] as StateObject, 0);
  return { ROOT_QUERY: entities.get('ROOT_QUERY') ?? entities.get('client:root'), entities: [...entities.values()] };
}
