import type { Candidate } from '../model/candidate.js';
import { areCompatible } from './agreement.js';
import type { Claims, Excuse } from './decide.js';

/**
 * Pages call many blocks a description. The one that other sources summarise is the product's; failing
 * that, the likeliest one, unless it says less than they do.
 */
export function descriptionClaims(candidates: Candidate[]): Claims {
  const lengthOf = ({ value }: Candidate): number => String(value).length;
  const blocks = candidates.filter(({ source }) => source === 'heuristic');
  const declared = candidates.filter(({ source }) => source !== 'heuristic').slice(0, 6);
  const summaries = declared.filter(({ source }) => source !== 'open-graph');
  const isSummarised = (block: Candidate): boolean =>
    summaries.some(
      (summary) =>
        lengthOf(block) >= 0.8 * lengthOf(summary) && areCompatible('description', block.value, summary.value),
    );
  const saysMore = (block: Candidate): boolean =>
    declared.every((other) => lengthOf(block) >= Math.min(lengthOf(other), 300));
  const chosen = blocks.find(isSummarised) ?? blocks.slice(0, 1).find(saysMore);
  const excused = new Map<Candidate, Excuse>();
  for (const block of blocks) if (block !== chosen) excused.set(block, { code: 'describes-something-else' });
  return { candidates, excused };
}
