import { FIELDS, type Field } from '../../src/model/fields.js';
import { isGiven, isOut, matchesLabel } from './compare.js';
import type { Answer, Label } from './corpus.js';

export interface Answered {
  label: Label;
  answer: Answer;
}

export interface Judged extends Answered {
  status: 'accepted' | 'quarantined' | 'not-a-product';
  variantCount: number;
}

export interface Counts {
  truePositives: number;
  falsePositives: number;
  falseNegatives: number;
}

export interface Share {
  count: number;
  of: number;
}

export function isProduct({ label }: { label: Label }): boolean {
  return label.kind === 'product';
}

export function labelledFields(pages: { label: Label }[]): Field[] {
  return FIELDS.filter((field) => pages.some(({ label }) => label[field]));
}

export function countField(pages: Answered[], field: Field): Counts {
  const counts = { truePositives: 0, falsePositives: 0, falseNegatives: 0 };
  for (const { label, answer } of pages.filter(isProduct)) {
    const acceptable = label[field];
    if (!acceptable) continue;
    // Unknown availability counts as in stock.
    const isAnswered = isGiven(answer[field]) || (field === 'availability' && acceptable.length > 0);
    if (isAnswered && matchesLabel(field, answer[field], acceptable)) counts.truePositives++;
    else {
      if (isAnswered) counts.falsePositives++;
      if (acceptable.length > 0) counts.falseNegatives++;
    }
  }
  return counts;
}

export function countOutOfStock(pages: Answered[]): Counts {
  const labelled = pages.filter((page) => isProduct(page) && page.label.availability);
  const saidOut = labelled.filter(({ answer }) => isOut(answer.availability));
  const truePositives = saidOut.filter(({ label }) => label.availability?.some(isOut)).length;
  const missed = labelled.filter(
    ({ label, answer }) => !isOut(answer.availability) && label.availability?.length && label.availability.every(isOut),
  );
  return { truePositives, falsePositives: saidOut.length - truePositives, falseNegatives: missed.length };
}

/** `null` when there was nothing to find and nothing was claimed. */
export function f1({ truePositives, falsePositives, falseNegatives }: Counts): number | null {
  const total = 2 * truePositives + falsePositives + falseNegatives;
  return total === 0 ? null : (2 * truePositives) / total;
}

export function isMiss(page: Answered, field: Field): boolean {
  const { falsePositives, falseNegatives } = countField([page], field);
  return falsePositives + falseNegatives > 0;
}

export function usable(pages: Judged[]): Share {
  return share(withPriceLabel(pages), (page) => page.status === 'accepted' && !isMiss(page, 'price'));
}

export function wrongAccepted(pages: Judged[]): Share {
  const accepted = withPriceLabel(pages).filter(({ status }) => status === 'accepted');
  return share(accepted, (page) => countField([page], 'price').falsePositives > 0);
}

export function quarantined(pages: Judged[]): Share {
  return share(pages.filter(isProduct), ({ status }) => status === 'quarantined');
}

export function missedProducts(pages: Judged[]): Share {
  return share(pages.filter(isProduct), ({ status }) => status === 'not-a-product');
}

export function falseProducts(pages: Judged[]): Share {
  const others = pages.filter((page) => !isProduct(page));
  return share(others, ({ status }) => status !== 'not-a-product');
}

export function rightVariantCounts(pages: Judged[]): Share {
  const labelled = pages.filter(({ label }) => label.variantCount !== undefined);
  return share(labelled, ({ label, variantCount }) => label.variantCount === variantCount);
}

export function share<Item>(items: Item[], counts: (item: Item) => unknown): Share {
  return { count: items.filter(counts).length, of: items.length };
}

function withPriceLabel(pages: Judged[]): Judged[] {
  return pages.filter((page) => isProduct(page) && page.label.price);
}
