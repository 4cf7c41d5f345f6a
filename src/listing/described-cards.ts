import type { SiteConfig } from '../config/site-config.js';
import { withoutTracking } from '../identity/same-page.js';
import type { Candidate, DescribedProduct } from '../model/candidate.js';
import type { Availability, Field, Source } from '../model/fields.js';
import type { Card } from '../model/listing.js';
import type { Page } from '../page/page.js';
import { resolveUrl } from '../page/urls.js';
import { readListedInState } from '../sources/embedded-state/listed-products.js';
import { Proposals } from '../sources/proposals.js';
import { readListedInMarkup } from '../sources/schema-org/listed-products.js';
import { compareAmounts } from '../values/money.js';

const READERS = { 'json-ld': readListedInMarkup, 'embedded-state': readListedInState } satisfies Partial<
  Record<Source, unknown>
>;

/** The list that a page's markup or state describes. Amounts are plain, and a currency may still be a sign. */
export function readDescribedCards(page: Page, source: keyof typeof READERS, site: SiteConfig | undefined): Card[] {
  if (site?.disabledSources?.includes(source)) return [];
  const cards = new Map<string, Card>();
  for (const product of READERS[source](new Proposals(page, source, []))) {
    // A bare slug is skipped, since only the shop's scripts know the path that goes before it.
    const address = product.urls.find((url) => url.includes('/') && !url.startsWith('#'));
    const resolved = resolveUrl(address, page.baseUrl);
    const url = resolved && withoutTracking(resolved).href.replace(/#(?![!/]).*/, '');
    if (url && url !== page.url.href && !cards.has(url)) cards.set(url, cardOf(url, product));
  }
  return [...cards.values()];
}

function cardOf(url: string, product: DescribedProduct): Card {
  const candidates = [product, ...product.variants].flatMap((subject) => subject.candidates);
  const all = (field: Field): Candidate[] => candidates.filter((candidate) => candidate.field === field);
  const text = (field: Field): string | null => (all(field)[0]?.value as string | undefined) ?? null;
  const selling = all('price').filter(({ role }) => role === 'selling');
  const amounts = new Set([...selling, ...all('lowPrice'), ...all('highPrice')].map(({ value }) => value as string));
  const isUnsure = selling.some(({ weak, otherReadings }) => weak || otherReadings?.length);
  const isRange = amounts.size > 1 || (selling.length === 0 && all('lowPrice').length > all('highPrice').length);
  const priceGap = amounts.size === 0 ? 'not-shown' : isRange ? 'range' : isUnsure ? 'doubt' : null;
  const [price = null] = priceGap ? [] : amounts;
  const regular = text('regularPrice');
  const stocks = new Set(all('availability').map(({ value }) => value as Availability));
  return {
    url,
    name: text('name'),
    price,
    regularPrice: price && regular && compareAmounts(regular, price) > 0 ? regular : null,
    currency: text('currency'),
    availability: stocks.has('InStock') ? 'InStock' : ([...stocks][0] ?? null),
    image: text('image'),
    priceGap,
  };
}
