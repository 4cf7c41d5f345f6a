import type { Candidate, DescribedProduct } from '../../model/candidate.js';
import type { Amount } from '../../page/layout/amounts.js';
import type { Layout } from '../../page/layout/layout.js';
import { Zone } from '../../page/layout/zones.js';
import { cssPathOf } from '../../page/tree.js';
import { compareAmounts } from '../../values/money.js';
import { CONDITION_ROLES } from '../../values/price-conditions.js';
import { findWording, hasWording } from '../../values/wording.js';
import type { Proposals } from '../proposals.js';
import { chooseMainPrice, type MainPrice } from './main-price.js';
import { PRICE_BOX } from './price-conditions.js';
import { areOtherCurrencies } from './price-pairs.js';
import { nearButton, nearHeading } from './price-place.js';
import { type RankedAmount, visibleAmountsOf } from './price-ranking.js';
import { isQualified, type ReadAmount } from './price-roles.js';

/** How near the heading and the buy button an amount must be to explain a different price from another source. */
const LEAST_NEARNESS = { seen: 0.1, hidden: 0.6 } as const;
const UNSEEN = Zone.hidden | Zone.related | Zone.dialog | Zone.option;
const TAX_NOTE = { reach: 8, longest: 80 } as const;

/** Proposes the main price, and the amounts around it that can explain another source's figure. Gives the main price. */
export function proposePrices(proposals: Proposals, product: DescribedProduct, layout: Layout): ReadAmount | undefined {
  const { all, ranked } = visibleAmountsOf(proposals.page);
  const main = chooseMainPrice(ranked);
  if (main) proposeMain(proposals, product, layout, main);
  const noted = new Set([`selling ${main?.amount.shown.amount}`]);
  // Some pages hide the whole buy box until their scripts have run.
  const unseen = UNSEEN & ~((main?.amount.shown.piece.zones ?? 0) & Zone.hidden);
  const isUnseen = ({ piece }: Amount): number => Number((piece.zones & unseen) !== 0);
  // A page repeats its price in a side box or a bar, and the regular price stands at only one of the copies.
  const copies = all.filter(
    (one) =>
      one === main?.amount ||
      (one.shown.amount === main?.amount.shown.amount && one.role === 'selling' && !isUnseen(one.shown)),
  );
  const stepsFromMain = ({ shown, role }: ReadAmount): number =>
    Math.min(
      ...(role === 'regular' ? copies : copies.filter((copy) => copy === main?.amount)).map((copy) =>
        Math.abs(layout.stepsBetween(copy.shown.first, shown.first)),
      ),
    );
  const nearestFirst = main
    ? all.toSorted((a, b) => isUnseen(a.shown) - isUnseen(b.shown) || stepsFromMain(a) - stepsFromMain(b))
    : all;
  for (const amount of nearestFirst) {
    const key = `${amount.role} ${amount.shown.amount}`;
    const isInBox = stepsFromMain(amount) <= PRICE_BOX;
    const contender = ranked.find((one) => one.amount === amount);
    const isRunnerUp = !!contender && contender.amount.shown.amount === main?.runnerUp?.amount.shown.amount;
    const nearness = nearHeading(layout, amount.shown) + nearButton(layout, amount.shown);
    const isNear = isUnseen(amount.shown)
      ? nearness >= LEAST_NEARNESS.hidden
      : isInBox || nearness >= LEAST_NEARNESS.seen;
    if (amount === main?.amount || noted.has(key) || !(isNear || isRunnerUp)) continue;
    noted.add(key);
    proposeCompanion(proposals, product, amount, isInBox ? main?.amount : undefined, {
      isRunnerUp,
      isOtherProduct: !!contender && isOtherProduct(contender),
    });
  }
  return main?.amount;
}

function isOtherProduct({ signs }: RankedAmount): boolean {
  return !!(signs.atTickBox || signs.calledExtra || signs.underLongerName);
}

