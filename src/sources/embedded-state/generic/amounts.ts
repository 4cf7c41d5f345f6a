import { minorDigits } from '../../../values/currency.js';
import { parseMarkupAmount } from '../../../values/price-text.js';
import { fieldKeysOf, isObject, type Scalar, type StateObject, scalarOf, stringOf } from '../state-value.js';
import { kindOfKey } from './field-keys.js';
import { isPriceKey, TRAIT, traitsOfKey } from './price-keys.js';

const MOST_STATED_PLACES = 8;
const CENT_PLACES = 2;

/** A number found under a price key. */
export interface Amount {
  raw: Scalar;
  key: string;
  traits: number;
  /** For comparing amounts with each other only; proposals are made from `raw`. */
  size: number;
  /**
   * How many decimal places are implied, such as 2 for cents. It is `null` for a whole number that may be cents or
   * units.
   */
  places: number | null;
  currency: string | null;
}

interface Holder {
  key: string;
  traits: number;
  currency: string | null;
  places: number | null;
  depth: number;
}

const DEEPEST = 4;
const MOST_MEMBERS = 200;
const MOST_LISTED = 6;
const LONGEST_KEY = 60;
const LONGEST_TEXT = 30;
const PLACES_KEYS = ['fractionDigits', 'fractionalDigits', 'currency_minor_unit', 'minorUnit'];
const CURRENCY_KEYS = ['code', 'isoCode', 'iso_code', 'iso', 'iso_4217', 'currencyCode', 'symbol'];
/** One number with at most a sign or a code beside it. */
const LONE_AMOUNT = /^[^\d%-]{0,5}\d[\d\s.,'’]*(?:[^\d%/]{0,6})$/;

/** Every amount under the object's price keys, with what its path says of it. */
export function collectAmounts(node: StateObject, locale: string | null): Amount[] {
  const amounts: Amount[] = [];
  let budget = MOST_MEMBERS;
  const visit = (value: unknown, holder: Holder): void => {
    if (--budget < 0 || holder.traits & TRAIT.rejected) return;
    if (Array.isArray(value)) {
      if (value.length > MOST_LISTED) return;
      for (const item of value) visit(item, { ...holder, traits: holder.traits | traitsOfListed(item, value.length) });
    } else if (isObject(value)) {
      if (holder.depth < DEEPEST) visitMembers(value, holder);
    } else {
      const amount = readAmount(value, holder, locale);
      if (amount) amounts.push(amount);
    }
  };
  const visitMembers = (object: StateObject, { key: path, traits, depth, ...outer }: Holder): void => {
    const currency = currencyIn(object) ?? outer.currency;
    const places = placesIn(object) ?? outer.places;
    for (const key of fieldKeysOf(object)) {
      if (key.length > LONGEST_KEY) continue;
      if (depth === 0 ? !isPriceKey(key) : --budget < 0) continue;
      const own = traitsOfKey(key);
      if (depth > 0 && (own & ~TRAIT.doubtful) === 0 && !isObject(object[key])) continue;
      const inner = { key: path ? `${path}.${key}` : key, traits: traits | own, currency, places, depth: depth + 1 };
      visit(object[key], inner);
    }
  };
  visitMembers(node, { key: '', traits: 0, currency: null, places: null, depth: 0 });
  return settlePlaces(amounts);
}

/**
 * Each entry in a list of prices is described by its `type`. With several entries, all are doubtful, since any may
 * apply.
 */
function traitsOfListed(item: unknown, listed: number): number {
  const type = isObject(item) ? stringOf(item.type ?? item.priceType) : null;
  return (type ? traitsOfKey(type) : 0) | (listed > 1 ? TRAIT.doubtful : 0);
}

function readAmount(value: unknown, { key, traits, currency, places }: Holder, locale: string | null): Amount | null {
  const raw = scalarOf(value);
  if (raw === null || (typeof raw === 'string' && (raw.length > LONGEST_TEXT || !LONE_AMOUNT.test(raw.trim()))))
    return null;
  const size = typeof raw === 'number' ? raw : Number(parseMarkupAmount(raw, { locale: locale ?? undefined })?.amount);
  if (!(size > 0)) return null;
  if (!/^\d+$/.test(String(raw))) return { raw, key, traits, size, places: 0, currency };
  const stated =
    places ?? (traits & TRAIT.cents ? (currency ? (minorDigits(currency) ?? CENT_PLACES) : CENT_PLACES) : null);
  return { raw, key, traits, size: size / 10 ** (stated ?? 0), places: stated, currency };
}

/** Decides whether whole numbers count cents or units from the amounts beside them: 1995 beside "19.95" is cents. */
function settlePlaces(amounts: Amount[]): Amount[] {
  const settled = amounts.filter(({ places }) => places !== null);
  const open = amounts.filter(({ places }) => places === null);
  const fits = (divisor: number): boolean =>
    open.some(({ size }) => settled.some((other) => size / divisor === other.size));
  const hasFraction = settled.some(({ raw }) => typeof raw === 'number' && !Number.isInteger(raw));
  const places = fits(100) ? CENT_PLACES : fits(1) || hasFraction ? 0 : null;
  if (places === null) return amounts;
  return amounts.map((amount) => {
    if (amount.places !== null) return amount;
    const own = settled.some(({ size }) => size === amount.size) ? 0 : places;
    return { ...amount, places: own, size: amount.size / 10 ** own };
  });
}

function placesIn(object: StateObject): number | null {
  const stated = PLACES_KEYS.map((key) => object[key]).find(Number.isInteger) as number | undefined;
  if (stated !== undefined) return stated >= 0 && stated <= MOST_STATED_PLACES ? stated : null;
  return object.divisor === 100 ? CENT_PLACES : null;
}

export function currencyIn(object: StateObject): string | null {
  for (const key of fieldKeysOf(object)) {
    if (kindOfKey(key)?.kind !== 'currency') continue;
    const value = Array.isArray(object[key]) ? object[key][0] : object[key];
    const code = isObject(value) ? CURRENCY_KEYS.map((name) => value[name]).find(Boolean) : value;
    if (typeof code === 'string' && /^\D{1,4}$/.test(code)) return code;
  }
  return null;
}
