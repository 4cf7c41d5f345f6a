import type { Point } from './charts.js';
import * as charts from './charts.js';
import type { Markup } from './markup.js';
import * as markup from './markup.js';
import type { View } from './view.js';
import * as views from './view.js';

const { html, moment, number, opener } = markup;
const { sparkline } = charts;
const { hostName } = views;

export type ShownRun = [
  at: string,
  products: number,
  quarantineRate: number | null,
  coverage: number | null,
  conflictRate: number | null,
];

/** A row of the table of hosts. Rates are `null` without products. */
export interface ShownHost {
  host: string;
  isAlerted: boolean;
  products: number;
  quarantined: number;
  quarantineRate: number | null;
  unreached: number;
  coverage: number | null;
  conflictRate: number | null;
  browserShare: number;
  facts: [term: string, text: string][];
  /** Oldest first. */
  runs: ShownRun[];
}

/** Where a `ShownRun` has the figures that get a trend line. */
const RUN_COLUMN = { products: 1, coverage: 3, conflicts: 4 } as const;
/** A smaller share would be rounded to 0%. */
const HALF_A_PERCENT = 0.005;

function share(rate: number | null): string {
  if (rate === null) return '–';
  return rate > 0 && rate < HALF_A_PERCENT ? '<1%' : `${Math.round(rate * 100)}%`;
}

function runsTable(runs: ShownRun[]): Markup {
  const rows = runs.map(
    ([at, products, ...rates]) =>
      html`<tr><td>${moment(at)}</td><td>${number(products)}</td>${rates.map((rate) => html`<td>${share(rate)}</td>`)}</tr>`,
  );
  return html`<table class="runs"><thead><tr><th>Run</th><th>Products</th><th>Quarantined</th><th>Coverage</th><th>Conflicts</th></tr></thead><tbody>${rows.reverse()}</tbody></table>`;
}

export function hostView(): View<ShownHost> {
  return {
    cells(row, context) {
      const { host, products, quarantined, quarantineRate, unreached, coverage, conflictRate, browserShare, runs } =
        row;
      const trend = (label: string, figure: keyof typeof RUN_COLUMN): Markup | null => {
        const line = { label, points: runs.map((run): Point => [run[0], run[RUN_COLUMN[figure]]]) };
        if (figure !== 'products') return sparkline(line, share, [0, 1]);
        return sparkline(line, number, [0, Math.max(...runs.map((run) => run[RUN_COLUMN.products]))]);
      };
      const cell = (label: string, value: number | null, shown: string | Markup, chart: Markup | null = null): Markup =>
        html`<td data-label="${label}" class="${!value && 'muted'}">${chart}<span class="value">${shown}</span></td>`;
      const held = html`<a class="warn" href="#review" data-show="${host}">${share(quarantineRate)} (${number(quarantined)})</a>`;
      return html`<th scope="row">${hostName(host, context)}${row.isAlerted && html` <span class="tag bad">alert</span>`}</th>${[
        cell('products', products, number(products), trend('Products', 'products')),
        cell('quarantined', quarantined, quarantined > 0 ? held : share(quarantineRate)),
        cell('unreached', unreached, html`<span class="${unreached > 0 && 'bad'}">${number(unreached)}</span>`),
        cell('coverage', coverage, share(coverage), trend('Coverage', 'coverage')),
        cell('conflicts', conflictRate, share(conflictRate), trend('Conflicts', 'conflicts')),
        cell('browser', browserShare, share(browserShare)),
      ]}<td class="last">${opener('Details', host)}</td>`;
    },
    details: ({ facts, runs }) =>
      html`<div class="halves"><dl>${facts.map(([term, text]) => html`<dt>${term}</dt><dd>${text}</dd>`)}</dl>${runs.length > 1 && runsTable(runs)}</div>`,
    searchable: ({ host }) => ({ hosts: [host], urls: [], text: '' }),
    sortKeys: {
      host: ({ host }) => host,
      products: ({ products }) => products,
      quarantined: ({ quarantineRate }) => quarantineRate,
      unreached: ({ unreached }) => unreached,
      coverage: ({ coverage }) => coverage,
      conflicts: ({ conflictRate }) => conflictRate,
      browser: ({ browserShare }) => browserShare,
    },
    facets: {},
  };
}

export const IN_BROWSER = { RUN_COLUMN, HALF_A_PERCENT, share, runsTable, hostView };
