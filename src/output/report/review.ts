import type { Conflict, ConflictCandidate } from '../../model/record.js';
import { countOf } from '../counts.js';
import { byValue } from '../review/disputes.js';
import type { ConflictGroup, HostReview, PatternKind, ReviewSample, Suggestion } from '../review/review.js';
import { capitalised, nameSource, nameValue } from '../review/source-names.js';
import type { Summary } from '../summary.js';
import { html, type Markup, moment, pageLink } from './browser/markup.js';
import { listSection, readableHost, type Section } from './sections.js';

const HOSTS_SHOWN_OPEN = 2;
const HOSTS_LISTED = 20;

const PATTERN_LABELS: Record<PatternKind, string> = {
  'source-off': 'Sources disagree',
  'tax-ratio': 'Tax ratio',
  'factor-100': 'Factor of 100',
  'wrong-currency': 'Wrong currency',
  'price-jump': 'Price jump',
  'failed-validation': 'In doubt',
};

export function reviewSection({ review }: Summary): Section | null {
  const hosts = Object.entries(review).sort(([, a], [, b]) => countPages(b) - countPages(a));
  const cards = hosts.map(([host, hostReview], index) => hostCard(host, hostReview, index < HOSTS_SHOWN_OPEN));
  const remark = html`Open the example, see which value is right, and add that config to <code>siteConfigs</code>. Each gives its value on the saved page.`;
  return listSection({ id: 'review', title: 'Review', remark }, cards, HOSTS_LISTED, 'cards');
}

function countPages({ groups }: HostReview): number {
  return groups.reduce((sum, { count }) => sum + count, 0);
}

function hostCard(host: string, review: HostReview, isOpen: boolean): Markup {
  const patterns = [...new Set(review.groups.map(({ pattern }) => pattern))];
  const names = review.samples.map(({ name }) => name).join(' ');
  return html`<details class="card host" id="review-${host}" data-host="${host}" data-text="${names}" ${isOpen && 'open'}>
<summary><b>${readableHost(host)}</b> <span class="muted">${countOf(countPages(review), 'page')}</span> ${patterns.map((pattern) => html`<span class="tag warn">${PATTERN_LABELS[pattern]}</span> `)}</summary>
${review.groups.map(groupMarkup)}
<h3>The closest calls</h3>${review.samples.map((item, index) => sampleMarkup(item, index === 0))}</details>`;
}

function groupMarkup({
  description,
  count,
  firstSeenAt,
  exampleUrl,
  suggestions,
  unsettled = [],
}: ConflictGroup): Markup {
  const otherwise = html`Give the field a selector in a site config, or leave these pages out with <code>excludeUrlGlobs</code>.`;
  const advice =
    unsettled.length > 0
      ? html`<p class="muted">No config was found that gives <bdi>${unsettled.join(' or ')}</bdi>. Is that the right value? ${otherwise}</p>`
      : suggestions.length === 0 && html`<p class="muted">No config is offered for this. ${otherwise}</p>`;
  return html`<div class="group"><p><b>${description}</b> <span class="muted">${countOf(count, 'page')} since ${moment(firstSeenAt, 'day')}, such as ${pageLink(exampleUrl, 'this one')}.</span></p>
<div class="sides">${suggestions.map(suggestionMarkup)}</div>${advice}</div>`;
}

function suggestionMarkup({ title, example, siteConfig, replaces }: Suggestion): Markup {
  return html`<div class="suggestion"><p><span>${title}${example && html` <b>→ <bdi>${example}</bdi></b>`}</span><button type="button" class="copy" aria-live="polite">Copy</button></p><pre>${JSON.stringify(siteConfig, null, 2)}</pre>${
    replaces.length > 0 && html`<p class="warn">Remove ${replaces.join(' and ')} from this host's present config.</p>`
  }</div>`;
}

function sampleMarkup(
  { url, name, reviewReason, conflicts, firstSeenAt, snapshot }: ReviewSample,
  isOpen: boolean,
): Markup {
  const rivals = conflicts.map(({ field, candidates }) => `${field} ${[...byValue(candidates).keys()].join(' or ')}`);
  // That reason is left out, since the sides below say the same in plainer words.
  const isRepeatedBelow = reviewReason.startsWith('Sources disagree');
  return html`<details class="sample" ${isOpen && 'open'}><summary><bdi>${name || url}</bdi> <bdi class="muted">${rivals.join(', ')}</bdi></summary>
${!isRepeatedBelow && html`<p>${reviewReason.replaceAll('heuristic', nameSource('heuristic'))}</p>`}${conflicts.map(conflictMarkup)}
<p class="muted">${pageLink(url, null)} · first seen ${moment(firstSeenAt, 'day')}${snapshot && html` · saved as <code>${snapshot.key}</code>`}</p></details>`;
}

/** Scores are left out: markup scores higher than the visible page even when it is stale, which misleads a reviewer. */
function conflictMarkup({ field, candidates }: Conflict): Markup {
  const sides = [...byValue(candidates)].map(([value, agreeing]) => {
    const sources = [...new Set(agreeing.map(({ source }) => source))];
    return { value, agreeing, sources, isVisible: sources.includes('heuristic') };
  });
  return html`<div class="sides">${sides
    .sort((a, b) => Number(b.isVisible) - Number(a.isVisible))
    .map(
      ({ value, agreeing, sources }) =>
        html`<div class="side"><p><bdi class="amount">${value}</bdi> ${capitalised(nameValue(field, sources))}</p>${agreeing.map(evidenceMarkup)}</div>`,
    )}</div>`;
}

function evidenceMarkup({ source, raw, location }: ConflictCandidate): Markup {
  return html`<p class="muted"><q><bdi>${raw}</bdi></q> in ${nameSource(source)}, at <code>${location}</code></p>`;
}
