import type { LayoutFact, LearnedLayout, PricePlace } from '../../model/shop-profile.js';

/** Facts as JSON, each with the number of pages that showed it. */
export type StoredFacts = Record<string, number>;

type Counted<Kind> = { fact: Extract<LayoutFact, [Kind, ...unknown[]]>; pages: number };
type Pattern = Counted<'amounts'>;

/** Counting stops here, so that a large shop's tally soon stops changing. */
const MOST_PAGES = 20;
const MOST_FACTS = 120;
const FEWEST_PAGES_TO_LEARN = 2;
/** A place that this many pages confirm may overrule the price that the heuristic reads on a page. */
const PROVEN_PAGES = 3;
/** A place that twenty pages confirm is kept even if one page contradicts it. */
const TOLERATED_MISSES = 1 / MOST_PAGES;
const MOST_RANKS = 4;
const FEWEST_MISSED = 3;

/** Counts what a site's pages show about its template. The result does not depend on their order. */
export class LayoutTally {
  private readonly counts: Map<string, number>;

  constructor(stored: StoredFacts = {}) {
    this.counts = new Map(Object.entries(stored));
  }

  /** Whether counting the fact once more would change the tally. */
  needs(fact: LayoutFact): boolean {
    const key = JSON.stringify(fact);
    const pages = this.counts.get(key);
    return pages === undefined
      ? this.counts.size < MOST_FACTS || isKeptBefore(key, this.lastKey())
      : pages < MOST_PAGES;
  }

  add(facts: readonly LayoutFact[]): void {
    for (const fact of facts) {
      const key = JSON.stringify(fact);
      this.set(key, Math.min(MOST_PAGES, (this.counts.get(key) ?? 0) + 1));
    }
  }

  /**
   * Merges this run's counts with those of earlier runs, which cannot be gathered again from pages that are unchanged
   * or have lost their markup. The earlier counts are dropped when pages contradict them or no longer match them.
   */
  after(earlier: StoredFacts): LayoutTally {
    const next = new LayoutTally(this.outdates() ? {} : earlier);
    for (const [key, pages] of this.counts)
      if (JSON.parse(key).length > 1) next.set(key, Math.max(pages, next.counts.get(key) ?? 0));
    return next;
  }

  outdates(): boolean {
    const pagesOf = (kind: 'matched' | 'missed' | 'contradicted'): number =>
      this.counts.get(JSON.stringify([kind])) ?? 0;
    if (pagesOf('contradicted') > pagesOf('matched') * TOLERATED_MISSES) return true;
    return pagesOf('missed') >= FEWEST_MISSED && pagesOf('missed') > pagesOf('matched');
  }

  toJSON(): StoredFacts {
    return Object.fromEntries([...this.counts].sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  /** `null` when too few pages agree on where the price stands. */
  layout(): LearnedLayout | null {
    const all = Object.entries(this.toJSON()).map(([key, pages]) => ({ fact: JSON.parse(key) as LayoutFact, pages }));
    const patterns = all.filter((counted): counted is Pattern => counted.fact[0] === 'amounts');
    const prices = pagesIn(patterns) >= FEWEST_PAGES_TO_LEARN ? rankPricePlaces(patterns) : [];
    if (prices.length === 0) return null;
    const placesOf = (kind: LayoutFact[0], fewestPages: number): string[] =>
      all.flatMap(({ fact, pages }) => (fact[0] === kind && pages >= fewestPages ? (fact[1] as string) : []));
    const amounts = placesIn(patterns);
    const signs = all.flatMap(({ fact }) => (fact[0] === 'currency' ? [[fact[1], fact[2]] as const] : []));
    return {
      headings: placesOf('heading', 1),
      prices,
      regularPrices: amounts.filter(
        (place) => showing(patterns, place, 'regular').length > 0 && showing(patterns, place, 'other').length === 0,
      ),
      amounts,
      skus: placesOf('sku', FEWEST_PAGES_TO_LEARN),
      stock: placesOf('stock', FEWEST_PAGES_TO_LEARN),
      currencies: Object.fromEntries(signs.filter(([sign]) => signs.filter(([other]) => other === sign).length === 1)),
    };
  }

  /** Past `MOST_FACTS` the longest fact is dropped, so that the order of the pages makes no difference. */
  private set(key: string, pages: number): void {
    this.counts.set(key, pages);
    if (this.counts.size > MOST_FACTS) this.counts.delete(this.lastKey());
  }

  private lastKey(): string {
    return [...this.counts.keys()].reduce((last, key) => (isKeptBefore(last, key) ? key : last));
  }
}

function isKeptBefore(a: string, b: string): boolean {
  return a.length === b.length ? a < b : a.length < b.length;
}

function pagesIn(patterns: Pattern[]): number {
  return patterns.reduce((sum, { pages }) => sum + pages, 0);
}

function placesIn(patterns: Pattern[]): string[] {
  return [...new Set(patterns.flatMap(({ fact: [, shown] }) => shown.map(([place]) => place)))].sort();
}

function showing(patterns: Pattern[], place: string, meaning?: string): Pattern[] {
  return patterns.filter(({ fact: [, shown] }) =>
    shown.some(([at, as]) => at === place && (!meaning || as === meaning)),
  );
}

/**
 * Ranks the places of the price. Rank 0 has the places that always hold it, rank 1 those that hold it on pages without
 * a place of rank 0, and so on.
 */
function rankPricePlaces(all: Pattern[]): PricePlace[] {
  const ranked: PricePlace[] = [];
  let patterns = all;
  for (let rank = 0; rank < MOST_RANKS; rank++) {
    const sure = placesIn(patterns).flatMap((place): PricePlace[] => {
      const hits = showing(patterns, place, 'price');
      const misses = pagesIn(showing(patterns, place)) - pagesIn(hits);
      if (hits.length === 0 || misses > pagesIn(hits) * TOLERATED_MISSES) return [];
      const unaided = pagesIn(hits.filter(({ fact: [, , isBorrowed] }) => !isBorrowed));
      const isBorrowed = unaided < pagesIn(hits) - unaided;
      return [{ place, rank, support: isBorrowed ? 'borrowed' : unaided >= PROVEN_PAGES ? 'proven' : 'seen' }];
    });
    ranked.push(...sure);
    patterns = patterns.filter((pattern) => sure.every(({ place }) => showing([pattern], place).length === 0));
  }
  return ranked;
}
