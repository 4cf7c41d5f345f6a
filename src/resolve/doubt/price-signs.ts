import type { Candidate } from '../../model/candidate.js';
import { type Availability, MARKUP_SOURCES } from '../../model/fields.js';
import type { ConfidenceSign } from '../../model/fitted-weights.js';
import type { Signs } from '../../model/linear-model.js';
import { layoutOf } from '../../page/layout/layout.js';
import { Zone } from '../../page/layout/zones.js';
import type { Page } from '../../page/page.js';
import { noPriceSignsOf } from '../../sources/heuristic/price-absence.js';
import { nearButton, nearHeading } from '../../sources/heuristic/price-place.js';
import { visibleAmountsOf } from '../../sources/heuristic/price-ranking.js';
import type { ReadAmount } from '../../sources/heuristic/price-roles.js';
import { isUnavailable } from '../../values/availability.js';
import { asProposed } from '../annotations.js';
import type { Decision } from '../decide.js';
import { isSparse } from '../page-kind/product-signs.js';
import { isCredible } from '../rules.js';
import type { Ballot } from '../vote.js';
import { unexplainedSigns } from './unexplained.js';

export type PriceSigns = Partial<Signs<ConfidenceSign>>;

/** Amounts that shops enter where they have no price yet. */
const PLACEHOLDER = /^(1|9{5,}(\.9+)?|12345(\.\d+)?|123\.45)$/;
/** A visible amount is a placeholder only if it is a cent or less, since 99,999 is an ordinary price in forints. */
const A_CENT = 0.01;
/** A crossed-out amount below this share of the price belongs to another product. */
const LEAST_SHARE = 0.5;
const LIKELY = 0.5;
/** An amount is at the product when its closeness to the heading and the buy button adds up to this. */
const AT_PRODUCT = 0.5;

/** Which sources support the winning price, and which oppose it. */
export function voteSigns({ rivals, conflict, claims }: Decision, winner: Ballot): PriceSigns {
  const backs = (test: (candidate: Candidate) => boolean): boolean => winner.candidates.some(test);
  return {
    always: true,
    markup: backs(({ source, weak }) => source === 'selector' || (MARKUP_SOURCES.includes(source) && !weak)),
    state: backs(({ source, weak }) => source === 'embedded-state' && !weak),
    weakSource: backs((candidate) => candidate.source !== 'heuristic' && !isCredible(candidate)),
    severalDeclare: winner.sources.filter((source) => source !== 'heuristic').length > 1,
    disputed: conflict === 'hard' && rivals.length > 0,
    outvotedRival: conflict !== 'hard' && rivals.length > 0,
    explainedRival: [...(claims.excused?.values() ?? [])].some(({ isDissent }) => isDissent),
    placeholder:
      Number(winner.value) <= A_CENT ||
      (PLACEHOLDER.test(winner.value as string) && !winner.sources.includes('heuristic')),
  };
}

/** How the visible page shows the winning price, and what it leaves unexplained around it. */
export function pageSigns(page: Page, { rivals }: Decision, winner: Ballot, availability: Decision): PriceSigns {
  const { all, ranked } = visibleAmountsOf(page);
  const seen = winner.candidates.find(({ source }) => source === 'heuristic');
  const values = new Set([winner.value, seen && asProposed(seen).value]);
  const shown = ranked.find(({ amount }) => values.has(amount.shown.amount));
  const isAlone = winner.sources.length === 1 && seen !== undefined;
  const { priceWithheld, free } = noPriceSignsOf(page);
  const isAnywhere = layoutOf(page).amounts.some(({ amount }) => values.has(amount));
  const [leading] = ranked;
  // The visible page's vote was moved to this amount from the one that it leads with, such as another variant's price.
  const isMoved = seen !== undefined && shown?.amount.role === 'selling';
  const isOpposed = rivals.some(({ sources }) => sources.includes('heuristic'));
  return {
    priceWithheld: (priceWithheld || free) && (!seen || (isAlone && !shown?.signs.calledSelling)),
    soldOut: isAlone && isUnavailable((availability.winner?.value ?? null) as Availability | null),
    notShown: !isAnywhere && !isSparse(page),
    otherShownInstead: !isAnywhere && (leading?.likelihood ?? 0) >= LIKELY,
    aboveCrossedOut: !isAnywhere && all.some((amount) => isCrossedOutBelow(page, amount, winner)),
    shownAsOther: !seen && !shown && all.some((amount) => values.has(amount.shown.amount)),
    otherLeads: leading && leading !== shown && (isMoved || isOpposed) ? leading.likelihood : 0,
    shown: seen !== undefined,
    confirmed: seen !== undefined && !isAlone,
    ...(shown && unexplainedSigns(page, shown, isAlone)),
  };
}

/**
 * Whether the page crosses out an amount below the winning price near the heading. Its scripts then have yet to show
 * the real price.
 */
function isCrossedOutBelow(page: Page, { role, shown }: ReadAmount, winner: Ballot): boolean {
  const layout = layoutOf(page);
  const isOwn =
    !(shown.piece.zones & Zone.related) && nearHeading(layout, shown) + nearButton(layout, shown) >= AT_PRODUCT;
  const share = Number(shown.amount) / Number(winner.value);
  return role === 'regular' && isOwn && share < 1 && share > LEAST_SHARE;
}
