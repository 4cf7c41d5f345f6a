import type { PageOutline } from '../../extract/outline/page-outline.js';
import { isLocaleSegment } from '../../identity/locale-prefix.js';
import { kindOfParameter } from '../../identity/parameters.js';
import { siteOf } from '../../identity/shop.js';
import { segmentsOf } from '../../identity/url-parts.js';

/** The language, country and currency of a start page. Its products in any other would be the same ones again. */
export interface Market {
  /** The language or country that the shop's paths start with. */
  locale?: string;
  /** The path prefixes of the same shop in other languages and countries. */
  otherLocales?: string[];
  /** The language and currency parameters that its links carry, with their values. */
  parameters?: Record<string, string>;
}

/**
 * A language or currency switch links to each value once or twice. The page's own value is also on its menu's links, so
 * it occurs more often.
 */
const FEWEST_LINKS_IN_OWN_MARKET = 3;

/** A wine merchant's `country` and `region` are filters, so only a language or a currency counts here. */
export function isMarketParameter(name: string): boolean {
  return kindOfParameter(name) === 'market' && /lang|locale|^hl$|cur/i.test(name);
}

export function marketOfPage(url: URL, outline: PageOutline | null): Market {
  const onSite = (hrefs: string[]): URL[] =>
    [...new Set(hrefs)].map((href) => new URL(href)).filter((link) => siteOf(link) === siteOf(url));
  const links = outline?.links ?? [];
  const plain = onSite(links.filter(({ purpose }) => purpose !== 'language').map(({ href }) => href));
  const switches = links.filter(({ purpose }) => purpose === 'language').map(({ href }) => href);
  const alternates = onSite([...(outline?.alternateUrls ?? []), ...switches]);

  const prefixOf = (link: URL): string => segmentsOf(link)[0] ?? '';
  const usual = commonest(plain.map(prefixOf).filter(isLocaleSegment));
  const locale = [prefixOf(url), usual].find(isLocaleSegment);
  // A page that only asks for a language has no market of its own, so no locale is ruled out.
  const otherLocales = plain.length === 0 ? [] : [...new Set(alternates.map(prefixOf))];

  const parameters: Record<string, string> = {};
  for (const name of new Set([url, ...plain].flatMap(({ searchParams }) => [...searchParams.keys()]))) {
    if (!isMarketParameter(name)) continue;
    const value = url.searchParams.get(name) ?? commonest(plain.flatMap((link) => link.searchParams.get(name) ?? []));
    if (value) parameters[name] = value;
  }
  return {
    locale,
    otherLocales: otherLocales.filter((other) => other !== locale && isLocaleSegment(other)),
    parameters,
  };
}

function commonest(values: string[]): string | undefined {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  const [value, count = 0] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
  return count >= FEWEST_LINKS_IN_OWN_MARKET && count * 2 > values.length ? value : undefined;
}
