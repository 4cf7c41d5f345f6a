import type { DescribedProduct } from '../../model/candidate.js';
import type { Proposals } from '../proposals.js';

/** Where platforms state the currency that the page is shown in: the text that leads to it, its location, and what follows. */
const ACTIVE_CURRENCY: Record<string, [string, RegExp]> = {
  'Shopify.currency': ['Shopify.currency.active', /^\s*=\s*\{\s*"?active"?\s*:\s*["']([A-Z]{3})/],
  'ShopifyAnalytics.meta.currency': ['ShopifyAnalytics.meta.currency', /^\s*=\s*["']([A-Z]{3})/],
  'var prestashop': ['prestashop.currency.iso_code', /"currency":\{[^{}]{0,200}"iso_code":"([A-Z]{3})/],
  'LS.currency': ['LS.currency.code', /^\s*=\s*\{\s*code\s*:\s*["']([A-Z]{3})/],
  '"culture":{"availableLocales"': ['__RUNTIME__.culture.currency', /"currency":"([A-Z]{3})/],
};
const LEAD = new RegExp(Object.keys(ACTIVE_CURRENCY).join('|').replace(/[.{]/g, '\\$&'));
/**
 * Only this many characters at a script's start are searched. PrestaShop's setting comes after those of its modules, so
 * its pages are searched up to `REACH`.
 */
const OPENING = 2_000;
const REACH = 50_000;

/** A description that holds only the shop's active currency. */
export function describeShopCurrency(proposals: Proposals): DescribedProduct[] {
  for (const { text } of proposals.page.scripts) {
    const lead = LEAD.exec(text.slice(0, proposals.page.byId.has('product-details') ? REACH : OPENING));
    const [location, pattern] = ACTIVE_CURRENCY[lead?.[0] ?? ''] ?? [];
    if (!lead || !location) continue;
    const start = lead.index + lead[0].length;
    const shop = proposals.product(location, 'own');
    if (proposals.add(shop, 'currency', pattern?.exec(text.slice(start, start + REACH))?.[1], location)) return [shop];
  }
  return [];
}
