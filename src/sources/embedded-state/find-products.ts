import { PAGE_LIMITS } from '../../model/limits.js';
import { checkJsonDepth } from '../json-repair.js';
import type { Finding, Shape } from './finding.js';
import { type KeyKind, kindOfKey } from './generic/field-keys.js';
import { isPriceKey } from './generic/price-keys.js';
import { rememberByKey } from './key-words.js';
import { isFlattened, unflatten } from './payloads/flattened.js';
import { isCacheEntry, linkCache } from './payloads/normalised-cache.js';
import { MONEY_WORD, type Payload } from './payloads/payload.js';
import { SHAPES } from './shapes/index.js';
import { namesOtherContent } from './state-path.js';
import { isObject, parseJson, type StateObject } from './state-value.js';

const NAMING: (KeyKind | undefined)[] = ['name', 'id', 'sku', 'details'];
const PARTS: (KeyKind | undefined)[] = ['variants', 'selectedVariant', 'defaultVariant', 'offer'];
const SHORTEST_NESTED_JSON = 40;
const LIST_SHAPES = SHAPES.filter(({ isVariantList }) => isVariantList);

const signsOfKey = rememberByKey((key) => {
  const kind = kindOfKey(key)?.kind;
  return {
    names: NAMING.includes(kind),
    sells: PARTS.includes(kind) || isPriceKey(key) || /^content_ids?$/.test(key),
    isSku: kind === 'sku',
    isPart: PARTS.includes(kind),
    isElsewhere: namesOtherContent(key),
    shapes: SHAPES.filter(({ marker, isVariantList }) => marker === key && !isVariantList),
  };
});

/**
 * Every object in a payload that looks like a product, leaving out baskets, recommendations and the like.
 * A key that `isWanted`, such as `product-leather-bag` on that product's page, is followed whatever its words.
 */
export function findProducts(payload: Payload, isWanted: (key: string) => boolean): Finding[] {
  const walk = new Walk(payload, isWanted);
  // PrestaShop 1.6 keeps its variants in a variable of their own.
  const value = payload.label === 'combinations' ? { combinations: payload.value } : payload.value;
  if (!namesOtherContent(payload.label)) walk.visit(value, payload.label, null);
  return walk.findings;
}

class Walk {
  readonly findings: Finding[] = [];
  private readonly path: (string | number)[] = [];
  /** Kept only once objects may be shared, since most state is a plain tree. */
  private seen: Set<unknown> | null;

  private readonly linked = new Set<object>();
  private isInCache = false;

  constructor(
    private readonly payload: Payload,
    private readonly isWanted: (key: string) => boolean,
  ) {
    this.seen = payload.isGraph ? new Set() : null;
  }

  visit(value: unknown, step: string | number, event: string | null): void {
    if (typeof value === 'string' ? !opensLikeJson(value) : typeof value !== 'object' || value === null) return;
    if (this.seen) {
      if (this.path.length >= PAGE_LIMITS.jsonDepth || this.seen.has(value)) return;
      this.seen.add(value);
    } else checkJsonDepth(this.path.length + 1);
    // urql and fetch caches keep each response as a string.
    const node = typeof value === 'string' ? MONEY_WORD.test(value) && parseJson(value) : value;
    if (!node) return;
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
        this.findings.push(this.findingOf({ variants: items }, shape, event));
        return;
      }
    }
    if (!this.payload.isGraph && isFlattened(items)) {
      this.seen ??= new Set();
      this.visit(unflatten(items), 0, event);
    } else for (let index = 0; index < items.length; index++) this.visit(items[index], index, event);
  }

  private visitObject(node: StateObject, outerEvent: string | null): void {
    let event = outerEvent;
    let names = false;
    let sells = false;
    let shape: Shape | undefined;
    let isCache = false;
    const inner: string[] = [];
    for (const key in node) {
      const value = node[key];
      if (value === null || value === undefined) continue;
      const signs = signsOfKey(key);
      names ||= signs.names;
      sells ||= signs.sells || (signs.isSku && typeof value !== 'object');
      if (signs.shapes.length > 0) shape ??= signs.shapes.find((known) => known.matches(node));
      if (typeof value === 'object') {
        isCache ||= isCacheEntry(key, value, inner.length === 0);
        if (!signs.isElsewhere || this.isWanted(key)) inner.push(key);
      } else if (typeof value === 'string') {
        if (key === 'event') event = value;
        else if (opensLikeJson(value) && !signs.isElsewhere) inner.push(key);
      }
    }
    if (event !== outerEvent && signsOfKey(event as string).isElsewhere) return;
    const isProduct = names && sells;
    if (shape || isProduct) this.findings.push(this.findingOf(node, shape ?? null, event));
    if (shape) return;
    if (isCache && !this.isInCache) {
      this.visitCache(node, event);
      return;
    }
    // A product's variants and offers are read with it.
    for (const key of inner) if (!isProduct || !signsOfKey(key).isPart) this.visit(node[key], key, event);
  }

  private visitCache(cache: StateObject, event: string | null): void {
    this.seen ??= new Set();
    this.isInCache = true;
    for (const [key, value] of Object.entries(linkCache(cache, this.linked))) this.visit(value, key, event);
    this.isInCache = false;
  }

  private findingOf(node: StateObject, shape: Shape | null, event: string | null): Finding {
    return { node, shape, event, path: [...this.path], payload: this.payload };
  }
}

function opensLikeJson(text: string): boolean {
  if (text.length < SHORTEST_NESTED_JSON) return false;
  return text[0] === '{' ? text[1] === '"' : text[0] === '[' && text[1] === '{';
}
