import { createHash } from 'node:crypto';
import { hasTwoReadings } from '../../../src/resolve/doubt/price-confidence.js';
import { RULED_KIND_WEIGHTS } from '../../../src/resolve/page-kind/index.js';
import { isMiss, isProduct } from '../score.js';
import { EXPECTED_WEIGHTS } from './expected-weights.js';
import { fitModel, yesOrNo } from './fit-model.js';
import { NO_PRICE, type ObservedAmounts, type ObservedDecision } from './observe.js';
import type { CopyKind } from './page-copies.js';
import type { Weights, WeightTable } from './write-weights.js';

export const FOLDS = 5;
/** The copies that are made up count for less than the pages as they are. */
const WEIGHT_OF_COPY: Record<CopyKind, number> = { whole: 1, stripped: 1, hashed: 0.5, unpriced: 0.2 };

/** Labelled folders hold mostly product pages, where a crawl meets as many others. */
const WEIGHT_OF_KIND = { other: 2.5, whole: 1, stripped: 0.2 } as const;

/** Invented pages are in no fold, so every fit has them. */
export function foldOf({ shop }: { shop: string | null }): number | null {
  return shop === null ? null : createHash('sha256').update(`fold ${shop}`).digest().readUInt32BE(0) % FOLDS;
}

/** A fit without each fold's shops, and last a fit on all. */
export function fitByFold<Row extends { shop: string | null }, Fitted>(
  rows: Row[],
  fitOn: (rows: Row[]) => Fitted,
): Fitted[] {
  const folds = rows.map(foldOf);
  return Array.from({ length: FOLDS + 1 }, (_, fold) => fitOn(rows.filter((_, index) => folds[index] !== fold)));
}

const weightOf = ({ weight, copy }: { weight: number; copy: CopyKind }): number => weight * WEIGHT_OF_COPY[copy];

export function fitRanking(rows: ObservedAmounts[]): Pick<Weights, 'amount' | 'noPrice'> {
  const { amount, noPrice } = EXPECTED_WEIGHTS;
  const prefixed = Object.fromEntries(Object.entries(noPrice).map(([sign, weight]) => [NO_PRICE + sign, weight]));
  const fitted = fitModel(
    rows.map((row) => ({ options: row.options, weight: weightOf(row) })),
    { ...amount, ...prefixed },
  );
  const take = (signs: WeightTable, prefix: string): WeightTable =>
    Object.fromEntries(Object.keys(signs).map((sign) => [sign, fitted[prefix + sign] ?? 0]));
  return { amount: take(amount, ''), noPrice: take(noPrice, NO_PRICE) };
}

/** Data in attributes still holds the price that an `unpriced` copy no longer shows, and is right to give it. */
function isFairlyLabelled({ copy, priceSigns }: ObservedDecision): boolean {
  return copy !== 'unpriced' || (!!priceSigns?.shown && !priceSigns.confirmed);
}

export function fitDecisions(rows: ObservedDecision[]): Pick<Weights, 'pageKind' | 'confidence'> {
  const isRuled = ({ isObstacle, kindSigns }: ObservedDecision): boolean =>
    isObstacle || Object.keys(RULED_KIND_WEIGHTS).some((sign) => kindSigns[sign]);
  const kinds = rows
    .filter((row) => !isRuled(row) && (row.copy === 'whole' || row.copy === 'stripped'))
    .map((row) =>
      yesOrNo(row.kindSigns, isProduct(row), weightOf(row) * WEIGHT_OF_KIND[isProduct(row) ? row.copy : 'other']),
    );
  // A rule holds these back, and their errors would be blamed on the other signs that they happen to have.
  const prices = rows
    .filter(isFairlyLabelled)
    .flatMap((row) =>
      row.priceSigns && row.label.price && !hasTwoReadings(row.priceSigns)
        ? [yesOrNo(row.priceSigns, !isMiss(row, 'price'), weightOf(row))]
        : [],
    );
  return {
    pageKind: fitModel(kinds, EXPECTED_WEIGHTS.pageKind),
    confidence: fitModel(prices, EXPECTED_WEIGHTS.confidence),
  };
}
