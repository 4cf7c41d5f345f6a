import { FIELD_TABLE } from '../../model/field-table.js';
import type { SummaryOffer } from '../../model/product-summary.js';
import { resolveUrl } from '../../page/urls.js';
import { objectsOf, stringOf } from '../../sources/embedded-state/state-value.js';
import { parseIdentifier } from '../../values/identifiers.js';
import { compareAmounts, shiftAmount } from '../../values/money.js';
import { isPlaceholder, plainText } from '../../values/text.js';

const DECIMAL = /^\d{1,15}(\.\d{1,8})?$/;
/** HTML is cut to this many times the field's longest text before it is converted, to leave room for its tags. */
const MARKUP_FACTOR = 5;

/** Plain text, since feeds hold HTML and entities. */
export function readFeedText(
  value: unknown,
  field: 'name' | 'description' | 'brand' | 'category' = 'name',
): string | null {
  const { longest } = FIELD_TABLE[field];
  const text = plainText(stringOf(value)?.slice(0, longest * MARKUP_FACTOR) ?? '').slice(0, longest);
  return text && !isPlaceholder(text) ? text : null;
}

export function readFeedIdentifier(value: unknown): string | null {
  return parseIdentifier(stringOf(value) ?? '');
}

/**
 * `places` is the number of decimals that the amounts leave out, such as 2 for cents. An amount of zero means no price.
 */
export function readFeedPrices(
  selling: unknown,
  regular: unknown,
  places = 0,
): Pick<SummaryOffer, 'price' | 'regularPrice'> {
  const [price = null, higher] = [selling, regular].map((value) => {
    const text = stringOf(value) ?? '';
    return DECIMAL.test(text) && /[1-9]/.test(text) ? shiftAmount(text, -places) : null;
  });
  return { price, regularPrice: price && higher && compareAmounts(higher, price) > 0 ? higher : null };
}

/** The addresses in a list of objects with a `src`. */
export function readFeedImages(images: unknown, base: string): string[] {
  const urls = objectsOf(images)
    .slice(0, FIELD_TABLE.images.most)
    .flatMap(({ src }) => resolveUrl(stringOf(src) ?? undefined, new URL(base))?.href ?? []);
  return [...new Set(urls)];
}

/** Pairs of an option's name and its value, without those that lack either. */
export function readFeedOptions(pairs: [unknown, unknown][]): Record<string, string> {
  const texts = pairs.map((pair) => pair.map((text) => readFeedText(text)));
  return Object.fromEntries(texts.filter(([name, value]) => name && value && name !== '__proto__'));
}
