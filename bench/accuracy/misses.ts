import type { ExplainedCandidate } from '../../src/model/evidence.js';
import type { Field } from '../../src/model/fields.js';
import { matchesLabel } from './compare.js';
import type { PageResult } from './run-pages.js';
import { isMiss, isProduct, labelledFields } from './score.js';

/** What can be missed besides a field's value. */
export const OTHER_MISSES = ['kind', 'quarantine', 'variants'];

const CANDIDATES_SHOWN = 12;

/** Each miss with its candidates. */
export function formatMisses(pages: PageResult[], only: string[]): string {
  const isWanted = (subject: string) => only.length === 0 || only.includes(subject);
  const reports = pages.flatMap((page) => {
    const lines = describeMisses(page, isWanted);
    if (lines.length === 0) return [];
    const notes = [...(page.label.note ? [`label: ${page.label.note}`] : []), ...page.notes.slice(0, 3)];
    return [
      [`${page.id} (${page.status}) ${page.label.url}`, ...lines, ...notes.map((note) => `  note: ${show(note, 200)}`)],
    ];
  });
  const body = reports.map((lines) => `${lines.join('\n')}\n\n`).join('');
  return `${body}${reports.length} pages have a miss.\n`;
}

function describeMisses(page: PageResult, isWanted: (subject: string) => boolean): string[] {
  const { label, answer, status, reason, variantCount } = page;
  if (!isProduct(page)) {
    if (status === 'not-a-product' || !isWanted('kind')) return [];
    return [
      `  kind: ${label.kind}, taken for ${show(answer.name)} at ${show(answer.price)}`,
      ...list(page, 'price', 4),
    ];
  }
  const missed = labelledFields([page]).filter((field) => isWanted(field) && isMiss(page, field));
  if (status === 'not-a-product') {
    if (missed.length === 0 && !isWanted('kind')) return [];
    return [`  kind: a product at ${show(label.price)}, taken for ${show(reason, 200)}`, ...list(page, 'price', 4)];
  }
  const lines = missed.flatMap((field) => [
    `  ${field}: expected ${show(label[field], 200)}, got ${show(answer[field], 200)}`,
    ...list(page, field),
  ]);
  if (status === 'quarantined' && isWanted('quarantine')) {
    lines.push(`  quarantine: ${show(reason, 200)} Labelled price: ${show(label.price)}`);
    const { conflicts = [] } = answer as { conflicts?: { field: Field }[] };
    lines.push(...conflicts.flatMap(({ field }) => (missed.includes(field) ? [] : list(page, field))));
  }
  if (isWanted('variants') && (label.variantCount ?? variantCount) !== variantCount) {
    const { variants = [] } = answer as { variants?: { id: string; source: string; options: object }[] };
    lines.push(`  variants: expected ${label.variantCount}, got ${variantCount}`);
    lines.push(
      ...variants.slice(0, 6).map(({ id, source, options }) => `      ${source} ${show(id)} ${show(options)}`),
    );
  }
  return lines;
}

/** The winner first, then candidates that have the labelled value (marked `*`), then the rest by score. */
function list({ candidates, label }: PageResult, field: Field, most = CANDIDATES_SHOWN): string[] {
  const isRight = ({ value }: ExplainedCandidate) => matchesLabel(field, value, label[field] ?? []);
  const rank = (candidate: ExplainedCandidate) =>
    (candidate.verdict === 'won' ? 100 : 0) + (isRight(candidate) ? 10 : 0) + candidate.score;
  const lines = candidates
    .filter((candidate) => candidate.field === field || (field === 'sku' && candidate.field === 'productId'))
    .sort((a, b) => rank(b) - rank(a))
    .map((candidate) => {
      const { value, raw, source, role, subject, verdict, score, why, location } = candidate;
      const what = [source, candidate.field === field ? role : candidate.field, subject].filter(Boolean).join(' ');
      const written = raw === value ? '' : ` from ${show(raw, 40)}`;
      return `    ${isRight(candidate) ? '*' : ' '} ${show(value)}${written} ${what} ${verdict} ${score.toFixed(2)} ${show(why, 120)} at ${show(location.slice(-90), 100)}`;
    });
  return lines.length > most ? [...lines.slice(0, most), `      and ${lines.length - most} more`] : lines;
}

/** As JSON, so that a page's control characters stay text in the terminal. */
function show(value: unknown, longest = 80): string {
  return JSON.stringify(value ?? null)
    .replace(/\p{Cc}/gu, ' ')
    .slice(0, longest);
}
