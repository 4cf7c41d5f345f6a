import type { Field } from '../../model/fields.js';
import type { Side } from './disputes.js';
import type { ConflictGroup, HostReview } from './review.js';
import { joinPatterns, type NotedPattern, type ReviewNotes } from './review-notes.js';
import { type HostContext, nameSide, suggestionsFor } from './suggestions.js';

export function reviewOf({ patterns, samples }: ReviewNotes, host: HostContext): HostReview {
  const settled = patterns.map(
    (pattern): NotedPattern =>
      isChanceRatio(pattern, patterns) ? { ...pattern, kind: 'source-off', taxPercent: null } : pattern,
  );
  return { groups: joinPatterns(settled).map((pattern) => groupOf(pattern, host)), samples };
}

/** Some of a stale source's prices will be a tax rate away by chance. A real rate recurs, and explains most of them. */
function isChanceRatio(pattern: NotedPattern, all: readonly NotedPattern[]): boolean {
  if (pattern.kind !== 'tax-ratio') return false;
  const alike = all.filter(({ cause }) => cause === pattern.cause);
  const total = (patterns: NotedPattern[]): number => patterns.reduce((sum, { count }) => sum + count, 0);
  const recurring = alike.filter(({ kind, count }) => kind === 'tax-ratio' && count > 1);
  return !recurring.includes(pattern) || total(recurring) * 2 <= total(alike);
}

function groupOf(pattern: NotedPattern, host: HostContext): ConflictGroup {
  return {
    pattern: pattern.kind,
    description: describe(pattern),
    fields: fieldsOf(pattern),
    sources: [...new Set(pattern.disputes.flatMap(({ sides }) => sides.flatMap(({ sources }) => sources)))],
    count: pattern.count,
    firstSeenAt: pattern.firstSeenAt,
    exampleUrl: pattern.exampleUrl,
    suggestions: suggestionsFor(pattern, host),
  };
}

function fieldsOf({ kind, disputes, priceWithoutCurrency }: NotedPattern): Field[] {
  if (kind === 'price-jump') return ['price'];
  const fields = disputes.map(({ field }) => field);
  return priceWithoutCurrency === null ? fields : [...fields, 'currency'];
}

function describe(pattern: NotedPattern): string {
  const { kind, disputes, taxPercent, priceJump, reason } = pattern;
  const sidesOn = (field: Field | undefined): Side[] =>
    disputes.find((dispute) => dispute.field === field)?.sides ?? [];
  const [lower, higher] = sidesOn('price')
    .slice(0, 2)
    .sort((a, b) => Number(a.value) - Number(b.value))
    .map(nameSide);
  switch (kind) {
    case 'tax-ratio':
      return `The price from ${higher} is ${taxPercent}% above the one from ${lower}, as if only one included tax.`;
    case 'factor-100':
      return `The price from ${higher} is 100 times the one from ${lower}, as if one were in cents.`;
    case 'wrong-currency':
      return `The currency is ${sidesOn('currency')
        .map((side) => `${side.value} by ${nameSide(side)}`)
        .join(', but ')}.`;
    case 'price-jump':
      return `Prices moved by a factor of up to ${priceJump} on the word of one source.`;
    case 'failed-validation':
      return reason;
    case 'source-off': {
      const [winner, ...others] = sidesOn(disputes[0]?.field);
      const fields = disputes.map(({ field }) => field).join(' and ');
      const majority = winner?.location ? nameSide(winner) : winner?.sources.join(' and ');
      return `The ${fields} from ${others.map(nameSide).join(' and from ')} differs from that of ${majority}.`;
    }
  }
}
