import { comparableText } from '../../values/text.js';
import type { ProductIdentity } from '../state/stored-shop.js';

/**
 * Whether a page still shows the product that it showed before. Its id follows its address, which a shop may change
 * for the same product, or hand on to another.
 */
export function isSameProduct(known: ProductIdentity, seen: ProductIdentity): boolean {
  const identifiers = new Set(known.identifiers);
  const isSameAddress = known.id === seen.id;
  if (seen.identifiers.some((identifier) => identifiers.has(identifier))) return true;
  const kinds = new Set(known.identifiers.map(kindOf));
  const identifiersDiffer = seen.identifiers.some((identifier) => kinds.has(kindOf(identifier)));

  const [before, now] = [comparableText(known.name ?? ''), comparableText(seen.name ?? '')];
  if (isSameAddress) return !identifiersDiffer || before.includes(now) || now.includes(before);
  return !identifiersDiffer && before !== '' && before === now;
}

function kindOf(identifier: string): string {
  return identifier.slice(0, identifier.indexOf(':'));
}
