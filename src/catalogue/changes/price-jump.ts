import type { Settings } from '../../config/input.js';
import { siteConfigFor } from '../../config/site-host.js';
import { identityOfRecord, isSameProduct } from '../../identity/same-product.js';
import type { Evidence } from '../../model/evidence.js';
import type { Conflict, ProductExtraction, ProductRecord } from '../../model/record.js';
import { amountRatio } from '../../values/money.js';
import type { KnownShop } from '../state/known-shops.js';
import type { KnownOffer } from '../state/stored-shop.js';
import { type SeenOffer, seenOffersOf } from './observation.js';
import { pairOffers } from './pair-offers.js';

/** A price that this many sources agree on is accepted however far it moved. */
const SOURCES_TO_CONFIRM_JUMP = 2;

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
    .filter(
      ({ after, ratio }) =>
        ratio > limit && after.isAccepted && countSupporters(after, page.evidence) < SOURCES_TO_CONFIRM_JUMP,
    )
    .sort((a, b) => a.ratio - b.ratio);
  const largest = jumps.at(-1);
  if (!largest) return page;

  const jumpByRow = new Map(jumps.map((jump) => [jump.after.rowId, jump]));
  const rows = page.rows.map((row): ProductExtraction => {
    const jump = jumpByRow.get(row.record.id);
    return jump ? { status: 'quarantined', record: quarantineRecord(row.record, jump, page.evidence) } : row;
  });
  const record = quarantineRecord(page.record, largest, page.evidence);
  return { ...page, status: 'quarantined', record, rows, priceJump: toOneDecimal(largest.ratio) };
}

/** The factor by which the price moved, up or down. It is 1 if a price is missing or the currencies differ. */
function ratioOf(before: KnownOffer, after: SeenOffer): number {
  if (!before.price || !after.price || before.currency !== after.currency) return 1;
  return Math.max(amountRatio(before.price, after.price), amountRatio(after.price, before.price));
}

function countSupporters({ variantId }: SeenOffer, { supporters, variantPriceSupporters }: Evidence): number {
  const own = variantId !== null && Object.hasOwn(variantPriceSupporters, variantId);
  return new Set(own ? variantPriceSupporters[variantId] : supporters.price).size;
}

function quarantineRecord(record: ProductRecord, { before, after, ratio }: Jump, evidence: Evidence): ProductRecord {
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
    reviewReason: `${subject} moved from ${before.price} to ${price} ${after.currency}, a factor of ${toOneDecimal(ratio)}, on the word of one source.`,
    conflicts: [...record.conflicts.filter(({ field }) => field !== 'price'), conflict],
  };
}

const toOneDecimal = (ratio: number): number => Math.round(ratio * 10) / 10;
