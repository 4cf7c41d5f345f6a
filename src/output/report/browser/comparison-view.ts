import type { ComparedOffer, ComparisonRow, MatchKind, NotRanked, Standing } from '../../../model/comparison.js';
import type { Line, Point } from './charts.js';
import * as charts from './charts.js';
import type { Markup } from './markup.js';
import * as markup from './markup.js';
import type { View, ViewContext } from './view.js';
import * as views from './view.js';

const { html, money, opener, pageLink, percentWords, stockWords } = markup;
const { amountsLike, priceChart } = charts;
const { hostName } = views;

export type ShownOffer = Omit<ComparedOffer, 'id' | 'variantId' | 'scrapedAt' | 'taxIncluded' | 'condition'> & {
  history: Point[] | null;
};

/** One of the user's products, with only the fields that the report shows. */
export type ShownProduct = Omit<ComparisonRow, 'offers' | 'cheapestUrl'> & { standing: Standing; offers: ShownOffer[] };

const MATCH_LABELS: Record<MatchKind, string> = { url: 'your URL', gtin: 'GTIN', mpn: 'brand and MPN' };

const NOT_RANKED_LABELS: Record<NotRanked, string> = {
  quarantined: 'its price awaits review',
  'variant-unclear': "its variants differ in price, so give the variant's URL or GTIN",
  'not-new': 'not new',
  'not-in-stock': 'not in stock',
  'no-price': 'no price',
  'other-currency': 'another currency',
  'other-tax-basis': 'another tax basis',
};

function gapTag({ standing, gapPercent }: ShownProduct): Markup {
  if (standing === 'unmatched') return html`<span class="tag">No match</span>`;
  if (standing === 'unranked') return html`<span class="tag">Not ranked</span>`;
  const gap = percentWords(gapPercent ?? 0);
  if (standing === 'undercut') return html`<span class="tag bad">${gap} dearer</span>`;
  return html`<span class="tag good">${gapPercent ? `${gap} cheaper` : 'Same price'}</span>`;
}

function offerLine(offer: ShownOffer, context: ViewContext): Markup {
  const { host, url, name, price, currency, availability, matchedBy, notRanked } = offer;
  return html`<li><b>${money(price, currency)}</b><span>${pageLink(url, hostName(host, context))} <bdi class="muted">${name}</bdi></span><span class="muted">${
    availability && `${stockWords(availability)} · `
  }matched by ${MATCH_LABELS[matchedBy]}${notRanked && html` · <span class="warn">not ranked: ${NOT_RANKED_LABELS[notRanked]}</span>`}</span></li>`;
}

function offerChart({ offers, price }: ShownProduct, context: ViewContext, width: number): Markup | null {
  const lines = offers.flatMap(({ host, history }): Line[] =>
    history ? [{ label: hostName(host, context), points: history }] : [],
  );
  const [from] = lines.flatMap(({ points }) => points.map(([at]) => at)).sort();
  if (!from) return null;
  const own: Line = { label: 'Your price', points: [[from, Number(price)]], isOwn: true };
  return priceChart([...lines, own], context.until, width, amountsLike(price));
}

export function comparisonView(): View<ShownProduct> {
  return {
    cells(row, context) {
      const { sku, name, price, currency, cheapestPrice, cheapestHost, rank, offers } = row;
      const ranked = offers.filter(({ notRanked }) => notRanked === null);
      const shop = ranked[0] && cheapestHost && pageLink(ranked[0].url, hostName(cheapestHost, context));
      const sellers = new Set(ranked.map(({ host }) => host)).size + 1;
      const label = offers.length === 0 ? 'Why' : `${offers.length} offer${offers.length === 1 ? '' : 's'}`;
      return html`<th scope="row"><bdi>${name ?? sku}</bdi> ${name && html`<small class="muted"><bdi>${sku}</bdi></small>`}</th><td class="shop">${shop}</td><td>${gapTag(row)}</td><td data-label="yours">${money(price, currency)}</td><td class="strong" data-label="theirs">${cheapestPrice && money(cheapestPrice, currency)}</td><td class="muted" data-label="rank">${rank && `${rank} of ${sellers}`}</td><td class="last">${opener(label, name ?? sku)}</td>`;
    },
    details(row, context, width) {
      const missed = row.missedUrls.map(
        ({ url, reason }) =>
          html`<li><b>–</b><span>${pageLink(url, null)}</span><span class="warn">${reason}</span></li>`,
      );
      if (row.offers.length + missed.length === 0) {
        return html`<p class="muted">No page of this run has its GTIN, or its brand and MPN. Add those, or a rival's URL, to your list. Names are never matched.</p>`;
      }
      return html`<ul class="offers">${row.offers.map((offer) => offerLine(offer, context))}${missed}</ul>${offerChart(row, context, width)}`;
    },
    searchable: ({ sku, name, offers, missedUrls }) => ({
      hosts: offers.map(({ host }) => host),
      urls: [...offers, ...missedUrls].map(({ url }) => url),
      text: `${name ?? ''} ${sku}`,
    }),
    sortKeys: {
      name: ({ name, sku }) => name ?? sku,
      host: ({ cheapestHost }) => cheapestHost,
      gap: ({ gapPercent }) => gapPercent,
      price: ({ price }) => Number(price),
      cheapest: ({ cheapestPrice }) => (cheapestPrice === null ? null : Number(cheapestPrice)),
      rank: ({ rank }) => rank,
    },
    facets: { standing: ({ standing }) => standing },
  };
}

export const IN_BROWSER = { MATCH_LABELS, NOT_RANKED_LABELS, gapTag, offerLine, offerChart, comparisonView };
