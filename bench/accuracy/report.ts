import { type Field, SOURCES } from '../../src/model/fields.js';
import { formatTable } from '../table.js';
import type { Answer } from './corpus.js';
import type { PageResult } from './run-pages.js';
import * as score from './score.js';
import { CONFIDENCE_BANDS, scoreConfidence, scoreSource } from './score-sources.js';

const PARTS = ['all', 'tuned', 'set aside'];

export function formatShare({ count, of }: score.Share): string {
  return of === 0 ? '-' : `${((100 * count) / of).toFixed(1)}% (${count}/${of})`;
}

export function formatF1(counts: score.Counts): string {
  return score.f1(counts)?.toFixed(3) ?? '-';
}

/** One cell for each of `PARTS`. */
function byPart<Page extends { isSetAside: boolean }>(pages: Page[], cell: (part: Page[]) => string): string[] {
  return [pages, pages.filter((page) => !page.isSetAside), pages.filter((page) => page.isSetAside)].map(cell);
}

export function formatFigures(pages: PageResult[], stripped: PageResult[] | null): string {
  const fieldRows = score.labelledFields(pages).flatMap((field) => {
    const row = [`${field} F1`, ...byPart(pages, (part) => formatF1(score.countField(part, field)))];
    if (field !== 'availability') return [row];
    return [row, ['out-of-stock F1', ...byPart(pages, (part) => formatF1(score.countOutOfStock(part)))]];
  });
  const strippedRow = stripped && byPart(stripped, (part) => formatF1(score.countField(part, 'price')));
  const shareRows = Object.entries({
    usable: score.usable,
    'wrong accepted': score.wrongAccepted,
    quarantined: score.quarantined,
    'products missed': score.missedProducts,
    'false products': score.falseProducts,
    'variant count right': score.rightVariantCounts,
  })
    .filter(([, measure]) => measure(pages).of > 0)
    .map(([name, measure]) => [name, ...byPart(pages, (part) => formatShare(measure(part)))]);
  return formatTable([
    ['', ...PARTS],
    ['product pages', ...byPart(pages, (part) => `${part.filter(score.isProduct).length} of ${part.length}`)],
    ...fieldRows,
    ...(strippedRow ? [['price F1, markup stripped', ...strippedRow]] : []),
    ...shareRows,
  ]);
}

export function formatPeers(pages: PageResult[], peers: Record<string, Record<string, Answer>>): string {
  const answers = Object.values(peers).flatMap(Object.values);
  const fields = score.labelledFields(pages).filter((field) => answers.some((answer) => field in answer));
  const row = (name: string, answered: PageResult[]) => [
    name,
    ...fields.map((field) => byPart(answered, (part) => formatF1(score.countField(part, field))).join(' / ')),
  ];
  return formatTable([
    [`F1: ${PARTS.join(' / ')}`, ...fields],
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
  const tuned = pages.filter((page) => !page.isSetAside);
  const rows = fields.flatMap((field) =>
    SOURCES.flatMap((source) => {
      const { proposesRight, precision, onlySupplier } = scoreSource(pages, source, field);
      if (proposesRight.count + precision.of === 0) return [];
      const shares = [proposesRight, precision, scoreSource(tuned, source, field).precision];
      return [[field, source, ...shares.map(formatShare), String(onlySupplier)]];
    }),
  );
  const header = ['field', 'source', 'proposes the right value', 'precision', 'precision, tuned', 'only supplier'];
  return formatTable([header, ...rows]);
}

export function formatConfidence(pages: PageResult[], fields: Field[]): string {
  const rows = CONFIDENCE_BANDS.map((floor, band) => [
    `${floor.toFixed(2)} to ${(CONFIDENCE_BANDS[band + 1] ?? 1).toFixed(2)}`,
    ...byPart(pages, (part) => formatShare(scoreConfidence(part, fields)[band] as score.Share)),
    formatShare(scoreConfidence(pages, ['price'])[band] as score.Share),
  ]);
  return formatTable([['fieldConfidence', ...PARTS.map((part) => `right, ${part}`), 'right, price only'], ...rows]);
}
