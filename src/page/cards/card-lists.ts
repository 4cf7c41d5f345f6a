import type { Element } from 'domhandler';
import { readButtonWording } from '../../values/availability.js';
import { hasWording } from '../../values/wording.js';
import { type Layout, layoutOf } from '../layout/layout.js';
import { Zone } from '../layout/zones.js';
import { oncePerPage } from '../once-per-page.js';
import { elementsNamed, type Page } from '../page.js';
import { childrenOf, closest, contains, countWithin, orderOf, parentOf } from '../tree.js';
import { type CardLink, CardLinks, chooseLink } from './card-links.js';
import { CardFinder, isListItem, isShapedLike } from './find-cards.js';
import { SideBoxes } from './side-boxes.js';

/** The part of a page that shows one product of a list. */
export interface CardElement {
  element: Element;
  url: URL;
  /** The card's links to its product. */
  links: CardLink[];
}

export interface CardLists {
  /** The list that the page is about, in order, each product once. Empty when the page's own offer comes first. */
  main: CardElement[];
  /** The content's other lists. */
  lesser: CardElement[];
  /** Carousels, side boxes and titled promotions. */
  side: CardElement[];
  /** The page offers a product of its own before any list. */
  isOwnOfferFirst: boolean;
}

const UNSEEN = Zone.hidden | Zone.dialog;
const NOT_IN_A_CARD = Zone.frame | Zone.breadcrumbs | Zone.option;
/** An amount with more text than this is in a headline or a sentence. */
const LONGEST_LABEL = 40;
const LONGEST_NOTICE = 60;
/** A link that this many cards of a list have leads to a brand or to the terms of delivery. */
const SHARED_BY = 3;
/** This many similar cards are accepted as a list without further checks. */
const SURELY_A_LIST = 3;
/** The most pieces of text that a card may hold when it is the only one of its list. */
const LARGEST_LONE_CARD = 25;
/**
 * A card's weight is multiplied by this for each of: being hidden, standing above the heading, and having no picture or
 * title.
 */
const LESSER_CARD_WEIGHT = 0.3;

/** A page's lists of product cards. This is the only place that decides which of them is the main one. */
export const cardListsOf = oncePerPage((page: Page): CardLists => {
  const layout = layoutOf(page);
  const links = new CardLinks(page);
  const finder = new CardFinder(layout, links);
  const priced = layout.amounts
    .filter(({ piece, raw }) => !(piece.zones & NOT_IN_A_CARD) && piece.text.length - raw.length <= LONGEST_LABEL)
    .map(({ piece }) => piece.element);
  const lists = findLists(page, finder, links, priced);
  if (lists.main.length > 0 || lists.isOwnOfferFirst) return lists;
  const unpriced = findLists(page, finder, links, findOffersWithoutPrice(layout));
  return unpriced.main.length > 1 ? { ...lists, main: unpriced.main } : lists;
});

function findLists(page: Page, finder: CardFinder, links: CardLinks, seeds: Element[]): CardLists {
  const layout = layoutOf(page);
  const elements = finder.around(seeds.toSorted((a, b) => orderOf(a) - orderOf(b)));
  const sideBoxes = new SideBoxes(page, layout);
  const byPlace = new Map<number, Element[]>();
  const titledParents = new Set<Element | null>();
  for (const element of elements) {
    if (sideBoxes.isUnderSideTitle(element)) titledParents.add(parentOf(element));
    if (sideBoxes.holds(element) || titledParents.has(parentOf(element))) continue;
    const place = finder.places.of(element);
    byPlace.set(place, byPlace.get(place) ?? []);
    byPlace.get(place)?.push(element);
  }
  const [best = [], ...lesser] = [...byPlace.values()]
    .filter((list) => isList(layout, withLinks(list, links)))
    .map((list) => ({ list, weight: listWeightOf(layout, withLinks(list, links)) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ list }) => list);
  const isOwnOfferFirst = followsOwnOffer(layout, best[0], elements);
  // A promoted card has markup of its own, but stands among the others.
  const [start, end] = [best[0], best.at(-1)].map((card) => (card ? orderOf(card) : 0)) as [number, number];
  const amongBest = lesser
    .flat()
    .filter((card) => orderOf(card) > start && orderOf(card) < end && links.hasPicture(card));
  const main = isOwnOfferFirst ? [] : [...best, ...amongBest];
  const inMain = new Set(main);
  const others = elements.filter((card) => !inMain.has(card));
  const unpriced = findUnpricedCards(page, main, finder).filter(
    (card) => countWithin(card, elements) === 0 && !sideBoxes.holds(card) && !titledParents.has(parentOf(card)),
  );
  // If only one of many similar elements has an amount, the list is one of articles, and the amount is in a headline.
  const isOnSale = main.length > 1 || unpriced.length < SURELY_A_LIST;
  const shown = withoutHiddenCopies(layout, isOnSale ? [...main, ...unpriced] : []).sort(
    (a, b) => orderOf(a) - orderOf(b),
  );
  const inContent = new Set([...byPlace.values()].flat());
  const cardsAmong = (test: (card: Element) => boolean): CardElement[] =>
    others.filter(test).flatMap((card) => withLinks([card], links));
  return {
    main: withLinks(shown, links),
    lesser: cardsAmong((card) => inContent.has(card)),
    side: cardsAmong((card) => !inContent.has(card)),
    isOwnOfferFirst,
  };
}

