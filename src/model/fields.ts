import { FIELD_TABLE, type FieldRow, type FieldType } from './field-table.js';

/** The sources that read one page alone. */
export const PAGE_SOURCES = [
  'json-ld',
  'microdata',
  'rdfa',
  'open-graph',
  'embedded-state',
  'heuristic',
  'selector',
] as const;
export type PageSource = (typeof PAGE_SOURCES)[number];

/** The last three come from elsewhere in the shop: its feed, a listing's card, and what its other pages taught. */
export const SOURCES = [...PAGE_SOURCES, 'feed', 'card', 'learned'] as const;
export type Source = (typeof SOURCES)[number];

/** The sources that count towards `structuredCoverage`. */
export const MARKUP_SOURCES: readonly Source[] = ['json-ld', 'microdata', 'rdfa'];

export const FIELD_GROUPS = ['typed', 'text', 'images'] as const;
export type FieldGroup = (typeof FIELD_GROUPS)[number];

export type Field = keyof typeof FIELD_TABLE;
export const FIELDS = Object.keys(FIELD_TABLE) as [Field, ...Field[]];

export function fieldRow(field: Field): FieldRow {
  return FIELD_TABLE[field];
}

/** The prices of the product itself, whose readings the resolver settles together. */
export const AMOUNT_FIELDS: ReadonlySet<Field> = new Set(FIELDS.filter((field) => fieldRow(field).type === 'amount'));

const FREE_TEXT_TYPES: readonly FieldType[] = ['text', 'texts', 'pairs', 'labelled-prices', 'named-values'];
/** The fields that hold a page's own words, and so may hold personal data. */
export const FREE_TEXT_FIELDS: ReadonlySet<Field> = new Set(
  FIELDS.filter((field) => FREE_TEXT_TYPES.includes(fieldRow(field).type)),
);

/** A candidate's value. An item of a list may hold several cells; see `joinCells`. */
export type FieldValue = string | number | boolean | string[];

/** schema.org's ItemAvailability, without `SoldOut`, which is reported as `OutOfStock`. */
export const AVAILABILITIES = [
  'InStock',
  'OutOfStock',
  'PreOrder',
  'PreSale',
  'BackOrder',
  'Discontinued',
  'LimitedAvailability',
  'InStoreOnly',
  'OnlineOnly',
  'MadeToOrder',
  'Reserved',
] as const;
export type Availability = (typeof AVAILABILITIES)[number];

/** What an amount on a page means. Only `selling` amounts compete for `price`. */
export type MoneyRole =
  | 'selling'
  | 'regular'
  | 'unit'
  | 'instalment'
  | 'member'
  | 'coupon'
  | 'subscription'
  | 'payment-method'
  | 'trade-in'
  | 'cashback'
  | 'deposit'
  | 'fee'
  | 'total'
  | 'other-product'
  | 'net'
  | 'gross'
  | 'range'
  | 'tier'
  | 'shipping'
  | 'saving'
  | 'other-offer'
  | 'earlier'
  | 'converted'
  | 'secondary'
  | 'guess'
  | 'placeholder';
