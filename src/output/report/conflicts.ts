import type { Conflict, ConflictCandidate } from '../../model/record.js';
import { countOf } from '../counts.js';
import { byValue } from '../review/disputes.js';
import type { ConflictGroup, HostReview, PatternKind, ReviewSample, Suggestion } from '../review/review.js';
import type { Summary } from '../summary.js';
import { foldedAway, html, type Markup, moment, pageLink } from './html.js';

const HOSTS_SHOWN_OPEN = 2;
const HOSTS_LISTED = 20;

const PATTERN_LABELS: Record<PatternKind, string> = {
  'source-off': 'Sources disagree',
  'tax-ratio': 'Tax ratio',
  'factor-100': 'Factor of 100',
  'wrong-currency': 'Wrong currency',
  'price-jump': 'Price jump',
  'failed-validation': 'Failed validation',
};

export function reviewSection({ review }: Summary): Markup | null {
  const hosts = Object.entries(review).sort(([, a], [, b]) => pagesIn(b) - pagesIn(a));
  if (hosts.length === 0) return null;
  const cards = hosts.map(([host, hostReview], index) => hostCard(host, hostReview, index < HOSTS_SHOWN_OPEN));
  return html`<section id="review"><h2>Review <small>Decide which source is correct, add its config to <code>siteConfigs</code>, and check with <code>shelfvote replay</code>.</small></h2>
${cards.slice(0, HOSTS_LISTED)}${foldedAway(cards.slice(HOSTS_LISTED))}</section>`;
}

function pagesIn({ groups }: HostReview): number {
  return groups.reduce((sum, { count }) => sum + count, 0);
}

function hostCard(host: string, review: HostReview, isOpen: boolean): Markup {
  const patterns = [...new Set(review.groups.map(({ pattern }) => pattern))];
  return html`<details class="card host" id="review-${host}" data-host="${host}" ${isOpen && 'open'}>
<summary><b>${host}</b> <span class="muted">${countOf(pagesIn(review), 'page')}</span> ${patterns.map((pattern) => html`<span class="tag warn">${PATTERN_LABELS[pattern]}</span> `)}</summary>
${review.groups.map(group)}
<h3>The closest calls</h3>${review.samples.map((item, index) => sample(item, index === 0))}</details>`;
}

function group({ description, count, firstSeenAt, exampleUrl, suggestions }: ConflictGroup): Markup {
  const advice = html`<p class="muted">No ruling settles this. Give the field a selector in a site config, or leave these pages out with <code>excludeUrlGlobs</code>.</p>`;
  return html`<div class="group"><p><b>${description}</b> <span class="muted">${countOf(count, 'page')} since ${moment(firstSeenAt, 'day')}, such as ${pageLink(exampleUrl, 'this one')}.</span></p>
${suggestions.length === 0 ? advice : html`<div class="sides">${suggestions.map(suggestion)}</div>`}</div>`;
}

function suggestion({ title, example, siteConfig, replaces }: Suggestion): Markup {
  return html`<div class="suggestion"><p>${title}${example && html` <span class="muted">→ <bdi>${example}</bdi></span>`}<button type="button" class="copy">Copy</button></p><pre>${JSON.stringify(siteConfig, null, 2)}</pre>${
    replaces.length > 0 && html`<p class="warn">Remove ${replaces.join(' and ')} from this host's present config.</p>`
  }</div>`;
}

function sample({ url, name, reviewReason, conflicts, firstSeenAt, snapshot }: ReviewSample, isOpen: boolean): Markup {
  const rivals = conflicts.map(({ field, candidates }) => `${field} ${[...byValue(candidates).keys()].join(' or ')}`);
  return html`<details class="sample" ${isOpen && 'open'}><summary><bdi>${name || url}</bdi> <bdi class="muted">${rivals.join(', ')}</bdi></summary>
<p>${reviewReason}</p>${conflicts.map(conflict)}
<p class="muted">${pageLink(url, null)} · first seen ${moment(firstSeenAt, 'day')}${snapshot && html` · saved as <code>${snapshot.key}</code>`}</p></details>`;
}

function conflict({ field, candidates }: Conflict): Markup {
  return html`<div class="sides">${[...byValue(candidates)].map(
    ([value, agreeing]) =>
      html`<div class="side"><p><bdi class="amount">${value}</bdi> <span class="muted">${field}, score ${agreeing[0]?.score.toFixed(2)}</span></p>${agreeing.map(witness)}</div>`,
  )}</div>`;
}

function witness({ source, raw, location }: ConflictCandidate): Markup {
  return html`<p><span class="tag">${source}</span> <q><bdi>${raw}</bdi></q> <code>${location}</code></p>`;
}
