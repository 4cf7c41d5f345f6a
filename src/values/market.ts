import { currenciesOfSign, marketCurrencies } from './currency.js';

export interface PriceHints {
  /** A code, a sign, or nearby text that holds one. */
  currencyHint?: string;
  /** A language tag such as `de-CH`. */
  locale?: string;
  decimalSeparator?: string;
}

/** What a locale says about prices. */
export interface Market {
  language: string | null;
  regions: string[];
  currencies: string[];
  /** The locale's decimal separator, found only when asked for, since `Intl` is slow to start. */
  decimalSeparator(): string | null;
}

const MARKETS_KEPT = 500;
const markets = new Map<string, Market>();

export function marketOf(locale = ''): Market {
  let market = markets.get(locale);
  if (!market) {
    if (markets.size >= MARKETS_KEPT) markets.clear();
    market = describeMarket(locale);
    markets.set(locale, market);
  }
  return market;
}

/** Whether the hints point to one of the currencies. */
export function isExpected(codes: readonly string[], { currencyHint, locale }: PriceHints): boolean {
  const expected = [...(currencyHint ? currenciesOfSign(currencyHint) : []), ...marketOf(locale).currencies];
  return expected.some((code) => codes.includes(code));
}

function describeMarket(locale: string): Market {
  const tag = locale.trim().replaceAll('_', '-');
  const [, spoken, region] = /^([a-z]{2,3})(?:-[a-z]{4})?(?:-([a-z]{2}))?(?![a-z])/i.exec(tag) ?? [];
  const language = spoken?.toLowerCase() ?? null;
  const regions = region ? [region.toUpperCase()] : [];
  let separator: string | null | undefined;
  return {
    language,
    regions,
    currencies: marketCurrencies(regions, language),
    decimalSeparator: () => {
      if (separator === undefined) separator = findDecimalSeparator(tag);
      return separator;
    },
  };
}

function findDecimalSeparator(tag: string): string | null {
  try {
    if (Intl.NumberFormat.supportedLocalesOf(tag).length === 0) return null;
    const parts = new Intl.NumberFormat(tag, { style: 'currency', currency: 'USD' }).formatToParts(1.5);
    return parts.find(({ type }) => type === 'decimal')?.value ?? null;
  } catch (error) {
    // Pages declare malformed language tags.
    if (error instanceof RangeError) return null;
    throw error;
  }
}
