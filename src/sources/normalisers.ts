import type { FieldRow, FieldType } from '../model/field-table.js';
import { joinCells, splitCells } from '../model/field-values.js';
import { type Field, type FieldValue, fieldRow } from '../model/fields.js';
import type { Page } from '../page/page.js';
import { resolveUrl } from '../page/urls.js';
import { parseAvailability } from '../values/availability.js';
import { parseCondition } from '../values/condition.js';
import { parseGtin, parseIdentifier } from '../values/identifiers.js';
import { parseMarkupAmount } from '../values/price-text.js';
import { isPlaceholder, plainText } from '../values/text.js';

type Raw = string | number | boolean | readonly string[];
type Normaliser = (raw: Raw, row: FieldRow, page: Page) => FieldValue | null;
type TextReader<Value> = (text: string, row: FieldRow, page: Page) => Value | null;

const LONGEST_PAIR_NAME = 100;
/**
 * Raw text is cut at this many times the field's length, which leaves room for the tags and entities that are removed
 * later.
 */
const MARKUP_ALLOWANCE = 5;
const HIGHEST_RATING = 5;

/**
 * A normaliser for a single value. It drops booleans, since state says `brand: false` for a product without a brand.
 */
function one(read: TextReader<FieldValue>): Normaliser {
  return (raw, row, page) => (typeof raw === 'boolean' ? null : read(String(raw).trim(), row, page));
}

function list(read: TextReader<string>): Normaliser {
  return (raw, row, page) => {
    const items = (typeof raw === 'object' ? raw : [String(raw)]).slice(0, row.most);
    const values = new Set(items.map((item) => read(item, row, page)).filter((value) => value !== null));
    return values.size > 0 ? [...values] : null;
  };
}

/** `Proposals` reads prices and currencies itself, since they can have several readings. */
const NORMALISERS: Partial<Record<FieldType, Normaliser>> = {
  text: one(readText),
  texts: list(readText),
  identifier: one(parseIdentifier),
  gtin: one(parseGtin),
  charge: (raw, _, { locale }) =>
    typeof raw === 'string' || typeof raw === 'number'
      ? (parseMarkupAmount(raw, { locale: locale ?? undefined })?.amount ?? null)
      : null,
  availability: (raw) => parseAvailability(typeof raw === 'boolean' ? raw : String(raw).trim()),
  condition: one(parseCondition),
  flag: (raw) => readFlag(String(raw).trim()),
  image: one(readImage),
  images: list(readImage),
  rating: one(readRating),
  count: one(readCount),
  pairs: list(readPair),
  'named-values': list(readNamedValue),
};

/** A source's raw value in the form that its field's type has, or `null` when it is not one. */
export function normalise(field: Field, raw: Raw, page: Page): FieldValue | null {
  const row = fieldRow(field);
  return NORMALISERS[row.type]?.(raw, row, page) ?? null;
}

function readText(raw: string, { longest = Number.POSITIVE_INFINITY }: Pick<FieldRow, 'longest'>): string | null {
  const text = plainText(raw.slice(0, longest * MARKUP_ALLOWANCE)).slice(0, longest);
  return text && !isPlaceholder(text) ? text : null;
}

/** "None" and "No" are real values of an attribute, so only an empty or unfilled one is dropped. */
function readPair(item: string, { longest = 0 }: FieldRow): string | null {
  const [rawName = '', rawValue = ''] = splitCells(item);
  const name = plainText(rawName.slice(0, LONGEST_PAIR_NAME * MARKUP_ALLOWANCE))
    .slice(0, LONGEST_PAIR_NAME)
    .replace(/\s?[:：]$/, '');
  const value = plainText(rawValue.slice(0, longest * MARKUP_ALLOWANCE)).slice(0, longest);
  const isFilled = /^(?:none|true|false)$/i.test(value) || !isPlaceholder(value);
  return name && isFilled ? joinCells(name, value) : null;
}

/** The name is the user's, and stays even when the page has no value for it. */
function readNamedValue(item: string, { longest }: FieldRow): string {
  const [name = '', value = ''] = splitCells(item);
  return joinCells(name, value.slice(0, longest));
}

function readImage(text: string, _: FieldRow, page: Page): string | null {
  return isPlaceholder(text) ? null : (resolveUrl(text, page.baseUrl)?.href ?? null);
}

function readFlag(text: string): boolean | null {
  return /^(.*\/)?(true|1|yes)$/i.test(text) ? true : /^(.*\/)?(false|0|no)$/i.test(text) ? false : null;
}

function readRating(text: string): number | null {
  const rating = Number.parseFloat(text.replace(',', '.'));
  return rating > 0 && rating <= HIGHEST_RATING ? Math.round(rating * 100) / 100 : null;
}

function readCount(text: string): number | null {
  const digits = /\d{1,3}(?:[ ,.]\d{3}(?!\d)){1,2}|\d{1,9}/.exec(text)?.[0];
  return digits ? Number(digits.replace(/\D/g, '')) : null;
}
