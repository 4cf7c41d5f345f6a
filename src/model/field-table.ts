/**
 * What a field holds. The type picks its normaliser (sources/normalisers.ts), its form in the record
 * (model/field-values.ts) and its JSON schema (model/field-schema.ts).
 */
export type FieldType =
  | 'text'
  | 'texts'
  | 'identifier'
  | 'gtin'
  /** A price of the product itself. */
  | 'amount'
  /** An amount beside the price, which may be zero. */
  | 'charge'
  | 'currency'
  | 'availability'
  | 'condition'
  | 'flag'
  | 'image'
  | 'images'
  | 'rating'
  | 'count'
  | 'pairs'
  | 'labelled-prices'
  | 'named-values';

/** When two values mean the same, and when two that differ can both be right. See resolve/agreement.ts. */
export type Comparison = 'exact' | 'code' | 'gtin' | 'wording' | 'stock' | 'picture' | 'any-wording' | 'any';

export interface FieldRow {
  type: FieldType;
  comparison: Comparison;
  /** A `variant` field takes the selected variant's value ahead of the product's. */
  scope: 'product' | 'variant';
  /** The group whose precedence it follows; `typed` when left out. */
  group?: 'text' | 'images';
  /** The most characters of a text, or of each text in a list. The rest is cut off. */
  longest?: number;
  /** The most items of a list. */
  most?: number;
  /** Further detail about the product, which does not count towards `structuredCoverage`. */
  isDetail?: true;
  /** A key that is worked out from this field, and follows it in the record. */
  companion?: 'priceMinor' | 'skuKind';
  /** For the dataset's schema. */
  meaning: string;
}

/**
 * Every field that sources vote on, in the record's order. A new field is a row here and the readers that propose it:
 * the record's type, the vote, redaction, the settings that name fields and the CSV column follow from the row.
 */
// biome-ignore format: one row to a field
export const FIELD_TABLE = {
  name: { type: 'text', comparison: 'wording', scope: 'product', longest: 500, meaning: 'Plain text.' },
  description: { type: 'text', comparison: 'wording', scope: 'product', group: 'text', longest: 20_000, meaning: 'Plain text.' },
  brand: { type: 'text', comparison: 'wording', scope: 'product', longest: 100, meaning: 'The brand or maker.' },
  breadcrumbs: { type: 'texts', comparison: 'any-wording', scope: 'product', longest: 500, most: 100, meaning: 'The trail to the product.' },
  price: { type: 'amount', comparison: 'exact', scope: 'variant', companion: 'priceMinor', meaning: 'What any shopper pays now, as a decimal string.' },
  taxIncluded: { type: 'flag', comparison: 'exact', scope: 'variant', meaning: 'Whether the price includes tax, where the page says.' },
  regularPrice: { type: 'amount', comparison: 'exact', scope: 'variant', meaning: 'The crossed-out or list price.' },
  lowPrice: { type: 'amount', comparison: 'exact', scope: 'product', meaning: 'The low end of a price range.' },
  highPrice: { type: 'amount', comparison: 'exact', scope: 'product', meaning: 'The high end of a price range.' },
  currency: { type: 'currency', comparison: 'exact', scope: 'variant', meaning: 'An ISO 4217 code.' },
  availability: { type: 'availability', comparison: 'stock', scope: 'variant', meaning: 'A schema.org short name, such as InStock.' },
  sku: { type: 'identifier', comparison: 'code', scope: 'variant', companion: 'skuKind', meaning: "The SKU, or else the shop's own id." },
  productId: { type: 'identifier', comparison: 'any', scope: 'product', meaning: "The shop's own id." },
  gtin: { type: 'gtin', comparison: 'gtin', scope: 'variant', meaning: 'With a valid check digit.' },
  mpn: { type: 'identifier', comparison: 'code', scope: 'variant', meaning: "The maker's part number." },
  condition: { type: 'condition', comparison: 'exact', scope: 'variant', meaning: 'New, used, refurbished or damaged.' },
  seller: { type: 'text', comparison: 'wording', scope: 'variant', longest: 200, meaning: 'Who sells it.' },
  image: { type: 'image', comparison: 'picture', scope: 'variant', group: 'images', meaning: "The main image's URL." },
  images: { type: 'images', comparison: 'any', scope: 'product', group: 'images', most: 100, meaning: "The gallery's URLs, the main image first." },
  rating: { type: 'rating', comparison: 'exact', scope: 'product', meaning: 'Out of 5.' },
  reviewCount: { type: 'count', comparison: 'exact', scope: 'product', meaning: 'The number of reviews or ratings.' },
  specifications: { type: 'pairs', comparison: 'any', scope: 'product', longest: 500, most: 200, isDetail: true, meaning: "The product's attributes, as the page words them." },
  features: { type: 'texts', comparison: 'any-wording', scope: 'product', longest: 1_000, most: 50, isDetail: true, meaning: 'The bullet points about the product.' },
  color: { type: 'text', comparison: 'any-wording', scope: 'variant', longest: 100, isDetail: true, meaning: 'Of the product or the selected variant.' },
  size: { type: 'text', comparison: 'any-wording', scope: 'variant', longest: 100, isDetail: true, meaning: 'Of the product or the selected variant.' },
  material: { type: 'text', comparison: 'any-wording', scope: 'variant', longest: 200, isDetail: true, meaning: 'Of the product or the selected variant.' },
  category: { type: 'text', comparison: 'any-wording', scope: 'product', longest: 200, isDetail: true, meaning: "The last breadcrumb before the product, or else the markup's category." },
  unitPrice: { type: 'charge', comparison: 'exact', scope: 'variant', isDetail: true, meaning: 'The price of one unit of measure, as the page shows it.' },
  unitPricePer: { type: 'text', comparison: 'any-wording', scope: 'variant', longest: 40, isDetail: true, meaning: 'The measure that unitPrice is for, such as 1 kg.' },
  shippingPrice: { type: 'charge', comparison: 'exact', scope: 'variant', isDetail: true, meaning: 'For one piece; zero when shipping is free without conditions.' },
  stockQuantity: { type: 'count', comparison: 'exact', scope: 'variant', isDetail: true, meaning: 'The pieces in stock, where the page states a number.' },
  otherPrices: { type: 'labelled-prices', comparison: 'any', scope: 'product', longest: 200, most: 20, isDetail: true, meaning: "This product's other amounts, such as a member's price." },
  custom: { type: 'named-values', comparison: 'any', scope: 'product', longest: 5_000, most: 100, isDetail: true, meaning: "The values of a site config's customFields." },
} as const satisfies Record<string, FieldRow>;
