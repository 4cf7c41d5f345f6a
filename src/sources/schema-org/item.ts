import type { Element } from 'domhandler';

/** A thing described in any of the three syntaxes. Type and property names are local and in lower case. */
export interface Item {
  types: string[];
  id: string | null;
  properties: Map<string, Value[]>;
  location: string;
  element?: Element;
}

export interface Literal {
  text: string | number | boolean;
  location: string;
  element?: Element;
}

export type Value = Item | Literal;

export function isItem(value: Value): value is Item {
  return 'properties' in value;
}

/** `https://schema.org/Product`, `schema:Product` and `product` all name one type. */
export function localName(name: string): string {
  const trimmed = name.trim().replace(/\/$/, '');
  const start = Math.max(trimmed.lastIndexOf('/'), trimmed.lastIndexOf('#'), trimmed.lastIndexOf(':')) + 1;
  return trimmed.slice(start).toLowerCase();
}

export function addValue(item: Item, name: string, value: Value): void {
  const values = item.properties.get(name);
  if (values) values.push(value);
  else item.properties.set(name, [value]);
}

export function valuesOf(item: Item, ...names: string[]): Value[] {
  return names.flatMap((name) => item.properties.get(name) ?? []);
}

export function itemsOf(item: Item, ...names: string[]): Item[] {
  return valuesOf(item, ...names).filter(isItem);
}

/** The first value that is not blank. An item stands for its name, value or address, as a brand or an enumeration does. */
export function literalOf(item: Item, ...names: string[]): Literal | undefined {
  for (const name of names) {
    for (const value of item.properties.get(name) ?? []) {
      const literal = isItem(value) ? standIn(value) : value;
      if (literal && String(literal.text).trim() !== '') return literal;
    }
  }
  return undefined;
}

export function propertyTextOf(item: Item, ...names: string[]): string | undefined {
  const literal = literalOf(item, ...names);
  return literal && String(literal.text).trim();
}

export function hasType(item: Item, types: ReadonlySet<string>): boolean {
  return item.types.some((type) => types.has(type));
}

function standIn(item: Item): Literal | undefined {
  const named = valuesOf(item, 'name', 'value', 'legalname').find((value): value is Literal => !isItem(value));
  if (named) return named;
  return item.id?.includes('schema.org') ? { text: item.id, location: item.location } : undefined;
}
