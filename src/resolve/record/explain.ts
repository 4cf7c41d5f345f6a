import type { Candidate, DescribedProduct } from '../../model/candidate.js';
import type { ExplainedCandidate } from '../../model/evidence.js';
import { areCompatible } from '../agreement.js';
import type { Decision } from '../decide.js';
import type { Resolution } from '../resolve-product.js';
import type { Ballot } from '../vote.js';
import { type Presentation, presentCandidate } from './conflicts.js';

const WHY_RULED: Record<NonNullable<Decision['ruling']>, string> = {
  trust: 'The site config trusts this source.',
  'visible-text': 'The text that shoppers see wins.',
  'sold-out': 'A visible sold-out notice with no usable buy button wins.',
};

/** Every candidate on the page, with why it won, lost or did not compete. */
export function explainCandidates(
  products: DescribedProduct[],
  own: DescribedProduct[],
  resolution: Resolution | null,
  presentation: Presentation,
): ExplainedCandidate[] {
  const explained = new Map<Candidate, ExplainedCandidate>();
  const add = (
    candidate: Candidate,
    subject: string,
    verdict: ExplainedCandidate['verdict'],
    why: string,
    ballot?: Ballot,
  ): void => {
    if (explained.has(candidate)) return;
    const { field, role = null } = candidate;
    explained.set(candidate, {
      field,
      ...presentCandidate(candidate, ballot, presentation),
      role,
      subject,
      verdict,
      why,
    });
  };
  const addDecision = (decision: Decision, subject: string): void => {
    for (const ballot of decision.ballots) {
      for (const candidate of ballot.candidates)
        add(candidate, subject, ...verdictOf(candidate, ballot, decision), ballot);
    }
    for (const [candidate, { why }] of decision.claims.excused ?? []) add(candidate, subject, 'set-aside', why);
  };
  const addRest = (candidates: Candidate[], subject: string, why: string): void => {
    for (const candidate of candidates) {
      const { role } = candidate;
      add(
        candidate,
        subject,
        'set-aside',
        subject !== 'other' && role && role !== 'selling' ? `Its role is ${role}, not the selling price.` : why,
      );
    }
  };

  for (const decision of Object.values(resolution?.decisions ?? {})) addDecision(decision, 'product');
  for (const { joined, decisions } of resolution?.variants ?? []) {
    const subject = `variant ${resolution?.ids.ofVariant(joined)}`;
    for (const decision of Object.values(decisions)) addDecision(decision, subject);
    addRest(joined.candidates, subject, 'The product as a whole gives this field.');
  }
  for (const { candidates } of own) {
    addRest(
      candidates,
      'product',
      resolution
        ? 'It does not describe the selected variant or the winning price.'
        : 'The page is not a product page.',
    );
  }
  for (const { candidates } of products)
    addRest(candidates, 'other', "It does not match the page's address or heading.");
  return [...explained.values()];
}

function verdictOf(candidate: Candidate, ballot: Ballot, decision: Decision): [ExplainedCandidate['verdict'], string] {
  const { field, winner, ruling, claims } = decision;
  if (!winner || candidate === winner.lead) {
    const isBest = decision.ballots.every(({ score }) => score <= ballot.score);
    const byScore = !isBest
      ? 'It is what the page shows.'
      : decision.ballots.length > 1
        ? 'It has the highest score.'
        : 'No source gives another value.';
    return ['won', ruling ? WHY_RULED[ruling] : byScore];
  }
  if (ballot === winner) return ['agreed', `It means the same as the value from ${winner.lead.source}.`];
  const outcome = ruling
    ? WHY_RULED[ruling].replace('this source', winner.lead.source)
    : ballot.score > winner.score
      ? 'The page shows another value.'
      : 'It has a lower score.';
  const excuse = areCompatible(field, winner.value, ballot.value)
    ? 'Both can be right.'
    : claims.reconcile?.(winner, ballot);
  return ['lost', excuse ? `${outcome} ${excuse}` : outcome];
}
