import type { Candidate } from '../../model/candidate.js';
import { type Availability, MARKUP_SOURCES } from '../../model/fields.js';
import type { ConfidenceSign } from '../../model/fitted-weights.js';
import type { Signs } from '../../model/linear-model.js';
import { layoutOf } from '../../page/layout/layout.js';
import { Zone } from '../../page/layout/zones.js';
import type { Page } from '../../page/page.js';
import { noPriceSignsOf } from '../../sources/heuristic/price-absence.js';
import { shareBox } from '../../sources/heuristic/price-conditions.js';
import { type RankedAmount, visibleAmountsOf } from '../../sources/heuristic/price-ranking.js';
import type { ReadAmount } from '../../sources/heuristic/price-roles.js';
import { nearButton, nearHeading } from '../../sources/heuristic/price-signs.js';
import { isUnavailable } from '../../values/availability.js';
import { countUnknownWords } from '../../values/price-conditions.js';
import { hasWording } from '../../values/wording.js';
import { asProposed } from '../annotations.js';
import type { Decision } from '../decide.js';
import { isSparse } from '../page-kind/product-signs.js';
import { isCredible } from '../rules.js';
import type { Ballot } from '../vote.js';

export type PriceSigns = Partial<Signs<ConfidenceSign>>;

/** Amounts that shops enter where they have no price yet. */
const PLACEHOLDER = /^(0\.0[01]\d*|9{5,}(\.9+)?|12345(\.\d+)?|123\.45)$/;
/** The log odds that count as certain, for or against. */
const CERTAIN = 5;
const LIKELY = 0.5;
const FEWEST_CONDITION_WORDS = 2;
/** Of the closeness to the heading and to the buy button together. */
const AT_PRODUCT = 0.5;
/** Few conditions take off more, so an amount within this ratio of another may be the same thing on other terms. */
const CLOSE_RATIO = 1.7;

/** Who stands behind the winning price, and who against it. */
export function voteSigns({ rivals, conflict, claims }: Decision, winner: Ballot): PriceSigns {
  const backs = (test: (candidate: Candidate) => boolean): boolean => winner.candidates.some(test);
  return {
    always: true,
    markup: backs(({ source, weak }) => source === 'selector' || (MARKUP_SOURCES.includes(source) && !weak)),
    state: backs(({ source, weak }) => source === 'embedded-state' && !weak),
    weakSource: backs((candidate) => candidate.source !== 'heuristic' && !isCredible(candidate)),
    severalDeclare: winner.sources.filter((source) => source !== 'heuristic').length > 1,
    disputed: conflict === 'hard' && rivals.length > 0,
    outvotedRival: conflict !== 'hard' && rivals.length > 0,
    explainedRival: [...(claims.excused?.values() ?? [])].some(({ isDissent }) => isDissent),
    placeholder: PLACEHOLDER.test(winner.value as string),
  };
}

/** How the visible page shows the winning price, and what it leaves unexplained around it. */
export function pageSigns(page: Page, { rivals }: Decision, winner: Ballot, availability: Decision): PriceSigns {
  const { all, ranked } = visibleAmountsOf(page);
  const seen = winner.candidates.find(({ source }) => source === 'heuristic');
  const values = new Set([winner.value, seen && asProposed(seen).value]);
  const shown = ranked.find(({ amount }) => values.has(amount.shown.amount));
  const isAlone = winner.sources.length === 1 && seen !== undefined;
  const { priceWithheld, free } = noPriceSignsOf(page);
  const isAnywhere = layoutOf(page).amounts.some(({ amount }) => values.has(amount));
  const [leading] = ranked;
  // Another variant's price or a gross one explains why the page leads with another amount.
  const isMoved = seen !== undefined && shown?.amount.role === 'selling';
  const isOpposed = rivals.some(({ sources }) => sources.includes('heuristic'));
  return {
    priceWithheld: (priceWithheld || free) && (!seen || (isAlone && !shown?.signs.calledSelling)),
    soldOut: isAlone && isUnavailable((availability.winner?.value ?? null) as Availability | null),
    notShown: !isAnywhere && !isSparse(page),
    otherShownInstead: !isAnywhere && (leading?.likelihood ?? 0) >= LIKELY,
    aboveCrossedOut: !isAnywhere && all.some((amount) => isCrossedOutBelow(page, amount, winner)),
    shownAsOther: !seen && !shown && all.some((amount) => values.has(amount.shown.amount)),
    otherLeads: leading && leading !== shown && (isMoved || isOpposed) ? leading.likelihood : 0,
    shown: seen !== undefined,
    confirmed: seen !== undefined && !isAlone,
    ...(shown && unexplainedSigns(page, shown, isAlone)),
  };
}

