import type { Layout } from '../../page/layout/layout.js';
import { addAmounts, amountRatio, compareAmounts } from '../../values/money.js';
import { hasWording } from '../../values/wording.js';
import { isQualified, type ReadAmount } from './price-roles.js';

/** In pieces of text: where a percentage may stand around two amounts, and how far three amounts may spread. */
const REACH = { before: 2, after: 4, ofThree: 12 } as const;

/** When two of three neighbouring amounts add up to the third, as in "$100 $80 $20", one of them is the saving. */
export function markSavings(layout: Layout, amounts: ReadAmount[]): void {
  for (let index = 2; index < amounts.length; index++) {
    const three = amounts.slice(index - 2, index + 1) as [ReadAmount, ReadAmount, ReadAmount];
    if (layout.stepsBetween(three[0].shown.last, three[2].shown.first) > REACH.ofThree) continue;
    const [least, middle, most] = three.toSorted((a, b) =>
      compareAmounts(a.shown.amount, b.shown.amount),
    ) as typeof three;
    if (isStatedSaving(least, middle, most)) {
      [most.role, most.isGuessedRegular] = ['regular', false];
      continue;
    }
    if (least.role !== 'selling' || middle.role !== 'selling' || least.shown.amount === middle.shown.amount) continue;
    if (addAmounts(least.shown.amount, middle.shown.amount) !== most.shown.amount) continue;
    // The saving is usually the smallest amount. With more than half off, as in "$100 $30 $70", it is the middle one
    // and comes last.
    const saving = least.isCalledSelling || (middle === three[2] && !middle.isCalledSelling) ? middle : least;
    const isReduced = most.role === 'regular' || most.isCalledRegular;
    const isBare = three.every(({ context }) => context.before === '');
    if (!saving.isCalledSelling && (isReduced || (isBare && saving === least))) saving.role = 'saving';
  }
}

/** "12,900 (discount: 2,000) 10,900": the page names the saving, so the sum is the regular price. */
function isStatedSaving(least: ReadAmount, middle: ReadAmount, most: ReadAmount): boolean {
  const roles = [least.role, middle.role].sort().join();
  return (
    most.role === 'selling' &&
    roles === 'saving,selling' &&
    [least, middle].every(({ condition }) => condition === null) &&
    addAmounts(least.shown.amount, middle.shown.amount) === most.shown.amount
  );
}

/** Whether a percentage nearby matches the reduction from one amount to the other, as in "$100 $80 -20%". */
export function statesReduction(layout: Layout, lower: ReadAmount, higher: ReadAmount): boolean {
  if (isQualified(lower)) return false;
  const reduction = 100 * (1 - 1 / amountRatio(higher.shown.amount, lower.shown.amount));
  const [start, end] = [Math.min(lower.shown.first, higher.shown.first), Math.max(lower.shown.last, higher.shown.last)];
  const text = layout.pieces
    .slice(Math.max(0, start - REACH.before), end + REACH.after)
    .map((piece) => piece.text)
    .join(' ');
  const percentages = [...text.matchAll(/(?<![\d.,])(\d\d?)\s?%|%\s?(\d\d?)(?!\d)/g)];
  return (
    !hasWording(text, 'member') &&
    !hasWording(text, 'paymentMethod') &&
    !hasWording(text, 'taxIncluded') &&
    percentages.some(([, before, after]) => Math.abs(Number(before ?? after) - reduction) < 1)
  );
}
