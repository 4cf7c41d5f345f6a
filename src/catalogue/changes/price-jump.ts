import type { Settings } from '../../config/input.js';
import { siteConfigFor } from '../../config/site-config.js';
import { identityOfRecord, isSameProduct } from '../../identity/same-product.js';
import type { Evidence } from '../../model/evidence.js';
import type { Conflict, ProductExtraction, ProductRecord } from '../../model/record.js';
import { amountRatio } from '../../values/money.js';
import type { KnownShop } from '../state/known-shops.js';
import type { KnownOffer } from '../state/stored-shop.js';
import { type SeenOffer, seenOffersOf } from './observation.js';
import { pairOffers } from './pair-offers.js';

export interface JudgedPage extends ProductExtraction {
  rows: ProductExtraction[];
  evidence: Evidence;
  variantUrls: string[];
  priceJump?: number;
}

interface Jump {
  before: KnownOffer;
  after: SeenOffer;
  ratio: number;
}

/** Quarantines the rows whose price moved past `maxPriceRatio` and is supported by only one source. */
export function holdPriceJumps(page: JudgedPage, requestUrl: string, shop: KnownShop, settings: Settings): JudgedPage {
  const identity = identityOfRecord(page.record);
  const earlier = shop.products.find(identity, page.record.url) ?? shop.products.atUrl(requestUrl);
  if (!earlier || !isSameProduct(earlier, identity)) return page;

  const limit = siteConfigFor(settings.siteConfigs, new URL(page.record.url))?.maxPriceRatio ?? settings.maxPriceRatio;
  const jumps = [...pairOffers(earlier.offers, seenOffersOf(page))]
    .map(([after, before]): Jump => ({ before, after, ratio: ratioOf(before, after) }))
    .filter(({ after, ratio }) => ratio > limit && after.isAccepted && countSupporters(after, page.evidence) < 2)
    .sort((a, b) => a.ratio - b.ratio);
  const largest = jumps.at(-1);
  if (!largest) return page;

  const jumpByRow = new Map(jumps.map((jump) => [jump.after.rowId, jump]));
  const rows = page.rows.map((row): ProductExtraction => {
    const jump = jumpByRow.get(row.record.id);
    return jump ? { status: 'quarantined', record: held(row.record, jump, page.evidence) } : row;
  });
  const record = held(page.record, largest, page.evidence);
  return { ...page, status: 'quarantined', record, rows, priceJump: rounded(largest.ratio) };
}

/** Amounts in two currencies cannot be compared. */
function ratioOf(before: KnownOffer, after: SeenOffer): number {
  if (!before.price || !after.price || before.currency !== after.currency) return 1;
  return Math.max(amountRatio(before.price, after.price), amountRatio(after.price, before.price));
}

function countSupporters({ variantId }: SeenOffer, { supporters, variantPriceSupporters }: Evidence): number {
  const own = variantId !== null && Object.hasOwn(variantPriceSupporters, variantId);
  return new Set(own ? variantPriceSupporters[variantId] : supporters.price).size;
}

function held(record: ProductRecord, { before, after, ratio }: Jump, evidence: Evidence): ProductRecord {
  const subject = after.variantId === null ? 'The price' : `The price of variant ${after.variantId}`;
  const price = after.price ?? '';
  const conflict: Conflict = {
    field: 'price',
    candidates:
      after.isSelected || !after.source
        ? evidence.priceCandidates
        : [{ value: price, raw: price, source: after.source, location: `variant ${after.variantId}`, score: 0 }],
  };
  return {
    ...record,
    reviewCode: 'price-jump',
    reviewReason: `${subject} moved from ${before.price} to ${price} ${after.currency}, a factor of ${rounded(ratio)}, on the word of one source.`,
    conflicts: [...record.conflicts.filter(({ field }) => field !== 'price'), conflict],
  };
}

const rounded = (ratio: number): number => Math.round(ratio * 10) / 10;
