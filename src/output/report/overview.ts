import { OUTCOMES, type OutcomeName } from '../../model/outcome.js';
import { countOf } from '../counts.js';
import type { AlertKind, StopReason, Summary } from '../summary.js';
import { stackedBar } from './charts.js';
import { foldedAway, html, type Markup, number } from './html.js';

const MOST_LISTED = 8;

export const OUTCOME_LABELS: Record<OutcomeName, string> = {
  accepted: 'accepted',
  quarantined: 'quarantined',
  duplicate: 'duplicate',
  notAProduct: 'not a product',
  blocked: 'blocked',
  gone: 'gone',
  disallowed: 'disallowed',
  failed: 'failed',
};

const ALERT_LABELS: Record<AlertKind, string> = {
  'conflict-rate': 'Conflicts up',
  coverage: 'Coverage down',
  'product-count': 'Products missing',
  selector: 'Selector broken',
  'price-shift': 'Price shift',
  'stale-prices': 'Stale prices',
};

const EARLY_STOPS: Record<Exclude<StopReason, 'finished'>, string> = {
  maxProducts: 'The run stopped at maxProducts, so some pages were not visited.',
  maxPages: 'The run stopped at maxPages, so some pages were not visited.',
  costLimit: 'The run stopped at its cost limit, so some pages were not visited.',
  aborted: 'The run was aborted, so some pages were not visited.',
  failed: 'The run failed before it had visited every page.',
};

export function totals({ outcomes, hosts, changes, alerts }: Summary): Markup {
  const pages = OUTCOMES.reduce((sum, outcome) => sum + outcomes[outcome], 0);
  const changeCount = changes && Object.values(changes).reduce((sum, count) => sum + count, 0);
  const figure = (count: number, label: string, tone = ''): Markup =>
    html`<div class="figure ${count > 0 && tone}"><b>${number(count)}</b>${label}</div>`;
  const met = OUTCOMES.filter((name) => outcomes[name] > 0);
  return html`<section id="totals" class="card">
<div class="figures">${[
    figure(outcomes.accepted, 'Accepted', 'good'),
    figure(outcomes.quarantined, 'Quarantined', 'warn'),
    figure(outcomes.blocked + outcomes.failed, 'Blocked or failed', 'bad'),
    changeCount !== null && [figure(changeCount, 'Changes'), figure(alerts.length, 'Alerts', 'bad')],
  ]}</div>
${stackedBar(met.map((name) => ({ name, count: outcomes[name] })))}
<p class="legend"><span>${countOf(pages, 'page')} on ${countOf(Object.keys(hosts).length, 'host')}</span>${met.map(
    (name) => html`<span><i class="${name}"></i>${number(outcomes[name])} ${OUTCOME_LABELS[name]}</span>`,
  )}</p></section>`;
}

export function alerts(summary: Summary): Markup | null {
  const items = summary.alerts.map(({ host, kind, message }) => {
    const anchor = `${Object.hasOwn(summary.review, host) ? 'review' : 'host'}-${host}`;
    return html`<p class="note" data-host="${host}"><span class="tag bad">${ALERT_LABELS[kind]}</span><span><a href="#${anchor}">${host}</a> ${message}</span></p>`;
  });
  return listSection('alerts', 'Alerts', items);
}

/** What kept the crawl from seeing everything. */
export function notices(summary: Summary): Markup | null {
  const notice = (label: string, text: string): Markup =>
    html`<p class="note"><span class="tag warn">${label}</span><span>${text}</span></p>`;
  return listSection('notices', 'About this run', [
    ...(summary.stopReason === 'finished' ? [] : [notice('Stopped early', EARLY_STOPS[summary.stopReason])]),
    ...summary.unfinishedShards.map(({ index, reason }) => notice('Unfinished', `Shard ${index}: ${reason}`)),
    ...summary.hints.map((hint) => notice('Hint', hint)),
    ...summary.blockedHosts.map(({ host, reason }) => notice('Blocked', `${host}: ${reason}`)),
    ...summary.discoveryIncomplete.map(({ host, reason }) => notice('Incomplete', `${host}: ${reason}`)),
    ...summary.inputProblems.map(({ source, line, message }) =>
      notice('Input', `${source}${line === null ? '' : `, line ${line}`}: ${message}`),
    ),
  ]);
}

function listSection(id: string, title: string, items: Markup[]): Markup | null {
  if (items.length === 0) return null;
  const list = [items.slice(0, MOST_LISTED), foldedAway(items.slice(MOST_LISTED))];
  return html`<section id="${id}"><h2>${title}</h2><div class="card">${list}</div></section>`;
}
