import { domainToUnicode } from 'node:url';
import { html, type Markup, number } from './browser/markup.js';
import type { View, ViewContext } from './browser/view.js';

export interface Section {
  id: string;
  /** In the navigation bar. */
  label: string;
  markup: Markup;
  /** The rows of a table, for the script to draw. All have the same keys, in the same order. */
  rows?: readonly object[];
}

export interface Heading {
  id: string;
  title: string;
  /** In the navigation bar, when the title is too long for it. */
  label?: string;
  remark?: Markup | string;
}

export interface Column {
  title: string;
  meaning?: string;
  /** A key of the view's `sortKeys`. */
  sort?: string;
  isText?: boolean;
  /** The rows come sorted by it, largest first. */
  isSorted?: boolean;
}

export interface Table<Row> extends Heading {
  view: View<Row>;
  columns: Column[];
  rows: readonly Row[];
  /** Rows drawn at first. */
  shown: number;
  controls?: Markup;
  footnote?: Markup | false;
}

export const FIRST_ROWS_SHOWN = 25;
const ROWS_WITHOUT_SCRIPT = 100;

/** A host as people write it: `müller.example` for `xn--mller-kva.example`. */
export function readableHost(host: string): string {
  return host.includes('xn--') ? host.replace(/^[^:]+/, (name) => domainToUnicode(name) || name) : host;
}

export function plainSection(heading: Heading, body: Markup): Section {
  return section(heading, body, null);
}

/** Items that all come with the page. Each needs `data-host` if it is about one host. */
export function listSection(heading: Heading, items: Markup[], shown: number, style = 'card'): Section | null {
  if (items.length === 0) return null;
  return section(
    heading,
    html`<div class="${style}"><div data-rows>${items}</div>${listEnd(items.length, items.length)}</div>`,
    shown,
  );
}

export function tableSection<Row extends object>(table: Table<Row>, context: ViewContext): Section {
  const { view, columns, rows, shown, controls, footnote } = table;
  const headings = columns.map(({ title, meaning, sort, isText, isSorted }) =>
    sort
      ? html`<th scope="col" class="${isText && 'text'}" ${isSorted && html`aria-sort="descending"`}><button type="button" data-sort="${sort}" ${isText && 'data-text'} title="${meaning}">${title}</button></th>`
      : html`<th scope="col"><span class="unseen">${title}</span></th>`,
  );
  const firstRows = rows
    .slice(0, ROWS_WITHOUT_SCRIPT)
    .map((row) => html`<tbody><tr>${view.cells(row, context)}</tr></tbody>`);
  const body = html`${controls && html`<div class="controls">${controls}</div>`}<div class="card flush"><table data-rows><thead><tr>${headings}</tr></thead>${firstRows}</table>${listEnd(firstRows.length, rows.length)}</div>${
    footnote && html`<p class="muted">${footnote}</p>`
  }`;
  return { ...section(table, body, shown), rows };
}

export function dropDown(name: string, label: string, options: [value: string, text: string][]): Markup {
  return html`<select name="${name}" aria-label="${label}">${options.map(([value, text]) => html`<option value="${value}">${text}</option>`)}</select>`;
}

export function nameFilter(label: string): Markup {
  return html`<input type="search" placeholder="Name, SKU or URL" aria-label="${label}">`;
}

function section({ id, title, label = title, remark }: Heading, body: Markup, shown: number | null): Section {
  const markup = html`<section id="${id}" ${shown !== null && html`data-shown="${shown}"`}><h2>${title}${remark && html` <small>${remark}</small>`}</h2>${body}</section>\n`;
  return { id, label, markup };
}

function listEnd(shown: number, all: number): Markup {
  return html`<p class="list-end" ${shown === all && 'hidden'}><span class="count" role="status">Showing ${number(shown)} of ${number(all)}. The rest need JavaScript.</span><button type="button" class="show-more"></button></p>`;
}
