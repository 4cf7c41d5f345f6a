import type { DescribedProduct } from '../../model/candidate.js';
import type { Proposals } from '../proposals.js';

/** Where platforms state the currency that the page is shown in: the location, a needle, and what follows it. */
const ACTIVE_CURRENCY: [string, string, RegExp][] = [
  ['Shopify.currency.active', 'Shopify.currency', /^\s*=\s*\{\s*"?active"?\s*:\s*["']([A-Z]{3})/],
  ['ShopifyAnalytics.meta.currency', 'ShopifyAnalytics.meta.currency', /^\s*=\s*["']([A-Z]{3})/],
  ['prestashop.currency.iso_code', 'var prestashop', /"currency":\{[^{}]{0,200}"iso_code":"([A-Z]{3})/],
  ['LS.currency.code', 'LS.currency', /^\s*=\s*\{\s*code\s*:\s*["']([A-Z]{3})/],
  ['__RUNTIME__.culture.currency', '"culture":{"availableLocales"', /"currency":"([A-Z]{3})/],
];
const REACH = 20_000;

/** A description that holds only the shop's active currency. */
export function describeShopCurrency(proposals: Proposals): DescribedProduct[] {
  for (const [location, needle, pattern] of ACTIVE_CURRENCY) {
    for (const { text } of proposals.page.scripts) {
      const at = text.indexOf(needle) + needle.length;
      const code = at < needle.length ? undefined : pattern.exec(text.slice(at, at + REACH))?.[1];
      if (!code) continue;
      const shop = proposals.product(location, 'own');
      if (proposals.add(shop, 'currency', code, location)) return [shop];
    }
  }
  return [];
}
