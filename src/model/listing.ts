import type { Availability } from './fields.js';

/** One product of a listing, as its card shows it. */
export interface ListedProduct {
  url: string;
  name: string | null;
  /** `null` when the card shows none, a range, or one that is in doubt. */
  price: string | null;
  regularPrice: string | null;
  currency: string | null;
  availability: Availability | null;
  image: string | null;
}

/** What `extractListing` gives. */
export interface ListingExtraction {
  /** The main list, in order. */
  products: ListedProduct[];
  nextPageUrl: string | null;
}

export interface Card extends ListedProduct {
  /** Why `price` is `null`. */
  priceGap: 'not-shown' | 'range' | 'doubt' | null;
}

/** All that a page says as a list of products. */
export interface Listing {
  /** The main list, in order. */
  cards: Card[];
  /** The products in side boxes and carousels that are not in the main list too. */
  sideUrls: string[];
  /** The products in the content's lesser lists, as on a category that is laid out in sections. */
  otherListUrls: string[];
  nextPageUrl: string | null;
  /** How many products the page says that the whole list has, over all its pages. */
  statedCount: number | null;
}
