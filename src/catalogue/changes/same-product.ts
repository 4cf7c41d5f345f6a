import { wordOverlap } from '../../page/identity.js';
import { comparableText, wordsOf } from '../../values/text.js';
import type { ProductIdentity } from '../state/stored-shop.js';

/** A page that comes to show another variant changes its SKU, and a word or so of its name. */
const VARIANT_NAME_OVERLAP = 0.6;

/**
 * Whether a page still shows the product that it showed before. Its id follows its address, which a shop may change
 * for the same product, or hand on to another.
 */
export function isSameProduct(known: ProductIdentity, seen: ProductIdentity): boolean {
  const identifiers = new Set(known.identifiers);
  if (seen.identifiers.some((identifier) => identifiers.has(identifier))) return true;
  const kinds = new Set(known.identifiers.map(kindOf));
  const identifiersDiffer = seen.identifiers.some((identifier) => kinds.has(kindOf(identifier)));

  const [before, now] = [comparableText(known.name ?? ''), comparableText(seen.name ?? '')];
  if (known.id !== seen.id) return !identifiersDiffer && before !== '' && before === now;
  const overlap = wordOverlap(new Set(wordsOf(known.name ?? '')), new Set(wordsOf(seen.name ?? '')));
  return !identifiersDiffer || before.includes(now) || now.includes(before) || overlap > VARIANT_NAME_OVERLAP;
}

function kindOf(identifier: string): string {
  return identifier.slice(0, identifier.indexOf(':'));
}
