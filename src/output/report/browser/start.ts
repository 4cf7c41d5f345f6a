import * as changes from './change-view.js';
import * as comparison from './comparison-view.js';
import * as hosts from './host-view.js';
import type { List, RowSource } from './list.js';
import * as lists from './list.js';
import * as markup from './markup.js';
import * as search from './search.js';
import type { View, ViewContext } from './view.js';

const { html, number } = markup;
const { changeView } = changes;
const { comparisonView } = comparison;
const { hostView } = hosts;
const { createList } = lists;
const { matcherOf } = search;

/** Rows without their keys, which would be most of the page. */
interface PackedRows {
  keys: string[];
  values: unknown[][];
}

interface PageData {
  context: ViewContext;
  /** By the id of their section. */
  tables: Record<string, PackedRows>;
}

const COPIED_MILLIS = 2_000;
const DETAILS_PADDING = 36;

function drawnRows(view: View<never>, { keys, values }: PackedRows, context: ViewContext): RowSource<never> {
  const elements = new Map<unknown, HTMLTableSectionElement>();
  const toggle = (row: never, isOpen: boolean): void => {
    const body = element(row);
    body.rows[1]?.remove();
    body.querySelector('.opener')?.setAttribute('aria-expanded', String(isOpen));
    if (!isOpen) return;
    const details = view.details(row, context, body.clientWidth - DETAILS_PADDING);
    body.insertAdjacentHTML(
      'beforeend',
      html`<tr class="details"><td colspan="${body.rows[0]?.cells.length}">${details}</td></tr>`.text,
    );
  };
  const element = (row: never): HTMLTableSectionElement => {
    const known = elements.get(row);
    if (known) return known;
    const body = document.createElement('tbody');
    body.innerHTML = html`<tr>${view.cells(row, context)}</tr>`.text;
    body.querySelector('.opener')?.addEventListener('click', () => toggle(row, body.rows.length === 1));
    elements.set(row, body);
    return body;
  };
  const rows = values.map((cells) => {
    const row: Record<string, unknown> = {};
    for (let at = 0; at < keys.length; at++) row[keys[at] as string] = cells[at];
    return row as never;
  });
  return { ...view, rows, element, open: (row) => toggle(row, true) };
}

function presentRows(section: HTMLElement): RowSource<HTMLElement> {
  return {
    rows: [...section.querySelectorAll<HTMLElement>('[data-rows] > *')],
    element: (row) => row,
    open: (row) => row.setAttribute('open', ''),
    searchable: (row) => ({
      hosts: row.dataset.host ? [row.dataset.host] : [],
      urls: [],
      text: row.dataset.text ?? row.textContent ?? '',
    }),
    sortKeys: {},
    facets: {},
  };
}

async function copyConfig(button: HTMLElement): Promise<void> {
  const config = button.closest('.suggestion')?.querySelector('pre') as HTMLElement;
  for (const other of document.querySelectorAll('.copy')) other.textContent = 'Copy';
  try {
    await navigator.clipboard.writeText(config.textContent ?? '');
    button.textContent = 'Copied';
  } catch {
    getSelection()?.selectAllChildren(config);
    button.textContent = 'Selected';
  }
  setTimeout(() => button.replaceChildren('Copy'), COPIED_MILLIS);
}

/** Adds filtering, sorting, charts and copying. Without it the report shows the first rows of each table. */
export function startReport(): void {
  const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
  const { tables, context } = JSON.parse(byId('data').textContent ?? '') as PageData;
  byId('data').remove();
  document.documentElement.className = 'scripted';
  const views: Record<string, View<never>> = { changes: changeView(), comparison: comparisonView(), hosts: hostView() };
  const all = [...document.querySelectorAll<HTMLElement>('section[data-shown]')].map(
    (section): List<never> | List<HTMLElement> => {
      const [view, rows] = [views[section.id], tables[section.id]];
      return view && rows
        ? createList(section, drawnRows(view, rows, context), context)
        : createList(section, presentRows(section), context);
    },
  );
  document.querySelector<HTMLElement>('#comparison .opener, #changes .opener')?.click();

  const filter = byId('filter') as HTMLInputElement;
  const applyFilter = (): void => {
    const matches = matcherOf(filter.value);
    for (const list of all) list.filter(matches);
    const found = all.reduce((sum, list) => sum + list.matching.length, 0);
    const outcome =
      found === 0
        ? `Nothing matches “${filter.value.trim()}”.`
        : `${number(found)} ${found === 1 ? 'row matches' : 'rows match'}.`;
    byId('filter-result').textContent = matches ? outcome : '';
  };
  filter.addEventListener('input', applyFilter);

  document.addEventListener('click', (event) => {
    const target = (event.target as HTMLElement).closest<HTMLElement>('.copy, [data-show]');
    const host = target?.dataset.show;
    if (target && host === undefined) void copyConfig(target);
    const list = all.find(({ section }) => `#${section.id}` === target?.getAttribute('href'));
    if (!list || host === undefined) return;
    event.preventDefault();
    if (list.reveal(host)) return;
    filter.value = '';
    applyFilter();
    list.reveal(host);
  });

  // The header's height depends on the window, and whatever gets the focus must stop below it.
  const header = document.querySelector('header') as HTMLElement;
  new ResizeObserver(() => document.documentElement.style.setProperty('--header', `${header.offsetHeight}px`)).observe(
    header,
  );
}

export const IN_BROWSER = { COPIED_MILLIS, DETAILS_PADDING, drawnRows, presentRows, copyConfig, startReport };
