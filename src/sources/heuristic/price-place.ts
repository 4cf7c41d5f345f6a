import type { Amount } from '../../page/layout/amounts.js';
import type { Layout } from '../../page/layout/layout.js';
import { Zone } from '../../page/layout/zones.js';
import { commonAncestor, contains, endOf, orderOf } from '../../page/tree.js';

/** In steps: where closeness to the heading, or to the buy button, is worth half. */
const HALF_DISTANCE = { heading: 25, rightAtHeading: 4, button: 15 } as const;
/** A step past the buy button counts for this many before it. */
const PAST_BUTTON_COST = 3;
/** Closeness falls from this by a half for each tenfold growth of the element, and is then cut to the range 0 to 1. */
const CLOSENESS_OF_ONE_ELEMENT = 1.5;

const halve = (distance: number, half: number): number => (distance === Infinity ? 0 : half / (half + distance));

export function nearHeading(layout: Layout, { piece }: Amount): number {
  return halve(layout.distanceFromHeading(piece.index), HALF_DISTANCE.heading);
}

export function nearButton(layout: Layout, { piece }: Amount): number {
  const steps = layout.shownButton ? layout.stepsBetween(piece.index, layout.shownButton.index) : Infinity;
  return halve(steps < 0 ? -PAST_BUTTON_COST * steps : steps, HALF_DISTANCE.button);
}

/** "Gift card $50" */
export function isInName({ heading, name }: Layout, { element, raw }: Amount): boolean {
  return !!heading && contains(heading, element) && !!name?.includes(raw);
}

/** Where the trail above the heading ends, or -1. What stands above it is an advertisement or a basket. */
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
    bareAtHeading: isBare ? halve(layout.distanceFromHeading(shown.first), HALF_DISTANCE.rightAtHeading) : 0,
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

/** From 1, in one small element with the heading, to 0, when only one of a thousand elements or more holds both. */
function closenessInTree({ heading }: Layout, { element }: Amount): number {
  const both = heading && commonAncestor(element, heading);
  return both
    ? Math.max(0, Math.min(1, CLOSENESS_OF_ONE_ELEMENT - Math.log10(endOf(both) - orderOf(both) + 1) / 2))
    : 0;
}
