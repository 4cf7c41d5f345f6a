import { createHash } from 'node:crypto';
import type { ProductRecord } from '../model/record.js';
import { comparableText } from '../values/text.js';
import { isVolatile, productNumberOf } from './parameters.js';
import { marketKeyOf, productHandleOf } from './same-product.js';

/** 72 bits, so that two of a million products share one by chance less than once in a billion runs. */
const FINGERPRINT_LENGTH = 12;
/** Two hashes of this many bits fit in one small integer, which V8 stores in a map without allocating. */
const MARK_BITS = 15;
const MARK_MASK = 2 ** MARK_BITS - 1;

/** Hashes that show two records of one run to be the same product although their ids differ. */
export interface Fingerprints {
  /**
   * Equal for the same content at URLs that differ only in category or sorting: `/sale/kettle`, `/kettle?sort=price`.
   */
  nearby: string;
  /**
   * For records with the same name and SKU or GTIN at any address in one market. Shops sometimes copy a product with
   * its SKU, so records with different product numbers do not match. A record is stored under `own`, and is a duplicate
   * of one stored under any of `sought`. Both are empty without an identifier.
   */
  anywhere: { own: string[]; sought: string[] };
}

export function fingerprintsOf(record: ProductRecord, url: URL): Fingerprints {
  const { name, sku, skuKind, gtin, price, currency, image, variantId, seller, description } = record;
  // An id that was read from the URL may be a session token, so one that looks like a token is left out.
  const ownSku = skuKind === 'sku' || !isVolatile(sku ?? '') ? sku : null;
  const shown = [marketKeyOf(url), name, ownSku, gtin, price, currency, image?.split('?', 1)[0], variantId, seller];
  const nearby = hashOfParts([...shown, productHandleOf(url), description]);
  if (!name || !(ownSku || gtin)) return { nearby, anywhere: { own: [], sought: [] } };
  const [any, unnumbered] = [hashOfParts(shown), hashOfParts([...shown, null])];
  const number = productNumberOf(url) ?? record.productId;
  if (!number) return { nearby, anywhere: { own: [any, unnumbered], sought: [any] } };
  const numbered = hashOfParts([...shown, number]);
  return { nearby, anywhere: { own: [any, numbered], sought: [numbered, unnumbered] } };
}

/** Short hashes of a record's name and SKU, used to notice that another record with its id is a different product. */
export function marksOf(record: ProductRecord): number {
  return (markOf(comparableText(record.name ?? '')) << MARK_BITS) | markOf(record.sku ?? record.price);
}

/** Whether the record has another name and another SKU than the one with these marks, or without SKUs another price. */
export function differsFromMarks(record: ProductRecord, marks: number): boolean {
  const own = marksOf(record);
  if (!record.name || own >> MARK_BITS === marks >> MARK_BITS) return false;
  const skus = [own & MARK_MASK, ...record.variants.map(({ sku }) => markOf(sku))];
  return !skus.includes(marks & MARK_MASK);
}

function hashOfParts(parts: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('base64').slice(0, FINGERPRINT_LENGTH);
}

function markOf(text: string | null): number {
  return (
    createHash('sha256')
      .update(text ?? '')
      .digest()
      .readUInt16BE(0) & MARK_MASK
  );
}
