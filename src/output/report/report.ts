import { createHash } from 'node:crypto';
import { countOf } from '../counts.js';
import type { CatalogueFindings, Summary } from '../summary.js';
import { changesTable } from './changes.js';
import { reviewSection } from './conflicts.js';
import { hostsTable } from './hosts.js';
import { html, moment } from './html.js';
import { alerts, notices, totals } from './overview.js';
import { SCRIPT } from './script.js';
import { STYLE } from './style.js';

/** Nothing is loaded and no script but ours runs, even if some page's text were to get through as markup. */
function contentSecurityPolicy(): string {
  const scriptHash = createHash('sha256').update(SCRIPT.text).digest('base64');
  return `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'; base-uri 'none'; form-action 'none'`;
}

export function renderReport(summary: Summary, findings: CatalogueFindings | null): string {
  const sections = Object.entries({
    Alerts: alerts(summary),
    Notices: notices(summary),
    Hosts: hostsTable(summary, findings),
    Changes: changesTable(findings),
    Review: reviewSection(summary),
  }).filter(([, section]) => section);
  const title = `${findings?.name ?? 'Crawl'}, ${moment(summary.startedAt)}`;
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${contentSecurityPolicy()}">
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
<title>shelfvote: ${title}</title><style>${STYLE}</style></head>
<body><header><div><b>shelfvote</b><nav>${sections.map(([name]) => html`<a href="#${name.toLowerCase()}">${name}</a>`)}</nav>
<input id="filter" type="search" placeholder="Filter by host" aria-label="Filter by host"></div></header>
<main><h1>${title}</h1><p class="muted">${duration(summary)} · run ID <code>${summary.runId}</code></p>
${totals(summary)}
${sections.map(([, section]) => section)}
</main><script>${SCRIPT}</script></body></html>
`.text;
}

function duration({ startedAt, finishedAt }: Summary): string {
  const seconds = Math.max(1, Math.round((Date.parse(finishedAt) - Date.parse(startedAt)) / 1000));
  if (seconds < 120) return countOf(seconds, 'second');
  return seconds < 7200 ? countOf(Math.round(seconds / 60), 'minute') : `${(seconds / 3600).toFixed(1)} hours`;
}
