import type { Amount } from '../../../page/layout/amounts.js';
import { Zone } from '../../../page/layout/zones.js';
import { measureAfterAmount, measureBeforeAmount } from '../../../values/measures.js';
import type { ProductArea } from './product-area.js';

/** A unit price is looked for within this many pieces of text from the heading. */
const REACH = 60;
/** A unit price is often split over elements: "(", "1", "kg", "=", "4,90 €". */
const PIECES_AROUND = 4;

/** The nearest amount that the page gives for a weight, volume, length or number of pieces. */
export function findUnitPrice(area: ProductArea): { shown: Amount; per: string } | undefined {
  const { amounts, pieces } = area.layout;
  let best: { shown: Amount; per: string; distance: number } | undefined;
  for (const [at, shown] of amounts.entries()) {
    if (!area.mayHold(shown.piece.zones) || shown.piece.zones & (Zone.struck | Zone.hidden | Zone.dialog)) continue;
    const distance = area.distanceOf(shown.first);
    if (distance > REACH || distance >= (best?.distance ?? Infinity) || shown.amount === '0') continue;
    const [previous, next] = [amounts[at - 1], amounts[at + 1]];
    const textBetween = (from: number, to: number): string =>
      pieces
        .slice(Math.max(0, from), Math.max(0, to))
        .map(({ text }) => text)
        .join(' ');
    const after = `${shown.after} ${textBetween(shown.last + 1, Math.min(shown.last + 1 + PIECES_AROUND, next?.first ?? Infinity))}`;
    const before = `${textBetween(Math.max(shown.first - PIECES_AROUND, (previous?.last ?? -1) + 1), shown.first)} ${shown.before}`;
    const per = measureAfterAmount(after) ?? measureBeforeAmount(before);
    if (per && area.holds(shown.element)) best = { shown, per, distance };
  }
  return best;
}
