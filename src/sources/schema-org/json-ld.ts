import type { Page } from '../../page/page.js';
import { checkMarkupItems } from '../data-size.js';
import { checkJsonDepth, parseBrokenJson, repairAllowance } from '../json-repair.js';
import { addValue, type Item, isItem, localName, type Value } from './item.js';

/** These keys hold long values that a product record does not use. */
const SKIPPED_KEYS = new Set(['@context', 'review', 'reviews', 'hasmerchantreturnpolicy']);

/** The top-level items of every JSON-LD block, with `@id` references followed across blocks. */
export function readJsonLdItems(page: Page, notes: string[]): Item[] {
  const reader = new JsonLdReader();
  const roots: Item[] = [];
  const allowance = repairAllowance();
  let productBlocks = 0;
  for (const { type, text } of page.scripts) {
    if (!type.includes('ld+json') || text.trim() === '') continue;
    const json = parseBrokenJson(text, allowance);
    if (json === null || typeof json !== 'object') {
      notes.push('A JSON-LD block could not be repaired and was left out.');
      continue;
    }
    // Only blocks with offers are counted, so that a location holds on a page that lacks the breadcrumb block.
    const location = /offers/i.test(text) ? `script[${productBlocks++}]` : 'script';
    for (const value of reader.read(json, location, 0)) if (isItem(value)) addRoots(roots, value);
  }
  reader.link();
  return [...new Set(roots.map((root) => reader.resolve(root)))];
}

function addRoots(roots: Item[], item: Item): void {
  if (item.types.length > 0 || item.id) roots.push(item);
  for (const member of item.properties.get('@graph') ?? []) if (isItem(member)) addRoots(roots, member);
}

class JsonLdReader {
  private readonly items: Item[] = [];
  private readonly byId = new Map<string, Item>();

  read(json: unknown, location: string, depth: number): Value[] {
    checkJsonDepth(depth);
    if (json === null || json === undefined) return [];
    if (Array.isArray(json)) return json.flatMap((member) => this.read(member, location, depth + 1));
    if (typeof json !== 'object') return [{ text: json as string | number | boolean, location }];
    if ('@value' in json) return this.read(json['@value'], location, depth + 1);
    if ('@list' in json) return this.read(json['@list'], location, depth + 1);
    // PHP writes a list as an object once a plugin has given it a named key too.
    if ('0' in json && !('price' in json) && !('name' in json)) {
      const members = Object.entries(json).flatMap(([key, member]) => (/^\d+$/.test(key) ? [member] : []));
      return this.read(members, location, depth + 1);
    }
    return [this.readItem(json as Record<string, unknown>, location, depth)];
  }

  /** Replaces each reference with the item that it names. */
  link(): void {
    if (this.byId.size === 0) return;
    for (const item of this.items) {
      for (const [name, values] of item.properties) {
        item.properties.set(
          name,
          values.map((value) => this.follow(name, value)),
        );
      }
    }
  }

  resolve(item: Item): Item {
    return (item.properties.size === 0 && item.id && this.byId.get(item.id)) || item;
  }

  private follow(name: string, value: Value): Value {
    if (isItem(value)) return this.resolve(value);
    const mayBeReference = /^(offers|brand|hasvariant|isvariantof|seller|pricespecification)$/.test(name);
    return (mayBeReference && this.byId.get(String(value.text))) || value;
  }

  private readItem(json: Record<string, unknown>, location: string, depth: number): Item {
    const item: Item = { types: [], id: null, properties: new Map(), location };
    for (const [key, member] of Object.entries(json)) {
      const name = localName(key);
      if (name === '@type' || (name === 'type' && !('@type' in json))) {
        item.types = [member].flat().flatMap((type) => (typeof type === 'string' ? [localName(type)] : []));
      } else if (name === '@id') item.id = typeof member === 'string' ? member : null;
      else if (!SKIPPED_KEYS.has(name)) {
        const path = name === '@graph' ? location : `${location}.${key}`;
        for (const value of this.read(member, path, depth + 1)) addValue(item, name, value);
      }
    }
    checkMarkupItems(this.items.push(item));
    const known = item.id ? this.byId.get(item.id) : undefined;
    if (item.id && item.properties.size > (known?.properties.size ?? 0)) this.byId.set(item.id, item);
    return item;
  }
}
