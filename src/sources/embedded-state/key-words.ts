const LONGEST_KEY = 80;
const MOST_REMEMBERED = 20_000;

/** `salePriceUSD` and `sale_price_usd` both give sale, price, usd. */
export function wordsOfKey(key: string): string[] {
  const words = key.slice(0, LONGEST_KEY).match(/[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? [];
  return words.map((word) => word.toLowerCase());
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** State repeats a few hundred keys thousands of times, so each is worked out once. */
export function rememberByKey<Meaning>(meaningOf: (key: string) => Meaning): (key: string) => Meaning {
  const known = new Map<string, Meaning>();
  return (key) => {
    let meaning = known.get(key);
    if (meaning === undefined) {
      meaning = meaningOf(key);
      if (known.size >= MOST_REMEMBERED) known.clear();
      if (key.length <= LONGEST_KEY) known.set(key, meaning);
    }
    return meaning;
  };
}