/**
 * The elements that say "Add to basket", "Sold out" or "Log in for prices". In a list without prices, they tell
 * products from categories.
 */
function findOffersWithoutPrice({ pieces }: Layout): Element[] {
  return pieces
    .filter(({ text, zones }) => !(zones & NOT_IN_A_CARD) && text.length <= LONGEST_NOTICE)
    .filter(({ text, control }) => (control && readButtonWording(text)) || hasWording(text, 'priceOnRequest'))
    .map(({ element }) => element);
}

/** Whether the cards are a real list. A buy box with a link to the terms of delivery can look like a single card. */
function isList(layout: Layout, cards: CardElement[]): boolean {
  if (cards.length >= SURELY_A_LIST) return true;
  return cards.every(({ element, links }) => {
    const [hasPicture, isNamed] = [
      links.some((link) => link.hasPicture),
      links.some(({ text }) => /\p{L}{2}/u.test(text)),
    ];
    const opensWithLink = links.some((link) => layout.placeOf(link.element) === layout.placeOf(element));
    const isTitled = links.some(({ isTitle }) => isTitle);
    return (
      !(layout.heading && contains(element, layout.heading) && !isTitled) &&
      !(layout.zonesOf(element) & UNSEEN) &&
      layout.placeAfter(element) - layout.placeOf(element) <= LARGEST_LONE_CARD &&
      ((hasPicture && isNamed) ||
        (isListItem(element) && (hasPicture || isTitled)) ||
        (opensWithLink && (isListItem(element) || isTitled || cards.length > 1)))
    );
  });
}

function listWeightOf(layout: Layout, cards: CardElement[]): number {
  return cards.reduce((sum, { element, links }) => {
    const isPlain = !links.some(({ hasPicture, isTitle }) => hasPicture || isTitle);
    const isUnseen = (layout.zonesOf(element) & UNSEEN) !== 0;
    const isAboveHeading = layout.heading?.name === 'h1' && orderOf(element) < orderOf(layout.heading);
    return sum + LESSER_CARD_WEIGHT ** [isPlain, isUnseen, isAboveHeading].filter(Boolean).length;
  }, 0);
}

/** On a product's page, a price and a buy button that are in no card come before the first list. */
function followsOwnOffer(layout: Layout, firstCard: Element | undefined, cards: Element[]): boolean {
  const start = layout.heading ? layout.placeOf(layout.heading) : 0;
  const end = firstCard && layout.placeOf(firstCard) >= start ? layout.placeOf(firstCard) : Infinity;
  const inCards = new Set(cards);
  const isOwn = (element: Element, place: number): boolean =>
    place >= start &&
    place < end &&
    !(layout.zonesOf(element) & (NOT_IN_A_CARD | UNSEEN)) &&
    !closest(element, (part) => inCards.has(part));
  return (
    layout.buttons.some(({ element, index }) => isOwn(element, index)) &&
    layout.amounts.some(({ element, first, piece }) => !piece.control && isOwn(element, first))
  );
}

/** Cards at the list's place in the template that show no price, as a sold-out product's may not. */
function findUnpricedCards(page: Page, priced: Element[], finder: CardFinder): Element[] {
  const [model] = priced;
  if (!model) return [];
  const known = new Set(priced);
  const place = finder.places.of(model);
  const parents = new Set(priced.map(parentOf));
  const rows = [...new Set([...parents].map((parent) => parent && parentOf(parent)))].flatMap((grid) =>
    grid ? childrenOf(grid) : [],
  );
  const hasPicture = (card: Element): boolean => countWithin(card, elementsNamed(page, 'img')) > 0;
  const needsPicture = hasPicture(model);
  return [...new Set([...parents, ...rows])]
    .flatMap((parent) => (parent ? childrenOf(parent) : []))
    .filter((card) => !known.has(card) && finder.places.of(card) === place && isShapedLike(card, model))
    .filter((card) => !needsPicture || hasPicture(card));
}

/** A list that is hidden as a whole is shown by a script. One card that is hidden is a template or filtered out. */
function withoutHiddenCopies(layout: Layout, cards: Element[]): Element[] {
  const shown = cards.filter((card) => !(layout.zonesOf(card) & UNSEEN));
  return shown.length > 0 ? shown : cards;
}

function withLinks(elements: Element[], reader: CardLinks): CardElement[] {
  const linksOfCards = elements.map((element) => reader.within(element));
  const uses = new Map<string, number>();
  for (const links of linksOfCards)
    for (const target of new Set(links.map((link) => link.target))) uses.set(target, (uses.get(target) ?? 0) + 1);
  const cards = new Map<string, CardElement>();
  for (const [index, links] of linksOfCards.entries()) {
    const chosen = chooseLink(links, (target) => (uses.get(target) ?? 0) >= SHARED_BY);
    if (!chosen || cards.has(chosen.url.href)) continue;
    const own = links.filter(({ target }) => target === chosen.target);
    cards.set(chosen.url.href, { element: elements[index] as Element, url: chosen.url, links: own });
  }
  return [...cards.values()];
}
