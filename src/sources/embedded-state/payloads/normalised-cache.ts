import { isObject, type StateObject } from '../state-value.js';

const ENTITY_KEY = /^\$?[A-Za-z_]\w*:./;
const DEEPEST_FIELD = 20;

/** Whether a member shows its holder to be an Apollo or Relay store: entities by id, which refer to each other. */
export function isCacheEntry(key: string, value: object, isFirst: boolean): boolean {
  if (key === 'ROOT_QUERY' || key === 'client:root') return true;
  return isFirst && key.includes(':') && ENTITY_KEY.test(key) && '__typename' in value;
}

/**
 * The store with each reference replaced by its entity and each field without its arguments. The root
 * query comes first, so that an entity is met under the name of the query that asked for it. What
 * is in `linked` is left as it is, so that objects shared between stores are copied once.
 */
export function linkCache(cache: StateObject, linked: Set<object>): StateObject {
  const entities = new Map<unknown, StateObject>();
  for (const id in cache) if (isObject(cache[id])) entities.set(id, {});

  const link = (value: unknown, depth: number): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (depth > DEEPEST_FIELD || linked.has(value)) return value;
    if (!('__ref' in value)) linked.add(value);
    if (Array.isArray(value)) return value.map((item) => link(item, depth + 1));
    const node = value as StateObject;
    if (node.__ref !== undefined) return entities.get(node.__ref);
    if (Array.isArray(node.__refs)) return node.__refs.map((id) => entities.get(id));
    // Apollo 2, which VTEX stores still use, writes references and plain JSON this way.
    if (node.type === 'id' && node.id !== undefined) return entities.get(node.id);
    if (node.type === 'json') return node.json;
    return fill({}, node, depth + 1);
  };
  const fill = (target: StateObject, source: StateObject, depth: number): StateObject => {
    for (const key in source) {
      const field = key.replace(/[(:@].*/s, '');
      // A field asked for with several arguments keeps each answer.
      if (field !== '__proto__') target[Object.hasOwn(target, field) ? key : field] = link(source[key], depth);
    }
    return target;
  };

  for (const [id, entity] of entities) {
    const source = cache[id as string] as StateObject;
    if (!linked.has(source)) fill(entity, source, 0);
    linked.add(source);
  }
  return { ROOT_QUERY: entities.get('ROOT_QUERY') ?? entities.get('client:root'), entities: [...entities.values()] };
}
