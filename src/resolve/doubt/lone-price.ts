import type { Candidate } from '../../model/candidate.js';
import type { Availability } from '../../model/fields.js';
import type { ExcuseCode } from '../../model/reasons.js';
import { layoutOf } from '../../page/layout/layout.js';
import { Zone } from '../../page/layout/zones.js';
import type { Page } from '../../page/page.js';
import { isUnavailable } from '../../values/availability.js';
import { type Decision, type Doubt, decide } from '../decide.js';
import { isSparse } from '../page-kind/product-signs.js';
import type { Rules } from '../rules.js';
import type { Ballot } from '../vote.js';

/** Currencies in which few things cost ten thousand, so that `11000` in a page's state may well be in cents. */
const STRONG_CURRENCIES = new Set(['AUD', 'CAD', 'CHF', 'EUR', 'GBP', 'NZD', 'SGD', 'USD']);
/**
 * The longest text that may be a price, in characters, and its greatest distance from the heading, in pieces of text.
 */
const SHOWN_PRICE = { longest: 40, reach: 100 } as const;
const READS_AS_CENTS = /^\d{3,}(00|50|90|95|99)$/;

/**
 * Quarantines or drops a price that no source disputes, if it is doubtful in itself and no other source confirms it.
 */
export function checkLonePrice(
  page: Page,
  { price, currency, availability }: Record<'price' | 'currency' | 'availability', Decision>,
  rules: Rules,
): Decision {
  const { winner } = price;
  if (!winner || price.ruling) return price;
  const isSoldOut = isUnavailable((availability.winner?.value ?? null) as Availability | null);
  const withoutPrice = (code: ExcuseCode): Decision => {
    const excused = new Map(price.claims.candidates.map((claim) => [claim, { code }]));
    return decide('price', { ...price.claims, excused }, rules);
  };
  const isShownSoldOut = availability.claims.candidates.some(
    ({ source, value }) => source === 'heuristic' && isUnavailable(value as Availability),
  );
  if (isSoldOut && isShownSoldOut && isNowhereShown(page, winner)) {
    return withoutPrice('no-longer-shown');
  }
  if (price.conflict === 'hard') return price;
  const doubted = (doubt: Doubt): Decision =>
    rules.mayQuarantine('price') ? { ...price, conflict: 'hard', doubt } : price;
  if (STRONG_CURRENCIES.has(currency.winner?.value as string) && winner.candidates.every(isDotAmbiguous))
    return doubted({ code: 'ambiguous-separator', detail: winner.lead.raw });
  if (winner.sources.length > 1) return price;
  if (winner.candidates.every(({ role }) => role === 'guess')) {
    // A sold-out product often shows no price, so the amount nearest to it is probably something else.
    if (isSoldOut) return withoutPrice('guess-while-unavailable');
    return doubted({ code: 'unmarked-price' });
  }
  const isUnitAmbiguous = winner.candidates.every(
    ({ source, otherReadings, raw }) => source === 'embedded-state' && otherReadings?.length && raw === winner.value,
  );
  return isUnitAmbiguous &&
    READS_AS_CENTS.test(winner.value as string) &&
    STRONG_CURRENCIES.has(currency.winner?.value as string)
    ? doubted({ code: 'ambiguous-cents' })
    : price;
}

/**
 * Whether the dot in markup's amount may mark either decimals or thousands. `224.904` is an unrounded amount in one
 * shop's markup, and `1.299` is formatted for shoppers in another's.
 */
function isDotAmbiguous({ source, raw, value }: Candidate): boolean {
  return (
    source !== 'heuristic' &&
    source !== 'selector' &&
    /^\d{1,3}\.\d{3}$/.test(raw) &&
    !String(value).includes('.') &&
    Number(value) >= 1000
  );
}

/** Whether the whole units of the price appear nowhere near the heading, on a page that is not waiting for scripts. */
function isNowhereShown(page: Page, { value, sources }: Ballot): boolean {
  if (isSparse(page) || sources.includes('heuristic') || sources.includes('selector')) return false;
  const layout = layoutOf(page);
  const [units = ''] = (value as string).split('.');
  const digits = new RegExp(`(?<![\\d.,])${units.replace(/\B(?=(\d{3})+$)/g, '\\D?')}(?!\\d)`);
  return !layout.pieces.some(
    ({ text, zones, index }) =>
      !(zones & Zone.hidden) &&
      text.length < SHOWN_PRICE.longest &&
      layout.distanceFromHeading(index) < SHOWN_PRICE.reach &&
      digits.test(text),
  );
}
