import type { Candidate, DescribedProduct } from '../../model/candidate.js';
import type { MoneyRole } from '../../model/fields.js';
import { readCurrency } from '../../sources/proposals.js';
import { currenciesOfSign } from '../../values/currency.js';
import { amountRatio } from '../../values/money.js';
import { Annotations } from '../annotations.js';
import { candidatesFor } from '../decide.js';
import { amountOf, areInOtherCurrencies, isSelling, statedAmounts } from '../price/claims.js';
import { isCredible } from '../rules.js';

/** The roles of amounts that may also be the price to pay, even beside a clearly marked price. */
const ALSO_PAYABLE: ReadonlySet<MoneyRole | undefined> = new Set(['secondary', 'gross', 'converted', 'payment-method']);
/**
 * A shown amount is taken for an add-on's only if the claimed price is this many times higher. At a smaller ratio the
 * two may be one product's price before and after a sale.
 */
const EXTRA_RATIO = 2.5;
const UNIT_FACTORS = [10, 100, 1000];
const ROUNDING = 0.001;
const ABOUT_SHOWN_PRICE = /^(currency|taxIncluded|lowPrice|highPrice)$/;

/**
 * Corrects the visible page's choice of price, since without style sheets it cannot always tell which amount that is.
 * If other sources give another of its amounts, its vote moves to that one. If they give none of them, a weak guess is
 * dropped. So is an amount that may be an add-on's, on a page whose own price is filled in by scripts.
 */
export function findShownLead(descriptions: readonly DescribedProduct[]): Annotations {
  const annotations = new Annotations('role');
  const visible = descriptions.find(({ source }) => source === 'heuristic');
  const prices = visible ? candidatesFor('price', [visible]) : [];
  const shown = prices.find(({ role }) => role === 'selling' || role === 'guess');
  if (!visible || !shown) return annotations;
  const subjects = descriptions.filter((other) => other !== visible).flatMap((other) => [other, ...other.variants]);
  const claims = [...candidatesFor('price', subjects).filter(isSelling), ...candidatesFor('lowPrice', subjects)];
  const names = (among: Candidate[]): ((amount: Candidate) => boolean) => {
    const readings = new Set(among.flatMap(possibleAmountsOf));
    return (amount) => possibleAmountsOf(amount).some((reading) => readings.has(reading));
  };
  const offers = candidatesFor('price', subjects).filter(({ role }) => role === 'other-offer');
  if (claims.length === 0) return annotations;
  if (names([...claims, ...offers])(shown)) {
    annotations.revise(shown, 'confirmed-by-other-source', { role: 'selling' });
    return annotations;
  }
  const [isNamed, isNamedCredibly] = [names(claims), names(claims.filter(({ weak }) => !weak))];
  const isShownRegular = names(candidatesFor('regularPrice', subjects))(shown);
  const mayLead = (amount: Candidate): boolean => {
    const { role, weak } = amount;
    // Another source gives the leading amount as the regular price, so the reduced price may appear only in a total.
    if (isShownRegular && role === 'secondary' && isNamed(amount)) return true;
    // Pages for flooring and fabric lead with the price per metre, which is then the price to pay.
    const isPayable = ALSO_PAYABLE.has(role) || (role === 'unit' && !!amount.comesFirst);
    if (!shown.weak) return isPayable && !weak && isNamedCredibly(amount);
    return role !== 'net' && role !== 'earlier' && (weak ? isNamedCredibly(amount) : isNamed(amount));
  };
  const other = prices.find((amount) => amount !== shown && mayLead(amount));
  if (other && claims.some((claim) => claim.value === other.value && areInOtherCurrencies(claim, other)))
    return annotations;
  if (!other && shown.role !== 'guess' && !isExtra(shown, claims, visible)) return annotations;

  for (const candidate of visible.candidates) {
    if (ABOUT_SHOWN_PRICE.test(candidate.field) || (!other && candidate.field === 'regularPrice'))
      annotations.revise(candidate, 'about-displaced-price', { isWithdrawn: true });
  }
  if (shown.role !== 'guess' || other) annotations.revise(shown, 'other-source-names-another', { role: 'secondary' });
  if (!other) return annotations;
  const { source, location, currency } = other;
  const sign = currency && readCurrency(currency);
  if (sign) annotations.derive(visible, { field: 'currency', ...sign, raw: currency, source, location, weak: true });
  if (other.role === 'gross')
    annotations.derive(visible, { field: 'taxIncluded', value: true, raw: other.raw, source, location });
  annotations.revise(other, 'confirmed-by-other-source', { role: 'selling', weak: true });
  return annotations;
}

/**
 * Whether the shown amount is an add-on's. It must be far below a credible price that the page does not show, and not
 * be that price in other units.
 */
function isExtra(shown: Candidate, claims: Candidate[], visible: DescribedProduct): boolean {
  if (shown.caveat !== 'extra' || !claims.some(isCredible)) return false;
  const seen = new Set(statedAmounts([visible]).map(amountOf));
  return claims.every((claim) => {
    const ratio = amountRatio(amountOf(claim), amountOf(shown));
    const isOtherUnit = UNIT_FACTORS.some((factor) => Math.abs(ratio / factor - 1) < ROUNDING);
    return ratio >= EXTRA_RATIO && !isOtherUnit && !seen.has(amountOf(claim)) && mayShareCurrency(claim, shown);
  });
}

function mayShareCurrency(a: Candidate, b: Candidate): boolean {
  const [firsts = [], seconds = []] = [a, b].map(({ currency }) => currenciesOfSign(currency ?? ''));
  return firsts.length === 0 || seconds.length === 0 || firsts.some((code) => seconds.includes(code));
}

function possibleAmountsOf(amount: Candidate): string[] {
  return [amountOf(amount), ...(amount.otherReadings ?? [])];
}
