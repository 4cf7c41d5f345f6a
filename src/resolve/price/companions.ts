import type { Candidate, DescribedProduct } from '../../model/candidate.js';
import type { Field } from '../../model/fields.js';
import type { ExcuseCode } from '../../model/reasons.js';
import type { Page } from '../../page/page.js';
import { isCurrencyCode } from '../../values/currency.js';
import { compareAmounts } from '../../values/money.js';
import {
  type Claims,
  candidatesFor,
  type Decision,
  decide,
  type Excuse,
  preferBallot,
  type Subjects,
} from '../decide.js';
import { isPlainlyShown, type Rules } from '../rules.js';
import type { JoinedVariant } from '../variants/join.js';
import { amountOf } from './claims.js';
import { decideCurrency } from './currency.js';
import { findStruckBeside } from './struck-beside.js';

const ABOUT_OTHER_VARIANT: ReadonlySet<ExcuseCode | undefined> = new Set([
  'variant-not-priced',
  'other-variants-price',
]);

/** The fields that only make sense together with the winning price. */
export function decideWithPrice(
  page: Page,
  price: Decision,
  { descriptions, lead }: { descriptions: readonly DescribedProduct[]; lead: JoinedVariant | undefined },
  rules: Rules,
): Record<'price' | 'currency' | 'regularPrice' | 'taxIncluded', Decision> {
  const subjects = lead ? [lead, ...descriptions] : descriptions;
  return {
    price,
    currency: keepWithPrice(decideCurrency(page, subjects, rules, price), price),
    regularPrice: decide('regularPrice', regularClaims(page, descriptions, lead, price), rules),
    taxIncluded: decide('taxIncluded', { candidates: statedWithPrice('taxIncluded', subjects, price) }, rules),
  };
}

/** The best guess at a disputed currency is the one that came with the price, and the shown one if both did. */
function keepWithPrice(currency: Decision, price: Decision): Decision {
  if (price.rivals.length > 0)
    return preferBallot(currency, ({ sources }) => sources.includes(price.winner?.lead.source ?? 'selector'));
  if (currency.conflict !== 'hard') return currency;
  return preferBallot(
    currency,
    ({ candidates, value }) => isCurrencyCode(value as string) && candidates.some(isPlainlyShown),
  );
}

/** The candidates for a field that belongs to the price, leaving out the sources whose price lost. */
function statedWithPrice(field: Field, subjects: Subjects, price: Decision): Candidate[] {
  const dissenting = new Set(price.claims.candidates.map(({ source }) => source));
  return candidatesFor(field, subjects).filter(
    ({ source }) => price.winner?.sources.includes(source) || !dissenting.has(source),
  );
}

function regularClaims(
  page: Page,
  descriptions: readonly DescribedProduct[],
  lead: JoinedVariant | undefined,
  price: Decision,
): Claims {
  const ofLead = lead ? candidatesFor('regularPrice', [lead]) : [];
  const ofProduct = descriptions.filter((description) =>
    candidatesFor('price', [description]).every(
      (claim) => !ABOUT_OTHER_VARIANT.has(price.claims.excused?.get(claim)?.code),
    ),
  );
  const candidates = [...ofLead, ...statedWithPrice('regularPrice', ofProduct, price)];
  const isPageRead = descriptions.some(({ source }) => source === 'heuristic');
  if (candidates.length === 0 && price.winner && isPageRead)
    candidates.push(...findStruckBeside(page, price.winner.value as string));
  const excused = new Map<Candidate, Excuse>();
  for (const candidate of candidates) {
    if (!price.winner || compareAmounts(amountOf(candidate), price.winner.value as string) <= 0) {
      excused.set(candidate, { code: 'not-above-price' });
    }
  }
  return { candidates, excused };
}
