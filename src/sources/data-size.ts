import { LimitExceeded, PAGE_LIMITS } from '../model/limits.js';
import type { Page } from '../page/page.js';

const [COMMA, OPEN_BRACE, OPEN_BRACKET] = [44, 123, 91];
const COUNTED_AT_ONCE = 100_000;

/**
 * Refuses a page with too much data before it is parsed, since the three bytes of `{},` take hundreds of bytes in
 * memory.
 */
export function checkDataSize({ scripts, jsonAttributes, itemScopes, typedResources }: Page): void {
  checkMarkupItems(itemScopes.length + typedResources.length);
  const texts = [...scripts, ...jsonAttributes].map(({ text }) => text);
  let unread = texts.reduce((length, text) => length + text.length, 0);
  let count = 0;
  for (const text of texts) {
    for (let at = 0; at < text.length; at += COUNTED_AT_ONCE) {
      // A value and its comma take at least two characters, so counting can stop once the rest is too short to pass the
      // limit.
      if (count + unread / 2 <= PAGE_LIMITS.scriptValues) return;
      const part = text.slice(at, at + COUNTED_AT_ONCE);
      unread -= part.length;
      count += countValues(part);
      if (count > PAGE_LIMITS.scriptValues) throw new LimitExceeded('values in scripts', PAGE_LIMITS.scriptValues);
    }
  }
}

export function checkMarkupItems(count: number): void {
  if (count > PAGE_LIMITS.markupItems) throw new LimitExceeded('markup items', PAGE_LIMITS.markupItems);
}

/** Counts `,`, `{` and `[`, since every value in an object or array follows one of them. */
function countValues(text: string): number {
  let count = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === COMMA || code === OPEN_BRACE || code === OPEN_BRACKET) count++;
  }
  return count;
}
