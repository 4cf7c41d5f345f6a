import type { Availability } from './fields.js';

export interface SummaryOffer {
  sku: string | null;
  /** A plain decimal string. */
  price: string | null;
  regularPrice: string | null;
  availability: Availability | null;
}

export interface SummaryVariant extends SummaryOffer {
  /** The shop's own id. */
  id: string;
  name: string | null;
  options: Record<string, string>;
  url: string | null;
  image: string | null;
  /** The platform shows this one until the shopper chooses. */
  isDefault: boolean;
}

/** What a feed or a card says of a product whose page has not been loaded. Plain JSON. */
export interface ProductSummary extends SummaryOffer {
  source: 'feed' | 'card';
  /** The product's page. */
  url: string;
  name: string | null;
  /** `null` where the feed does not say. */
  currency: string | null;
  images: string[];
  /** With two or more variants, the price and stock of the product are taken from them. */
  variants: SummaryVariant[];
  productId?: string | null;
  description?: string | null;
  brand?: string | null;
  category?: string | null;
  rating?: number | null;
  reviewCount?: number | null;
}

/** Where a shop's feed is, as one of its pages shows. Plain JSON. */
export interface FeedLocation {
  platform: string;
  /** The address that the feed's paths start from. */
  root: string;
  /** The platform's name for the category that the page lists in full. */
  category: string | null;
  /** The page is the list of all the shop's products. */
  listsWholeShop: boolean;
  /** The currency that the page says the shop is shown in. */
  currency: string | null;
}
