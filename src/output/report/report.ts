import { createHash } from 'node:crypto';
import type { Settings } from '../../config/input.js';
import { countOf } from '../counts.js';
import type { CatalogueFindings, Summary } from '../summary.js';
import type { ShownChange } from './browser/change-view.js';
import type { ShownProduct } from './browser/comparison-view.js';
import { html, moment } from './browser/markup.js';
import type { ViewContext } from './browser/view.js';
import { changesSection } from './changes.js';
import { comparisonSection } from './comparison.js';
import { hostsSection } from './hosts.js';
import { alertsSection, emptyShopsSection, noticesSection, totals } from './overview.js';
import { reviewSection } from './review.js';
import { SCRIPT } from './script.js';
import { scriptData } from './script-data.js';
import { readableHost } from './sections.js';
import { STYLE } from './style.js';

const HOUR_SECS = 3600;
/** The durations, in seconds, from which minutes and hours are used. */
const UNIT_FROM_SECS = { minutes: 120, hours: 7200 };

/** What the report shows beyond the summary. */
export interface ReportContent {
  findings: CatalogueFindings | null;
  /** Largest first. */
  changes: readonly ShownChange[];
  /** Widest gap first. */
  comparison: readonly ShownProduct[];
}

/** Nothing is loaded and no script but ours runs, even if some page's text were to get through as markup. */
function contentSecurityPolicy(): string {
  const scriptHash = createHash('sha256').update(SCRIPT).digest('base64');
  return `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'; base-uri 'none'; form-action 'none'`;
}

export function renderReport(
  summary: Summary,
  { findings, changes, comparison }: ReportContent,
  settings: Settings,
): Buffer {
  const hosts = [...Object.keys(summary.hosts), ...comparison.flatMap(({ offers }) => offers.map(({ host }) => host))];
  const context: ViewContext = {
    until: summary.finishedAt,
    hostNames: Object.fromEntries(
      hosts.filter((host) => readableHost(host) !== host).map((host) => [host, readableHost(host)]),
    ),
  };
  const sections = [
    alertsSection(summary),
    emptyShopsSection(summary),
    noticesSection(summary),
    comparisonSection(summary.comparison, comparison, context),
    changesSection(findings, changes, context),
    hostsSection(summary, findings, settings, context),
    reviewSection(summary),
  ].filter((section) => section !== null);
  const tables = sections.flatMap(({ id, rows }) => (rows ? { id, rows } : []));
  const title = `${findings?.name ?? 'Crawl'}, ${moment(summary.startedAt)}`;
  const page = html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${contentSecurityPolicy()}">
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
<title>shelfvote: ${title}</title><style>${STYLE}</style></head>
<body><header><div><b>shelfvote</b><nav>${sections.map(({ id, label }) => html`<a href="#${id}">${label}</a>`)}</nav>
<input id="filter" type="search" placeholder="Shop, product or URL" aria-label="Filter by shop, product or URL"><p id="filter-result" role="status"></p></div></header>
<main><h1>${title}</h1><p class="muted">${duration(summary)} · run ID <code>${summary.runId}</code></p>
${totals(summary)}
${sections.map(({ markup }) => markup)}</main>`;
  return Buffer.concat([
    Buffer.from(`${page.text}<script id="data" type="application/json">`),
    ...scriptData(context, tables),
    Buffer.from(`</script><script>${SCRIPT}</script></body></html>\n`),
  ]);
}

function duration({ startedAt, finishedAt }: Summary): string {
  const seconds = Math.max(1, Math.round((Date.parse(finishedAt) - Date.parse(startedAt)) / 1000));
  if (seconds < UNIT_FROM_SECS.minutes) return countOf(seconds, 'second');
  return seconds < UNIT_FROM_SECS.hours
    ? countOf(Math.round(seconds / 60), 'minute')
    : `${(seconds / HOUR_SECS).toFixed(1)} hours`;
}
