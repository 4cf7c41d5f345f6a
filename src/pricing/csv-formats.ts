import type { Change, PricePoint } from '../model/change.js';
import type { ComparedOffer, ComparisonRow } from '../model/comparison.js';
import { csvFormat, keyColumns } from '../output/csv.js';

export const CHANGE_CSV = csvFormat<Change>({
  ...keyColumns<Change>('change', 'name', 'host'),
  priceBefore: ({ before }) => before?.price,
  priceAfter: ({ after }) => after?.price,
  percent: ({ percent }) => percent,
  currencyBefore: ({ before }) => before?.currency,
  currencyAfter: ({ after }) => after?.currency,
  availabilityBefore: ({ before }) => before?.availability,
  availabilityAfter: ({ after }) => after?.availability,
  ...keyColumns<Change>('sku', 'gtin', 'url', 'id', 'variantId', 'userData', 'runId', 'detectedAt'),
});

export const HISTORY_CSV = csvFormat(
  keyColumns<PricePoint>('at', 'price', 'currency', 'availability', 'change', 'name', 'host', 'url', 'id', 'variantId'),
);

export const COMPARISON_CSV = csvFormat<ComparisonRow>({
  ...keyColumns<ComparisonRow>('sku', 'name', 'price', 'currency'),
  ...keyColumns<ComparisonRow>('cheapestPrice', 'cheapestHost', 'cheapestUrl', 'gapPercent', 'rank'),
  offers: ({ offers }) => offers.map(offerCellOf),
  missedUrls: ({ missedUrls }) => missedUrls.map(({ url, reason }) => `${url} (${reason})`),
});

function offerCellOf({ host, price, currency, matchedBy, notRanked }: ComparedOffer): string {
  const amount = price === null ? '' : ` ${price} ${currency ?? ''}`.trimEnd();
  return `${host}${amount} (by ${matchedBy}${notRanked ? `, not ranked: ${notRanked}` : ''})`;
}