function proposeMain(
  proposals: Proposals,
  product: DescribedProduct,
  layout: Layout,
  { amount, certainty }: MainPrice,
): void {
  const { shown, isFrom, taxIncluded } = amount;
  const location = cssPathOf(shown.element);
  const role = certainty === 'guess' ? 'guess' : 'selling';
  proposals.addShownAmount(product, 'price', shown, location, {
    weak: certainty !== 'clear',
    role,
    caveat: caveatOf(layout, amount),
  });
  if (role === 'guess') proposals.add(product, 'currency', shown.currencyRaw, location, { weak: true });
  if (isFrom) proposals.addShownAmount(product, 'lowPrice', shown, location, { weak: true });
  proposals.add(product, 'taxIncluded', taxIncluded ?? taxNoteAfter(layout, amount), location);
}

function caveatOf(layout: Layout, amount: ReadAmount): Candidate['caveat'] {
  const { shown, role, isCalledSelling, hasOtherLabel } = amount;
  if (isCalledSelling) return undefined;
  const { control, zones } = shown.piece;
  const button = layout.shownButton;
  const isInOtherControl = (!!control && control !== button?.element) || (zones & Zone.option) !== 0;
  const isBelowButton = !!button && button.index < shown.first;
  if (role !== 'selling' || isInOtherControl || (hasOtherLabel && isBelowButton)) return 'extra';
  return isQualified(amount) ? 'label' : undefined;
}

/** `main` is given when the amount stands in its box. */
function proposeCompanion(
  proposals: Proposals,
  product: DescribedProduct,
  amount: ReadAmount,
  main: ReadAmount | undefined,
  { isRunnerUp, isOtherProduct }: { isRunnerUp: boolean; isOtherProduct: boolean },
): void {
  const { role, shown, context } = amount;
  const location = cssPathOf(shown.element);
  const [before, after] = [context.before.trim(), (context.note.text || context.suffix).trim()];
  // A label on both sides keeps its amount, since "4 payments of $15 with Zip" makes no sense without it.
  const label = before && after ? `${before} ${shown.raw} ${after}` : before || after;
  const isSeenInBox =
    !!main && !(shown.piece.zones & UNSEEN & ~(role === 'regular' ? main.shown.piece.zones & Zone.hidden : 0));
  const isAbove =
    isSeenInBox &&
    (shown.piece.control?.name !== 'label' || shown.piece.control === main.shown.piece.control) &&
    !areOtherCurrencies(shown, main.shown) &&
    (!amount.isGuessedRegular ||
      amount.isCalledRegular ||
      !shown.currencyRaw ||
      shown.currencyRaw === main.shown.currencyRaw) &&
    compareAmounts(shown.amount, main.shown.amount) > 0;
  if (role === 'regular' && isAbove) {
    proposals.addShownAmount(product, 'regularPrice', shown, location, { weak: amount.isGuessedRegular });
  } else if (role === 'range' && isAbove) {
    proposals.addShownAmount(product, 'highPrice', shown, location, { weak: true });
  } else if (!main || role === 'selling' || role === 'regular') {
    proposals.addShownAmount(product, 'price', shown, location, {
      role: isOtherProduct && !isRunnerUp ? 'other-product' : 'secondary',
      label,
      isRunnerUp,
      weak: !isSeenInBox || role === 'regular',
    });
  } else {
    // A class name alone is too little to explain away another source's price.
    const isWordless =
      amount.isRoleDoubtful &&
      (role === 'unit' || role === 'instalment'
        ? !hasWording(`${context.before} ${context.after}`, role)
        : CONDITION_ROLES.has(role) && amount.condition === null);
    proposals.addShownAmount(product, 'price', shown, location, {
      role,
      label,
      isRunnerUp,
      weak: !isSeenInBox || isWordless,
      comesFirst: isSeenInBox && shown.first < main.shown.first,
    });
  }
}

/** A line such as "Tax included" a little below the price. */
function taxNoteAfter(layout: Layout, { shown }: ReadAmount): boolean | null {
  const nextAmount = layout.amounts.find(
    (other) => other.first > shown.last && !(other.piece.zones & Zone.struck) && other.amount !== shown.amount,
  );
  const end = Math.min(shown.last + TAX_NOTE.reach, (nextAmount?.first ?? Infinity) - 1);
  for (const { text, zones } of layout.pieces.slice(shown.last + 1, end + 1)) {
    if (zones & Zone.hidden || text.length > TAX_NOTE.longest) continue;
    if (findWording(text, 'taxExcluded')) return false;
    if (findWording(text, 'taxIncluded')) return true;
  }
  return null;
}
