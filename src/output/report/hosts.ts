import type { Settings } from '../../config/input.js';
import type { Source } from '../../model/fields.js';
import { OUTCOMES } from '../../model/outcome.js';
import type { Witness } from '../../model/shop-profile.js';
import { conflictRateOf, watchedFields } from '../conflict-rate.js';
import { countOf, percent, shareOf } from '../counts.js';
import { OUTCOME_LABELS } from '../outcome-labels.js';
import { nameSource } from '../review/source-names.js';
import type { CatalogueFindings, HostMetrics, Summary, TrendPoint } from '../summary.js';
import { hostView, type ShownHost } from './browser/host-view.js';
import { number } from './browser/markup.js';
import type { ViewContext } from './browser/view.js';
import { type Column, FIRST_ROWS_SHOWN, type Section, tableSection } from './sections.js';

const COLUMNS: Column[] = [
  { title: 'Host', sort: 'host', isText: true },
  { title: 'Products', sort: 'products', meaning: 'Product pages, accepted or quarantined' },
  { title: 'Quarantined', sort: 'quarantined', meaning: 'The share of products held back for review', isSorted: true },
  { title: 'Unreached', sort: 'unreached', meaning: 'Pages that were blocked, disallowed or failed' },
  {
    title: 'Coverage',
    sort: 'coverage',
    meaning: 'The share of filled fields that came from JSON-LD, microdata or RDFa',
  },
  {
    title: 'Conflicts',
    sort: 'conflicts',
    meaning: 'The share of products whose sources disagreed on price, currency, stock or a critical field',
  },
  { title: 'Browser', sort: 'browser', meaning: 'The share of loaded pages that took a browser' },
  { title: 'Details' },
];

export function hostsSection(
  summary: Summary,
  findings: CatalogueFindings | null,
  settings: Settings,
  context: ViewContext,
): Section | null {
  const alerted = new Set(summary.alerts.map(({ host }) => host));
  const trends = new Map(findings?.trends.map(({ host, points }) => [host, points]));
  const rows = Object.entries(summary.hosts)
    .map(([host, metrics]): ShownHost => {
      const { outcomes, products, structuredCoverage: coverage, browserShare } = metrics;
      const trend = trends.get(host) ?? [];
      return {
        host,
        isAlerted: alerted.has(host),
        products,
        quarantined: outcomes.quarantined,
        quarantineRate: quarantineRateOf({ products, quarantined: outcomes.quarantined }),
        unreached: outcomes.blocked + outcomes.disallowed + outcomes.failed,
        coverage,
        conflictRate: conflictRateOf(metrics, watchedFields(host, settings)),
        browserShare,
        facts: factsOf(metrics, trend),
        runs: trend.map((run) => [
          run.at,
          run.products,
          quarantineRateOf(run),
          run.structuredCoverage,
          run.conflictRate,
        ]),
      };
    })
    .sort(
      (a, b) =>
        (b.quarantineRate ?? 0) - (a.quarantineRate ?? 0) ||
        Number(b.isAlerted) - Number(a.isAlerted) ||
        b.unreached - a.unreached ||
        b.products - a.products,
    );
  if (rows.length === 0) return null;
  return tableSection(
    { id: 'hosts', title: 'Hosts', view: hostView(), columns: COLUMNS, rows, shown: FIRST_ROWS_SHOWN },
    context,
  );
}

function quarantineRateOf({ products, quarantined }: Pick<TrendPoint, 'products' | 'quarantined'>): number | null {
  return products === 0 ? null : shareOf(quarantined, products);
}

const WITNESS_LABELS: Record<Witness, string> = {
  card: 'the card in a listing',
  feed: "the shop's feed",
  learned: "the layout of the shop's other pages",
  'style-sheet': "the shop's style sheet",
};

function factsOf(metrics: HostMetrics, trend: TrendPoint[]): ShownHost['facts'] {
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
    ['Sources disagreed on', rates(metrics.conflictRate)],
    [
      'Settled by',
      Object.entries(metrics.settledBy ?? {}).map(
        ([witness, records]) => `${WITNESS_LABELS[witness as Witness]} ×${number(records)}`,
      ),
    ],
    ...Object.entries(metrics.selectorCoverage).map(([field, matches]): [string, string[]] => [
      `Selector for ${field}`,
      Object.entries(matches).map(([match, pages]) => `${number(pages)} ${match}`),
    ]),
    ...Object.entries(metrics.soleSource).map(([source, fields]): [string, string[]] => [
      `Only from ${nameSource(source as Source)}`,
      Object.entries(fields).map(([field, records]) => `${field} ×${number(records)}`),
    ]),
  ];
  return entries.filter(([, items]) => items.length > 0).map(([term, items]) => [term, items.join(', ')]);
}
