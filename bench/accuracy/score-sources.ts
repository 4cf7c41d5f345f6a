import type { ExplainedCandidate } from '../../src/model/evidence.js';
import type { Field, Source } from '../../src/model/fields.js';
import { isGiven, matchesLabel } from './compare.js';
import type { Label } from './corpus.js';
import { type Answered, isMiss, isProduct, labelledFields, type Share, share } from './score.js';

export interface Proposed {
  label: Label;
  candidates: ExplainedCandidate[];
}

export interface SourceScore {
  /** Of the pages whose label has a value: the source proposed it, in any role. */
  proposesRight: Share;
  /** Of the pages where the source had a say: its best competing candidate was right. */
  precision: Share;
  /** Pages on which no other source proposed the right value. */
  onlySupplier: number;
}

export const CONFIDENCE_BANDS = [0, 0.5, 0.7, 0.8, 0.9, 0.95];

export function scoreSource(pages: Proposed[], source: Source, field: Field): SourceScore {
  const judged = pages.filter(isProduct).flatMap(({ label, candidates }) => {
    const acceptable = label[field];
    if (!acceptable) return [];
    const ofField = candidates.filter((candidate) => candidate.field === field);
    const right = ofField.filter(({ value }) => matchesLabel(field, value, acceptable));
    const [best] = ofField
      .filter((candidate) => candidate.source === source && candidate.verdict !== 'set-aside')
      .sort((a, b) => b.score - a.score);
    const suppliers = new Set(right.map((candidate) => candidate.source));
    return [{ hasValue: acceptable.length > 0, suppliers, best, isBestRight: best && right.includes(best) }];
  });
  const withValue = judged.filter(({ hasValue }) => hasValue);
  const withSay = judged.filter(({ best }) => best);
  return {
    proposesRight: share(withValue, ({ suppliers }) => suppliers.has(source)),
    precision: share(withSay, ({ isBestRight }) => isBestRight),
    onlySupplier: withValue.filter(({ suppliers }) => suppliers.size === 1 && suppliers.has(source)).length,
  };
}

/** For each of `CONFIDENCE_BANDS`, how many of the delivered values with a label were right. */
export function scoreConfidence(
  pages: (Answered & { confidence: Partial<Record<Field, number>> })[],
  fields: Field[] = labelledFields(pages),
): Share[] {
  const values = pages.filter(isProduct).flatMap((page) =>
    fields
      .filter((field) => page.label[field] && isGiven(page.answer[field]))
      .map((field) => ({
        band: CONFIDENCE_BANDS.findLastIndex((floor) => (page.confidence[field] ?? 0) >= floor),
        isRight: !isMiss(page, field),
      })),
  );
  return CONFIDENCE_BANDS.map((_, index) =>
    share(
      values.filter(({ band }) => band === index),
      ({ isRight }) => isRight,
    ),
  );
}
