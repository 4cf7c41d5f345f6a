import type { Element } from 'domhandler';
import { FITTED_WEIGHTS } from '../../model/fitted-weights.js';
import { weigh } from '../../model/linear-model.js';
import type { Amount } from '../../page/layout/amounts.js';
import { type Layout, layoutOf } from '../../page/layout/layout.js';
import { Zone } from '../../page/layout/zones.js';
import { oncePerPage } from '../../page/once-per-page.js';
import type { Page } from '../../page/page.js';
import { contains } from '../../page/tree.js';
import { noPriceSignsOf } from './price-absence.js';
import { readAmountRoles } from './price-marks.js';
import { nearButton, nearHeading } from './price-place.js';
import type { ReadAmount } from './price-roles.js';
import { type Contender, findContenders } from './price-signs.js';

export interface RankedAmount extends Contender {
  score: number;
  /** The probability that its value, wherever the page repeats it, is the product's price. */
  likelihood: number;
}

export interface VisibleAmounts {
  /** Those that may be about the page's own product, each with its role, nearest the product first. */
  all: ReadAmount[];
  /** Those that may be its price, likeliest first. */
  ranked: RankedAmount[];
}

const MOST_READ = 40;
const LIKELY_OWN = 0.9;
const AWAY = Zone.hidden | Zone.dialog | Zone.reviews | Zone.related;

/** The amounts compete with each other, and with the possibility that the page shows no price. */
export const visibleAmountsOf = oncePerPage((page): VisibleAmounts => {
  const layout = layoutOf(page);
  const nearest = findNearest(layout);
  const inOrder = nearest.toSorted((a, b) => a - b);
  const amounts = readAmountRoles(layout, inOrder);
  const scored = findContenders(page, layout, amounts).map((contender) => ({
    score: weigh(contender.signs, FITTED_WEIGHTS.amount),
    ...contender,
  }));
  const oddsByValue = new Map<string, number>();
  let allOdds = scored.length > 0 ? Math.exp(weigh(noPriceSignsOf(page), FITTED_WEIGHTS.noPrice)) : 0;
  for (const [value, score] of bestScoresByValue(scored)) {
    oddsByValue.set(value, Math.exp(score));
    allOdds += Math.exp(score);
  }
  const ranked = scored
    .map((one) => ({ likelihood: (oddsByValue.get(one.amount.shown.amount) ?? 0) / allOdds, ...one }))
    .sort((a, b) => b.score - a.score);
  return { all: nearest.map((index) => amounts[inOrder.indexOf(index)] as ReadAmount), ranked };
});

/** The parts of the page that offer an alternative or an extra, whose stock and buttons are not the product's. */
export function findOthersParts(page: Page): Element[] {
  const { ranked } = visibleAmountsOf(page);
  return ranked
    .flatMap(({ subject, likelihood }) =>
      subject && /^(linked-elsewhere|extra)$/.test(subject.kind) && likelihood < LIKELY_OWN ? [subject.part] : [],
    )
    .filter(
      (part) =>
        !ranked.some(({ amount, likelihood }) => likelihood >= LIKELY_OWN && contains(part, amount.shown.element)),
    );
}

/**
 * Each value takes the best score among its copies, so that a carousel which repeats it ten times makes it no likelier.
 */
function bestScoresByValue(scored: (Contender & { score: number })[]): Map<string, number> {
  const best = new Map<string, number>();
  for (const { amount, score } of scored)
    best.set(amount.shown.amount, Math.max(score, best.get(amount.shown.amount) ?? -Infinity));
  return best;
}

/**
 * The indexes in `layout.amounts` of the amounts nearest the product. Reading labels is costly, and distant amounts
 * never win.
 */
function findNearest(layout: Layout): number[] {
  const nearnessOf = (shown: Amount): number =>
    nearHeading(layout, shown) + nearButton(layout, shown) / 2 - (shown.piece.zones & AWAY ? 1 : 0);
  return layout.amounts
    .map((shown, index) => ({ shown, index, nearness: nearnessOf(shown) }))
    .filter(
      ({ shown }) =>
        shown.amount !== '0' && !(shown.piece.zones & Zone.breadcrumbs) && !layout.tiles.tileOf(shown.element),
    )
    .sort((a, b) => b.nearness - a.nearness)
    .slice(0, MOST_READ)
    .map(({ index }) => index);
}
