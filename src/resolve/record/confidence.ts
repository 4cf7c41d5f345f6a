import type { Candidate } from '../../model/candidate.js';
import type { Source } from '../../model/fields.js';
import type { Decision } from '../decide.js';

/**
 * About how often a source is right when it stands alone, as `npm run accuracy` shows. Precedence does not change that.
 */
export const RELIABILITY: Record<Source, number> = {
  'json-ld': 0.9,
  microdata: 0.88,
  rdfa: 0.85,
  selector: 0.9,
  'embedded-state': 0.82,
  heuristic: 0.82,
  'open-graph': 0.75,
  feed: 0.9,
  learned: 0.82,
  card: 0.75,
};
const WEAK_RELIABILITY = 0.6;
/**
 * Sources are filled from one template and make the same mistakes, so each further one counts for only this share of
 * its reliability.
 */
const INDEPENDENCE = 0.7;
const WEIGHT_OF_RIVAL = { outvoted: 0.5, overruled: 0.1 } as const;
const HIGHEST = 0.99;
const HIGHEST_DISPUTED = 0.5;

/** From 0 to 1: it rises with each source that agrees, and falls with the score of those that do not. */
export function confidenceOf({ winner, rivals, conflict, ruling, confidence: known }: Decision): number {
  if (!winner) return 0;
  if (known !== undefined) return known;
  const reliabilityOf = ({ source, weak }: Candidate): number => (weak ? WEAK_RELIABILITY : RELIABILITY[source]);
  const [first = 0, ...others] = winner.sources
    .map((source) =>
      winner.candidates.reduce((best, c) => (c.source === source ? Math.max(best, reliabilityOf(c)) : best), 0),
    )
    .sort((a, b) => b - a);
  const doubt = others.reduce((left, reliability) => left * (1 - INDEPENDENCE * reliability), 1 - first);
  const opposition = (rivals[0]?.score ?? 0) * (ruling ? WEIGHT_OF_RIVAL.overruled : WEIGHT_OF_RIVAL.outvoted);
  const confidence = ((1 - doubt) * winner.score) / (winner.score + opposition);
  return Math.round(100 * Math.min(confidence, conflict === 'hard' ? HIGHEST_DISPUTED : HIGHEST)) / 100;
}
