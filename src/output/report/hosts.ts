import { OUTCOMES } from '../../model/outcome.js';
import { countOf, percent } from '../counts.js';
import type { CatalogueFindings, HostMetrics, Summary, TrendPoint } from '../summary.js';
import { sparkline } from './charts.js';
import { html, type Markup, number } from './html.js';
import { OUTCOME_LABELS } from './overview.js';

const COLUMNS = [
  ['Host', 'Open a host for its fields and sources'],
  ['Products', 'Product pages, accepted or quarantined'],
  ['Quarantined', 'Product pages held back for review'],
  ['Unreached', 'Pages that were blocked or failed'],
  ['Coverage', 'The share of filled fields that came from JSON-LD, microdata or RDFa'],
  [
    'Conflicts',
    'The share of products that were quarantined, or whose sources disagreed on price, stock or a critical field',
  ],
  ['Browser', 'The share of loaded pages that took a browser'],
];

/** Hosts that need a look come first. */
export function hostsTable(summary: Summary, findings: CatalogueFindings | null): Markup | null {
  const alerted = new Set(summary.alerts.map(({ host }) => host));
  const trends = new Map(findings?.trends.map(({ host, points }) => [host, points]));
  const trouble = ({ outcomes }: HostMetrics): number => outcomes.quarantined + outcomes.blocked + outcomes.failed;
  const hosts = Object.entries(summary.hosts).sort(
    ([nameA, a], [nameB, b]) =>
      Number(alerted.has(nameB)) - Number(alerted.has(nameA)) || trouble(b) - trouble(a) || b.products - a.products,
  );
  if (hosts.length === 0) return null;
  return html`<section id="hosts"><h2>Hosts</h2><div class="card scroll"><table>
<thead><tr>${COLUMNS.map(([title, meaning]) => html`<th><button type="button" title="${meaning}">${title}</button></th>`)}</tr></thead>
<tbody>${hosts.map(([host, metrics]) => hostRow(host, metrics, trends.get(host) ?? [], alerted.has(host)))}</tbody>
</table></div></section>`;
}

function hostRow(host: string, metrics: HostMetrics, trend: TrendPoint[], isAlerted: boolean): Markup {
  const { outcomes, products, structuredCoverage, browserShare } = metrics;
  const unreached = outcomes.blocked + outcomes.failed;
  const conflictRate = trend.at(-1)?.conflictRate ?? (products === 0 ? null : outcomes.quarantined / products);
  const line = (key: 'structuredCoverage' | 'conflictRate', label: string): Markup | null =>
    sparkline(
      trend.map((point) => point[key]),
      { label },
    );
  const counts = trend.map((point) => point.products);
  const review = html`<a class="warn" href="#review-${host}">${number(outcomes.quarantined)}</a>`;
  return html`<tr id="host-${host}" data-host="${host}">
<th scope="row"><details><summary>${host}${isAlerted && html` <span class="tag bad">alert</span>`}</summary>${hostDetails(metrics, trend)}</details></th>${[
    cell(
      products,
      number(products),
      sparkline(counts, { label: 'Products', top: Math.max(...counts), format: number }),
    ),
    cell(outcomes.quarantined, review),
    cell(unreached, html`<span class="bad">${number(unreached)}</span>`),
    cell(structuredCoverage, percent(structuredCoverage ?? 0), line('structuredCoverage', 'Coverage')),
    cell(conflictRate, percent(conflictRate ?? 0), line('conflictRate', 'Conflicts')),
    cell(browserShare, percent(browserShare)),
  ]}</tr>`;
}

function cell(value: number | null, shown: string | Markup, chart: Markup | null = null): Markup {
  const quiet = html`<span class="muted">${value === null ? '–' : typeof shown === 'string' ? shown : 0}</span>`;
  return html`<td data-value="${value ?? -1}">${chart}<span class="value">${value ? shown : quiet}</span></td>`;
}

function hostDetails(metrics: HostMetrics, trend: TrendPoint[]): Markup {
  const rates = (byField: object): string[] =>
    Object.entries(byField)
      .filter(([, rate]) => rate > 0)
      .map(([field, rate]) => `${field} ${percent(rate)}`);
  const stale = trend.at(-1)?.stalePrices ?? 0;
  const entries: [string, string[]][] = [
    [
      'Pages',
      OUTCOMES.filter((name) => metrics.outcomes[name]).map(
        (name) => `${number(metrics.outcomes[name])} ${OUTCOME_LABELS[name]}`,
      ),
    ],
    ['Unchanged (304)', metrics.notModified > 0 ? [countOf(metrics.notModified, 'page')] : []],
    ['No price for several runs', stale > 0 ? [countOf(stale, 'product')] : []],
    ['Filled', rates(metrics.fillRate)],
    ['Conflicts', rates(metrics.conflictRate)],
    ...Object.entries(metrics.selectorCoverage).map(([field, matches]): [string, string[]] => [
      `Selector for ${field}`,
      Object.entries(matches).map(([match, pages]) => `${number(pages)} ${match}`),
    ]),
    ...Object.entries(metrics.soleSource).map(([source, fields]): [string, string[]] => [
      `Only from ${source}`,
      Object.entries(fields).map(([field, records]) => `${field} ×${number(records)}`),
    ]),
  ];
  return html`<dl>${entries.map(([term, items]) => items.length > 0 && html`<dt>${term}</dt><dd>${items.join(', ')}</dd>`)}</dl>`;
}
