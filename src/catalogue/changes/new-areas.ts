import { isHomePage } from '../../identity/same-page.js';
import { type KnownShop, marketAt } from '../state/known-shops.js';
import type { ShopHead } from '../state/stored-shop.js';
import { extendStreak, hasLasted } from '../state/streak.js';
import type { ProductObservation } from './observation.js';

/**
 * Parts of a known shop that the user did not ask for and that gave no product before: another market, or a home page
 * that shows a product. A redirect may lead there for a day, so their products are new only once that has lasted.
 */
export class NewAreas {
  /** The areas that this run was led to. */
  readonly met: ShopHead['newAreas'] = {};
  private readonly redirectedMarkets = new Set<string>();

  constructor(
    private readonly known: KnownShop,
    private readonly runId: string,
  ) {}

  /** Records that a known product's URL redirected to this market. */
  noteRedirectTo(market: string): void {
    this.redirectedMarkets.add(market);
  }

  /** The unconfirmed area that a new product is in, if any. The product is not reported until the area has lasted. */
  unconfirmedAreaOf(page: ProductObservation): string | null {
    const area = this.known.markets.size > 0 ? this.newAreaOf(page) : null;
    if (area === null) return null;
    const streak = extendStreak(this.known.newAreas[area], this.runId);
    this.met[area] = streak;
    return hasLasted(streak) ? null : area;
  }

  private newAreaOf({ url, inputUrl, loadedUrl }: ProductObservation): string | null {
    const market = marketAt(loadedUrl);
    const isKnownCatalogue = this.known.catalogueStarts.has(inputUrl);
    if (isHomePage(new URL(loadedUrl)) && (isKnownCatalogue || !isHomePage(new URL(url)))) return `${market} home page`;
    if (this.known.markets.has(market) || market === marketAt(inputUrl)) return null;
    // A start URL that is new to the catalogue may well redirect to its market on every day.
    return this.redirectedMarkets.has(market) || isKnownCatalogue ? `${market}/` : null;
  }
}
