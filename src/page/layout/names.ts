import type { Element } from 'domhandler';

const LONGEST_NAMES = 400;

/**
 * An element's class, id and test hooks as lower-case words: `ProductPrice__old` gives `product-price-old`,
 * and several names are set apart by spaces.
 */
export function namesOf(element: Element): string {
  return toWords(rawNamesOf(element));
}

export function rawNamesOf({ attribs, name }: Element): string {
  const hook = attribs['data-testid'] ?? attribs['data-test'] ?? attribs['data-test-id'] ?? attribs['data-qa'];
  let names = attribs.class ?? '';
  if (attribs.id) names += ` ${attribs.id}`;
  if (hook) names += ` ${hook}`;
  return name.includes('-') ? `${names} ${name}` : names;
}

export function toWords(names: string): string {
  return names
    .slice(0, LONGEST_NAMES)
    .replace(/([a-z])(?=[A-Z])|[_-]+/g, '$1-')
    .toLowerCase();
}
