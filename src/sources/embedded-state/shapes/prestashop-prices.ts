import type { Page } from '../../../page/page.js';
import { dig, entriesOf } from '../state-value.js';

const CENTS = 100;

/**
 * The prices of PrestaShop 1.6's combinations, by id, as its script works them out: the net base price and surcharge, tax,
 * then the reduction. Shops have further rules, so the result counts only if it gives the page's own `productPrice`.
 */
export function priceCombinations(combinations: unknown, page: Page): Map<string, string> | undefined {
  const script = page.scripts.find(({ text }) => text.includes('productBasePriceTaxExcl'))?.text ?? '';
  const variable = (name: string): number => Number(new RegExp(`\\b${name}\\s?=\\s?['"]?([\\d.]+)`).exec(script)?.[1]);
  const [base, shown] = [variable('productBasePriceTaxExcl'), variable('productPrice')];
  const isNet =
    variable('displayPrice') === 1 || /\b(?:noTaxForThisProduct|customerGroupWithoutTax)\s?=\s?true/.test(script);
  const tax = isNet ? 1 : 1 + (variable('taxRate') || 0) / CENTS;
  const prices = new Map<string, string>();
  for (const [id, combination] of entriesOf(combinations)) {
    const special = (key: string): number => Number(dig(combination, 'specific_price', key)) || 0;
    const net = (special('price') > 0 ? special('price') : base) + Number(dig(combination, 'price') ?? 0);
    const price = net * tax * (1 - special('reduction_percent') / CENTS) - special('reduction_price');
    prices.set(id, (Math.round(price * CENTS) / CENTS).toFixed(2));
  }
  return shown > 0 && [...prices.values()].includes(shown.toFixed(2)) ? prices : undefined;
}
