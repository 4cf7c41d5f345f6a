import type { Candidate, DescribedProduct } from '../../model/candidate.js';
import type { Layout } from '../../page/layout/layout.js';
import { Zone } from '../../page/layout/zones.js';
import { cssPathOf } from '../../page/tree.js';
import { compareAmounts } from '../../values/money.js';
import { findWording, hasWording } from '../../values/wording.js';
import type { Proposals } from '../proposals.js';
import { chooseMainPrice, type MainPrice } from './main-price.js';
import { rankAmounts } from './price-ranking.js';
import { isQualified, type RankedAmount } from './price-roles.js';

/** From price-ranking.ts: an amount that scores less is not worth a mention. */
const LEAST_NOTED = 0.5;
/** In pieces of text: how far from the main price an amount can be and still describe it. */
const PRICE_BOX = 14;

/** Proposes the main price, and the amounts around it that can explain another source's figure. Gives the main price. */
export function proposePrices(
  proposals: Proposals,
  product: DescribedProduct,
  layout: Layout,
): RankedAmount | undefined {
  const ranked = rankAmounts(proposals.page, layout);
  const main = chooseMainPrice(ranked);
  if (main && isPriceWithheld(layout, main.amount)) main.certainty = 'guess';
  if (main) proposeMain(proposals, product, layout, main);
  const noted = new Set([`selling ${main?.amount.shown.amount}`]);
  for (const amount of ranked) {
    const key = `${amount.role} ${amount.shown.amount}`;
    if (amount === main?.amount || amount.score < LEAST_NOTED || noted.has(key)) continue;
    noted.add(key);
    const isInBox = !!main && Math.abs(layout.stepsBetween(main.amount.shown.first, amount.shown.first)) <= PRICE_BOX;
    proposeCompanion(proposals, product, amount, isInBox ? main.amount : undefined);
    if (amount === main?.runnerUp) (product.candidates.at(-1) as Candidate).isRunnerUp = true;
  }
  return main?.amount;
}

/** Beside "price on request" or "log in for prices", an amount with a label is some other figure. */
function isPriceWithheld(layout: Layout, amount: RankedAmount): boolean {
  if (!amount.isCalledRegular && !caveatOf(layout, amount)) return false;
  const start = layout.heading ? layout.placeOf(layout.heading) : 0;
  return layout.pieces
    .slice(start, start + 2 * PRICE_BOX)
    .some(({ text, zones, control }) => !zones && !control && text.length <= 60 && hasWording(text, 'priceOnRequest'));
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

function caveatOf(layout: Layout, amount: RankedAmount): Candidate['caveat'] {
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
  amount: RankedAmount,
  main: RankedAmount | undefined,
): void {
  const { role, shown, context } = amount;
  const location = cssPathOf(shown.element);
  const isSeenInBox = !!main && !(shown.piece.zones & (Zone.hidden | Zone.related | Zone.dialog | Zone.option));
  const isAbove =
    isSeenInBox &&
    (shown.piece.control?.name !== 'label' || shown.piece.control === main.shown.piece.control) &&
    (!amount.isGuessedRegular || shown.currencyRaw === main.shown.currencyRaw) &&
    compareAmounts(shown.amount, main.shown.amount) > 0;
  if (role === 'regular' && isAbove) {
    proposals.addShownAmount(product, 'regularPrice', shown, location, { weak: amount.isGuessedRegular });
  } else if (role === 'range' && isAbove) {
    proposals.addShownAmount(product, 'highPrice', shown, location, { weak: true });
  } else if (!main || role === 'selling' || role === 'regular') {
    proposals.addShownAmount(product, 'price', shown, location, {
      role: 'secondary',
      weak: !isSeenInBox || role === 'regular',
    });
  } else {
    // A class name alone is too little to explain away another source's price.
    const isWordless =
      (role === 'member' || role === 'unit' || role === 'instalment') &&
      amount.isRoleDoubtful &&
      !hasWording(`${context.before} ${context.after}`, role);
    proposals.addShownAmount(product, 'price', shown, location, {
      role,
      label: `${context.before} ${context.after}`.trim(),
      weak: !isSeenInBox || isWordless,
      comesFirst: isSeenInBox && shown.first < main.shown.first,
    });
  }
}

/** A line such as "Tax included" a little below the price. */
function taxNoteAfter(layout: Layout, { shown }: RankedAmount): boolean | null {
  const nextAmount = layout.amounts.find(
    (other) => other.first > shown.last && !(other.piece.zones & Zone.struck) && other.amount !== shown.amount,
  );
  const end = Math.min(shown.last + 8, (nextAmount?.first ?? Infinity) - 1);
  for (const { text, zones } of layout.pieces.slice(shown.last + 1, end + 1)) {
    if (zones & Zone.hidden || text.length > 80) continue;
    if (findWording(text, 'taxExcluded')) return false;
    if (findWording(text, 'taxIncluded')) return true;
  }
  return null;
}
