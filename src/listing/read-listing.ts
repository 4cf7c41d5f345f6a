import type { SiteConfig } from '../config/site-config.js';
import { pageKeyOf } from '../identity/same-page.js';
import { productHandleOf } from '../identity/same-product.js';
import type { Card, Listing } from '../model/listing.js';
import { type CardElement, cardListsOf } from '../page/cards/card-lists.js';
import { layoutOf } from '../page/layout/layout.js';
import type { Page } from '../page/page.js';
import { isRoundingOf } from '../values/money.js';
import { withCurrencies } from './card-currency.js';
import { readCardImage, readCardName, readCardStock } from './card-details.js';
import { readCardPrice } from './card-price.js';
import { readDescribedCards } from './described-cards.js';
import { findNextPage } from './pager.js';
import { findStatedCount } from './stated-count.js';

/** A page's main list of products, from its cards, its markup and its state. The result holds no part of the tree. */
export function readListing(page: Page, site?: SiteConfig): Listing {
  const { main, lesser, side, isOwnOfferFirst } = cardListsOf(page);
  const elements = main.map(({ element }) => element);
  const cards = isOwnOfferFirst ? [] : withCurrencies(page, readCards(page, main, site), site);
  const listed = new Set(cards.map(({ url }) => url));
  const unlistedUrlsOf = (others: CardElement[]): string[] =>
    [...new Set(others.map(({ url }) => url.href))].filter((url) => !listed.has(url));
  const nextPageUrl = cards.length > 0 ? findNextPage(page, elements) : null;
  const count = findStatedCount(layoutOf(page), elements);
  return {
    cards,
    sideUrls: unlistedUrlsOf(side),
    otherListUrls: unlistedUrlsOf(lesser),
    nextPageUrl,
    // If there are more pages, a count that equals the number of cards is the page size and not the total.
    statedCount: nextPageUrl && count === cards.length ? null : count,
  };
}

function readCards(page: Page, main: CardElement[], site: SiteConfig | undefined): Card[] {
  const marked = readDescribedCards(page, 'json-ld', site);
  if (main.length === 0) return readUnshownList(page, marked, site);
  const markupOf = createCardFinder(marked);
  const cards = main.map((card) => readCard(page, card, markupOf(card.url)));
  if (cards.some(({ priceGap }) => priceGap !== 'not-shown')) return cards;
  // Scripts fill in every price, from data that the page may hold already.
  const described = [...readDescribedCards(page, 'embedded-state', site), ...marked.filter(({ price }) => price)];
  const dataOf = createCardFinder(described);
  return cards.map((card) => {
    const { price, regularPrice, currency, priceGap } = dataOf(new URL(card.url)) ?? card;
    return { ...card, price, regularPrice, currency, priceGap };
  });
}

/**
 * Reads a list that scripts have yet to render. It must have prices, since menus and articles are marked up as lists
 * too.
 */
function readUnshownList(page: Page, marked: Card[], site: SiteConfig | undefined): Card[] {
  const inSideBoxes = new Set(cardListsOf(page).side.map(({ url }) => productHandleOf(url)));
  const isMainList = (cards: Card[]): boolean =>
    cards.some(({ priceGap }) => priceGap !== 'not-shown') &&
    !cards.every(({ url }) => inSideBoxes.has(productHandleOf(new URL(url))));
  if (isMainList(marked)) return marked;
  const stated = readDescribedCards(page, 'embedded-state', site);
  return stated.length > 1 && isMainList(stated) ? stated : [];
}

function readCard(page: Page, card: CardElement, marked: Card | undefined): Card {
  const layout = layoutOf(page);
  const name = readCardName(page, layout, card) ?? marked?.name ?? null;
  const { price, regular, gap, amounts } = readCardPrice(layout, card.element, name);
  const markedPrice = marked?.price;
  const isContradicted = !!price && !!markedPrice && !amounts.some(({ amount }) => isRoundingOf(amount, markedPrice));
  const shown = isContradicted ? null : price;
  return {
    url: card.url.href,
    name,
    price: shown?.amount ?? null,
    regularPrice: (shown && regular?.amount) ?? null,
    currency: (!isContradicted && marked?.currency) || ((price ?? amounts[0])?.currencyRaw ?? null),
    availability: readCardStock(layout, card.element, name) ?? marked?.availability ?? null,
    image: readCardImage(page, card) ?? marked?.image ?? null,
    priceGap: isContradicted ? 'doubt' : gap,
  };
}

/** Finds a card's description by its URL, or else by its handle if only one described product has that handle. */
function createCardFinder(described: Card[]): (url: URL) => Card | undefined {
  const byPage = new Map<string, Card>();
  const byHandle = new Map<string, Card | undefined>();
  for (const card of described) {
    const url = new URL(card.url);
    const handle = productHandleOf(url);
    byHandle.set(handle, byHandle.has(handle) && !byPage.has(pageKeyOf(url)) ? undefined : card);
    byPage.set(pageKeyOf(url), card);
  }
  return (url) => (byPage.size === 0 ? undefined : (byPage.get(pageKeyOf(url)) ?? byHandle.get(productHandleOf(url))));
}
