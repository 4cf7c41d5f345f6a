import type { Offer } from '../model/change.js';
import { percentAbove } from '../values/money.js';

/** A change row's `percent`. Amounts in two currencies have none. */
export function percentOfChange(before: Offer | null, after: Offer | null): number | null {
  if (!before?.price || !after?.price || before.currency !== after.currency) return null;
  return percentAbove(after.price, before.price);
}

/** A change row's `sku` and `gtin`, from the marks by which the catalogue knows an offer. */
export function identifiersInMarks(marks: readonly string[]): { sku: string | null; gtin: string | null } {
  const after = (prefix: string): string | null =>
    marks.find((mark) => mark.startsWith(prefix))?.slice(prefix.length) ?? null;
  return { sku: after('sku:'), gtin: after('gtin:') };
}
