import { PAGE_LIMITS } from '../../model/limits.js';
import { checkJsonDepth } from '../json-repair.js';
import type { Finding, Shape } from './finding.js';
import { type KeyKind, kindOfKey } from './generic/field-keys.js';
import { isPriceKey } from './generic/price-keys.js';
import { rememberByKey } from './key-words.js';
import { parseEncodedJson } from './payloads/encoded-json.js';
import { isFlattened, unflatten } from './payloads/flattened.js';
import { isNormalisedCache, linkCache } from './payloads/normalised-cache.js';
import { MONEY_WORD, type Payload } from './payloads/payload.js';
import { SHAPES } from './shapes/index.js';
import { leadsElsewhere } from './state-path.js';
import { isObject, type StateObject } from './state-value.js';

const NAMING: (KeyKind | undefined)[] = ['name', 'id', 'sku'];
const SELLING: (KeyKind | undefined)[] = ['variants', 'selectedVariant', 'defaultVariant', 'offer', 'sku'];
const SHORTEST_NESTED_JSON = 40;
const LIST_SHAPES = SHAPES.filter(({ isVariantList }) => isVariantList);

const signsOfKey = rememberByKey((key) => ({
  names: NAMING.includes(kindOfKey(key)?.kind),
  sells: SELLING.includes(kindOfKey(key)?.kind) || isPriceKey(key) || /^content_ids?$/.test(key),
  isElsewhere: leadsElsewhere(key),
  shapes: SHAPES.filter(({ marker, isVariantList }) => marker === key && !isVariantList),
}));

/** Every object in a payload that looks like a product, leaving out baskets, recommendations and the like. */
export function findProducts(payload: Payload): Finding[] {
  const walk = new Walk(payload);
  // PrestaShop 1.6 keeps its variants in a variable of their own.
  const value = payload.label === 'combinations' ? { combinations: payload.value } : payload.value;
  if (!leadsElsewhere(payload.label)) walk.visit(value, payload.label, null);
  return walk.findings;
}

class Walk {
  readonly findings: Finding[] = [];
  private readonly path: (string | number)[] = [];
  /** Kept only once objects may be shared, since most state is a plain tree. */
  private seen: Set<object> | null;

  constructor(private readonly payload: Payload) {
    this.seen = payload.isGraph ? new Set() : null;
  }

  visit(value: unknown, step: string | number, event: string | null): void {
    const node = typeof value === 'string' ? parseNestedJson(value) : value;
    if (typeof node !== 'object' || node === null) return;
    if (this.seen) {
      if (this.path.length >= PAGE_LIMITS.jsonDepth || this.seen.has(node)) return;
      this.seen.add(node);
    } else checkJsonDepth(this.path.length + 1);
    this.path.push(step);
    if (Array.isArray(node)) this.visitArray(node, event);
    else this.visitObject(node as StateObject, event);
    this.path.pop();
  }

  private visitArray(items: unknown[], event: string | null): void {
    const [first] = items;
    if (isObject(first)) {
      const shape = LIST_SHAPES.find((list) => first[list.marker] !== undefined && list.matches(first));
      if (shape) {
        this.record({ variants: items }, shape, event);
        return;
      }
    }
    if (!this.payload.isGraph && isFlattened(items)) {
      this.seen ??= new Set();
      this.visit(unflatten(items), 0, event);
    } else for (let index = 0; index < items.length; index++) this.visit(items[index], index, event);
  }

  private visitObject(node: StateObject, outerEvent: string | null): void {
    const event = typeof node.event === 'string' ? node.event : outerEvent;
    if (event !== outerEvent && signsOfKey(event as string).isElsewhere) return;
    let firstKey: string | undefined;
    let names = false;
    let sells = false;
    let shape: Shape | undefined;
    for (const key in node) {
      const signs = signsOfKey(key);
      firstKey ??= key;
      if (node[key] === null || node[key] === undefined) continue;
      names ||= signs.names;
      sells ||= signs.sells;
      if (signs.shapes.length > 0) shape ??= signs.shapes.find((known) => known.matches(node));
    }
    if (shape || (names && sells)) this.record(node, shape ?? null, event);
    if (shape) return;

    const isCache = isNormalisedCache(node, firstKey ?? '');
    if (isCache) this.seen ??= new Set();
    const holder = isCache ? linkCache(node) : node;
    for (const key in holder) {
      const value = holder[key];
      if (typeof value === 'object' ? value === null : typeof value !== 'string' || !opensLikeJson(value)) continue;
      // A product's variants and offers are read with it.
      const isPart = names && sells && SELLING.includes(kindOfKey(key)?.kind);
      if (!isPart && !signsOfKey(key).isElsewhere) this.visit(value, key, event);
    }
  }

  private record(node: StateObject, shape: Shape | null, event: string | null): void {
    this.findings.push({ node, shape, event, path: [...this.path], payload: this.payload });
  }
}

function opensLikeJson(text: string): boolean {
  return text.length >= SHORTEST_NESTED_JSON && (text.startsWith('{"') || text.startsWith('[{"'));
}

/** urql and fetch caches keep each response as a string. */
function parseNestedJson(text: string): unknown {
  return opensLikeJson(text) && MONEY_WORD.test(text) ? parseEncodedJson(text) : undefined;
}
