import type { Candidate, DescribedProduct } from '../../model/candidate.js';
import { amountRatio } from '../../values/money.js';
import { candidatesFor, type Decision, decide, preferBallot } from '../decide.js';
import { isCredible, type Rules } from '../rules.js';
import type { Ballot } from '../vote.js';
import { amountOf, shownPrice, statedAmounts } from './claims.js';

/** A reduced price is at least half of the regular one, so the regular one is at most this many times as high. */
const LARGEST_REDUCTION_RATIO = 2;

/** When the page marks two amounts alike and no other source chooses between them, the second becomes a rival. */
export function withRunnerUp(decision: Decision, descriptions: readonly DescribedProduct[], rules: Rules): Decision {
  const { winner, claims } = decision;
  const runnerUp = candidatesFor('price', descriptions).find(({ isRunnerUp }) => isRunnerUp);
  if (!runnerUp || claims.candidates.length > 1 || winner?.lead.source !== 'heuristic' || decision.ruling)
    return decision;
  return preferBallot(
    decide('price', { ...claims, candidates: [winner.lead, { ...runnerUp, weak: true }] }, rules),
    ({ lead }) => lead === winner.lead,
  );
}

/** In a dispute, prefers the price that the page shows to one that appears nowhere on it. */
export function preferShownPrice(
  decision: Decision,
  descriptions: readonly DescribedProduct[],
  rules: Rules,
): Decision {
  const { winner, conflict } = decision;
  const isShown = ({ sources }: Ballot): boolean => sources.includes('heuristic');
  if (!winner || conflict !== 'hard' || isShown(winner) || rules.hasPrecedence('price')) return decision;
  if (!winner.candidates.some(isCredible)) return preferBallot(decision, isShown);
  const visible = descriptions.filter(({ source }) => source === 'heuristic');
  // When two similar amounts stand side by side without labels, the lower one is the price to pay.
  const shown = shownPrice(visible);
  const isReduced =
    !!shown && !shown.caveat && amountRatio(winner.value as string, amountOf(shown)) <= LARGEST_REDUCTION_RATIO;
  const mayBePaid = ({ field }: Candidate): boolean => field === 'price' || !isReduced;
  if (statedAmounts(visible).some((amount) => amount.value === winner.value && mayBePaid(amount))) return decision;
  return preferBallot(
    decision,
    (ballot) => isShown(ballot) && (ballot.sources.length > 1 || ballot.candidates.some(isCredible)),
  );
}
