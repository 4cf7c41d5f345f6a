import type { Markup } from './markup.js';

/** What the filter looks at. */
export interface Searchable {
  hosts: string[];
  urls: string[];
  text: string;
}

export interface ViewContext {
  /** When the run ended. */
  until: string;
  /** Hosts such as `xn--mller-kva.example`, as people write them. */
  hostNames: Record<string, string>;
}

/** How a list shows, finds and orders its rows. The rows travel in the page as data, and only some are drawn. */
export interface View<Row> {
  cells(row: Row, context: ViewContext): Markup;
  /** What opens below the row. */
  details(row: Row, context: ViewContext, width: number): Markup;
  searchable(row: Row): Searchable;
  /** By the `data-sort` of a heading. Rows without a value go last. */
  sortKeys: Record<string, (row: Row) => string | number | null>;
  /** By the `name` of a drop-down list. */
  facets: Record<string, (row: Row) => string | null>;
}

export function hostName(host: string, { hostNames }: ViewContext): string {
  return Object.hasOwn(hostNames, host) ? (hostNames[host] as string) : host;
}

export const IN_BROWSER = { hostName };
