import { type Field, SOURCES } from '../../src/model/fields.js';
import { formatTable } from '../table.js';
import { isGiven } from './compare.js';
import type { Answer } from './corpus.js';
import type { PageResult } from './run-pages.js';
import * as score from './score.js';
import { calibrationError, type RatedPrice, SURE } from './score-confidence.js';
import { CONFIDENCE_BANDS, scoreConfidence, scoreSource } from './score-sources.js';

export function formatShare({ count, of }: score.Share): string {
  return of === 0 ? '-' : `${((100 * count) / of).toFixed(1)}% (${count}/${of})`;
}

export function formatF1(counts: score.Counts): string {
  return score.f1(counts)?.toFixed(3) ?? '-';
}

/** `stripped` holds the same pages without their markup. */
export function formatFigures(pages: PageResult[], stripped: PageResult[] | null): string {
  const fieldRows = score.labelledFields(pages).flatMap((field) => {
    const row = [`${field} F1`, formatF1(score.countField(pages, field))];
    return field === 'availability' ? [row, ['out-of-stock F1', formatF1(score.countOutOfStock(pages))]] : [row];
  });
  const prices = ratedPrices(pages);
  const sure = prices.filter(({ confidence }) => confidence >= SURE);
  const shares: Record<string, score.Share | null> = {
    usable: score.usable(pages),
    'wrong accepted': score.wrongAccepted(pages),
    quarantined: score.quarantined(pages),
    'products missed': score.missedProducts(pages),
    'false products': score.falseProducts(pages),
    'variant count right': score.rightVariantCounts(pages),
    [`price confidence from ${SURE}`]: { count: sure.length, of: prices.length },
    'right among those': score.share(sure, ({ isRight }) => isRight),
    'stripped: usable': stripped && score.usable(stripped),
    'stripped: wrong accepted': stripped && score.wrongAccepted(stripped),
  };
  const strippedRows = stripped && [
    ['stripped: price F1', formatF1(score.countField(stripped, 'price'))],
    ['calibration error', calibrationError([...prices, ...ratedPrices(stripped)])?.toFixed(3) ?? '-'],
  ];
  return formatTable([
    ['product pages', `${pages.filter(score.isProduct).length} of ${pages.length}`],
    ...fieldRows,
    ...Object.entries(shares).flatMap(([name, share]) => (share?.of ? [[name, formatShare(share)]] : [])),
    ...(strippedRows ?? []),
  ]);
}

function ratedPrices(pages: PageResult[]): RatedPrice[] {
  return pages
    .filter(({ label, answer }) => label.price && isGiven(answer.price))
    .map((page) => ({ confidence: page.confidence.price ?? 0, isRight: !score.isMiss(page, 'price') }));
}

export function formatPeers(pages: PageResult[], peers: Record<string, Record<string, Answer>>): string {
  const answers = Object.values(peers).flatMap(Object.values);
  const fields = score.labelledFields(pages).filter((field) => answers.some((answer) => field in answer));
  const row = (name: string, answered: PageResult[]) => [
    name,
    ...fields.map((field) => formatF1(score.countField(answered, field))),
  ];
  return formatTable([
    ['F1', ...fields],
    row('shelfvote', pages),
    ...Object.entries(peers).map(([name, byId]) =>
      row(
        name,
        pages.map((page) => ({ ...page, answer: byId[page.id] ?? {} })),
      ),
    ),
  ]);
}

export function formatSources(pages: PageResult[], fields: Field[]): string {
  const rows = fields.flatMap((field) =>
    SOURCES.flatMap((source) => {
      const { proposesRight, precision, onlySupplier } = scoreSource(pages, source, field);
      if (proposesRight.count + precision.of === 0) return [];
      return [[field, source, formatShare(proposesRight), formatShare(precision), String(onlySupplier)]];
    }),
  );
  return formatTable([['field', 'source', 'proposes the right value', 'precision', 'only supplier'], ...rows]);
}

export function formatConfidence(pages: PageResult[], fields: Field[]): string {
  const others = fields.filter((field) => field !== 'price');
  const rows = CONFIDENCE_BANDS.map((floor, band) => [
    `${floor.toFixed(2)} to ${(CONFIDENCE_BANDS[band + 1] ?? 1).toFixed(2)}`,
    ...[['price' as const], others].map((scored) => formatShare(scoreConfidence(pages, scored)[band] as score.Share)),
  ]);
  return formatTable([['fieldConfidence', 'prices right', 'other fields right'], ...rows]);
}
