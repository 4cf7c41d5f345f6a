import type { HostMetrics, Summary } from './summary.js';

export type Sample = [labels: Record<string, string>, value: number | null];
type Numbers = Partial<Record<string, number>>;

/** The run's figures in Prometheus's text exposition format, version 0.0.4. */
export function renderMetrics(summary: Summary): string {
  const perHost = (samples: (host: HostMetrics) => Sample[]): Sample[] =>
    Object.entries(summary.hosts).flatMap(([host, metrics]) =>
      samples(metrics).map(([labels, value]): Sample => [{ host, ...labels }, value]),
    );
  const finishedAt = Date.parse(summary.finishedAt) / 1000;

  return [
    metricFamily(
      'pages_total',
      'Pages by outcome.',
      perHost((host) => by('outcome', host.outcomes)),
    ),
    metricFamily(
      'products_total',
      'Product pages, accepted or quarantined.',
      perHost((host) => [[{}, host.products]]),
    ),
    metricFamily(
      'not_modified_total',
      'Pages answered with a 304.',
      perHost((host) => [[{}, host.notModified]]),
    ),
    metricFamily(
      'field_conflicts_total',
      'Records whose sources disagreed on the field.',
      // Rate queries need the price's series to exist before its first conflict.
      perHost((host) => by('field', { price: 0, ...host.conflicts })),
    ),
    metricFamily(
      'field_conflict_ratio',
      'Share of records whose sources disagreed on the field.',
      perHost((host) => by('field', { price: 0, ...host.conflictRate })),
    ),
    metricFamily(
      'field_fill_ratio',
      'Share of records that have the field.',
      perHost((host) => by('field', host.fillRate)),
    ),
    metricFamily(
      'structured_coverage_ratio',
      'Mean share of filled fields that came from JSON-LD, microdata or RDFa.',
      perHost((host) => [[{}, host.structuredCoverage]]),
    ),
    metricFamily(
      'selector_matches_total',
      "Pages by which of the field's configured selectors matched.",
      perHost((host) => byBoth('field', 'match', host.selectorCoverage)),
    ),
    metricFamily(
      'sole_source_total',
      'Records in which this source alone supplied the field.',
      perHost((host) => byBoth('source', 'field', host.soleSource)),
    ),
    metricFamily(
      'browser_ratio',
      'Share of loaded pages that took a browser.',
      perHost((host) => [[{}, host.browserShare]]),
    ),
    metricFamily('changes_total', 'Changes against earlier runs.', by('change', summary.changes ?? {})),
    metricFamily(
      'alert',
      'An alert that this run raised.',
      summary.alerts.map(({ host, kind }) => [{ host, kind }, 1]),
    ),
    metricFamily('alerts', 'Alerts that this run raised.', [[{}, summary.alerts.length]]),
    metricFamily('run_duration_seconds', 'Start to end of the run.', [
      [{}, (Date.parse(summary.finishedAt) - Date.parse(summary.startedAt)) / 1000],
    ]),
    metricFamily('run_end_timestamp_seconds', 'When and why the run ended.', [
      [{ reason: summary.stopReason }, finishedAt],
    ]),
  ].join('');
}

function by(label: string, numbers: Numbers): Sample[] {
  return Object.entries(numbers).map(([name, value]) => [{ [label]: name }, value ?? 0]);
}

function byBoth(outer: string, inner: string, nested: Partial<Record<string, object>>): Sample[] {
  return Object.entries(nested).flatMap(([name, numbers]) =>
    by(inner, { ...numbers }).map(([labels, value]): Sample => [{ [outer]: name, ...labels }, value]),
  );
}

export function metricFamily(shortName: string, help: string, samples: Sample[]): string {
  const name = `shelfvote_${shortName}`;
  const lines = samples
    .filter(([, value]) => value !== null)
    .map(([labels, value]) => `${name}${renderLabels(labels)} ${value}\n`);
  return `# HELP ${name} ${help}\n# TYPE ${name} ${name.endsWith('_total') ? 'counter' : 'gauge'}\n${lines.join('')}`;
}

function renderLabels(labels: Record<string, string>): string {
  const pairs = Object.entries(labels).map(
    ([name, value]) => `${name}="${value.replace(/[\\"]/g, '\\$&').replaceAll('\n', '\\n')}"`,
  );
  return pairs.length === 0 ? '' : `{${pairs.join(',')}}`;
}
