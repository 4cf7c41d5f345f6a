/**
 * What shops write in one language. Each topic is a list of phrases, parted by commas. All languages are
 * matched at once, on whole words, without case, accents or punctuation, so a phrase must not be a common
 * word of another language. In a phrase:
 * - `agotad(o|a)` stands for both words, and `(very |)low` for "very low" and "low";
 * - `kupon*` stands for every word that starts so, which covers endings and compounds; a stem has three letters or more;
 * - `1` stands for any number but zero, and `0` for zero;
 * - a leading `^` ties it to the start of the text;
 * - a closing `$` requires the end of the text or a number next, which makes a short word safe: `^ab$`.
 */
export interface Language {
  /** The price before a reduction, or the list price. */
  regular: string;
  /** What the maker recommends, which a shop never gives as its own price. */
  listPrice?: string;
  /** The price to pay now. */
  selling: string;
  saving: string;
  shipping: string;
  /** An order value from which something applies. */
  threshold: string;
  instalment: string;
  /** A price for members, card holders or users of the shop's app. */
  member: string;
  coupon?: string;
  subscription?: string;
  /** A price that needs several pieces to be bought. */
  multiBuy?: string;
  tradeIn?: string;
  cashback?: string;
  deposit?: string;
  /** "Approximately", as before a conversion to the shopper's currency. */
  estimate?: string;
  total?: string;
  /** Something else to buy in the product's own box: a sample, an add-on, an alternative. */
  extra?: string;
  /** Other sellers' offers, and second-hand ones. */
  otherSellers?: string;
  /** Turns a condition into its absence: "without a coupon". */
  without?: string;
  /** Words that only say that the price is for one piece. */
  each?: string;
  /** Other words that often stand at a price and do not restrict it. */
  filler?: string;
  /** A way of paying that has a price of its own. */
  paymentMethod?: string;
  /** A price per weight, volume or length. */
  unit: string;
  /** The lower end of a range. */
  from: string;
  /** The lowest price of the last 30 days, which EU law has shops show. */
  lowestRecent?: string;
  /** Recycling fees, surcharges and paid services. */
  fee?: string;
  taxIncluded: string;
  taxExcluded: string;
  /** The price is not on the page: it is on request, in the basket, behind a login, or yet to be announced. */
  priceOnRequest: string;
  free: string;

  /** The bare word "price". */
  priceLabel: string;
  /** The bare word "availability". */
  stockLabel?: string;
  skuLabel: string;
  gtinLabel: string;
  mpnLabel: string;
  brandLabel: string;
  sellerLabel: string;

  /** Headings of a page's parts. */
  description: string;
  specifications: string;
  related: string;
  reviews: string;
  quantity: string;
  /** The prompt of an option that is not chosen yet. */
  choose: string;
  /** Sorting and filtering, which only listings have. */
  listing: string;
  notFound: string;
  /** The whole label of a link that acts, such as "Add to wish list". A crawl does not follow it. */
  shopperAction?: string;
  loadMore: string;
  nextPage: string;

  inStock: string;
  outOfStock: string;
  /** Loose words for stock, which count only in a short text without an `otherSubject`. */
  available: string;
  unavailable: string;
  limited: string;
  preOrder: string;
  backOrder: string;
  discontinued: string;
  madeToOrder?: string;
  inStoreOnly?: string;
  /** A physical shop, or collecting from one. */
  branch?: string;
  /** The web shop, or delivery from it, as opposed to a `branch`. */
  online?: string;
  /** The product's return to stock, as a button for a reminder words it. */
  restock?: string;
  /** Phrases that hold a stock word and say nothing about the product's stock. */
  notStock?: string;
  /** Other things that can be available: colours, collection, an image. */
  otherSubject: string;
  negation: string;
  /** "When" and "if", after which a stock phrase states nothing. */
  conditional: string;

  buy: string;
  /** Labels that hold a `buy` word and do something else. */
  notBuy?: string;
  notify: string;

  new: string;
  used: string;
  refurbished?: string;
  damaged?: string;

  phoneLabel: string;
  privateSeller?: string;
}

export type Topic = keyof Language;
