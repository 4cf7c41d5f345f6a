import type { Candidate } from '../../model/candidate.js';
import type { Amount } from '../../page/layout/amounts.js';
import { type Layout, layoutOf } from '../../page/layout/layout.js';
import { Zone } from '../../page/layout/zones.js';
import type { Page } from '../../page/page.js';
import { closest, contains, cssPathOf } from '../../page/tree.js';
import { Proposals } from '../../sources/proposals.js';
import { amountRatio } from '../../values/money.js';
import { isOnlyWording } from '../../values/wording.js';

const ELSEWHERE = Zone.frame | Zone.related | Zone.reviews | Zone.dialog | Zone.option;
/**
 * The greatest distances: `heading` and `price` in pieces of text, `levels` in ancestors of the price's element, and
 * `amounts` in amounts before or after the price.
 */
const REACH = { heading: 150, price: 20, levels: 3, amounts: 6 } as const;
/** The greatest ratio of an old price to the new one. No sale takes off more than nine tenths. */
const DEEPEST_DISCOUNT = 10;

/**
 * Finds the crossed-out amount next to the winning price, or else one a few rows away that is labelled as the list
 * price. The `heuristic` source misses it when it leads with another copy of the price, as in a bar for phones, or when
 * the whole box is hidden until scripts have run.
 */
export function findStruckBeside(page: Page, price: string): Candidate[] {
  const layout = layoutOf(page);
  const { amounts } = layout;
  const copies = [...amounts.entries()].filter(
    ([, { amount, piece, element }]) =>
      amount === price &&
      !(piece.zones & (ELSEWHERE | Zone.struck)) &&
      layout.distanceFromHeading(piece.index) <= REACH.heading &&
      !layout.tiles.tileOf(element),
  );
  const seen = copies.filter(([, { piece }]) => !(piece.zones & Zone.hidden));
  for (const [index, copy] of seen.length > 0 ? seen : copies) {
    const beside = [amounts[index - 1], amounts[index + 1]].find((other) => other && isOldPriceOf(other, copy));
    const near = amounts.slice(Math.max(0, index - REACH.amounts), index + REACH.amounts + 1);
    const struck = beside ?? near.find((other) => isLabelledListPriceOf(layout, other, copy));
    if (!struck) continue;
    const proposals = new Proposals(page, 'heuristic', []);
    return [
      proposals.addShownAmount({ candidates: [] }, 'regularPrice', struck, cssPathOf(struck.element)) ?? [],
    ].flat();
  }
  return [];
}

function isOldPriceOf(other: Amount, price: Amount): boolean {
  const ratio = amountRatio(other.amount, price.amount);
  return (
    (other.piece.zones ^ price.piece.zones) === Zone.struck &&
    other.currencyRaw === price.currencyRaw &&
    ratio > 1 &&
    ratio < DEEPEST_DISCOUNT &&
    closest(price.element, (part) => contains(part, other.element), REACH.levels) !== null
  );
}

function isLabelledListPriceOf(layout: Layout, other: Amount, price: Amount): boolean {
  const ratio = amountRatio(other.amount, price.amount);
  return (
    ((other.piece.zones ^ price.piece.zones) & ~Zone.struck) === 0 &&
    other.currencyRaw === price.currencyRaw &&
    ratio > 1 &&
    ratio < DEEPEST_DISCOUNT &&
    Math.abs(layout.stepsBetween(price.first, other.first)) <= REACH.price &&
    !layout.tiles.tileOf(other.element) &&
    isOnlyWording(other.before.trim() || (layout.pieces[other.first - 1]?.text ?? ''), 'regular')
  );
}
