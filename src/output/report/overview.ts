import { OUTCOMES } from '../../model/outcome.js';
import { countOf } from '../counts.js';
import { changeCountOf } from '../findings.js';
import { OUTCOME_LABELS } from '../outcome-labels.js';
import type { AlertKind, EmptyHost, StopReason, Summary } from '../summary.js';
import { html, type Markup, number, pageLink } from './browser/markup.js';
import { listSection, readableHost, type Section } from './sections.js';

const MOST_LISTED = 8;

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

const CAUSE_LABELS: Record<EmptyHost['cause'], string> = {
  blocked: 'Blocked',
  disallowed: 'Disallowed',
  failed: 'Failed to load',
  gone: 'Pages gone',
  notAProduct: 'No product shown',
};

export function totals({ outcomes, hosts, changes, alerts, comparison, hostsWithoutProducts = [] }: Summary): Markup {
  const pages = OUTCOMES.reduce((sum, outcome) => sum + outcomes[outcome], 0);
  const changeCount = changes && changeCountOf({ changes });
  const figure = (count: number, label: string, tone = ''): Markup =>
    html`<div class="figure ${count > 0 && tone}"><b>${number(count)}</b>${label}</div>`;
  const met = OUTCOMES.filter((name) => outcomes[name] > 0);
  return html`<section id="totals" class="card">
<div class="figures">${[
    figure(outcomes.accepted, 'Accepted', 'good'),
    figure(outcomes.quarantined, 'Quarantined', 'warn'),
    figure(outcomes.blocked + outcomes.disallowed + outcomes.failed, 'Unreached', 'bad'),
    hostsWithoutProducts.length > 0 && figure(hostsWithoutProducts.length, 'Empty shops', 'bad'),
    comparison && figure(comparison.undercut, 'Undercut', 'bad'),
    changeCount !== null && [figure(changeCount, 'Changes'), figure(alerts.length, 'Alerts', 'bad')],
  ]}</div>
<div class="bar" aria-hidden="true">${met.map((name) => html`<i class="${name}" style="flex:${outcomes[name]}"></i>`)}</div>
<p class="legend"><span>${countOf(pages, 'page')} on ${countOf(Object.keys(hosts).length, 'host')}</span>${met.map(
    (name) => html`<span><i class="${name}"></i>${number(outcomes[name])} ${OUTCOME_LABELS[name]}</span>`,
  )}</p></section>`;
}

export function alertsSection({ alerts, review, hostsWithoutProducts }: Summary): Section | null {
  const empty = new Set(hostsWithoutProducts?.map(({ host }) => host));
  const items = alerts.map(({ host, kind, message }) => {
    const section = empty.has(host) ? 'no-products' : Object.hasOwn(review, host) ? 'review' : 'hosts';
    return html`<p class="note" data-host="${host}"><span class="tag bad">${ALERT_LABELS[kind]}</span><span><a href="#${section}" data-show="${host}">${readableHost(host)}</a> ${message}</span></p>`;
  });
  return listSection({ id: 'alerts', title: 'Alerts' }, items, MOST_LISTED);
}

export function emptyShopsSection({ hostsWithoutProducts = [] }: Summary): Section | null {
  const items = hostsWithoutProducts.map(
    ({ host, cause, pages, example, nextStep }) =>
      html`<div class="note" data-host="${host}" data-text="${example?.url}"><span class="tag bad">${CAUSE_LABELS[cause]}</span><div><b>${readableHost(host)}</b> ${countOf(pages, 'page')}${
        example && html`, such as ${pageLink(example.url, null)}: ${example.reason}`
      }<p class="muted">Next step: ${nextStep}</p></div></div>`,
  );
  return listSection({ id: 'no-products', title: 'Shops without products', label: 'No products' }, items, MOST_LISTED);
}

/** What kept the run from seeing or telling everything. */
export function noticesSection(summary: Summary): Section | null {
  const notice = (label: string, text: string, host?: string): Markup =>
    html`<p class="note" ${host !== undefined && html`data-host="${host}"`}><span class="tag warn">${label}</span><span>${host !== undefined && html`<b>${readableHost(host)}</b> `}${text}</span></p>`;
  const undelivered = summary.notifications?.filter(({ status }) => status === 'failed') ?? [];
  const items = [
    ...(summary.stopReason === 'finished' ? [] : [notice('Stopped early', EARLY_STOPS[summary.stopReason])]),
    ...summary.unfinishedShards.map(({ index, reason }) => notice('Unfinished', `Shard ${index}: ${reason}`)),
    ...undelivered.map(({ index, error, savedAs }) =>
      notice('Not delivered', `notifications[${index}]: ${error} The post is stored as ${savedAs}.`),
    ),
    ...summary.hints.map((hint) => notice('Hint', hint)),
    ...summary.blockedHosts.map(({ host, reason }) => notice('Blocked', reason, host)),
    ...summary.discoveryIncomplete.map(({ host, reason }) => notice('Incomplete', reason, host)),
    ...summary.inputProblems.map(({ source, line, message }) =>
      notice('Input', `${source}${line === null ? '' : `, line ${line}`}: ${message}`),
    ),
  ];
  return listSection({ id: 'notices', title: 'About this run', label: 'Notices' }, items, MOST_LISTED);
}
