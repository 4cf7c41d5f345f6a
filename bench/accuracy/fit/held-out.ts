import { toProbability, weigh } from '../../../src/model/linear-model.js';
import { confidenceFrom } from '../../../src/resolve/doubt/price-confidence.js';
import { isProductPage, RULED_KIND_WEIGHTS } from '../../../src/resolve/page-kind/index.js';
import { formatTable } from '../../table.js';
import { formatF1, formatShare } from '../report.js';
import * as score from '../score.js';
import { calibrationError, type RatedPrice, SURE } from '../score-confidence.js';
import type { ObservedDecision } from './observe.js';
import type { Weights } from './write-weights.js';

/** A page as weights that never saw its shop judge it. */
export interface HeldOutPage extends Omit<ObservedDecision, 'status'>, score.Judged {
  confidence: number | null;
}

const THRESHOLDS = [0, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98];

export function judgeWith(row: ObservedDecision, weights: Pick<Weights, 'pageKind' | 'confidence'>): HeldOutPage {
  const kind = toProbability(weigh(row.kindSigns, { ...weights.pageKind, ...RULED_KIND_WEIGHTS }));
  if (row.isObstacle || !isProductPage(row.kindSigns, kind))
    return { ...row, status: 'not-a-product', answer: {}, variantCount: 0, confidence: null };
  return { ...row, variantCount: 1, confidence: row.priceSigns && confidenceFrom(row.priceSigns, weights.confidence) };
}

export function atThreshold(pages: HeldOutPage[], least: number): HeldOutPage[] {
  return pages.map((page) => ((page.confidence ?? 1) < least ? { ...page, status: 'quarantined' } : page));
}

function ratedPrices(pages: HeldOutPage[]): RatedPrice[] {
  return pages.flatMap((page) =>
    page.confidence !== null && page.label.price
      ? [{ confidence: page.confidence, isRight: !score.isMiss(page, 'price') }]
      : [],
  );
}

const ofCopy = (pages: HeldOutPage[], copy: string): HeldOutPage[] => pages.filter((page) => page.copy === copy);

/** A column for each set of pages. */
export function formatHeldOut(sets: [name: string, pages: HeldOutPage[]][], least: number): string {
  const row = (name: string, cell: (whole: HeldOutPage[], stripped: HeldOutPage[]) => string): string[] => [
    name,
    ...sets.map(([, pages]) =>
      cell(atThreshold(ofCopy(pages, 'whole'), least), atThreshold(ofCopy(pages, 'stripped'), least)),
    ),
  ];
  const sure = (pages: HeldOutPage[]): RatedPrice[] =>
    ratedPrices(pages).filter(({ confidence }) => confidence >= SURE);
  return formatTable([
    ['cross-validated by shop', ...sets.map(([name]) => name)],
    row('price F1', (whole) => formatF1(score.countField(whole, 'price'))),
    row('usable', (whole) => formatShare(score.usable(whole))),
    row('wrong accepted', (whole) => formatShare(score.wrongAccepted(whole))),
    row('quarantined', (whole) => formatShare(score.quarantined(whole))),
    row('products missed', (whole) => formatShare(score.missedProducts(whole))),
    row('false products', (whole) => formatShare(score.falseProducts(whole))),
    row('stripped: price F1', (_, stripped) => formatF1(score.countField(stripped, 'price'))),
    row('stripped: usable', (_, stripped) => formatShare(score.usable(stripped))),
    row('stripped: wrong accepted', (_, stripped) => formatShare(score.wrongAccepted(stripped))),
    row(
      'calibration error',
      (whole, stripped) => calibrationError(ratedPrices([...whole, ...stripped]))?.toFixed(3) ?? '-',
    ),
    row(`confidence from ${SURE}`, (whole) =>
      formatShare({ count: sure(whole).length, of: ratedPrices(whole).length }),
    ),
    row('right among those', (whole) => formatShare(score.share(sure(whole), ({ isRight }) => isRight))),
  ]);
}

/** What each `minPriceConfidence` costs and saves. */
export function formatCurve(pages: HeldOutPage[]): string {
  const rows = THRESHOLDS.map((least) => [
    least.toFixed(2),
    ...['whole', 'stripped'].flatMap((copy) => {
      const judged = atThreshold(ofCopy(pages, copy), least);
      return [formatShare(score.usable(judged)), formatShare(score.wrongAccepted(judged))];
    }),
  ]);
  return formatTable([
    ['minPriceConfidence', 'usable', 'wrong accepted', 'stripped: usable', 'stripped: wrong accepted'],
    ...rows,
  ]);
}

/** The pages that end otherwise than their label says, with the signs of their price. */
export function formatHeldOutMisses(pages: HeldOutPage[], least: number): string {
  const isRight = (page: HeldOutPage): boolean =>
    score.isProduct(page)
      ? page.status === 'accepted' && !score.isMiss(page, 'price')
      : page.status === 'not-a-product';
  return atThreshold(pages, least)
    .filter((page) => (page.copy === 'whole' || page.copy === 'stripped') && !isRight(page))
    .map(({ set, id, copy, status, answer, label, confidence, reason, priceSigns, kindSigns }) => {
      const isKindMiss = status === 'not-a-product' || label.kind !== 'product';
      const signs = Object.keys((isKindMiss ? kindSigns : priceSigns) ?? {}).filter((sign) => sign !== 'always');
      const outcome = `${status} ${answer.price ?? '-'} at ${confidence ?? '-'}, labelled ${JSON.stringify(label.price ?? label.kind)}`;
      return `${set}/${id} ${copy}: ${outcome} (${signs.join(' ')}) ${isKindMiss ? '' : JSON.stringify(reason ?? '')}\n`;
    })
    .join('');
}
