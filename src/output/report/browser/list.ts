import * as markup from './markup.js';
import type { Indexed, Matches } from './search.js';
import * as search from './search.js';
import type { View, ViewContext } from './view.js';

const { number } = markup;
const { indexed, matcherOf } = search;

/** What a list needs to know of its rows, which are either data or elements that came with the page. */
export interface RowSource<Row> extends Pick<View<Row>, 'searchable' | 'sortKeys' | 'facets'> {
  rows: Row[];
  element(row: Row): HTMLElement;
  open(row: Row): void;
}

const ROWS_ADDED = 100;

/**
 * A section whose rows can be filtered and sorted. It draws only the first of them, and says how many it leaves out.
 */
class List<Row> {
  matching: Row[];
  private ordered: Row[];
  private shown: number;
  private pageFilter: Matches | null = null;
  private readonly firstShown: number;
  private readonly index = new Map<Row, Indexed>();

  constructor(
    readonly section: HTMLElement,
    private readonly source: RowSource<Row>,
    private readonly context: ViewContext,
  ) {
    this.matching = this.ordered = source.rows;
    this.shown = this.firstShown = Number(section.dataset.shown);
    section.querySelector('.controls')?.addEventListener('input', () => this.filter(this.pageFilter));
    this.part('.show-more').addEventListener('click', () => this.showMore());
    for (const button of section.querySelectorAll<HTMLElement>('[data-sort]')) {
      button.addEventListener('click', () => this.sortBy(button));
    }
    this.draw();
  }

  filter(pageFilter: Matches | null): void {
    this.pageFilter = pageFilter;
    const ownFilter = matcherOf(this.section.querySelector('input')?.value ?? '');
    const chosen = [...this.section.querySelectorAll('select')].filter(({ value }) => value !== '');
    const facets = chosen.map(({ name, value }) => ({ of: this.source.facets[name], value }));
    const filters = [pageFilter, ownFilter].filter((filter) => filter !== null);
    this.matching = this.ordered.filter(
      (row) =>
        facets.every(({ of, value }) => of?.(row) === value) && filters.every((matches) => matches(this.indexOf(row))),
    );
    this.shown = this.firstShown;
    this.draw();
  }

  /**
   * Opens the host's row. A row that is not drawn yet moves to the top, so that a thousand need not be drawn before it.
   */
  reveal(host: string): boolean {
    const row = this.matching.find((candidate) => this.source.searchable(candidate).hosts[0] === host);
    if (row === undefined) return false;
    if (this.matching.indexOf(row) >= this.shown)
      this.matching = [row, ...this.matching.filter((other) => other !== row)];
    this.draw();
    this.source.open(row);
    const element = this.source.element(row);
    element.scrollIntoView();
    element.querySelector<HTMLElement>('summary, .opener')?.focus({ preventScroll: true });
    return true;
  }

  private sortBy(button: HTMLElement): void {
    const heading = button.parentElement as HTMLElement;
    const order = heading.getAttribute('aria-sort');
    const isAscending = order ? order === 'descending' : 'text' in button.dataset;
    for (const other of this.section.querySelectorAll('[aria-sort]')) other.removeAttribute('aria-sort');
    heading.setAttribute('aria-sort', isAscending ? 'ascending' : 'descending');
    const keyOf = this.source.sortKeys[button.dataset.sort ?? ''] ?? (() => null);
    const collator = new Intl.Collator(undefined, { numeric: true });
    this.ordered = this.source.rows
      .map((row) => ({ row, key: keyOf(row) }))
      .sort(({ key: a }, { key: b }) => {
        if (a === null || b === null) return Number(a === null) - Number(b === null);
        return (typeof a === 'string' ? collator.compare(a, String(b)) : a - Number(b)) * (isAscending ? 1 : -1);
      })
      .map(({ row }) => row);
    this.filter(this.pageFilter);
  }

  private showMore(): void {
    const next = this.matching[this.shown];
    this.shown += ROWS_ADDED;
    this.draw();
    // The button may be hidden now, so the keyboard's focus moves to the first new row.
    if (next !== undefined)
      this.source.element(next).querySelector<HTMLElement>('a, button, summary')?.focus({ preventScroll: true });
  }

  private draw(): void {
    const [all, matching] = [this.source.rows.length, this.matching.length];
    const shown = Math.min(this.shown, matching);
    const holder = this.part('[data-rows]');
    const elements = this.matching.slice(0, shown).map((row) => this.source.element(row));
    // In a table each row is a `tbody`, which also holds its details.
    holder.replaceChildren(...holder.querySelectorAll(':scope > thead'), ...elements);
    const counted = matching === all ? number(all) : `${number(matching)} that match (${number(all)} in all)`;
    this.part('.count').textContent =
      matching === 0 ? `None of ${number(all)} matches.` : `Showing ${number(shown)} of ${counted}.`;
    this.part('.list-end').hidden = shown === all;
    this.part('.show-more').hidden = shown === matching;
    this.part('.show-more').textContent = `Show ${number(Math.min(ROWS_ADDED, matching - shown))} more`;
  }

  private indexOf(row: Row): Indexed {
    const known = this.index.get(row) ?? indexed(this.source.searchable(row), this.context);
    this.index.set(row, known);
    return known;
  }

  private part(selector: string): HTMLElement {
    return this.section.querySelector(selector) as HTMLElement;
  }
}

export type { List };

export function createList<Row>(section: HTMLElement, source: RowSource<Row>, context: ViewContext): List<Row> {
  return new List(section, source, context);
}

export const IN_BROWSER = { ROWS_ADDED, List, createList };
