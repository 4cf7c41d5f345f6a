import type { Candidate } from '../../model/candidate.js';
import { splitCells } from '../../model/field-values.js';
import { fieldRow } from '../../model/fields.js';
import { comparableText } from '../../values/text.js';
import { type Decision, decide } from '../decide.js';
import type { Rules } from '../rules.js';
import { decideFor, isConfigured, listValueOf, withValue } from './choose.js';

/**
 * Joins the sources' rows. The visible page's come first, in its own words and order. Markup and state add the rows
 * that it lacks, since some pages load the full table only on a click. The reported source is the one that gave the
 * most rows.
 */
export function decideSpecifications(candidates: Candidate[], rules: Rules): Decision {
  if (candidates.length <= 1 || isConfigured('specifications', rules))
    return decide('specifications', { candidates }, rules);
  const selected = candidates.find(({ source }) => source === 'selector');
  if (selected) return decideFor('specifications', selected, candidates, 'part-of-whole', rules);
  const sourceRankOf = (candidate: Candidate): number =>
    candidate.source === 'heuristic' ? 1 : rules.priorOf(candidate);
  const names = new Set<string>();
  const rowNameOf = (row: string): string => comparableText(splitCells(row)[0] ?? '');
  const parts = candidates
    .toSorted((a, b) => sourceRankOf(b) - sourceRankOf(a))
    .map((candidate) => {
      const rows = listValueOf(candidate).filter((row) => !names.has(rowNameOf(row)));
      for (const row of rows) names.add(rowNameOf(row));
      return { candidate, rows };
    });
  const largest = parts.reduce((best, part) => (part.rows.length > best.rows.length ? part : best));
  const rows = parts.flatMap((part) => part.rows).slice(0, fieldRow('specifications').most);
  return decideFor('specifications', withValue(largest.candidate, rows), candidates, 'part-of-whole', rules);
}
