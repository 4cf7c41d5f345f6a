import { isPlaceholder } from '../values/text.js';
import { decodeSavedText } from './saved-text.js';
import { checkStartUrl } from './start-url.js';
import { pageColumnsOf, readUrlTable, resemblesUrl, type UrlTable } from './url-table.js';

/** This many characters are enough to recognise a file of another format. */
const OPENING_LENGTH = 512;

export interface UrlList {
  entries: { url: string; userData?: Record<string, unknown> }[];
  problems: { line: number; message: string }[];
}

/** Other kinds of file that users give in place of a list, recognised by their first characters. */
const OTHER_FORMATS: [opening: RegExp, message: string][] = [
  [/^(?:PK\p{Cc}\p{Cc}|ÐÏ\p{Cc}à)/u, 'This is a spreadsheet or an archive, not text. Save it as CSV.'],
  [/^(?:%PDF|\{\\rtf)/, 'This is a formatted document. Save it as plain text.'],
  [
    /^\s*<(?:\?xml|urlset|sitemapindex|rss|feed)/i,
    'This is XML, not a list. Give a sitemap as a start URL, in catalogue mode.',
  ],
  [
    /^\s*<(?:!doctype|html)/i,
    'This is a web page, not a list. Use the address that downloads the file as text or CSV.',
  ],
  [/^\s*(?:\{|\[\s*["{])/, 'This is JSON, not a list. Give one URL a line, or put them in the input\'s "startUrls".'],
  [/\0/, 'This is not a text file. Save it as plain text or CSV.'],
];

/**
 * Reads a list of URLs, as text or CSV. Each URL's other columns become its `userData`. A bad line is reported and
 * skipped.
 */
export function parseUrlList(bytes: Uint8Array): UrlList {
  const text = decodeSavedText(bytes);
  const otherFormat = OTHER_FORMATS.find(([opening]) => opening.test(text.slice(0, OPENING_LENGTH)));
  if (otherFormat) return { entries: [], problems: [{ line: 1, message: otherFormat[1] }] };
  const lines = text.split('\n');
  const table = readUrlTable(lines);
  return table ? listFromTable(table) : listFromLines(lines);
}

function listFromLines(lines: string[]): UrlList {
  const list: UrlList = { entries: [], problems: [] };
  const texts = lines.map(withoutDecoration);
  // What stands above the first URL is a title or a heading.
  const first = Math.max(
    0,
    texts.findIndex((text) => resemblesUrl(splitUrls(text)[0] ?? '')),
  );
  texts.forEach((text, index) => {
    if (index < first) return;
    for (const url of splitUrls(text)) addEntry(list, index + 1, url);
  });
  return list;
}

/** Drops bullets, numbering, comments and the separators that a spreadsheet leaves after a single column. */
function withoutDecoration(line: string): string {
  const text = line
    .trim()
    .replace(/^(?:[-*•]|\d+[.)])\s+/, '')
    .replace(/(?:^|\s)#(?:\s.*|$)|^#.*|^"?sep=.*/, '');
  return text.replace(/^[\s,;]+|(?<![\s,;])[\s,;]+$/g, '');
}

function splitUrls(text: string): string[] {
  // A comma inside a query, as in `?images=https://a,https://b`, separates nothing.
  const separator = /=https?:/i.test(text) ? /(?<!\s)\s+(?=https?:\/\/)/i : /(?<![\s,;])[\s,;]+(?=https?:\/\/)/i;
  return text.split(separator).filter(Boolean);
}

function listFromTable(table: UrlTable): UrlList {
  const { rows, header, urlColumn } = table;
  const pageColumns = pageColumnsOf(table);
  const list: UrlList = { entries: [], problems: [] };
  const names = columnNames(header ?? []);
  for (const { line, cells } of rows) {
    if (header && cells[urlColumn] === header[urlColumn] && cells[urlColumn] !== '') continue;
    // Beside other columns of URLs, a dash says that this rival does not sell the product.
    const isEmpty = (cell = ''): boolean => cell === '' || (pageColumns.length > 1 && isPlaceholder(cell));
    const filled = pageColumns.filter((column) => !isEmpty(cells[column]));
    if (header && cells.slice(header.length).some(Boolean)) {
      const message = `It has ${cells.length} cells and the header has ${header.length}. Put quotes around a cell that holds the separator.`;
      list.problems.push({ line, message });
    } else if (filled.length === 0) {
      list.problems.push({
        line,
        message: `It has no URL in column ${pageColumns.map((column) => column + 1).join(' or ')}.`,
      });
    } else {
      for (const own of filled) {
        const data = cells
          .map((cell, column) => [names[column] ?? `column${column + 1}`, cell])
          .filter(([, cell], column) => column !== own && cell !== '');
        const userData = data.length > 0 ? Object.fromEntries(data) : undefined;
        for (const url of splitUrls(cells[own] as string)) addEntry(list, line, url, userData);
      }
    }
  }
  return list;
}

/** A column with no heading, or with that of an earlier column, is named by its place. */
function columnNames(header: string[]): (string | undefined)[] {
  return header.map((name, column) => (name && header.indexOf(name) === column ? name : undefined));
}

function addEntry(list: UrlList, line: number, text: string, userData?: Record<string, unknown>): void {
  const checked = checkStartUrl(text);
  if ('problem' in checked) list.problems.push({ line, message: checked.problem });
  else list.entries.push(userData ? { url: checked.value, userData } : { url: checked.value });
}
