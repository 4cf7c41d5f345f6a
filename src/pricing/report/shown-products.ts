import { type ComparisonRow, type Standing, standingOf } from '../../model/comparison.js';
import type { ShownOffer, ShownProduct } from '../../output/report/browser/comparison-view.js';
import type { ChartHistories } from './chart-histories.js';

/** How many of each standing the report holds, in the order in which it lists them. */
const MOST_SHOWN: Record<Standing, number> = { undercut: 20_000, cheapest: 10_000, unranked: 5_000, unmatched: 20_000 };
const MOST_OFFERS = 20;
const MOST_CHARTS = 5_000;
const LINES_PER_CHART = 6;

/** The report's rows of the comparison, widest gap first. Their offers' `history` is filled when `histories` is read. */
export function shownProducts(rows: readonly ComparisonRow[], histories: ChartHistories): ShownProduct[] {
  const chosen = Object.entries(MOST_SHOWN).flatMap(([standing, most]) =>
    rows
      .filter((row) => standingOf(row) === standing)
      .sort((a, b) => (b.gapPercent ?? 0) - (a.gapPercent ?? 0))
      .slice(0, most),
  );
  return chosen.map((row, place) => {
    const { cheapestUrl: _, offers, ...product } = row;
    const shownOffers = offers.slice(0, MOST_OFFERS).map((offer, line) => {
      const { host, url, name, price, currency, availability, matchedBy, notRanked, scrapedAt } = offer;
      const shown: ShownOffer = { host, url, name, price, currency, availability, matchedBy, notRanked, history: null };
      const isComparable = notRanked === null || (notRanked === 'not-in-stock' && currency === row.currency);
      if (isComparable && scrapedAt && place < MOST_CHARTS && line < LINES_PER_CHART) {
        histories.want(offer, { at: scrapedAt, price, currency }, shown);
      }
      return shown;
    });
    return { ...product, standing: standingOf(row), offers: shownOffers };
  });
}
