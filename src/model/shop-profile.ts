/** What can settle a price that its own page leaves in doubt. */
export const WITNESSES = ['card', 'feed', 'learned', 'style-sheet'] as const;
export type Witness = (typeof WITNESSES)[number];

export const PROFILE_VERSION = 1;

/** What a shop's other pages and its style sheets say about how to read one of its pages. Plain JSON. */
export interface ShopProfile {
  formatVersion: typeof PROFILE_VERSION;
  layout: LearnedLayout | null;
  /** By the sheet's address, without a version parameter. */
  styleSheets: Record<string, StyleSheet>;
}

/** Where a shop's template shows each value. A place is a short path of elements, with the words at the value. */
export interface LearnedLayout {
  headings: string[];
  prices: PricePlace[];
  regularPrices: string[];
  /** Every place at which the pages used for learning showed an amount. */
  amounts: string[];
  skus: string[];
  stock: string[];
  /** By the page's locale and the sign at its price, as in `en $`. */
  currencies: Record<string, string>;
}

export interface PricePlace {
  place: string;
  /**
   * The place holds the price only on a page that has no place of a lower rank. The regular price, for example, is the
   * price only when there is no sale price.
   */
  rank: number;
  /** `borrowed`: only the markup chose it, while the visible page alone would have chosen another. */
  support: 'proven' | 'seen' | 'borrowed';
}

/** The rules of a style sheet that strike out or hide, or undo that, on a desktop screen, in the sheet's order. */
export interface StyleSheet {
  rules: StyleRule[];
  /** The addresses of the sheets that it imports. */
  imports: string[];
}

export interface StyleRule {
  selector: string;
  effect: 'strike' | 'plain' | 'hide' | 'show';
  /** Specificity, with `!important` above it. */
  weight: number;
}

/** The price that the shop gives for a product away from its page. */
export interface PriceElsewhere {
  source: 'card' | 'feed';
  price: string;
  currency: string | null;
}

/** The evidence from the rest of the shop that is used in reading a page. */
export interface ShopEvidence {
  profile?: ShopProfile;
  pricesElsewhere?: PriceElsewhere[];
}

/** One thing that a page shows about its shop's template. Equal facts of several pages are counted together. */
export type LayoutFact =
  | [kind: 'amounts', shown: [place: string, meaning: 'price' | 'regular' | 'other'][], isBorrowed: boolean]
  | [kind: 'heading' | 'sku' | 'stock', place: string]
  | [kind: 'currency', sign: string, code: string]
  /** Whether the learned layout gave the page's price, found no price, or gave another. */
  | [kind: 'matched' | 'missed' | 'contradicted'];

/** What a product page shows about its shop, and what it needs from the rest of the shop. */
export interface ShopObservation {
  facts: LayoutFact[];
  /** The price, if markup and the visible page agree on it without help. */
  agreedPrice: string | null;
  /** The shop's own style sheets, if the price or the stock may depend on them. */
  styleSheetUrls: string[];
  /** More evidence from the shop could change the price, or release the record from quarantine. */
  isOpen: boolean;
  /** The page has no second source of its price, so a learned layout is part of how it is read. */
  consultsLayout: boolean;
  /** Where an open page shows its amounts. It is `null` for other pages, and when style sheets have changed them. */
  amountPlaces: string[] | null;
}
