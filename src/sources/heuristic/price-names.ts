import type { MoneyRole } from '../../model/fields.js';

const ROLE_OF_NAME: [RegExp, MoneyRole | 'called-regular'][] = [
  [/\b(unit-?price|price-(per-)?unit|per-?unit|grundpreis|price-per|ppu)\b/, 'unit'],
  [
    /\b(instal+ments?|financ\w*|monthly|klarna|afterpay|affirm|cuotas?|parcel(a|as|ado|amento)|raty|leasing)\b/,
    'instalment',
  ],
  [/\b(members?|club|loyalty)\b/, 'member'],
  [/\b(coupon|voucher)-?price\b/, 'coupon'],
  [/\b(subscri\w+|selling-plan|autoship)\b/, 'subscription'],
  [/\b(deposit|pfand)\b/, 'deposit'],
  [/\b(eco-?(tax|part)\w*|warranty|gift-?wrap\w*)\b/, 'fee'],
  [/shipping|versand|\b(delivery|postage|freight)\b/, 'shipping'],
  [
    /\b(savings?|rewards?|points|bonus|cashback|you-?save|save|saved|price-diff\w*|discount-(amount|value|badge))\b/,
    'saving',
  ],
  [/\b(tier|bulk)-?pric/, 'tier'],
  [/\bomnibus\b/, 'earlier'],
  [
    /\b(old|was|compare|rrp|msrp|uvp|pvp|before|previous|prev|former|original|regular|list|retail|standard|normal|initial|pseudo)-?(at-)?(price|preis|prix)|(price|preis|prix|precio)\S*-(old|was|compare|rrp|msrp|uvp|before|previous|former|original|regular|list|retail|standard|normal|barre|non-sale)\b|(^| )(old|was|rrp|msrp|uvp|compare-at)( |$)|streichpreis|\b(not-|non-|un)discounted/,
    'called-regular',
  ],
];

const SELLING_NAME =
  /(?<!no[nt]-)\b(sales?|special|current|final|now|offer|our|actual|main|new|selling|promo|discounted|reduced|primary|deal|best)-?price|price\S*(?<!no[nt])-(sales?|special|current|final|now|offer|actual|main|new|selling|promo|discounted|reduced|primary|large|big)\b|(^| )sales( |$)/;

const SIZE_NAME = /-(large|big)\b/g;

/** What class names say of an amount. The innermost element that says anything counts. */
export function roleByName(ownNames: string[]): MoneyRole | 'called-regular' | null {
  for (const names of ownNames) {
    if (names === '') continue;
    const role = ROLE_OF_NAME.find(([name]) => name.test(names))?.[1];
    // `regular-price final-price` marks the selling price. `price-old price-large` is still an old price.
    if (role && !(role === 'called-regular' && SELLING_NAME.test(names.replace(SIZE_NAME, '')))) return role;
    if (SELLING_NAME.test(names)) return null;
  }
  return null;
}

export function isNamedSelling(ownNames: string[]): boolean {
  return ownNames.some((names) => SELLING_NAME.test(names));
}
