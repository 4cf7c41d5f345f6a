import { AGREEMENT_BOOST } from '../config/priors.js';
import type { Candidate } from '../model/candidate.js';
import { type FieldValue, SOURCES, type Source } from '../model/fields.js';
import { meaningKey } from './agreement.js';
import type { Rules } from './rules.js';

/** The candidates that mean one value. */
export interface Ballot {
  value: FieldValue;
  /** The candidate whose spelling and source the record gets. */
  lead: Candidate;
  candidates: Candidate[];
  sources: Source[];
  score: number;
}

/** Groups candidates by meaning and scores each group, best first. A source votes once for a value. */
export function countVotes(candidates: readonly Candidate[], rules: Rules): Ballot[] {
  const ranked = candidates.toSorted(
    (a, b) => rules.priorOf(b) - rules.priorOf(a) || SOURCES.indexOf(a.source) - SOURCES.indexOf(b.source),
  );
  const ballots = new Map<string, Ballot>();
  for (const candidate of ranked) {
    const key = ranked.length > 1 ? meaningKey(candidate) : '';
    const ballot = ballots.get(key) ?? {
      value: candidate.value,
      lead: candidate,
      candidates: [],
      sources: [],
      score: 0,
    };
    ballots.set(key, ballot);
    ballot.candidates.push(candidate);
    if (!ballot.sources.includes(candidate.source)) ballot.sources.push(candidate.source);
    ballot.score = scoreOf(ballot.lead, ballot, rules);
  }
  // A tie goes by the values, so that the order of blocks on the page never changes the result.
  return [...ballots.values()].sort((a, b) => b.score - a.score || tieBreak(a, b));
}

export function scoreOf(candidate: Candidate, ballot: Ballot | undefined, rules: Rules): number {
  return rules.priorOf(candidate) * (1 + AGREEMENT_BOOST * ((ballot?.sources.length ?? 1) - 1));
}

function tieBreak(a: Ballot, b: Ballot): number {
  const [first, second] = [String(a.value), String(b.value)];
  return second.length - first.length || (first < second ? -1 : 1);
}
