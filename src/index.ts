export type { ExtractOptions } from './config/extraction-settings.js';
export { InputError } from './config/input-error.js';
export { extractListing } from './extract/extract-listing.js';
export { extractProduct } from './extract/extract-product.js';
export { learnShopProfile, type ProfilePage } from './extract/learn-shop-profile.js';
export type { OtherPrice, Specification } from './model/field-values.js';
export type { Availability, Field, Source } from './model/fields.js';
export type { ListedProduct, ListingExtraction } from './model/listing.js';
export type {
  Conflict,
  ConflictCandidate,
  Extraction,
  Override,
  PageKind,
  ProductRecord,
  Variant,
} from './model/record.js';
export type { ReviewCode } from './model/review-code.js';
export type { ShopProfile, Witness } from './model/shop-profile.js';
export { type PriceHints, parsePrice } from './values/price-text.js';
