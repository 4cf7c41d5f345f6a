import { Vocabulary } from './detail-wording.js';

const UNITS = new Vocabulary(['unitOfSale']);
const PRICE_WORDS = new Vocabulary(['priceLabel', 'unit']);
/** How many characters before an amount are searched for a measure, and how many words before that for "price". */
const LABEL_LENGTH = 60;
const LABEL_WORDS = 3;

/** Spelt-out units are given by their symbols, so that "1 Kilogramm" and "1 kg" compare across shops. */
const SYMBOLS: [symbol: string | null, written: RegExp][] = [
  ['kg', /^(?:kilo(?:gramm?e?[sr]?|gramo)?s?|quilo)(?![\p{L}\d])/iu],
  ['g', /^(?:gramm?e?s?|gramos?|gr)(?![\p{L}\d])/iu],
  ['ml', /^millilit(?:er|re)s?(?![\p{L}\d])/iu],
  ['l', /^(?:lit(?:er|re|ro|r)s?|ltr?)(?![\p{L}\d])/iu],
  ['m²', /^(?:m ?[2²]|qm|sq\.? ?m|quadratmeter|square met(?:er|re))(?![\p{L}\d])/iu],
  ['m', /^(?:met(?:er|re|ro|r)s?|mètres?|lfm|laufender meter)(?![\p{L}\d])/iu],
  [
    null,
    /^(?:[km]?g|[mcd]?l|[cm]?m[3³]?|(?:fl\.? ?)?oz|(?:fluid )?ounces?|lbs?|pounds?|(?:sq\.? ?)?(?:ft|foot|yd)|yard|gal(?:lon)?|м[2²]|wl)(?![\p{L}\d])/iu,
  ],
];
/** "Per" as languages write it before a unit. */
const PER = 'per|pro|je|par|le|la|au|al|el|por|o|a|za|na|pr\\.?|на|за|ανά|başına|mỗi|ต่อ';
const QUANTITY = String.raw`(\d{1,4}(?:[.,]\d{1,3})?)`;
const AFTER_AMOUNT = new RegExp(
  String.raw`^[\s*¹²³)]*(?:\/\s?(?:(?:${PER})\s)?|(?:${PER})\s)\s*${QUANTITY}?\s*(\p{L}.{0,24})`,
  'iu',
);
const BEFORE_AMOUNT = new RegExp(
  String.raw`(?:(?:\/|(?<!\p{L})(?:${PER})\s)\s*${QUANTITY}?|(?<![\d.,])(1|10|100|1000))\s*(\p{L}[\p{L}²³. ]{0,15}?)\s*([=:：]|あたり|当たり|당)?[\s(]*$`,
  'iu',
);
/** "$5 / each" gives the price of one item, and is not a unit price. */
const ONE_PIECE = /^(?:each|ea)$/i;

/** The measure in "/ 100 g" or "per litre", written with its quantity: "100 g", "1 l". */
export function measureAfterAmount(text: string): string | undefined {
  const [, quantity, rest] = AFTER_AMOUNT.exec(text) ?? [];
  const unit = rest && unitOpening(rest);
  return unit && (quantity || !ONE_PIECE.test(unit)) ? `${quantity ?? 1} ${unit}` : undefined;
}

/** The measure in "1 kg =" or "Price per 100 ml:". A bare "1 kg" before an amount is the size of the pack. */
export function measureBeforeAmount(text: string): string | undefined {
  const tail = text.trimEnd().slice(-LABEL_LENGTH);
  const found = BEFORE_AMOUNT.exec(tail);
  if (!found) return undefined;
  const [, perQuantity, quantity, written = '', mark] = found;
  const isCalledPrice =
    PRICE_WORDS.topicIn(tail.slice(0, found.index).split(' ').slice(-LABEL_WORDS).join(' ')) !== undefined;
  if (!isCalledPrice && (!mark || /[:：]/.test(mark))) return undefined;
  const unit = unitOpening(written);
  return unit && !written.trim().includes(' ') ? `${perQuantity ?? quantity ?? 1} ${unit}` : undefined;
}

/** Whether the measure is a piece or pack, as opposed to a weight, volume or length. */
export function isPiece(measure: string): boolean {
  const unit = measure.replace(/^[\d.,]+ /, '');
  return !SYMBOLS.some(([, written]) => written.test(unit)) && !/^(?:кг|гр?|м?л|м)$/i.test(unit);
}

function unitOpening(text: string): string | undefined {
  for (const [symbol, written] of SYMBOLS) {
    const found = written.exec(text)?.[0];
    if (found) return symbol ?? found.toLowerCase();
  }
  const end = UNITS.opening(text)?.end;
  return end === undefined ? undefined : text.slice(0, end);
}

/** UN/CEFACT's codes, as schema.org's `unitCode` has them. */
const UNIT_OF_CODE = new Map(
  Object.entries({
    ...{ KGM: 'kg', GRM: 'g', MGM: 'mg', LBR: 'lb', ONZ: 'oz', LTR: 'l', MLT: 'ml', CLT: 'cl' },
    ...{ MTR: 'm', CMT: 'cm', MMT: 'mm', INH: 'in', FOT: 'ft', MTK: 'm²', MTQ: 'm³', FTK: 'sq ft' },
  }),
);

export function unitOfCode(code: string): string {
  return UNIT_OF_CODE.get(code.toUpperCase()) ?? code;
}
