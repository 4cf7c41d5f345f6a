import type { Candidate, DescribedProduct } from '../../model/candidate.js';
import type { ExplainedCandidate } from '../../model/evidence.js';
import type { ExcuseCode, Stage } from '../../model/reasons.js';
import { areCompatible } from '../agreement.js';
import { asProposed } from '../annotations.js';
import type { Decision } from '../decide.js';
import type { Resolution } from '../resolve-product.js';
import type { Ballot } from '../vote.js';
import { type Presentation, presentCandidate } from './conflicts.js';
import { describeExcuse, describeRevision, describeWitness } from './prose.js';

const WHY_RULED: Record<NonNullable<Decision['ruling']>, string> = {
  trust: 'The site config trusts this source.',
  'visible-text': 'The text that shoppers see wins.',
  'sold-out': 'A visible sold-out notice with no usable buy button wins.',
};

type Verdict = ExplainedCandidate['stages'][number] & { outcome: ExplainedCandidate['verdict'] };

const UNUSED = {
  ofVariant: setAside('subject', 'given-by-product', 'The product as a whole gives this field.'),
  ofProduct: setAside('subject', 'not-selected', 'It does not describe the selected variant or the winning price.'),
  notAProduct: setAside('subject', 'not-a-product', 'The page is not a product page.'),
  ofOther: setAside('subject', 'other-product', "It does not match the page's address or heading."),
};
const ABOUT_SUBJECT: ReadonlySet<ExcuseCode> = new Set([
  'describes-something-else',
  'other-id-in-address',
  'variant-not-priced',
  'other-variants-price',
]);
const IN_DOUBT: ReadonlySet<ExcuseCode> = new Set(['no-longer-shown', 'guess-while-unavailable', 'price-withheld']);

/** Every candidate on the page, with why it won, lost or did not compete. */
export function explainCandidates(
  products: DescribedProduct[],
  own: DescribedProduct[],
  resolution: Resolution | null,
  presentation: Presentation,
): ExplainedCandidate[] {
  const explained = new Map<Candidate, ExplainedCandidate>();
  const add = (candidate: Candidate, subject: string, verdict: Verdict, ballot?: Ballot): void => {
    const proposed = asProposed(candidate);
    if (explained.has(proposed)) return;
    const { field, role = null } = candidate;
    const { stage, code, why } = verdict;
    const isRevised = proposed !== candidate;
    explained.set(proposed, {
      field,
      ...presentCandidate(candidate, ballot, presentation),
      role,
      subject,
      verdict: verdict.outcome,
      why,
      ...(isRevised && {
        proposed: { value: presentCandidate(proposed, ballot, presentation).value, role: proposed.role ?? null },
      }),
      stages: [...revisionsOf(candidate), { stage, code, why }],
    });
  };
  const addDecision = (decision: Decision, subject: string): void => {
    for (const ballot of decision.ballots) {
      for (const candidate of ballot.candidates)
        add(candidate, subject, verdictOf(candidate, ballot, decision), ballot);
    }
    for (const [candidate, excuse] of decision.claims.excused ?? [])
      add(candidate, subject, setAside(stageOfExcuse(excuse.code), excuse.code, describeExcuse(excuse)));
  };
  const addRest = (candidates: Candidate[], subject: string, verdict: Verdict): void => {
    for (const candidate of candidates) {
      const { role } = candidate;
      const hasOtherRole = subject !== 'other' && role && role !== 'selling';
      add(
        candidate,
        subject,
        hasOtherRole ? setAside('role', 'other-role', `Its role is ${role}, not the selling price.`) : verdict,
      );
    }
  };

  for (const decision of Object.values(resolution?.decisions ?? {})) addDecision(decision, 'product');
  for (const { joined, decisions } of resolution?.variants ?? []) {
    const subject = `variant ${resolution?.ids.ofVariant(joined)}`;
    for (const decision of Object.values(decisions)) addDecision(decision, subject);
    addRest(joined.candidates, subject, UNUSED.ofVariant);
  }
  for (const { candidates } of resolution?.descriptions ?? own)
    addRest(candidates, 'product', resolution ? UNUSED.ofProduct : UNUSED.notAProduct);
  for (const { candidates } of products) addRest(candidates, 'other', UNUSED.ofOther);
  return [...explained.values()];
}

function revisionsOf({ revision }: Candidate): ExplainedCandidate['stages'] {
  if (!revision) return [];
  const { stage, code, from } = revision;
  return [...revisionsOf(from), { stage, code, why: describeRevision(code) }];
}

function stageOfExcuse(code: ExcuseCode): Stage {
  if (ABOUT_SUBJECT.has(code)) return 'subject';
  return IN_DOUBT.has(code) ? 'doubt' : 'role';
}

function setAside(stage: Stage, code: string, why: string): Verdict {
  return { outcome: 'set-aside', stage, code, why };
}

function verdictOf(candidate: Candidate, ballot: Ballot, decision: Decision): Verdict {
  const { field, winner, ruling, claims, settledBy } = decision;
  if (settledBy) {
    const outcome = candidate === winner?.lead ? 'won' : ballot === winner ? 'agreed' : 'lost';
    const why = `${describeWitness(settledBy)} settled the price at ${winner?.lead.raw}.`;
    return { outcome, stage: 'witness', code: settledBy, why };
  }
  const voted = (outcome: Verdict['outcome'], why: string): Verdict => ({ outcome, stage: 'vote', code: outcome, why });
  if (!winner || candidate === winner.lead) {
    if (ruling) return voted('won', WHY_RULED[ruling]);
    if (decision.ballots.some(({ score }) => score > ballot.score)) return voted('won', 'It is what the page shows.');
    return voted('won', decision.ballots.length > 1 ? 'It has the highest score.' : 'No source gives another value.');
  }
  if (ballot === winner) return voted('agreed', `It means the same as the value from ${winner.lead.source}.`);
  const outcome = ruling
    ? WHY_RULED[ruling].replace('this source', winner.lead.source)
    : ballot.score > winner.score
      ? 'The page shows another value.'
      : 'It has a lower score.';
  if (areCompatible(field, winner.value, ballot.value)) return voted('lost', `${outcome} Both can be right.`);
  const code = claims.reconcile?.(winner, ballot);
  return voted('lost', code ? `${outcome} ${describeExcuse({ code })}` : outcome);
}
