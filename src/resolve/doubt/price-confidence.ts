import { type ConfidenceSign, FITTED_WEIGHTS } from '../../model/fitted-weights.js';
import { type Signs, toProbability, weigh } from '../../model/linear-model.js';
import type { Page } from '../../page/page.js';
import type { Decision, Subjects } from '../decide.js';
import { statedAmounts } from '../price/claims.js';
import type { Rules } from '../rules.js';
import { countVotes } from '../vote.js';
import { type PriceSigns, pageSigns, voteSigns } from './price-signs.js';

/** The least confidence of a price that a site config chose. It is below 1, since the page may have changed since. */
const LEAST_RULED_CONFIDENCE = 0.95;
/** Confidence never reaches 1, and its ceiling is lower when only one source gives the price. */
const HIGHEST = { confirmed: 0.99, alone: 0.98 } as const;
/**
 * With any of these signs the page can mean either of two prices, however many sources repeat one of them. Confidence
 * is then at most `EVEN_ODDS`.
 */
const TWO_READINGS: ConfidenceSign[] = [
  'unknownCondition',
  'unknownLowerBeside',
  'closeHigher',
  'totalBelow',
  'unknownNoteOnReduction',
  'wordsInPricePlace',
  'aboveCrossedOut',
  'condition',
  'estimate',
  'onlyListPrice',
  'otherUnderOwnName',
];
const EVEN_ODDS = 0.5;
const MOST_DOUBTS_NAMED = 3;

/** How a review reason words each sign. Only signs that a reviewer can check on the page are listed. */
const DOUBTS: Partial<Record<ConfidenceSign, string>> = {
  priceWithheld: 'the page says that it gives no price',
  placeholder: 'the amount looks like a placeholder',
  condition: 'it holds only on a condition, or for an option',
  estimate: 'the page calls it an estimate',
  unknownCondition: 'it has unknown words beside it, and a higher amount has no role',
  unknownLowerBeside: 'a lower amount in the buy box has unknown words beside it',
  otherSubject: 'it stands under the name of something else',
  otherUnderOwnName: "another amount stands under the product's name",
  closeHigher: 'a slightly higher amount may be the price for everyone',
  unexplainedHigher: 'a higher amount in the buy box has no role',
  totalBelow: 'the total is lower',
  unexplainedLower: 'a lower amount in the buy box has no role',
  unknownWords: 'the words beside it are unknown',
  otherRole: 'it may be a charge, a saving or an instalment',
  onlyListPrice: "the page calls it the maker's list price",
  onlyRegular: 'the page calls it the regular price',
  unknownNoteOnReduction: 'unknown words may say who gets the reduction',
  wordsInPricePlace: 'unknown words stand where the price would',
  aboveCrossedOut: 'the page crosses out a lower amount',
  shownAsOther: 'the page shows it as something else',
  notShown: 'the page does not show it',
  otherLeads: 'the page leads with another amount',
  soldOut: 'the product cannot be bought',
  outvotedRival: 'another source gives another price',
};

/** The doubt stage: gives the product's price its probability, and holds it back below `minPriceConfidence`. */
export function judgePrice(
  page: Page,
  { price, availability }: Record<'price' | 'availability', Decision>,
  descriptions: Subjects,
  rules: Rules,
): Decision {
  if (!price.winner) return price;
  const isPageRead = !rules.site?.disabledSources?.includes('heuristic');
  const signs = {
    ...voteSigns(price, price.winner),
    ...(isPageRead && pageSigns(page, price, price.winner, availability)),
  };
  const judged = withConfidence(price, confidenceFrom(signs), signs, rules);
  if (judged.doubt?.code !== 'low-confidence') return judged;
  // Whoever reviews the record needs the amounts that it might be instead.
  const unexplained = statedAmounts(descriptions).filter(
    ({ field, role, source, weak, value, revision }) =>
      (field === 'price' ? role === 'secondary' && (!weak || revision) : source === 'heuristic' && weak) &&
      !price.ballots.some((ballot) => ballot.value === value),
  );
  const others = countVotes(
    unexplained.map((candidate) => ({ ...candidate, field: 'price' as const, role: 'secondary' as const, weak: true })),
    rules,
  );
  return { ...judged, ballots: [...judged.ballots, ...others] };
}

/**
 * The confidence of a variant's price. The page shows only one variant, so a sibling from the same source takes the
 * confidence that the shown one earned.
 */
export function judgeVariantPrice(price: Decision, product: Decision, rules: Rules): Decision {
  if (!price.winner || price.confidence !== undefined) return price;
  const signs = voteSigns(price, price.winner);
  const isProven =
    price.conflict === 'none' &&
    !signs.placeholder &&
    price.winner.sources.some((source) => product.winner?.sources.includes(source));
  const probability = Math.max(confidenceFrom(signs), (isProven && product.confidence) || 0);
  return withConfidence(price, probability, signs, rules);
}

export function confidenceFrom(signs: PriceSigns, weights = FITTED_WEIGHTS.confidence): number {
  const probability = toProbability(weigh(signs as Signs<ConfidenceSign>, weights));
  const highest = hasTwoReadings(signs)
    ? EVEN_ODDS
    : signs.confirmed || signs.severalDeclare
      ? HIGHEST.confirmed
      : HIGHEST.alone;
  return Math.min(highest, Math.round(100 * probability) / 100);
}

export function hasTwoReadings(signs: PriceSigns): boolean {
  return TWO_READINGS.some((sign) => signs[sign]);
}

function withConfidence(price: Decision, probability: number, priceSigns: PriceSigns, rules: Rules): Decision {
  const isRuled = price.ruling === 'trust' || (price.conflict !== 'hard' && price.winner?.sources.includes('selector'));
  return holdIfDoubtful(
    { ...price, priceSigns, confidence: isRuled ? Math.max(probability, LEAST_RULED_CONFIDENCE) : probability },
    rules,
  );
}

export function holdIfDoubtful(price: Decision, rules: Rules): Decision {
  const { confidence = 1, priceSigns = {}, ruling, conflict } = price;
  const isLow = confidence < rules.settings.minPriceConfidence && ruling !== 'trust';
  if (!isLow || conflict === 'hard' || !rules.mayQuarantine('price')) return price;
  return {
    ...price,
    conflict: 'hard',
    doubt: { code: 'low-confidence', detail: describeDoubts(confidence, priceSigns) },
  };
}

function describeDoubts(probability: number, signs: PriceSigns): string {
  const cost = (sign: ConfidenceSign): number => FITTED_WEIGHTS.confidence[sign] * Number(signs[sign] ?? 0);
  const doubts = (Object.keys(DOUBTS) as ConfidenceSign[])
    .filter((sign) => cost(sign) < 0)
    .sort((a, b) => cost(a) - cost(b))
    .slice(0, MOST_DOUBTS_NAMED)
    .map((sign) => DOUBTS[sign]);
  return `${probability.toFixed(2)}: ${doubts.join('; ') || 'too little on the page confirms it'}`;
}
