import type { Candidate } from '../../model/candidate.js';
import { AMOUNT_FIELDS } from '../../model/fields.js';
import type { ConflictCandidate } from '../../model/record.js';
import { formatAmount } from '../../values/money.js';
import type { Decision } from '../decide.js';
import type { Rules } from '../rules.js';
import { type Ballot, scoreOf } from '../vote.js';
import type { PersonalDataScreen } from './personal-data.js';

const MOST_SHOWN = 20;
const LONGEST_VALUE_NAMED = 60;
const MOST_SIDES_NAMED = 3;
/** One ballot may take only a share of `MOST_SHOWN`, so that at least this many ballots are shown. */
const FEWEST_BALLOTS_SHOWN = 4;

/** What is needed to show a candidate to a person. */
export interface Presentation {
  rules: Rules;
  screen: PersonalDataScreen;
  currency: string | null;
}

export function presentCandidate(
  candidate: Candidate,
  ballot: Ballot | undefined,
  { rules, screen, currency }: Presentation,
): ConflictCandidate {
  const { field, value, raw, source, location } = screen.shown(candidate);
  const score = Math.round(scoreOf(candidate, ballot, rules) * 1000) / 1000;
  return {
    value: AMOUNT_FIELDS.has(field) ? formatAmount(value as string, currency) : value,
    raw,
    source,
    location,
    score,
  };
}

/** The candidates of a decision, the winner's first. Under `strict`, explained ones are part of the conflict too. */
export function competingCandidates({ ballots, claims }: Decision, presentation: Presentation): ConflictCandidate[] {
  const explained = presentation.rules.policy === 'strict' ? [...(claims.excused?.keys() ?? [])] : [];
  const entries = [
    ...ballots.flatMap((ballot) =>
      ballot.candidates.slice(0, MOST_SHOWN / FEWEST_BALLOTS_SHOWN).map((candidate) => ({ candidate, ballot })),
    ),
    ...explained.map((candidate) => ({ candidate, ballot: undefined })),
  ];
  return entries.slice(0, MOST_SHOWN).map(({ candidate, ballot }) => presentCandidate(candidate, ballot, presentation));
}

/** As in "price (112.00 from json-ld against 129.00 from microdata and heuristic)". */
export function describeConflict(field: string, candidates: ConflictCandidate[]): string {
  const sourcesByValue = new Map<string, Set<string>>();
  for (const { value, source } of candidates) {
    const text = String(value).slice(0, LONGEST_VALUE_NAMED);
    sourcesByValue.set(text, (sourcesByValue.get(text) ?? new Set<string>()).add(source));
  }
  const sides = [...sourcesByValue]
    .slice(0, MOST_SIDES_NAMED)
    .map(([value, sources]) => `${value} from ${[...sources].join(' and ')}`);
  return `${field} (${sides.join(' against ')})`;
}
