import type { ChangeKind } from '../../../model/change.js';
import type { Point } from './charts.js';
import * as charts from './charts.js';
import type { Markup } from './markup.js';
import * as markup from './markup.js';
import type { View } from './view.js';
import * as views from './view.js';

const { html, money, opener, pageLink, percentWords, stockWords } = markup;
const { amountsLike, priceChart, sparkline } = charts;
const { hostName } = views;

/** A change, with only the fields that the report shows. */
export interface ShownChange {
  change: ChangeKind;
  host: string;
  url: string;
  name: string | null;
  sku: string | null;
  gtin: string | null;
  percent: number | null;
  /** Prices, or for a change of `availability` the stock. */
  before: string | null;
  after: string | null;
  currency: string | null;
  /** Set when it differs from `currency`. */
  earlierCurrency: string | null;
  /** `null` when there is none to draw. */
  history: Point[] | null;
}

export const CHANGE_LABELS: Record<ChangeKind, string> = {
  price: 'Price',
  availability: 'Stock',
  removed: 'Removed',
  new: 'New',
};

function directionOf({ percent, before, after }: ShownChange): 'down' | 'up' | null {
  if (percent === null) return null;
  return Number(after) < Number(before) ? 'down' : 'up';
}

function changeTag(row: ShownChange): Markup {
  const direction = directionOf(row);
  if (!direction) return html`<span class="tag">${CHANGE_LABELS[row.change]}</span>`;
  return html`<span class="tag ${direction}" title="Price ${direction}">${direction === 'down' ? '▼' : '▲'} ${percentWords(row.percent ?? 0)}</span>`;
}

export function changeView(): View<ShownChange> {
  const amount = (row: ShownChange, side: 'before' | 'after'): number | null =>
    row.change === 'availability' || row[side] === null ? null : Number(row[side]);
  return {
    cells(row, context) {
      const { change, url, name, before, after, currency, earlierCurrency, history } = row;
      const [was, is] =
        change === 'availability'
          ? [stockWords(before), stockWords(after)]
          : [money(before, earlierCurrency ?? currency), money(after, currency)];
      const spark =
        history &&
        sparkline({ label: 'Price', points: history }, amountsLike(change === 'availability' ? null : after));
      return html`<th scope="row">${pageLink(url, name)}</th><td class="shop">${hostName(row.host, context)}</td><td>${changeTag(row)}</td><td class="muted" data-label="was">${was}</td><td class="strong" data-label="now">${is}</td><td class="last">${history && opener('History', name ?? url, spark)}</td>`;
    },
    details({ change, host, before, after, currency, history }, context, width) {
      const label = `${hostName(host, context)}${currency ? `, in ${currency}` : ''}`;
      const format = amountsLike(change === 'availability' ? null : (after ?? before));
      return html`${priceChart([{ label, points: history ?? [] }], context.until, width, format)}`;
    },
    searchable: ({ host, url, name, sku, gtin }) => ({ hosts: [host], urls: [url], text: [name, sku, gtin].join(' ') }),
    sortKeys: {
      name: ({ name, url }) => name ?? url,
      host: ({ host }) => host,
      size: ({ percent }) => (percent === null ? null : Math.abs(percent)),
      before: (row) => amount(row, 'before'),
      after: (row) => amount(row, 'after'),
    },
    facets: { kind: ({ change }) => change, direction: directionOf },
  };
}

export const IN_BROWSER = { CHANGE_LABELS, directionOf, changeTag, changeView };
