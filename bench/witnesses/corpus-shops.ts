import { siteOf } from '../../src/identity/shop.js';
import { extractProduct, learnShopProfile, type ShopProfile } from '../../src/index.js';
import { readLabels, readSavedPage } from '../accuracy/corpus.js';
import { stripMarkup } from '../accuracy/strip-markup.js';
import type { Comparison, ShopScores, Trial } from './scores.js';
import { withStaleJsonLd } from './stale-markup.js';

/** Two to learn from, and one to test on. */
const FEWEST_PAGES = 3;

/** Each page of a site with several is read with what the site's other pages teach. There are no cards or sheets. */
export function scoreCorpusShops(folder: string): ShopScores & { untaught: Comparison } {
  const sites = new Map<string, ReturnType<typeof readLabels>>();
  for (const entry of readLabels(folder).filter(([, { kind, price }]) => kind === 'product' && price?.length)) {
    const site = siteOf(new URL(entry[1].url));
    sites.set(site, [...(sites.get(site) ?? []), entry]);
  }
  const none = (): Comparison => ({ alone: [], witnessed: [] });
  const scores = { stripped: none(), stale: none(), untaught: none() };
  for (const labels of [...sites.values()].filter(({ length }) => length >= FEWEST_PAGES)) {
    const pages = labels.map(([id, { url, price = [] }]) => ({ id, url, price, page: readSavedPage(folder, id) }));
    for (const tested of pages) {
      const profile = learnShopProfile(
        pages.filter((other) => other !== tested).map(({ page, url }) => ({ page, url })),
      );
      const trial = (html: string, withProfile?: ShopProfile): Trial => {
        const extraction = extractProduct(html, { url: tested.url, profile: withProfile });
        const record = extraction.status === 'accepted' ? extraction.record : undefined;
        return { id: tested.id, rightPrices: tested.price, record };
      };
      const compare = ({ alone, witnessed }: Comparison, html: string): void => {
        alone.push(trial(html));
        witnessed.push(trial(html, profile));
      };
      compare(profile.layout ? scores.stripped : scores.untaught, stripMarkup(tested.page));
      const stale = withStaleJsonLd(tested.page);
      if (stale !== tested.page && profile.layout) compare(scores.stale, stale);
    }
  }
  return scores;
}
