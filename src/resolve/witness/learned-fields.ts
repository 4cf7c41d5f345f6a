import type { Candidate, DescribedProduct } from '../../model/candidate.js';
import type { Field } from '../../model/fields.js';
import { isCurrencyCode } from '../../values/currency.js';
import { areCompatible } from '../agreement.js';
import { candidatesFor, type Decision, decide } from '../decide.js';
import type { Rules } from '../rules.js';
import { isDeclaringSource } from './testimony.js';

const LEARNED_FIELDS = ['currency', 'regularPrice', 'sku', 'availability'] as const;

/**
 * If the learned layout gave or confirmed the price, it also gives the fields that would otherwise be guessed from the
 * visible page.
 */
export function decideLearnedFields(
  decisions: Record<Field, Decision>,
  learned: DescribedProduct,
  rules: Rules,
): Partial<Record<Field, Decision>> {
  if (!decisions.price.winner?.sources.includes('learned')) return {};
  const entries = LEARNED_FIELDS.flatMap((field) => {
    const [placed] = candidatesFor(field, [learned]);
    const { claims, ruling } = decisions[field];
    if (!placed || ruling || rules.site?.trust?.[field] || claims.candidates.some(outranksLayout)) return [];
    if (field === 'currency' && rules.site?.currency) return [];
    const differing = claims.candidates.filter(
      ({ value }) => value !== placed.value && !(field === 'availability' && areCompatible(field, value, placed.value)),
    );
    const excused = new Map(differing.map((claim) => [claim, { code: 'not-at-learned-place' as const }]));
    return [[field, decide(field, { candidates: [placed, ...claims.candidates], excused }, rules)]];
  });
  return Object.fromEntries(entries);
}

/**
 * What outranks the learned layout: markup, a currency written as its code, and a sold-out notice with no buy button.
 */
function outranksLayout({ field, source, raw, decisive }: Candidate): boolean {
  return isDeclaringSource(source) || !!decisive || (field === 'currency' && isCurrencyCode(raw));
}
