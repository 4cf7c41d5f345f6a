import { isPlaceholder } from '../../values/text.js';
import { InputError, quote } from '../input-error.js';
import { decodeSavedText } from '../saved-text.js';
import { checkCurrency } from '../setting-checks.js';
import { checkStartUrl } from '../start-url.js';
import { type Row, splitRows } from '../url-table.js';
import {
  checkOwnGtin,
  checkOwnPrice,
  currencyOfCell,
  type DecimalSeparator,
  decimalSeparatorIn,
  unguardedCell,
} from './cells.js';
import { columnsOf, type OwnColumns, taxIncludedByHeading } from './columns.js';
import { MOST_OWN_PRODUCTS, type OwnProduct } from './schema.js';

/** This many characters are enough to recognise a file of another format. */
const OPENING_LENGTH = 512;

export interface OwnList {
  products: OwnProduct[];
  /** Lines that were left out, or used without one of their cells. */
  problems: { line: number; message: string }[];
}

interface Layout {
  header: Row;
  delimiter: string;
  columns: OwnColumns;
}

const DELIMITERS = [',', ';', '\t', '|'];
/** Room for a title and notes above the headings. */
const HEADER_LINES = 30;
const PROBLEMS_SHOWN = 5;
const OTHER_FORMATS: [opening: RegExp, message: string][] = [
  [/^(?:PK\p{Cc}\p{Cc}|ÐÏ\p{Cc}à|%PDF)|\0/u, 'is not text. Save it as CSV.'],
  [/^\s*</, 'is a web page or XML, not a table. Use the address that downloads it as CSV.'],
  [/^\s*(?:\{|\[\s*\{)/, 'is JSON. Put the list in the input\'s "ownProducts", or save it as CSV.'],
];
const TOTAL = /^(?:(?:grand |sub)?totale?s?|sum(?:me|a)?|gesamt(?:summe)?|average):?$/i;
const URL_START = /^["'<]?(?:https?:\/|www\.)/i;
const HOST_AND_PATH = /^(?:[a-z\d-]+\.)+[a-z]{2,}\/\S/i;

/**
 * Reads a table of the user's own products, as a spreadsheet or a shop system saved it. A bad line is reported and
 * skipped. A file with no usable line throws an `InputError` that names `source`.
 */
export function parseOwnProducts(bytes: Uint8Array, source = 'The list of own products'): OwnList {
  const text = decodeSavedText(bytes);
  const otherFormat = OTHER_FORMATS.find(([opening]) => opening.test(text.slice(0, OPENING_LENGTH)));
  if (otherFormat) throw new InputError(`${source} ${otherFormat[1]}`);
  const lines = text.split('\n');
  const layout = findLayout(lines.slice(0, HEADER_LINES), source);
  const headings = layout.header.cells.join();
  const rows = splitRows(lines, layout.delimiter).filter(
    ({ line, cells }) => line > layout.header.line && cells.join() !== headings && !TOTAL.test(cells[0] ?? ''),
  );
  if (rows.length > MOST_OWN_PRODUCTS) {
    throw new InputError(`${source} is past the limit of ${MOST_OWN_PRODUCTS.toLocaleString('en')} rows. Split it.`);
  }
  const list = readRows(rows, layout);
  if (list.products.length > 0) return list;
  const problems = list.problems.slice(0, PROBLEMS_SHOWN).map(({ line, message }) => `Line ${line}: ${message}`);
  throw new InputError([`${source} holds no product with a price.`, ...problems].join('\n  '));
}

function findLayout(lines: string[], source: string): Layout {
  const knownHeadings = ({ columns: { urls: _, prices, ...others } }: Layout): number =>
    Math.min(prices.length, 1) + Object.values(others).filter((column) => column !== undefined).length;
  const [layout] = DELIMITERS.flatMap((delimiter) =>
    splitRows(lines, delimiter).map((header) => ({ header, delimiter, columns: columnsOf(header.cells) })),
  ).sort((a, b) => knownHeadings(b) - knownHeadings(a) || a.header.line - b.header.line);
  if (!layout) throw new InputError(`${source} is empty.`);

  const { header, columns } = layout;
  const refuse = (problem: string): never => {
    throw new InputError(`${source}, line ${header.line}: ${problem}`);
  };
  const found = `Its headings are ${quote(header.cells.join(', '))}.`;
  if (columns.prices.length === 0) refuse(`No column is headed "Price" or "Our price". ${found}`);
  if (columns.prices.length > 1) {
    const rivals = columns.prices.map((column) => quote(header.cells[column] ?? '')).join(' or ');
    refuse(`The price could be ${rivals}. Head the right one "Our price".`);
  }
  if ((columns.sku ?? columns.gtin ?? columns.mpn ?? columns.name) === undefined) {
    refuse(`No column is headed "SKU", "GTIN", "MPN" or "Name". ${found}`);
  }
  return layout;
}

function readRows(rows: Row[], layout: Layout): OwnList {
  const { prices, salePrice } = layout.columns;
  const separators = new Set(
    rows.flatMap(({ cells }) =>
      [...prices, salePrice ?? -1].flatMap((at) => decimalSeparatorIn(cells[at] ?? '') ?? []),
    ),
  );
  const reader = new RowReader(layout, separators.size === 1 ? [...separators][0] : undefined);
  const problems: OwnList['problems'] = [];
  const bySku = new Map<string, { line: number; product: OwnProduct }>();
  for (const { line, cells } of rows) {
    const report = (message: string): undefined => void problems.push({ line, message });
    const product = reader.read(cells, report);
    if (!product) continue;
    const first = bySku.get(product.sku);
    if (!first) bySku.set(product.sku, { line, product });
    else if (!isRepeatOf(first.product, product)) {
      report(`${quote(product.sku)} is on line ${first.line} too, with another price or GTIN. Only that line is used.`);
    } else if (product.urls) first.product.urls = [...new Set([...(first.product.urls ?? []), ...product.urls])];
  }
  return { products: [...bySku.values()].map(({ product }) => product), problems };
}

/** Some lists have a row for each rival's URL. */
function isRepeatOf(first: OwnProduct, { price, currency, gtin }: OwnProduct): boolean {
  return first.price === price && first.currency === currency && (!gtin || first.gtin === gtin);
}

class RowReader {
  private readonly priceColumn: number;
  private readonly headingCurrency: string | undefined;
  private readonly headingTax: boolean | undefined;

  constructor(
    private readonly layout: Layout,
    private readonly decimalSeparator: DecimalSeparator | undefined,
  ) {
    this.priceColumn = layout.columns.prices[0] ?? 0;
    const heading = layout.header.cells[this.priceColumn] ?? '';
    this.headingCurrency = heading
      .match(/\b[A-Z]{3}\b|\p{Sc}/gu)
      ?.map(currencyOfCell)
      .find(Boolean);
    this.headingTax = taxIncludedByHeading(heading);
  }

  read(cells: string[], report: (message: string) => undefined): OwnProduct | undefined {
    const { columns, header } = this.layout;
    const at = (column: number | undefined): string | undefined => {
      const text = unguardedCell(cells[column ?? -1] ?? '');
      return text === '' || isPlaceholder(text) ? undefined : text;
    };
    if (this.isSplitWrongly(cells)) {
      const counts = `It has ${cells.length} cells and the header has ${header.cells.length}.`;
      return report(`${counts} Put quotes around a cell that holds the separator.`);
    }
    const sale = at(columns.salePrice);
    const priceCell = sale && /[1-9]/.test(sale) ? sale : at(this.priceColumn);
    if (!priceCell) return report('It has no price.');
    const currencyCell = at(columns.currency)?.normalize('NFKC').replace(/\.$/, '');
    const currency = currencyCell
      ? checkCurrency(currencyOfCell(currencyCell) ?? currencyCell)
      : { value: currencyOfCell(priceCell) ?? this.headingCurrency };
    if ('problem' in currency) return report(currency.problem);
    const price = checkOwnPrice(priceCell, this.decimalSeparator, currency.value);
    if ('problem' in price) return report(price.problem);

    const gtinCell = at(columns.gtin);
    const checkedGtin = gtinCell ? checkOwnGtin(gtinCell) : { value: undefined };
    const gtin = 'problem' in checkedGtin ? report(checkedGtin.problem) : checkedGtin.value;
    const [name, brand, mpn] = [at(columns.name), at(columns.brand), at(columns.mpn)];
    const sku = at(columns.sku) ?? gtin ?? mpn ?? (columns.sku === undefined ? name : undefined);
    if (!sku) return report('It has no SKU, GTIN or MPN.');
    const taxCell = at(columns.taxIncluded);
    const taxIncluded = taxCell ? !/^(?:0|false|falsch|n|no|nein|non|net)$/i.test(taxCell) : this.headingTax;
    const urls = columns.urls.flatMap((column) => urlsIn(cells[column] ?? '', report));
    const optional = { name, gtin, brand, mpn, currency: currency.value, taxIncluded, urls: urls[0] && urls };
    const filled = Object.entries(optional).filter(([, value]) => value !== undefined);
    return { sku, price: price.value, ...Object.fromEntries(filled) };
  }

  /** An unquoted `49,90` between commas is two cells, even when the cell that it pushes out is empty. */
  private isSplitWrongly(cells: string[]): boolean {
    const { header, delimiter } = this.layout;
    const extra = cells.slice(header.cells.length);
    const endsInCents = delimiter === ',' && /^\d+,\d\d?$/.test(cells.slice(this.priceColumn).slice(0, 2).join());
    return extra.some(Boolean) || (extra.length > 0 && endsInCents);
  }
}

function urlsIn(cell: string, report: (message: string) => undefined): string[] {
  if (!URL_START.test(cell) && !HOST_AND_PATH.test(cell)) return [];
  return cell.split(/(?<![\s,;|])[\s,;|]+(?=https?:\/\/|www\.)|\s*\n\s*/i).flatMap((text) => {
    const checked = checkStartUrl(text);
    return 'value' in checked ? checked.value : (report(checked.problem) ?? []);
  });
}
