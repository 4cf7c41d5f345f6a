import type { FIELD_TABLE } from './field-table.js';
import { type Availability, type Field, type FieldValue, fieldRow } from './fields.js';

export interface Specification {
  name: string;
  value: string;
}

export const OTHER_PRICE_KINDS = [
  'member',
  'coupon',
  'subscription',
  'quantity',
  'payment-method',
  'trade-in',
  'cashback',
  'instalment',
  'deposit',
  'net',
  'gross',
  'earlier',
] as const;

export interface OtherPrice {
  kind: (typeof OTHER_PRICE_KINDS)[number];
  price: string;
  /** The page's wording. */
  label: string;
}

interface ValueOfType {
  text: string | null;
  texts: string[];
  identifier: string | null;
  gtin: string | null;
  amount: string | null;
  charge: string | null;
  currency: string | null;
  availability: Availability | null;
  condition: string | null;
  flag: boolean | null;
  image: string | null;
  images: string[];
  rating: number | null;
  count: number | null;
  pairs: Specification[];
  'labelled-prices': OtherPrice[];
  'named-values': Record<string, string | null>;
}

/** The part of a record that sources vote on. */
export type FieldValues = { -readonly [F in Field]: ValueOfType[(typeof FIELD_TABLE)[F]['type']] };

/**
 * A pair or a labelled price is one item of a candidate's list, with tabs between its cells. Normalised text holds no tab,
 * and the vote, redaction and `--explain` then treat every list alike.
 */
export function joinCells(...cells: string[]): string {
  return cells.map((cell) => cell.replaceAll('\t', ' ')).join('\t');
}

export function splitCells(item: string): string[] {
  return item.split('\t');
}

/** A field as the record holds it. `writeAmount` gives an amount its currency's decimals. */
export function toRecordValue(
  field: Field,
  value: FieldValue | undefined,
  writeAmount: (amount: string) => string = String,
): FieldValues[Field] {
  const items = Array.isArray(value) ? value : [];
  switch (fieldRow(field).type) {
    case 'texts':
    case 'images':
      return items;
    case 'pairs':
      return items.map(splitCells).map(([name = '', text = '']) => ({ name, value: text }));
    case 'labelled-prices':
      return items.map(splitCells).map(([kind, price = '', label = '']) => ({
        kind: kind as OtherPrice['kind'],
        price: writeAmount(price),
        label,
      }));
    case 'named-values':
      return Object.fromEntries(items.map(splitCells).map(([name, text]) => [name, text || null]));
    case 'amount':
    case 'charge':
      return value === undefined ? null : writeAmount(value as string);
    default:
      return value ?? null;
  }
}
