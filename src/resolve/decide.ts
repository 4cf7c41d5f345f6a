import type { Candidate } from '../model/candidate.js';
import type { Field } from '../model/fields.js';
import type { ConfidenceSign } from '../model/fitted-weights.js';
import type { Signs } from '../model/linear-model.js';
import type { ExcuseCode } from '../model/reasons.js';
import type { ReviewCode } from '../model/review-code.js';
import type { Witness } from '../model/shop-profile.js';
import { areCompatible, meaningKey } from './agreement.js';
import { isCredible, isPlainlyShown, type Rules } from './rules.js';
import { type Ballot, countVotes } from './vote.js';

/** Why a candidate does not compete. With `isDissent`, it still counts as a disagreement between sources. */
export interface Excuse {
  code: ExcuseCode;
  /** The source, role or currency that the reason names. */
  detail?: string;
  isDissent?: boolean;
}

/** Why a value with no rival is quarantined all the same. */
export interface Doubt {
  code: Extract<ReviewCode, 'low-confidence' | 'unmarked-price' | 'ambiguous-separator' | 'ambiguous-cents'>;
  detail?: string;
}

/** Products or variants, as sources describe them. */
export type Subjects = readonly { candidates: Candidate[] }[];

/** The claims about one field of one subject. */
export interface Claims {
  candidates: Candidate[];
  excused?: ReadonlyMap<Candidate, Excuse>;
  /** Gives the reason why a losing value is no conflict, if there is one. */
  reconcile?: (winner: Ballot, rival: Ballot) => ExcuseCode | undefined;
}

export interface Decision {
  field: Field;
  winner: Ballot | undefined;
  /** The winner first. */
  ballots: Ballot[];
  claims: Claims;
  /** The rule that chose the winner regardless of the scores, if any. */
  ruling: 'trust' | 'visible-text' | 'sold-out' | null;
  /** A `hard` conflict quarantines. */
  conflict: 'none' | 'soft' | 'hard';
  /** The losing values that are real disagreements. */
  rivals: Ballot[];
  doubt?: Doubt;
  /** The chance that the value is right, where a stage has worked it out. */
  confidence?: number;
  /** The signs from which the doubt stage computed a price's confidence. */
  priceSigns?: Partial<Signs<ConfidenceSign>>;
  /** The witness that settled a doubt about the value, or that changed the value. */
  settledBy?: Witness;
}

/** Chooses one field's value, and judges its conflict under the policy. */
export function decide(field: Field, claims: Claims, rules: Rules): Decision {
  const { candidates, excused, reconcile } = claims;
  const unexcused = candidates.filter((candidate) => !excused?.has(candidate));
  // Under `strict`, an excused candidate is still a side of the conflict, so a site config's `trust` may choose it.
  const mayRuleForExcused = rules.policy === 'strict' && !unexcused.some((candidate) => rules.isTrusted(candidate));
  const standing = mayRuleForExcused
    ? [...unexcused, ...candidates.filter((candidate) => rules.isTrusted(candidate))]
    : unexcused;
  const counted = countVotes(standing, rules);
  const { winner, ruling } = applyRulings(field, counted, rules);
  if (!winner) return { field, winner, ballots: [], claims, ruling, conflict: 'none', rivals: [] };

  const losers = counted.filter((ballot) => ballot.candidates !== winner.candidates);
  const differing = losers.filter((ballot) => !areCompatible(field, winner.value, ballot.value));
  const rivals = differing.filter((ballot) => !reconcile?.(winner, ballot));
  const explained = candidates.filter(
    (candidate) => excused?.has(candidate) && meaningKey(candidate) !== meaningKey(winner.lead),
  );
  const isHard =
    rules.policy === 'strict'
      ? rivals.length > 0 ||
        [...differing.flatMap((ballot) => ballot.candidates), ...explained].some(({ source }) =>
          winner.sources.some((other) => other !== source),
        )
      : rivals.some((rival) => rival.candidates.some(isCredible) || winner.sources.length === 1);
  const hasDissent = isHard || rivals.length > 0 || explained.some((candidate) => excused?.get(candidate)?.isDissent);
  const conflict = isHard && ruling !== 'trust' && rules.mayQuarantine(field) ? 'hard' : hasDissent ? 'soft' : 'none';
  return { field, winner, ballots: [winner, ...losers], claims, ruling, conflict, rivals };
}

/**
 * Lets a trusted or plainly shown value win whatever its score, since sources filled from one template could outvote it
 * together.
 */
function applyRulings(field: Field, ballots: Ballot[], rules: Rules): Pick<Decision, 'winner' | 'ruling'> {
  const ledBy = (test: (candidate: Candidate) => boolean): Ballot[] =>
    ballots.flatMap((ballot) => {
      const lead = ballot.candidates.find(test);
      return lead ? [{ ...ballot, lead, value: lead.value }] : [];
    });
  if (rules.site?.trust?.[field]) {
    const trusted = ledBy((candidate) => rules.isTrusted(candidate));
    // A trusted source that gives two values has not settled anything.
    if (trusted[0]) return { winner: trusted[0], ruling: trusted.length === 1 ? 'trust' : null };
  }
  if ((field === 'description' || field === 'name') && !rules.hasPrecedence(field)) {
    const [visible] = [...ledBy(({ source }) => source === 'selector'), ...ledBy(isPlainlyShown)];
    const agreed = field === 'name' ? ballots.find(({ candidates }) => candidates === visible?.candidates) : undefined;
    if (visible) return { winner: agreed ?? visible, ruling: agreed === ballots[0] ? null : 'visible-text' };
  }
  if (field === 'availability' && !ballots[0]?.candidates.some(({ decisive }) => decisive)) {
    const [soldOut] = ledBy(({ decisive }) => decisive === true);
    const isAgreed = soldOut && ballots[0] && areCompatible(field, ballots[0].value, soldOut.value);
    if (soldOut && !isAgreed) return { winner: soldOut, ruling: 'sold-out' };
  }
  return { winner: ballots[0], ruling: null };
}

/** Makes another ballot the best guess of a disputed field. */
export function preferBallot(decision: Decision, test: (ballot: Ballot) => boolean): Decision {
  const winner = decision.ballots.find(test);
  if (!winner || winner === decision.winner || decision.ruling) return decision;
  const others = decision.ballots.filter((ballot) => ballot !== winner);
  return { ...decision, winner, ballots: [winner, ...others], rivals: others };
}

export function candidatesFor(field: Field, subjects: Subjects): Candidate[] {
  const found: Candidate[] = [];
  for (const { candidates } of subjects)
    for (const candidate of candidates) if (candidate.field === field && !candidate.isWithdrawn) found.push(candidate);
  return found;
}
