import type { SiteConfig } from '../config/site-config.js';
import type { Card } from '../model/listing.js';
import { languageOf } from '../page/locale.js';
import type { Page } from '../page/page.js';
import { guessLanguage } from '../resolve/reading/signs.js';
import { describeShopCurrency } from '../sources/embedded-state/shop-currency.js';
import { Proposals } from '../sources/proposals.js';
import { isCurrencyCode, settleCurrency } from '../values/currency.js';
import { formatAmount } from '../values/money.js';

const CURRENCY_TAGS = ['og:price:currency', 'product:price:currency'];

/** Turns each card's sign into the code that the page points to, and writes its amounts as a record does. */
export function withCurrencies(page: Page, cards: Card[], site: SiteConfig | undefined): Card[] {
  if (cards.length === 0) return cards;
  const active = describeShopCurrency(new Proposals(page, 'embedded-state', []))[0]?.candidates[0]?.value;
  const stated = [site?.currency, active, ...CURRENCY_TAGS.map((tag) => page.meta.get(tag)?.[0])].filter(
    (code) => typeof code === 'string',
  );
  const evidence = { stated, regions: page.regions, language: languageOf(page.locale) ?? guessLanguage(page) };
  return cards.map((card) => {
    const { currency: sign, price, regularPrice } = card;
    const currency = sign && isCurrencyCode(sign) ? sign : sign || price ? settleCurrency(sign, evidence) : null;
    return {
      ...card,
      price: price && formatAmount(price, currency),
      regularPrice: regularPrice && formatAmount(regularPrice, currency),
      currency,
    };
  });
}
