import type { DescribedProduct } from '../../model/candidate.js';
import { isCurrencyCode } from '../../values/currency.js';
import { Annotations } from '../annotations.js';
import { candidatesFor } from '../decide.js';
import { isSelling, shownPrice } from '../price/claims.js';

/** A source that lists several offers (sellers, currencies, conditions) votes for the one that the page shows. */
export function findShownOffers(descriptions: readonly DescribedProduct[]): Annotations {
  const annotations = new Annotations('role');
  const shown = shownPrice(descriptions);
  if (!shown) return annotations;
  for (const description of descriptions) {
    const prices = candidatesFor('price', [description]);
    const lead = prices.find(isSelling);
    const match = prices.find(
      ({ role, value }) => (role === 'other-offer' || role === 'unit') && value === shown.value,
    );
    if (!match || match.source === 'heuristic' || lead?.value === shown.value || (lead && match.role === 'unit'))
      continue;
    if (lead) annotations.revise(lead, 'offer-not-shown', { role: 'other-offer' });
    // The source's seller and condition belong to its first offer only, so they are withdrawn with it.
    for (const fact of lead
      ? [...candidatesFor('seller', [description]), ...candidatesFor('condition', [description])]
      : [])
      if (match.currency === lead?.currency) annotations.revise(fact, 'offer-not-shown', { isWithdrawn: true });
    annotations.revise(match, 'offer-shown', { role: 'selling' });
    if (!match.currency || !isCurrencyCode(match.currency)) continue;
    for (const currency of candidatesFor('currency', [description]))
      annotations.revise(currency, 'offer-shown', { value: match.currency });
  }
  return annotations;
}
