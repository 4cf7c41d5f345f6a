import { PRICE_WORDS } from '../../../values/code-words.js';
import { rememberByKey, wordSet, wordsOfKey } from '../key-words.js';

/** What the words of a key say about the amount under it. A path's traits are the union of its keys'. */
export const TRAIT = {
  /** Names a price, so reading starts here. */
  price: 1,
  /** Names the number in a money object. */
  number: 2,
  final: 4,
  sale: 8,
  regular: 16,
  low: 32,
  high: 64,
  net: 128,
  gross: 256,
  cents: 512,
  formatted: 1024,
  member: 2048,
  /** Has a word that is unknown or that shops use both ways. */
  doubtful: 4096,
  /** Names something other than the price of one item, such as shipping or a total. */
  rejected: 8192,
} as const;

const WORDS: [number, string][] = [
  [TRAIT.price, `${PRICE_WORDS.join(' ')} prices pricing totalvalue`],
  [TRAIT.number, 'value amount raw number numeric decimal float double money val'],
  [TRAIT.final, 'final current selling now actual effective customer our finalprice currentprice sellingprice'],
  [TRAIT.sale, 'sale sales special discounted reduced sell saleprice specialprice'],
  [TRAIT.sale | TRAIT.doubtful, 'promo promotion promotional offer best deal'],
  [
    TRAIT.regular,
    `regular reg list original old was compare msrp rrp uvp strike strikethrough striked crossed before previous initial
     standard normal undiscounted recommended suggested listprice oldprice regularprice originalprice`,
  ],
  [TRAIT.regular | TRAIT.doubtful, 'base full market'],
  [TRAIT.low, 'min minimum minimal low lowest from starting cheapest'],
  [TRAIT.high, 'max maximum maximal high highest'],
  [TRAIT.net, 'net netto excl exc ex excluding exclusive ht tf'],
  [TRAIT.gross, 'gross brutto incl inc including inclusive ttc ati'],
  [TRAIT.cents | TRAIT.number, 'cents cent minor pence subunits'],
  [TRAIT.formatted | TRAIT.number, 'formatted formated display displayable string text'],
  [
    TRAIT.member,
    'member members membership loyalty club vip employee subscription subscriber subscribe replenishment autoship prime card',
  ],
  [
    TRAIT.rejected,
    `shipping delivery freight saving savings save saved off percent percentage pct rate ratio per tier tiers tiered
     volume bulk wholesale cost purchase installment installments instalment monthly month finance deposit fee
     surcharge points id ids code type date days time count quantity qty digits precision currency symbol format
     message filter threshold limit adjustment adjustments difference diff delta history prior omnibus reference
     measurement kg total subtotal cart bundle gift warranty show hide is has enable enabled valid until map coupon
     rebate cashback class color template book group index level step status version eco ecotax attribute option`,
  ],
];
const TRAITS_OF_WORD = new Map(WORDS.flatMap(([traits, words]) => [...wordSet(words)].map((word) => [word, traits])));
const NEUTRAL = wordSet(
  'product item article variant sku style info data details range at in through v 2 ecomm dynx c retail',
);
const MAY_NAME_PRICE = /pr[ie]|totalvalue/i;
const PRICE_INSIDE = /price|preis|prijs/;

export const traitsOfKey = rememberByKey((key): number => {
  const phrase = wordsOfKey(key)
    .join(' ')
    .replace(/\b(?:(?:without|before|no|excl?|ex|excluding) (?:tax|vat|gst)|(?:tax|vat) (?:excl?|excluded))\b/, 'net')
    .replace(/\b(?:(?:with|after|incl?|including) (?:tax|vat|gst)|(?:tax|vat) (?:incl?|included))\b/, 'gross')
    .replace(/\b(?:(?:without|before|pre|non) (?:discount|reduction|sale))\b/, 'regular')
    .replace(/\b(?:(?:with|after) discount|discount(?= price))\b/, 'promo')
    .replace(/^retail price/, 'full price')
    .replace(/\b(?:tax|vat|discounts?|reduction)\b/, 'fee');
  let traits = 0;
  for (const word of phrase.split(' ')) {
    if (NEUTRAL.has(word)) continue;
    traits |= TRAITS_OF_WORD.get(word) ?? TRAIT.doubtful | (PRICE_INSIDE.test(word) ? TRAIT.price : 0);
  }
  return traits;
});

export function isPriceKey(key: string): boolean {
  return MAY_NAME_PRICE.test(key) && (traitsOfKey(key) & (TRAIT.price | TRAIT.rejected)) === TRAIT.price;
}
