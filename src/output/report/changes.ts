import { CHANGE_KINDS, type Change, type Offer } from '../../model/change.js';
import { percent } from '../counts.js';
import type { CatalogueFindings } from '../summary.js';
import { html, type Markup, number, pageLink } from './html.js';

export function changesTable(findings: CatalogueFindings | null): Markup | null {
  if (!findings) return null;
  const { name, changeCounts, recentChanges } = findings;
  const kinds = CHANGE_KINDS.filter((kind) => changeCounts[kind] > 0);
  const total = kinds.reduce((sum, kind) => sum + changeCounts[kind], 0);
  if (total === 0)
    return html`<section id="changes"><h2>Changes</h2><p class="card empty">Nothing changed.</p></section>`;
  return html`<section id="changes"><h2>Changes <small>${kinds.map((kind) => `${number(changeCounts[kind])} ${kind}`).join(' · ')}</small></h2>
<div class="card scroll"><table><thead><tr><th>Product</th><th>Host</th><th>Change</th><th>Before</th><th>After</th></tr></thead>
<tbody>${recentChanges.map(changeRow)}</tbody></table></div>
${total > recentChanges.length && html`<p class="muted">These are ${number(recentChanges.length)} of them. The dataset <code>${name}-changes</code> has all.</p>`}</section>`;
}

function changeRow({ change, url, name, before, after }: Change): Markup {
  const host = URL.parse(url)?.host;
  const show = (offer: Offer | null): string => {
    const shown =
      change === 'availability' ? offer?.availability : offer?.price && `${offer.price} ${offer.currency ?? ''}`;
    return shown ?? '–';
  };
  return html`<tr data-host="${host}"><td>${pageLink(url, name)}</td><td class="muted">${host}</td><td><span class="tag">${change}</span></td><td class="muted">${show(before)}</td><td>${change === 'price' && movement(before, after)}${show(after)}</td></tr>`;
}

function movement(before: Offer | null, after: Offer | null): Markup | null {
  if (!before?.price || !after?.price || before.currency !== after.currency) return null;
  const move = Number(after.price) / Number(before.price) - 1;
  return html`<small class="move ${move < 0 ? 'good' : 'bad'}">${move < 0 ? '▼' : '▲'} ${percent(Math.abs(move))}</small>`;
}
