import type { Change, Offer, PricePoint } from '../model/change.js';
import type { ComparisonCounts, ComparisonRow } from '../model/comparison.js';
import { countOf } from '../output/counts.js';
import { tableLines } from './terminal-text.js';

const LONGEST_NAME = 50;

const shortened = (name: string | null): string => name?.slice(0, LONGEST_NAME) ?? '-';
const priceText = ({ price, currency }: Pick<Offer, 'price' | 'currency'>): string =>
  `${price ?? '-'} ${currency ?? ''}`.trim();
const signedPercent = (percent: number | null): string =>
  percent === null ? '' : `${percent > 0 ? '+' : ''}${percent}%`;
const minuteOf = (isoTime: string): string => isoTime.slice(0, 16).replace('T', ' ');

/** As in `price`, `22.00 EUR -> 19.00 EUR`, the name, `-13.64%` and the URL. */
export function changeCells({ change, before, after, percent, name, url }: Change): string[] {
  const state = (offer: Offer): string =>
    change === 'availability' ? (offer.availability ?? 'unknown') : priceText(offer);
  const move = [before && state(before), after ? state(after) : 'gone'].filter(Boolean).join(' -> ');
  return [change, move, shortened(name), signedPercent(percent), url];
}

export function changeTable(changes: Change[]): string[] {
  const rows = changes.map((change) => [minuteOf(change.detectedAt), ...changeCells(change)]);
  return tableLines([['WHEN (UTC)', 'CHANGE', 'WHAT', 'PRODUCT', 'BY', 'URL'], ...rows]);
}

export function historyTable(points: PricePoint[]): string[] {
  const rows = points.map((point) => {
    const stock = point.change === 'removed' ? 'removed' : (point.availability ?? '-');
    return [minuteOf(point.at), priceText(point), stock, point.host, shortened(point.name)];
  });
  return tableLines([['WHEN (UTC)', 'PRICE', 'STOCK', 'SHOP', 'PRODUCT'], ...rows]);
}

/** The products with the widest gap come first, and those without one last. */
export function widestGapFirst(a: ComparisonRow, b: ComparisonRow): number {
  return (b.gapPercent ?? -Number.MAX_SAFE_INTEGER) - (a.gapPercent ?? -Number.MAX_SAFE_INTEGER);
}

export function comparisonTable(rows: ComparisonRow[]): string[] {
  const cells = rows.map((row) => {
    const { sku, name, cheapestPrice, cheapestHost, gapPercent, rank, offers } = row;
    const why = offers[0] ? `not ranked: ${offers[0].notRanked}` : 'no match';
    return [
      sku,
      shortened(name),
      priceText(row),
      cheapestPrice ?? '-',
      signedPercent(gapPercent),
      String(rank ?? ''),
      cheapestHost ?? why,
    ];
  });
  return tableLines([['SKU', 'PRODUCT', 'YOURS', 'CHEAPEST', 'GAP', 'RANK', 'RIVAL'], ...cells]);
}

export function describeComparison({ products, undercut, cheapest, unranked, unmatched }: ComparisonCounts): string {
  const others = [
    unranked > 0 && `${unranked.toLocaleString('en')} cannot be ranked`,
    unmatched > 0 && `${unmatched.toLocaleString('en')} found no match`,
  ];
  const lead = `a rival is cheaper on ${undercut.toLocaleString('en')} of ${countOf(products, 'product')}`;
  return `${[lead, `you are cheapest on ${cheapest.toLocaleString('en')}`, ...others.filter(Boolean)].join(', ')}.`;
}
