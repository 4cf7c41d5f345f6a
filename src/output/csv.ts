import { stringify } from 'csv-stringify/sync';
import { blankRecord } from '../model/blank-record.js';
import type { ProductRecord } from '../model/record.js';

/**
 * The columns that people look for come first. Programs read columns by position, so these never move, and any other
 * key follows them.
 */
// biome-ignore format: a list of names
const FIRST_COLUMNS: (keyof ProductRecord)[] = [
  'name', 'price', 'currency', 'availability', 'url', 'regularPrice', 'lowPrice', 'highPrice',
  'priceMinor', 'taxIncluded', 'brand', 'sku', 'skuKind', 'productId', 'gtin', 'mpn',
  'condition', 'seller', 'rating', 'reviewCount', 'variantId', 'options', 'image', 'images',
  'breadcrumbs', 'description', 'id', 'groupId', 'canonicalUrl', 'host', 'inputUrl', 'userData',
  'runId', 'scrapedAt', 'loadedWith', 'structuredCoverage', 'softConflicts', 'personalData', 'reviewReason', 'variants',
  'fieldSources', 'fieldConfidence', 'overrides', 'conflicts',
];
const COLUMNS = [...new Set([...FIRST_COLUMNS, ...(Object.keys(blankRecord()) as (keyof ProductRecord)[])])];

const KEYED = ['userData', 'custom'] as const;
/** The limit for each of `userData` and `custom`. The column of the whole object still holds every key. */
const MOST_KEY_COLUMNS = 200;

/** Without it, Excel reads UTF-8 in the system's code page. */
const BYTE_ORDER_MARK = '\uFEFF';
/** Excel spills a longer cell into the next rows. */
const LONGEST_CELL = 32_767;
/** Spreadsheets skip leading blanks, and some take the full-width signs as well. */
const FORMULA_START = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
/** Where the list separator is a semicolon, Excel starts a new cell at each one, even inside our quotes. */
const FORMULA_AFTER_SEPARATOR = /([;\t\r\n])(?=["\t ]{0,20}[=+\-@＝＋－＠])/g;

const ODD_LINE_BREAK = /[\v\f\u0085\u2028\u2029]/g;
/** A NUL or Ctrl-Z ends the file for some readers, a terminal obeys escapes, and overrides reverse the next cells. */
const CONTROL_CHARACTER = /(?![\t\r\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

export interface CsvFormat<Row> {
  header: string;
  line(row: Row): string;
}

/** A table with these headings, each with the function that gives its cell. */
export function csvFormat<Row>(columns: Record<string, (row: Row) => unknown>): CsvFormat<Row> {
  const cells = Object.values(columns);
  return {
    header: BYTE_ORDER_MARK + csvLine(Object.keys(columns).map(cellOf)),
    line: (row) => csvLine(cells.map((cell) => cellOf(cell(row)))),
  };
}

/** Columns that each hold the key of their name. */
export function keyColumns<Row>(...keys: (keyof Row & string)[]): Record<string, (row: Row) => unknown> {
  return Object.fromEntries(keys.map((key) => [key, (row: Row) => row[key]]));
}

export const RECORD_CSV = csvFormat(keyColumns<ProductRecord>(...COLUMNS));

/** The record's columns, and after them one for each key of `userData` and of `custom`, in the order first met. */
export async function recordCsvFor(records: AsyncIterable<ProductRecord>): Promise<CsvFormat<ProductRecord>> {
  const keys = { userData: new Set<string>(), custom: new Set<string>() };
  for await (const record of records) {
    for (const holder of KEYED) {
      for (const key of Object.keys(record[holder] ?? {}))
        if (keys[holder].size < MOST_KEY_COLUMNS) keys[holder].add(key);
    }
  }
  const columns = keyColumns<ProductRecord>(...COLUMNS);
  for (const holder of KEYED) {
    for (const key of keys[holder]) {
      // A record without the key "constructor" must not get the one that every object inherits.
      columns[`${holder}.${key}`] = (record) => Object.getOwnPropertyDescriptor(record[holder] ?? {}, key)?.value;
    }
  }
  return csvFormat(columns);
}

function csvLine(cells: string[]): string {
  return stringify([cells], { record_delimiter: '\r\n', quoted_match: /[;\t\r\n]/ });
}

function cellOf(value: unknown): string {
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  const text = cellTextOf(value).replace(ODD_LINE_BREAK, ' ').replace(CONTROL_CHARACTER, '');
  const inert = (FORMULA_START.test(text) ? `'${text}` : text).replace(FORMULA_AFTER_SEPARATOR, "$1'");
  return inert.length > LONGEST_CELL ? `${inert.slice(0, LONGEST_CELL - 1)}…` : inert;
}

function cellTextOf(value: unknown): string {
  if (typeof value === 'string') return value;
  if (value === null || value === undefined || Object.keys(value).length === 0) return '';
  const isListOfText = Array.isArray(value) && value.every((item) => typeof item === 'string');
  return isListOfText ? value.join(' | ') : JSON.stringify(value);
}