function isAcrossButton(page: Page, price: ReadAmount, other: ReadAmount): boolean {
  const place = layoutOf(page).shownButton?.index ?? Infinity;
  return price.shown.first < place && place < other.shown.first;
}

function isClose(a: number, b: number): boolean {
  return Math.max(a / b, b / a) <= CLOSE_RATIO;
}

/** Several unknown words go on from the amount, as a condition's do. */
function hasUnknownNote({ context: { note } }: ReadAmount): boolean {
  return (
    note.isAttached && /^\p{Ll}/u.test(note.text) && countUnknownWords(note.text, new Set()) >= FEWEST_CONDITION_WORDS
  );
}

/** The page crosses out a lower amount at the heading, so it has a price that its scripts have yet to show. */
function isCrossedOutBelow(page: Page, { role, shown }: ReadAmount, winner: Ballot): boolean {
  const layout = layoutOf(page);
  const isOwn =
    !(shown.piece.zones & Zone.related) && nearHeading(layout, shown) + nearButton(layout, shown) >= AT_PRODUCT;
  return role === 'regular' && isOwn && Number(shown.amount) < Number(winner.value);
}

function unexplainedSigns(
  page: Page,
  { amount, signs, unexplained, likelihood }: RankedAmount,
  isAlone: boolean,
): PriceSigns {
  const { all, ranked } = visibleAmountsOf(page);
  const value = Number(amount.shown.amount);
  const isHigher = (other: ReadAmount): boolean => Number(other.shown.amount) > value;
  const hasHigher = unexplained.some(isHigher);
  const hasGuessedRegular = all.some(
    (other) => other.isGuessedRegular && isHigher(other) && shareBox(layoutOf(page), amount, other),
  );
  // The page has said which of its amounts is the price.
  const isSingledOut =
    signs.underOwnName || signs.chosen || signs.perUnit || signs.besideRegularOrNet || signs.conditionWaived;
  const closeRivals = ranked.filter(
    (one) =>
      isAlone &&
      !isSingledOut &&
      unexplained.includes(one.amount) &&
      !(one.signs.inChoice || one.signs.calledTotal) &&
      !isAcrossButton(page, amount, one.amount) &&
      isClose(Number(one.amount.shown.amount), value),
  );
  const logOdds = Math.max(-CERTAIN, Math.min(CERTAIN, Math.log(likelihood / (1 - likelihood))));
  return {
    shownOdds: isAlone ? logOdds / CERTAIN : 0,
    unexplainedHigher: isAlone && hasHigher,
    unexplainedLower: isAlone && unexplained.some((other) => !isHigher(other)),
    closeHigher: closeRivals.some((one) => isHigher(one.amount)),
    totalBelow:
      isAlone &&
      ranked.some(
        (one) =>
          one.signs.calledTotal &&
          !one.signs.hidden &&
          !isHigher(one.amount) &&
          one.amount.shown.amount !== amount.shown.amount &&
          one.amount.taxIncluded !== false &&
          isClose(Number(one.amount.shown.amount), value),
      ),
    guessedRegular: isAlone && hasGuessedRegular,
    unknownWords: isAlone && signs.unknownWords,
    unknownCondition: signs.unknownWords && (hasHigher || hasGuessedRegular),
    unknownLowerBeside: closeRivals.some((one) => one.signs.unknownWords && !isHigher(one.amount)),
    unknownWordsAndAmount: isAlone && signs.unknownWords && unexplained.length > 0,
    condition: signs.conditional && amount.condition !== 'payment-method',
    estimate: /[≈~]\s?$/.test(amount.context.before) || hasWording(amount.context.before, 'estimate'),
    onlyListPrice: isAlone && hasWording(amount.context.before, 'listPrice'),
    unknownNoteOnReduction: isAlone && signs.besideRegularOrNet && hasUnknownNote(amount),
    wordsInPricePlace: isAlone && signs.unknownWords && noPriceSignsOf(page).wordsInPricePlace,
    otherRole: isAlone && amount.role !== 'selling' && !signs.perUnit,
    onlyRegular: isAlone && signs.calledRegular && /\p{L}/u.test(amount.context.before) && !signs.besideConditional,
    otherSubject:
      !!(signs.atTickBox || signs.unchosen || signs.underLongerName || signs.calledExtra) ||
      (isAlone && (signs.underOtherLink || signs.inRowOfAmounts)),
    otherUnderOwnName:
      !ranked.some((one) => one.signs.underOwnName && one.amount.shown.amount === amount.shown.amount) &&
      ranked.some((one) => one.signs.underOwnName && one.unexplained.includes(amount)),
  };
}
