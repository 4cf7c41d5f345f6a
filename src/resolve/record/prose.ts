import type { MoneyRole } from '../../model/fields.js';
import type { ExcuseCode, RevisionCode } from '../../model/reasons.js';
import type { Witness } from '../../model/shop-profile.js';
import type { Excuse } from '../decide.js';

const ROLE_NAMES: Partial<Record<MoneyRole, string>> = {
  net: 'the price without tax',
  member: "a member's price",
  coupon: 'the price with a coupon',
  subscription: "a subscriber's price",
  'payment-method': 'the price for one way of paying',
  'trade-in': 'the price with a trade-in',
  cashback: 'the price after cashback',
  deposit: 'a deposit',
  unit: 'the unit price',
  instalment: 'an instalment',
  tier: 'a quantity price',
  earlier: 'the lowest price of the last 30 days',
  range: 'the top of the price range',
  'other-product': 'the price of something else',
};

const EXCUSES: Record<ExcuseCode, string | ((detail: string) => string)> = {
  'not-at-learned-place': "The shop's other pages show this field in another place.",
  'brand-as-name': 'It is the brand.',
  'describes-something-else': 'This block seems to describe something else.',
  filler: "It is a template's filler, or only repeats the name.",
  'shop-wide': 'It describes the shop, not the product.',
  'part-of-whole': 'The record has a fuller value, put together from the sources.',
  'second-choice': 'It counts only where the page has nothing better.',
  'not-a-photo': "It is a logo, a stand-in or the shop's own picture.",
  'fuller-list': 'The record has the fullest list, with each photo at its largest.',
  'other-id-in-address': "The page's address holds another id.",
  'parent-and-variant-sku': 'One is the SKU of the parent, the other of a variant.',
  'repeats-other-identifier': 'One of them repeats another identifier of the product.',
  slug: 'One of them is a slug.',
  'internal-number': 'One is an internal number, the other a SKU.',
  'several-skus': 'Labels and page state call several numbers a SKU.',
  'other-variants-gtin': 'It may be the GTIN of another variant.',
  'several-barcodes': 'The page lists several barcodes.',
  'not-above-price': 'It is not above the price.',
  'variant-not-priced': 'The URL selects a variant that the page does not price.',
  'other-variants-price': 'It is the price of another variant.',
  'range-end': 'It is an end of the price range.',
  'regular-price': (source) =>
    `It is the regular price that ${source === 'heuristic' ? 'the page crosses out' : `${source} gives`}.`,
  'labelled-amount': (role) => `It is ${ROLE_NAMES[role as MoneyRole]}.`,
  'converted-price': 'The page shows it as the price in another currency.',
  'analytics-currency': 'Analytics report in a currency of their own.',
  'analytics-net': 'Analytics often count without tax.',
  'marked-net': 'It is marked as the price without tax.',
  'state-outvoted': 'Markup and the visible page agree on another price.',
  'pinned-currency': (code) => `The site config says ${code}.`,
  'not-a-currency-code': 'It is not an ISO 4217 code.',
  'converted-currency': 'It goes with the price in another currency.',
  'no-longer-shown': 'The page says that the product cannot be bought, and no longer shows this price.',
  'guess-while-unavailable': 'It is only a guess, and the product cannot be bought.',
  'price-withheld': 'The page says that it does not show the price.',
};

const REVISIONS: Record<RevisionCode, string> = {
  'sign-settled': 'The rest of the page says which currency the sign stands for.',
  'thousands-restored': 'The currency has no cents, so the dot marks thousands.',
  'read-by-currency': "The currency's number of decimals decides what the separator means.",
  'read-by-other-source': 'Another source states this reading of the amount.',
  rounded: 'It is the unrounded form of an amount on the page.',
  'confirmed-by-other-source': 'Another source names this amount as the price.',
  'other-source-names-another': 'Other sources name another amount as the price.',
  'about-displaced-price': 'It goes with an amount that is not the price.',
  'offer-shown': 'It is the offer that the page shows.',
  'offer-not-shown': 'The page shows another offer.',
};

const WITNESS_NAMES: Record<Witness, string> = {
  card: "The product's card in a listing",
  feed: "The shop's feed",
  learned: "The layout of the shop's other pages",
  'style-sheet': "The shop's style sheet",
};

export function describeWitness(witness: Witness): string {
  return WITNESS_NAMES[witness];
}

export function describeExcuse({ code, detail = '' }: Pick<Excuse, 'code' | 'detail'>): string {
  const words = EXCUSES[code];
  return typeof words === 'string' ? words : words(detail);
}

export function describeRevision(code: RevisionCode): string {
  return REVISIONS[code];
}
