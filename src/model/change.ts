import type { Availability } from './fields.js';

export const CHANGE_KINDS = ['new', 'price', 'availability', 'removed'] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

export type Offer = {
  price: string | null;
  currency: string | null;
  availability: Availability | null;
};

/** A row of the changes dataset. */
export type Change = {
  change: ChangeKind;
  id: string;
  variantId: string | null;
  url: string;
  name: string | null;
  before: Offer | null;
  after: Offer | null;
  runId: string;
  detectedAt: string;
  host: string;
  sku: string | null;
  gtin: string | null;
  /** The `userData` of the start URL that led to the product. */
  userData: Record<string, unknown> | null;
  /** Signed, on a `price` row whose amount changed within one currency. */
  percent: number | null;
};

/** An offer as it was from `at` on. A product that was removed has no price, currency or stock. */
export type PricePoint = { at: string } & Offer & Pick<Change, 'change' | 'name' | 'host' | 'url' | 'id' | 'variantId'>;
