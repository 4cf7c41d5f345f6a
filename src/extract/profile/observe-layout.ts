import type { Candidate } from '../../model/candidate.js';
import type { LayoutFact, LearnedLayout } from '../../model/shop-profile.js';
import { type Layout, layoutOf } from '../../page/layout/layout.js';
import { isInView, placedAmountsOf, templatePathOf } from '../../page/layout/places.js';
import type { Page } from '../../page/page.js';
import { asProposed } from '../../resolve/annotations.js';
import type { Decision } from '../../resolve/decide.js';
import { currencyOf } from '../../resolve/record/record-builder.js';
import type { Decisions } from '../../resolve/resolve-product.js';
import { isDeclaringSource } from '../../resolve/witness/testimony.js';
import { findLearnedPrice, onlyValue, signOf, skuAt, stockAt } from '../../sources/learned.js';

/**
 * The visible page's candidate, if another source on the page agrees and no witness or trust rule decided the field.
 */
export function agreedCandidate({ winner, conflict, ruling, settledBy }: Decision): Candidate | undefined {
  if (!winner || conflict === 'hard' || settledBy || ruling === 'trust') return undefined;
  return winner.sources.some(isDeclaringSource)
    ? winner.candidates.find(({ source }) => source === 'heuristic')
    : undefined;
}

/**
 * The facts that a product page shows about its shop's template, and whether the layout learned earlier gave the right
 * price on it.
 */
export function observeLayout(page: Page, decisions: Decisions, learned: LearnedLayout | null): LayoutFact[] {
  const agreed = agreedCandidate(decisions.price);
  const amounts = agreed || learned ? placedAmountsOf(page) : [];
  const shown = amounts.find(({ shown }) => agreed && shown.amount === asProposed(agreed).value)?.shown;
  const facts: LayoutFact[] = [];
  if (learned && decisions.price.winner) {
    const expected = findLearnedPrice(page, learned)?.shown.amount;
    facts.push([!expected ? 'missed' : shown && expected !== shown.amount ? 'contradicted' : 'matched']);
  }
  const layout = layoutOf(page);
  if (!agreed || !shown || !layout.heading) return facts;

  const regular = decisions.regularPrice.winner;
  const isRegular = (amount: string): boolean =>
    amount === regular?.value && regular.candidates.some(({ weak }) => !weak);
  const meanings = new Map(
    amounts.map(({ place, shown: { amount } }) => [
      place,
      amount === shown.amount ? ('price' as const) : isRegular(amount) ? ('regular' as const) : ('other' as const),
    ]),
  );
  const { role } = asProposed(agreed);
  facts.push(['amounts', [...meanings].sort(), role !== 'selling' && role !== 'guess']);
  facts.push(['heading', templatePathOf(layout.heading)]);
  const currency = isStated(decisions.currency) && currencyOf(decisions.currency);
  if (currency) facts.push(['currency', signOf(page, shown), currency]);
  const sku = isStated(decisions.sku) && findPlace(layout, decisions.sku.winner?.value as string, skuAt);
  if (sku) facts.push(['sku', sku]);
  const notice = agreedCandidate(decisions.availability);
  const stock = notice && !notice.weak && findPlace(layout, notice.raw, stockAt);
  if (stock) facts.push(['stock', stock]);
  return facts;
}

function isStated({ winner, conflict }: Decision): boolean {
  return conflict !== 'hard' && !!winner?.sources.some(isDeclaringSource);
}

/** The place of the text that ends in `ending`, if reading the page at that place gives it and nothing else. */
function findPlace(layout: Layout, ending: string, read: typeof skuAt): string | undefined {
  const piece = layout.pieces.find((one) => one.text.endsWith(ending) && !one.control && isInView(layout, one));
  const placed = piece && read(layout, piece);
  if (!placed || (read === skuAt && placed.value !== ending)) return undefined;
  return onlyValue(layout, [placed.place], read)?.place;
}
