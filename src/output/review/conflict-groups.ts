import type { Field } from '../../model/fields.js';
import { type Side, visibleFirst } from './disputes.js';
import type { ConflictGroup, HostReview } from './review.js';
import { joinPatterns, type NotedPattern, type ReviewNotes } from './review-notes.js';
import { capitalised, nameSource, nameValue } from './source-names.js';
import { type HostContext, suggestionsFor } from './suggestions.js';

export function reviewOf({ patterns, samples }: ReviewNotes, host: HostContext): HostReview {
  const settled = patterns.map(
    (pattern): NotedPattern =>
      isChanceRatio(pattern, patterns) ? { ...pattern, kind: 'source-off', taxPercent: null } : pattern,
  );
  return { groups: joinPatterns(settled).map((pattern) => conflictGroupOf(pattern, host)), samples };
}

/**
 * Whether a tax ratio is a coincidence. Some stale prices differ by a tax rate by chance, while a real rate recurs and
 * explains most of the disputes.
 */
function isChanceRatio(pattern: NotedPattern, all: readonly NotedPattern[]): boolean {
  if (pattern.kind !== 'tax-ratio') return false;
  const alike = all.filter(({ cause }) => cause === pattern.cause);
  const total = (patterns: NotedPattern[]): number => patterns.reduce((sum, { count }) => sum + count, 0);
  const recurring = alike.filter(({ kind, count }) => kind === 'tax-ratio' && count > 1);
  return !recurring.includes(pattern) || total(recurring) * 2 <= total(alike);
}

function conflictGroupOf(pattern: NotedPattern, host: HostContext): ConflictGroup {
  return {
    pattern: pattern.kind,
    description: describePattern(pattern),
    fields: fieldsOf(pattern),
    sources: [...new Set(pattern.disputes.flatMap(({ sides }) => sides.flatMap(({ sources }) => sources)))],
    count: pattern.count,
    firstSeenAt: pattern.firstSeenAt,
    exampleUrl: pattern.exampleUrl,
    suggestions: suggestionsFor(pattern, host),
    snapshot: pattern.snapshot ?? null,
  };
}

function fieldsOf({ kind, disputes, priceWithoutCurrency }: NotedPattern): Field[] {
  if (kind === 'price-jump') return ['price'];
  const fields = disputes.map(({ field }) => field);
  return priceWithoutCurrency === null ? fields : [...fields, 'currency'];
}

function describePattern(pattern: NotedPattern): string {
  const { kind, disputes, taxPercent, priceJump, reason } = pattern;
  const sidesOn = (field: Field | undefined): Side[] =>
    disputes.find((dispute) => dispute.field === field)?.sides ?? [];
  const [lower, higher] = sidesOn('price')
    .slice(0, 2)
    .sort((a, b) => Number(a.value) - Number(b.value))
    .map(({ sources }) => nameValue('price', sources));
  switch (kind) {
    case 'tax-ratio':
      return capitalised(
        `${higher} is ${taxPercent}% above ${lower === higher ? 'another' : lower}, as if only one included tax.`,
      );
    case 'factor-100':
      return capitalised(`${higher} is 100 times ${lower === higher ? 'another' : lower}, as if one were in cents.`);
    case 'wrong-currency':
      return `The currency is ${sidesOn('currency')
        .map((side) => `${side.value} in ${nameSource(side.source)}`)
        .join(', but ')}.`;
    case 'price-jump':
      return `Prices moved by a factor of up to ${priceJump} on the word of one source.`;
    case 'failed-validation':
      return reason;
    case 'source-off': {
      const fields = disputes.map(({ field }) => field).join(' and ');
      const sides = visibleFirst(sidesOn(disputes[0]?.field));
      const [first, ...others] = new Set(sides.map(({ sources }) => nameValue(fields, sources)));
      if (others.length > 0) return capitalised(`${first} differs from ${others.join(' and from ')}.`);
      return `There is more than one ${first?.replace(/^the /, '')}.`;
    }
  }
}
