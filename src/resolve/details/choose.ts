import type { Candidate } from '../../model/candidate.js';
import type { Field } from '../../model/fields.js';
import type { ExcuseCode } from '../../model/reasons.js';
import { meaningKey } from '../agreement.js';
import { type Decision, decide } from '../decide.js';
import type { Rules } from '../rules.js';

/**
 * Whether the user's `precedence` or `trust` covers the field. The plain vote then decides it, without special rules.
 */
export function isConfigured(field: Field, rules: Rules): boolean {
  return rules.hasPrecedence(field) || rules.site?.trust?.[field] !== undefined;
}

/**
 * Decides a field for a value that a rule has picked or put together. The candidates that say the same vote for it, and
 * the others are set aside with the reason.
 */
export function decideFor(
  field: Field,
  chosen: Candidate | undefined,
  candidates: Candidate[],
  code: ExcuseCode,
  rules: Rules,
): Decision {
  const key = chosen && meaningKey(chosen);
  const differs = (candidate: Candidate): boolean =>
    candidate !== chosen &&
    (String(candidate.value).length !== String(chosen?.value).length || meaningKey(candidate) !== key);
  const excused = new Map(candidates.filter(differs).map((candidate) => [candidate, { code }]));
  const all = chosen && !candidates.includes(chosen) ? [chosen, ...candidates] : candidates;
  // A fuller list or text is no disagreement, not even under the strict policy.
  const decision = decide(field, { candidates: all.filter((candidate) => !excused.has(candidate)) }, rules);
  return { ...decision, claims: { candidates: all, excused } };
}

/** A candidate with another value. It is the same object when nothing changed, so that an explanation lists it once. */
export function withValue(candidate: Candidate, value: string | string[]): Candidate {
  return String(value) === String(candidate.value) ? candidate : { ...candidate, value };
}

export function listValueOf(candidate: Candidate): string[] {
  return candidate.value as string[];
}
