import { parse } from 'csv-parse/sync';
import { checkStartUrl } from './start-url.js';

export interface Row {
  line: number;
  cells: string[];
}

export interface UrlTable {
  /** The rows below the header, without empty ones. */
  rows: Row[];
  header: string[] | null;
  /** The column that holds the most pages. */
  urlColumn: number;
}

const DELIMITERS = ['\t', ';', ',', '|'];
const SAMPLE_LINES = 200;
const URL_HEADING = /url|link|href|address|adresse|lien|enlace|page|seite/i;
const OTHER_HEADING = /image|img|video|photo|picture|thumb|bild|foto|logo/i;
const IMAGE_URL = /\.(?:jpe?g|png|gif|webp|avif|svg)(?:\?|$)/i;
const DOCUMENT_URL = /\.(?:pdf|mp4|zip|docx?|xlsx?)(?:\?|$)/i;
const HAS_PATH = /[^/:]\/[^/]/;
/** How many times a cell counts under a heading such as "Link", and when it is more than a home page. */
const WEIGHT = { heading: 3, path: 4 };

function isUrl(text: string): boolean {
  return 'value' in checkStartUrl(text);
}

/** Text that is neither a title nor a heading, but a URL or a failed attempt at one. */
export function resemblesUrl(text: string): boolean {
  return /^\S*(?::\/|\/\/)|^www\./i.test(text) || isUrl(text);
}

/** The list as a table with a column of URLs, or `null` when it is a plain list of one URL a line. */
export function readUrlTable(lines: string[]): UrlTable | null {
  const declared = /^"?sep=(.)"?$/i.exec(lines[0] ?? '')?.[1];
  const sample = lines.slice(0, SAMPLE_LINES);
  const [best] = (declared ? [declared] : DELIMITERS)
    .map((delimiter) => ({ delimiter, fit: fitOf(layOut(splitRows(sample, delimiter)), sample, delimiter) }))
    .sort((a, b) => b.fit - a.fit);
  return best && best.fit > 0 ? layOut(splitRows(lines, best.delimiter)) : null;
}

/** Above 0 when `delimiter` makes a table of the lines, and higher the more rows it splits evenly. */
function fitOf({ rows, header, urlColumn }: UrlTable, lines: string[], delimiter: string): number {
  const urlRows = rows.filter(({ cells }) => isUrl(cells[urlColumn] ?? ''));
  const width = header?.length ?? urlRows[0]?.cells.length ?? 0;
  const evenRows = urlRows.filter(({ cells }) => cells.length === width);
  if (width < 2 || evenRows.length === 0) return 0;
  if (header || urlColumn > 0) return evenRows.length + (header ? 1 : 0);

  // With no header, `https://shop.example/kettle,12.html` is one URL and `https://shop.example/kettle,K-12` is two cells.
  if (urlRows.every(({ cells }) => cells.every((cell) => /^https?:\/\//i.test(cell) && !IMAGE_URL.test(cell))))
    return 0;
  const cannotBeOneUrl = ({ line, cells }: Row): boolean =>
    /["\s]/.test(lines[line - 1]?.trim() ?? '') || cells.at(-1) === '' || cells.slice(1).some(resemblesUrl);
  const goesOnAsUrl = ({ cells }: Row): boolean => /[/=&]|\.[a-z]{3,4}$/i.test(cells.slice(1).join(delimiter));
  const splitUrls = evenRows.filter((row) => !cannotBeOneUrl(row) && (goesOnAsUrl(row) || row.cells[0]?.includes('=')));
  const isTable = evenRows.length > urlRows.length / 2 && splitUrls.length <= evenRows.length / 2;
  return isTable ? evenRows.length : 0;
}

/** The rows that have a cell, each with the line on which it starts. */
export function splitRows(lines: string[], delimiter: string): Row[] {
  const options = { delimiter, record_delimiter: '\n', relax_quotes: true, relax_column_count: true, ltrim: true };
  let records: string[][];
  try {
    records = parse(lines.join('\n'), options);
  } catch {
    // An unclosed quote would swallow the rest of the file, so each line is parsed by itself.
    records = lines.map((line) => {
      try {
        return parse(line, options)[0] ?? [];
      } catch {
        return line.split(delimiter);
      }
    });
  }
  let nextLine = 1;
  return records
    .map((cells) => {
      const line = nextLine;
      nextLine += cells.join('').split('\n').length;
      return { line, cells: cells.map((cell) => cell.trim()) };
    })
    .filter(({ cells }) => cells.some(Boolean) && !/^#\s|^sep=/i.test(cells[0] ?? ''));
}

function layOut(rows: Row[]): UrlTable {
  const firstData = rows.findIndex(({ cells }) => cells.some(resemblesUrl));
  const leading = rows.slice(0, Math.max(firstData, 0));
  const data = rows.slice(leading.length, leading.length + SAMPLE_LINES);
  const header = headerAmong(leading, data[0]?.cells ?? []);
  return {
    rows: rows.slice(header ? rows.indexOf(header) + 1 : leading.length),
    header: header?.cells ?? null,
    urlColumn: urlColumnOf(data, header?.cells ?? []),
  };
}

/** Of the rows above the first URL, the one that names the columns. Those above it are titles. */
function headerAmong(leading: Row[], firstData: string[]): Row | undefined {
  const filled = (cells: string[]): number => cells.filter(Boolean).length;
  const namesUrls = ({ cells }: Row): boolean =>
    cells.some((cell, column) => URL_HEADING.test(cell) && resemblesUrl(firstData[column] ?? ''));
  return (
    leading.findLast(namesUrls) ?? leading.findLast(({ cells }) => filled(cells) >= Math.max(2, filled(firstData)))
  );
}

/**
 * Every column that holds pages to crawl, as in `ourSku,rivalA,rivalB`. Beside a column of products, those of
 * pictures, documents and shops' home pages are only data.
 */
export function pageColumnsOf({ rows, header, urlColumn }: UrlTable): number[] {
  const columns = new Set([urlColumn]);
  const wantsHomePages = !rows.some(({ cells }) => HAS_PATH.test(cells[urlColumn] ?? ''));
  for (const { cells } of rows) {
    for (const [column, cell] of cells.entries()) {
      if (columns.has(column) || !cell.includes('.') || OTHER_HEADING.test(header?.[column] ?? '')) continue;
      const isPage = (HAS_PATH.test(cell) || wantsHomePages) && !IMAGE_URL.test(cell) && !DOCUMENT_URL.test(cell);
      if (isPage && isUrl(cell.split(/\s/, 1)[0] ?? '')) columns.add(column);
    }
  }
  return [...columns].sort((a, b) => a - b);
}

/** A feed has links to pages, images and shops. Take the column that holds the most pages, by its heading if it has one. */
function urlColumnOf(rows: Row[], header: string[]): number {
  const scores: number[] = [];
  for (const { cells } of rows) {
    cells.forEach((cell, column) => {
      const heading = header[column] ?? '';
      const isPage = isUrl(cell) && !IMAGE_URL.test(cell) && !OTHER_HEADING.test(heading);
      const weight = (URL_HEADING.test(heading) ? WEIGHT.heading : 1) * (HAS_PATH.test(cell) ? WEIGHT.path : 1);
      scores[column] = (scores[column] ?? 0) + (isPage ? weight : 0);
    });
  }
  return Math.max(0, scores.indexOf(scores.reduce((most, score) => Math.max(most, score), 0)));
}
