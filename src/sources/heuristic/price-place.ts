import type { Amount } from '../../page/layout/amounts.js';
import type { Layout } from '../../page/layout/layout.js';
import { Zone } from '../../page/layout/zones.js';
import { commonAncestor, contains, endOf, orderOf } from '../../page/tree.js';

/** The distance, in pieces of text, at which nearness to the heading or the buy button falls to one half. */
const HALF_DISTANCE = { heading: 25, rightAtHeading: 4, button: 15 } as const;
/** Prices usually stand before the buy button, so a distance after it counts this many times as much. */
const PAST_BUTTON_COST = 3;
/** Closeness falls from this by a half for each tenfold growth of the element, and is then cut to the range 0 to 1. */
const CLOSENESS_OF_ONE_ELEMENT = 1.5;

const nearnessAt = (distance: number, half: number): number => (distance === Infinity ? 0 : half / (half + distance));

export function nearHeading(layout: Layout, { piece }: Amount): number {
  return nearnessAt(layout.distanceFromHeading(piece.index), HALF_DISTANCE.heading);
}

export function nearButton(layout: Layout, { piece }: Amount): number {
  const steps = layout.shownButton ? layout.stepsBetween(piece.index, layout.shownButton.index) : Infinity;
  return nearnessAt(steps < 0 ? -PAST_BUTTON_COST * steps : steps, HALF_DISTANCE.button);
}

/** Whether the amount is part of the product's name, as in "Gift card $50". */
export function isInName({ heading, name }: Layout, { element, raw }: Amount): boolean {
  return !!heading && contains(heading, element) && !!name?.includes(raw);
}

/**
 * The index of the last piece of the breadcrumbs above the heading, or -1. An amount above them is an advertisement or
 * a basket total.
 */
export function placeOfBreadcrumbs(layout: Layout, first: Amount | undefined): number {
  for (let at = layout.heading ? layout.placeOf(layout.heading) : -1; first && at > first.first; at--)
    if ((layout.pieces[at]?.zones ?? 0) & Zone.breadcrumbs) return at;
  return -1;
}

/** Where an amount stands on the page. */
export function placeSigns(layout: Layout, shown: Amount, trail: number) {
  const { zones } = shown.piece;
  const isBare = shown.currencyRaw !== null && `${shown.before}${shown.after}`.length <= 2;
  return {
    nearHeading: nearHeading(layout, shown),
    bareAtHeading: isBare ? nearnessAt(layout.distanceFromHeading(shown.first), HALF_DISTANCE.rightAtHeading) : 0,
    nearButton: nearButton(layout, shown),
    inHeadingsPart: closenessInTree(layout, shown),
    inName: isInName(layout, shown),
    aboveBreadcrumbs: shown.first < trail,
    aboveHeading: !!layout.heading && shown.first < layout.placeOf(layout.heading),
    hidden: (zones & Zone.hidden) !== 0,
    inDialog: (zones & Zone.dialog) !== 0,
    inReviews: (zones & Zone.reviews) !== 0,
    inRelated: (zones & Zone.related) !== 0,
    inDescription: (zones & Zone.description) !== 0,
  };
}

/**
 * How close the amount is to the heading in the DOM: 1 if they share a small element, falling to 0 if their common
 * ancestor has a thousand elements.
 */
function closenessInTree({ heading }: Layout, { element }: Amount): number {
  const both = heading && commonAncestor(element, heading);
  return both
    ? Math.max(0, Math.min(1, CLOSENESS_OF_ONE_ELEMENT - Math.log10(endOf(both) - orderOf(both) + 1) / 2))
    : 0;
}
