import { layoutOf } from '../../page/layout/layout.js';
import type { Page } from '../../page/page.js';
import { noPriceSignsOf } from '../../sources/heuristic/price-absence.js';
import { shareBox } from '../../sources/heuristic/price-conditions.js';
import { areBeside } from '../../sources/heuristic/price-pairs.js';
import { type RankedAmount, visibleAmountsOf } from '../../sources/heuristic/price-ranking.js';
import type { ReadAmount } from '../../sources/heuristic/price-roles.js';
import { countUnknownWords } from '../../values/price-conditions.js';
import { hasWording } from '../../values/wording.js';
import type { PriceSigns } from './price-signs.js';

/** The log odds that count as certain, for or against. */
const CERTAIN = 5;
const FEWEST_CONDITION_WORDS = 2;
/** Two amounts within this ratio may be one product's price with and without a condition, such as a club card. */
const CLOSE_RATIO = 1.7;

const amountValueOf = ({ shown }: ReadAmount): number => Number(shown.amount);

/**
 * The signs of unexplained words and amounts around the shown price. Most count only when the price `isAlone`, with no
 * other source behind it. The rest always count, since markup repeats a club price as readily as any other.
 */
export function unexplainedSigns(page: Page, price: RankedAmount, isAlone: boolean): PriceSigns {
  const { amount, signs, unexplained } = price;
  const { all, ranked } = visibleAmountsOf(page);
  const isHigher = (other: ReadAmount): boolean => amountValueOf(other) > amountValueOf(amount);
  const guessedRegular = all.some(
    (other) =>
      other.isGuessedRegular &&
      other.shown.currencyRaw !== null &&
      isHigher(other) &&
      shareBox(layoutOf(page), amount, other),
  );
  const named = ranked.filter((one) => one.signs.underOwnName);
  const regardless: PriceSigns = {
    unknownCondition: signs.unknownWords && (unexplained.some(isHigher) || guessedRegular),
    condition: (signs.conditional && amount.condition !== 'payment-method') || signs.atTickBox,
    estimate: /[≈~]\s?$/.test(amount.context.before) || hasWording(amount.context.before, 'estimate'),
    otherSubject: !!(signs.unchosen || signs.underLongerName || signs.calledExtra),
    otherUnderOwnName:
      !named.some((one) => amountValueOf(one.amount) === amountValueOf(amount)) &&
      named.some((one) => one.unexplained.includes(amount)),
  };
  if (!isAlone) return regardless;
  return {
    ...regardless,
    ...ownSigns(page, price),
    ...rivalSigns(page, price),
    guessedRegular,
    // A converted amount after words that we do not know may be the real charge, as in "You are charged 25 USD".
    estimate:
      regardless.estimate ||
      all.some(
        (other) =>
          other.role === 'converted' &&
          countUnknownWords(other.shown.before, new Set()) >= FEWEST_CONDITION_WORDS &&
          shareBox(layoutOf(page), amount, other),
      ),
    aboveCrossedOut:
      signs.calledRegular &&
      all.some(
        (other) =>
          other.role === 'regular' &&
          other.taxIncluded === amount.taxIncluded &&
          amountValueOf(other) < amountValueOf(amount) &&
          areBeside(layoutOf(page), amount, other),
      ),
    otherSubject: regardless.otherSubject || signs.underOtherLink || signs.inRowOfAmounts,
  };
}

function ownSigns(page: Page, { amount, signs, likelihood }: RankedAmount): PriceSigns {
  const { before } = amount.context;
  const { wordsInPricePlace, soldOutWithoutButton } = noPriceSignsOf(page);
  return {
    shownOdds: Math.max(-1, Math.min(1, Math.log(likelihood / (1 - likelihood)) / CERTAIN)),
    unknownWords: signs.unknownWords,
    unknownNoteOnReduction: signs.besideRegularOrNet && hasUnknownNote(amount),
    wordsInPricePlace:
      signs.unknownWords &&
      (wordsInPricePlace || (soldOutWithoutButton && signs.otherLabel && !hasWording(before, 'skuLabel'))),
    otherRole: amount.role !== 'selling' && !signs.perUnit,
    onlyListPrice: hasWording(before, 'listPrice'),
    onlyRegular: signs.calledRegular && /\p{L}/u.test(before) && !signs.besideConditional,
  };
}

function rivalSigns(page: Page, { amount, signs, unexplained }: RankedAmount): PriceSigns {
  const value = amountValueOf(amount);
  const close = visibleAmountsOf(page).ranked.filter(({ amount: other }) => {
    const ratio = Math.max(amountValueOf(other) / value, value / amountValueOf(other));
    return ratio > 1 && ratio <= CLOSE_RATIO;
  });
  // With one of these, the page has said which of its amounts is the price.
  const isSingledOut = signs.underOwnName || signs.chosen || signs.inBuyForm || signs.perUnit || signs.conditionWaived;
  // A crossed-out amount marks the price, unless a higher amount stands as close to it.
  const isReducedTo = (one: RankedAmount): boolean =>
    !!signs.besideRegularOrNet &&
    (!!signs.calledSelling || amountValueOf(one.amount) < value || !one.signs.besideRegularOrNet);
  const isLower = (one: RankedAmount): boolean => amountValueOf(one.amount) < value;
  const button = layoutOf(page).shownButton?.index ?? Infinity;
  const rivals = close.filter(
    (one) =>
      !isSingledOut &&
      !isReducedTo(one) &&
      one.signs.aboveHeading === signs.aboveHeading &&
      !(signs.calledSelling && one.signs.calledRegular && !signs.unknownWords) &&
      unexplained.includes(one.amount) &&
      !(
        one.signs.inChoice ||
        one.signs.calledTotal ||
        (one.signs.inSentence && !signs.unknownWords && !isLower(one))
      ) &&
      !(amount.shown.first < button && button < one.amount.shown.first),
  );
  return {
    unexplainedHigher: unexplained.some((other) => amountValueOf(other) > value),
    unexplainedLower: unexplained.some((other) => amountValueOf(other) < value),
    unknownWordsAndAmount: signs.unknownWords && unexplained.length > 0,
    closeHigher: rivals.some((one) => !isLower(one)),
    unknownLowerBeside: rivals.some((one) => isLower(one) && one.signs.unknownWords),
    totalBelow: close.some(
      (one) => isLower(one) && one.signs.calledTotal && !one.signs.hidden && one.amount.taxIncluded !== false,
    ),
  };
}

/** Whether the amount's sentence goes on with several unknown words, which may state a condition. */
function hasUnknownNote({ context: { note } }: ReadAmount): boolean {
  const goesOn = note.isAttached && /^\p{Ll}/u.test(note.text);
  return goesOn && countUnknownWords(note.text, new Set()) >= FEWEST_CONDITION_WORDS;
}
