import type { FieldValues } from './field-values.js';
import type { Availability, Field, FieldValue, Source } from './fields.js';
import type { ReviewCode } from './review-code.js';
import type { Witness } from './shop-profile.js';

export interface Variant {
  id: string;
  sku: string | null;
  gtin: string | null;
  /** Only where the page gives the variant one of its own. */
  mpn?: string;
  name: string | null;
  options: Record<string, string>;
  /** `null` when the page states no price for the variant, or its sources dispute it. */
  price: string | null;
  regularPrice: string | null;
  currency: string | null;
  availability: Availability | null;
  url: string | null;
  image: string | null;
  selected: boolean;
  source: Source;
}

export interface ConflictCandidate {
  value: FieldValue;
  raw: string;
  source: Source;
  /** A JSON path or a CSS path. */
  location: string;
  score: number;
}

export interface Conflict {
  field: Field;
  /** Best first. */
  candidates: ConflictCandidate[];
}

/** A site config rule that was applied to a record. */
export interface Override {
  host: string;
  setting: string;
  field: Field | null;
  reason: string;
}

/** Every key is always present. docs/output.md describes each. */
export interface ProductRecord extends FieldValues {
  id: string;
  groupId: string;
  url: string;
  canonicalUrl: string | null;
  host: string;
  priceMinor: number | null;
  skuKind: 'sku' | 'product-id' | null;
  variants: Variant[];
  /** The platform lists only some of the variants on the page, or may. */
  variantsTruncated: boolean;
  /** The variant that the record's price, SKU and stock describe. */
  variantId: string | null;
  options: Record<string, string>;
  fieldSources: Record<Field, Source | 'none'>;
  fieldConfidence: Record<Field, number>;
  structuredCoverage: number;
  softConflicts: string[];
  overrides: Override[];
  personalData: string[];
  reviewReason: string | null;
  reviewCode: ReviewCode | null;
  conflicts: Conflict[];
  /** The product's own page, the shop's feed, or a listing's card. */
  readFrom: 'page' | 'feed' | 'card';
  /**
   * The evidence from elsewhere in the shop that decided the price, where the page alone was in doubt or gave another
   * price.
   */
  settledBy: Witness | null;
  /** This and the keys below are `null` until a crawl fills them. */
  runId: string | null;
  scrapedAt: string | null;
  loadedWith: 'http' | 'browser' | null;
  inputUrl: string | null;
  userData: Record<string, unknown> | null;
  /** The other entries of the user's list that name this page. The page is stored once, so they are listed here. */
  alsoListedAs?: { inputUrl: string; userData: Record<string, unknown> | null }[];
}

export type PageKind = 'listing' | 'blocked' | 'not-found' | 'needs-browser' | 'too-large' | 'other';

export interface ProductExtraction {
  status: 'accepted' | 'quarantined';
  record: ProductRecord;
}

export interface NotAProduct {
  status: 'not-a-product';
  reason: string;
  pageKind: PageKind;
}

export type Extraction = ProductExtraction | NotAProduct;
