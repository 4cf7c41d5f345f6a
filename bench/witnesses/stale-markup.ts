const JSON_LD = /(<script[^>]*application\/ld\+json[^>]*>)(.*?)(<\/script)/gis;
const PRICE = /("(?:price|lowPrice|highPrice)"\s*:\s*"?)(\d+(?:\.\d+)?)(?=\s*[",}])/g;
const LAST_YEARS_FACTOR = 1.15;

/** The page with another price in its JSON-LD, as when a cache or a plugin misses a change. */
export function withStaleJsonLd(html: string): string {
  const stale = (_: string, key: string, amount: string): string =>
    Number(amount) > 0
      ? key + (Number(amount) * LAST_YEARS_FACTOR + 1).toFixed(amount.includes('.') ? 2 : 0)
      : key + amount;
  return html.replace(
    JSON_LD,
    (_, open: string, json: string, close: string) => open + json.replace(PRICE, stale) + close,
  );
}
