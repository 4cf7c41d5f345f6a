import { Decimal } from 'decimal.js';
import type { Field } from '../../src/model/fields.js';

// The scorer has its own comparisons, so that a fault in the extractor's cannot hide itself.

export function isOut(availability: unknown): boolean {
  return availability === 'OutOfStock' || availability === 'Discontinued';
}

export function isGiven(value: unknown): boolean {
  return value !== null && value !== undefined && value !== '';
}

export function matchesLabel(field: Field, value: unknown, acceptable: unknown[]): boolean {
  return acceptable.some((expected) => comparable(field, expected) === comparable(field, value));
}

function comparable(field: Field, value: unknown): string {
  const text = String(value);
  switch (field) {
    case 'price':
    case 'regularPrice':
    case 'lowPrice':
    case 'highPrice':
      return /^\d+(\.\d+)?(e[+-]?\d+)?$/i.test(text) ? new Decimal(text).toFixed() : text;
    case 'gtin':
      return text.padStart(14, '0');
    case 'name':
    case 'brand':
      return text
        .normalize('NFC')
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]/gu, '');
    case 'availability':
      return isOut(value) ? 'out' : 'in';
    default:
      return text;
  }
}
