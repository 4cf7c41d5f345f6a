import { stringify } from 'csv-stringify/sync';
import type { ProductRecord } from '../model/record.js';

/** What a person looks for comes first. Typed as a record so that a new key cannot be forgotten. */
const COLUMN_ORDER: Record<keyof ProductRecord, 0> = {
  name: 0,
  price: 0,
  currency: 0,
  availability: 0,
  url: 0,
  regularPrice: 0,
  lowPrice: 0,
  highPrice: 0,
  priceMinor: 0,
  taxIncluded: 0,
  brand: 0,
  sku: 0,
  skuKind: 0,
  productId: 0,
  gtin: 0,
  mpn: 0,
  condition: 0,
  seller: 0,
  rating: 0,
  reviewCount: 0,
  variantId: 0,
  options: 0,
  image: 0,
  images: 0,
  breadcrumbs: 0,
  description: 0,
  id: 0,
  groupId: 0,
  canonicalUrl: 0,
  host: 0,
  inputUrl: 0,
  userData: 0,
  runId: 0,
  scrapedAt: 0,
  loadedWith: 0,
  structuredCoverage: 0,
  softConflicts: 0,
  personalData: 0,
  reviewReason: 0,
  variants: 0,
  fieldSources: 0,
  fieldConfidence: 0,
  overrides: 0,
  conflicts: 0,
};
const COLUMNS = Object.keys(COLUMN_ORDER) as (keyof ProductRecord)[];

/** Without it, Excel reads UTF-8 in the system's code page. */
const BYTE_ORDER_MARK = '\uFEFF';
/** Excel spills a longer cell into the next rows. */
const LONGEST_CELL = 32_767;
/** Spreadsheets skip leading blanks, and some take the full-width signs as well. */
const FORMULA_START = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
/** Where the list separator is a semicolon, Excel starts a new cell at each one, even inside our quotes. */
const FORMULA_AFTER_SEPARATOR = /([;\t\r\n])(?=["\t ]{0,20}[=+\-@＝＋－＠])/g;

export function csvHeader(): string {
  return BYTE_ORDER_MARK + csvLine(COLUMNS);
}

export function csvRow(record: ProductRecord): string {
  return csvLine(COLUMNS.map((column) => cellOf(record[column])));
}

function csvLine(cells: string[]): string {
  return stringify([cells], { record_delimiter: '\r\n', quoted_match: /[;\t\r\n]/ });
}

function cellOf(value: unknown): string {
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  const text = textOf(value);
  const inert = (FORMULA_START.test(text) ? `'${text}` : text).replace(FORMULA_AFTER_SEPARATOR, "$1'");
  return inert.length > LONGEST_CELL ? `${inert.slice(0, LONGEST_CELL - 1)}…` : inert;
}

function textOf(value: unknown): string {
  if (typeof value === 'string') return value;
  if (value === null || value === undefined || Object.keys(value).length === 0) return '';
  const isListOfText = Array.isArray(value) && value.every((item) => typeof item === 'string');
  return isListOfText ? value.join(' | ') : JSON.stringify(value);
}
