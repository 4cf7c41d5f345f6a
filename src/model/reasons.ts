/** The resolver's stages, in the order in which they run. */
export type Stage = 'subject' | 'reading' | 'role' | 'vote' | 'doubt' | 'witness';

/** Why a stage reads a candidate otherwise than its source proposed it. */
export type RevisionCode =
  | 'sign-settled'
  | 'thousands-restored'
  | 'read-by-currency'
  | 'read-by-other-source'
  | 'rounded'
  | 'confirmed-by-other-source'
  | 'other-source-names-another'
  | 'about-displaced-price'
  | 'offer-shown'
  | 'offer-not-shown';

/** Why a candidate does not compete, or why a losing value is no conflict. */
export type ExcuseCode =
  | 'brand-as-name'
  | 'not-at-learned-place'
  | 'describes-something-else'
  | 'filler'
  | 'shop-wide'
  | 'part-of-whole'
  | 'second-choice'
  | 'not-a-photo'
  | 'fuller-list'
  | 'other-id-in-address'
  | 'parent-and-variant-sku'
  | 'repeats-other-identifier'
  | 'slug'
  | 'internal-number'
  | 'several-skus'
  | 'other-variants-gtin'
  | 'several-barcodes'
  | 'not-above-price'
  | 'variant-not-priced'
  | 'other-variants-price'
  | 'range-end'
  | 'regular-price'
  | 'labelled-amount'
  | 'converted-price'
  | 'analytics-currency'
  | 'analytics-net'
  | 'marked-net'
  | 'state-outvoted'
  | 'pinned-currency'
  | 'not-a-currency-code'
  | 'converted-currency'
  | 'no-longer-shown'
  | 'guess-while-unavailable'
  | 'price-withheld';
