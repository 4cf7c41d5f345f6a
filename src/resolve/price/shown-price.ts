import type { Candidate, DescribedProduct } from '../../model/candidate.js';
import type { MoneyRole } from '../../model/fields.js';
import { readCurrency } from '../../sources/proposals.js';
import { candidatesFor } from '../decide.js';
import { amountOf, areInOtherCurrencies, isSelling } from './claims.js';

/** Amounts beside a clearly marked price that are prices to pay as well. */
const ALSO_PAYABLE: ReadonlySet<MoneyRole | undefined> = new Set(['secondary', 'gross', 'converted']);
const ABOUT_SHOWN_PRICE = /^(currency|taxIncluded|lowPrice|highPrice)$/;

/**
 * Without style sheets, the visible page cannot always tell which of its amounts leads. Where other sources
 * name one of the others, its vote moves there. A mere guess falls away when they name none.
 */
export function settleShownPrice(descriptions: readonly DescribedProduct[]): void {
  const visible = descriptions.find(({ source }) => source === 'heuristic');
  const prices = visible ? candidatesFor('price', [visible]) : [];
  const shown = prices.find(({ role }) => role === 'selling' || role === 'guess');
  if (!visible || !shown) return;
  const subjects = descriptions.filter((other) => other !== visible).flatMap((other) => [other, ...other.variants]);
  const claims = [...candidatesFor('price', subjects).filter(isSelling), ...candidatesFor('lowPrice', subjects)];
  const names = (among: Candidate[]): ((amount: Candidate) => boolean) => {
    const readings = new Set(among.flatMap(readingsOf));
    return (amount) => readingsOf(amount).some((reading) => readings.has(reading));
  };
  const offers = candidatesFor('price', subjects).filter(({ role }) => role === 'other-offer');
  if (claims.length === 0) return;
  if (names([...claims, ...offers])(shown)) {
    shown.role = 'selling';
    return;
  }
  const [isNamed, isNamedCredibly] = [names(claims), names(claims.filter(({ weak }) => !weak))];
  const mayLead = (amount: Candidate): boolean => {
    const { role, weak } = amount;
    if (!shown.weak) return ALSO_PAYABLE.has(role) && !weak && isNamedCredibly(amount);
    return role !== 'net' && role !== 'earlier' && (weak ? isNamedCredibly(amount) : isNamed(amount));
  };
  const other = prices.find((amount) => amount !== shown && mayLead(amount));
  if (other && claims.some((claim) => claim.value === other.value && areInOtherCurrencies(claim, other))) return;
  if (!other && shown.role !== 'guess') return;

  visible.candidates = visible.candidates.filter(
    ({ field }) => !ABOUT_SHOWN_PRICE.test(field) && (!!other || field !== 'regularPrice'),
  );
  if (!other) return;
  const { source, location, currency } = other;
  const sign = currency && readCurrency(currency);
  if (sign) visible.candidates.push({ field: 'currency', ...sign, raw: currency, source, location, weak: true });
  if (other.role === 'gross')
    visible.candidates.push({ field: 'taxIncluded', value: true, raw: other.raw, source, location });
  shown.role = 'secondary';
  [other.role, other.weak] = ['selling', true];
}

function readingsOf(amount: Candidate): string[] {
  return [amountOf(amount), ...(amount.otherReadings ?? [])];
}
