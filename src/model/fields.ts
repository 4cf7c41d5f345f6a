export const SOURCES = [
  'json-ld',
  'microdata',
  'rdfa',
  'open-graph',
  'embedded-state',
  'heuristic',
  'selector',
] as const;
export type Source = (typeof SOURCES)[number];

/** The sources that count towards `structuredCoverage`. */
export const MARKUP_SOURCES: readonly Source[] = ['json-ld', 'microdata', 'rdfa'];

export const FIELD_GROUPS = ['typed', 'text', 'images'] as const;
export type FieldGroup = (typeof FIELD_GROUPS)[number];

/** Every field that sources vote on, with the group whose precedence it follows. */
export const GROUP_OF_FIELD = {
  name: 'typed',
  description: 'text',
  brand: 'typed',
  breadcrumbs: 'typed',
  price: 'typed',
  taxIncluded: 'typed',
  regularPrice: 'typed',
  lowPrice: 'typed',
  highPrice: 'typed',
  currency: 'typed',
  availability: 'typed',
  sku: 'typed',
  productId: 'typed',
  gtin: 'typed',
  mpn: 'typed',
  condition: 'typed',
  seller: 'typed',
  image: 'images',
  images: 'images',
  rating: 'typed',
  reviewCount: 'typed',
} as const satisfies Record<string, FieldGroup>;
export type Field = keyof typeof GROUP_OF_FIELD;
export const FIELDS = Object.keys(GROUP_OF_FIELD) as [Field, ...Field[]];

export const AMOUNT_FIELDS: ReadonlySet<Field> = new Set(['price', 'regularPrice', 'lowPrice', 'highPrice']);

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
