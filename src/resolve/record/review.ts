import { FIELDS } from '../../model/fields.js';
import type { Conflict, ProductExtraction, ProductRecord } from '../../model/record.js';
import type { Doubt } from '../decide.js';
import type { Decisions } from '../resolve-product.js';
import { competingCandidates, describeConflict, type Presentation } from './conflicts.js';
import { type Fault, findFault } from './validate.js';

const REASONS: Record<(Doubt | Fault)['code'], (detail: string) => string> = {
  'low-confidence': (signs) => `The price's confidence is only ${signs}.`,
  'unmarked-price': () => "The only price found is an amount that the page does not mark as the product's.",
  'ambiguous-separator': (raw) => `Nothing on the page says whether the dot in "${raw}" marks thousands or decimals.`,
  'ambiguous-cents': () => "The only price found is in the page's state, which does not say whether it counts cents.",
  'no-price': () => 'Validation failed: the product shows no price, and is not marked as unavailable.',
  'invalid-price': () => 'Validation failed: the price is not a positive amount.',
  'no-currency': () => 'Validation failed: nothing on the page says which currency the price is in.',
  'invalid-currency': (currency) =>
    `Validation failed: the currency "${currency}" is not an ISO 4217 code, and nothing on the page settles it.`,
  'no-name': () => 'Validation failed: the page gives no name.',
  'short-name': () => 'Validation failed: the name has three characters or fewer, and only one source gives it.',
};

/** Accepts the record, or quarantines it with a reason code, its sentence and the candidates to review. */
export function review(record: ProductRecord, decisions: Decisions, presentation: Presentation): ProductExtraction {
  const disputed = FIELDS.filter((field) => decisions[field].conflict === 'hard');
  const fault = disputed.length === 0 ? findFault(record, decisions) : undefined;
  if (disputed.length === 0 && !fault) return { status: 'accepted', record };
  const conflicts = (fault ? [fault.field] : disputed)
    .map((field) => ({ field, candidates: competingCandidates(decisions[field], presentation) }))
    .filter(({ candidates }) => candidates.length > 0);
  const reason = decisions.price.doubt ?? fault;
  const reviewCode = reason?.code ?? 'sources-disagree';
  const reviewReason = reason ? REASONS[reason.code](reason.detail ?? '') : describeDisagreement(conflicts);
  return { status: 'quarantined', record: { ...record, reviewCode, reviewReason, conflicts } };
}

function describeDisagreement(conflicts: Conflict[]): string {
  const disputes = conflicts.map(({ field, candidates }) => describeConflict(field, candidates));
  return `Sources disagree on ${disputes.join(' and on ')}.`;
}
