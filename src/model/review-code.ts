/** Why a record is quarantined. Programs branch on these; docs/deciding.md describes each. */
export const REVIEW_CODES = [
  'sources-disagree',
  'low-confidence',
  'unmarked-price',
  'ambiguous-separator',
  'ambiguous-cents',
  'no-price',
  'invalid-price',
  'no-currency',
  'invalid-currency',
  'no-name',
  'short-name',
  'price-jump',
] as const;
export type ReviewCode = (typeof REVIEW_CODES)[number];

/** The sentences of the first release, which stored no code. They never change. */
const RELEASED_REASONS: [RegExp, ReviewCode][] = [
  [/^Sources disagree on /, 'sources-disagree'],
  [/^The price (of variant .* )?moved from /s, 'price-jump'],
  [/^The only price found is an amount /, 'unmarked-price'],
  [/^The only price found is in the page's state/, 'ambiguous-cents'],
  [/^Nothing on the page says whether the dot /, 'ambiguous-separator'],
  [/^Validation failed: the product shows no price/, 'no-price'],
  [/^Validation failed: the price /, 'invalid-price'],
  [/^Validation failed: nothing on the page says which currency/, 'no-currency'],
  [/^Validation failed: the currency /, 'invalid-currency'],
  [/^Validation failed: the page gives no name/, 'no-name'],
  [/^Validation failed: the name /, 'short-name'],
];

/** The code of a stored record, which may have been written before records had one. */
export function storedReviewCode(record: {
  reviewCode?: ReviewCode | null;
  reviewReason: string | null;
}): ReviewCode | null {
  return record.reviewCode ?? RELEASED_REASONS.find(([words]) => words.test(record.reviewReason ?? ''))?.[1] ?? null;
}
