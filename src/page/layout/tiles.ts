import type { Element } from 'domhandler';
import { elementsNamed, type Page } from '../page.js';
import { textOf } from '../text.js';
import { childrenOf, closest, contains, countWithin, endOf, orderOf, parentOf, within } from '../tree.js';
import type { Amount } from './amounts.js';

/** How many ancestors of a price are searched for its card. */
const DEEPEST_CARD = 9;
const DEEPEST_LONE_CARD = 4;
const LARGEST_LONE_CARD = 40;
/** In elements. A buy box can share its first class with the cards far below it. */
const LARGEST_SCATTERED_CARD = 200;
const CARD_NAME = /product[-_]*(card|item|tile|box|teaser)|(grid|list)[-_]*item/i;
const LINKS_TRIED = 8;
const MOST_AMOUNTS_IN_CARD = 8;
/** Similar elements that lack pictures, or are not siblings, are cards only with this many different links. */
const FEWEST_PLAIN_CARDS = 3;
/** A card's size may differ from the median by this factor, and by `SIZE_SLACK` elements more. */
const SIZE_FACTOR = 3;
const SIZE_SLACK = 5;
/** A path as short as `/index.php` may serve many products, so a link to it with a query leads elsewhere. */
const LONGEST_GENERIC_PATH = 12;
const LINK_TEXT_READ = 40;

/** Finds the cards of other products: similar siblings that each hold a price and a link to a different page. */
export class TileFinder {
  private readonly tilesByParent = new Map<Element, Set<Element>>();
  private readonly amountElements: Element[];
  private readonly images: Element[];
  private readonly scattered: Set<Element>;

  constructor(
    private readonly page: Page,
    private readonly heading: Element | null,
    amounts: readonly Amount[],
  ) {
    this.amountElements = amounts
      .map(({ piece }) => piece.element)
      .sort((a, b) => (a.startIndex ?? 0) - (b.startIndex ?? 0));
    this.images = elementsNamed(page, 'img', 'picture');
    this.scattered = this.findScatteredCards();
  }

  /** The card that the element is in, if any. */
  tileOf(element: Element): Element | null {
    let card: Element | null = element;
    for (let level = 0; card && level <= DEEPEST_CARD; level++) {
      const parent = parentOf(card);
      if (!parent || (this.heading && contains(card, this.heading))) return null;
      if (
        this.scattered.has(card) ||
        (level <= DEEPEST_LONE_CARD && this.isLoneCard(card)) ||
        this.tilesIn(parent).has(card)
      )
        return card;
      card = parent;
    }
    return null;
  }

  private tilesIn(parent: Element): Set<Element> {
    const known = this.tilesByParent.get(parent);
    if (known) return known;
    const tiles = new Set<Element>();
    this.tilesByParent.set(parent, tiles);
    if (countWithin(parent, this.amountElements) < 2 || countWithin(parent, this.page.anchors) < 2) return tiles;

    const byShape = new Map<string, { card: Element; link: string }[]>();
    for (const card of childrenOf(parent)) {
      if (countWithin(card, this.amountElements) === 0 || (this.heading && contains(card, this.heading))) continue;
      const link = this.linkOf(card);
      if (!link) continue;
      // Cards come from one template, so their links have the same class and depth. The rows of a buy box do not.
      const shape = `${tileSignatureOf(card)} ${tileSignatureOf(link)} ${depthBelow(card, link)}`;
      const cards = byShape.get(shape) ?? [];
      byShape.set(shape, cards);
      cards.push({ card, link: link.attribs.href as string });
    }
    for (const likes of byShape.values()) {
      const cards = withoutOutsized(likes);
      // Two rows of a buy box can each hold an amount and a link, so a pair needs pictures or a list.
      const isPictured = cards.every(({ card }) => card.name === 'li' || countWithin(card, this.images) > 0);
      if (new Set(cards.map(({ link }) => link)).size >= (isPictured ? 2 : FEWEST_PLAIN_CARDS))
        for (const { card } of cards) tiles.add(card);
    }
    return tiles;
  }

  /** The last page of a category may hold one card: a list item that opens with a link to its product. */
  private isLoneCard(card: Element): boolean {
    const isItem = card.name === 'li' || card.name === 'article' || CARD_NAME.test(card.attribs.class ?? '');
    if (!isItem || endOf(card) - orderOf(card) > LARGEST_LONE_CARD) return false;
    const [amount] = within(card, this.amountElements, (element) => element);
    const link = amount && this.linkOf(card);
    return (
      !!link &&
      orderOf(link) <= orderOf(amount) &&
      !/\.(jpe?g|png|webp)|cart|basket/i.test(link.attribs.href ?? '') &&
      /\p{L}{3}|^$/u.test(textOf(link, { limit: LINK_TEXT_READ }))
    );
  }

  /**
   * Finds similar cards that are not siblings, as in a grid with one card in each row, or in the slides of a carousel.
   */
  private findScatteredCards(): Set<Element> {
    const byShape = new Map<string, Map<Element, string>>();
    for (const element of this.amountElements) {
      const card = closest(
        element,
        (part) => countWithin(part, this.images) > 0 && countWithin(part, this.page.anchors) > 0,
        DEEPEST_CARD,
      );
      if (
        !card ||
        (this.heading && contains(card, this.heading)) ||
        endOf(card) - orderOf(card) > LARGEST_SCATTERED_CARD ||
        countWithin(card, this.amountElements) > MOST_AMOUNTS_IN_CARD
      )
        continue;
      const shape = `${tileSignatureOf(card)} ${tileSignatureOf(element)}`;
      const cards = byShape.get(shape) ?? new Map<Element, string>();
      const link = card.attribs.class || card.name !== 'div' ? this.linkOf(card) : undefined;
      if (link) byShape.set(shape, cards.set(card, link.attribs.href as string));
    }
    return new Set(
      [...byShape.values()].flatMap((cards) =>
        new Set(cards.values()).size >= FEWEST_PLAIN_CARDS ? [...cards.keys()] : [],
      ),
    );
  }

  private linkOf(card: Element): Element | undefined {
    return within(card, this.page.anchors, (anchor) => anchor)
      .slice(0, LINKS_TRIED)
      .find(({ attribs }) => leadsElsewhere(attribs.href, this.page));
  }
}

function depthBelow(outer: Element, inner: Element): number {
  let depth = 0;
  for (let part: Element | null = inner; part && part !== outer; part = parentOf(part)) depth++;
  return depth;
}

/** Cards are of about one size. A page's columns and sections can share a class too, but differ widely. */
function withoutOutsized<Entry extends { card: Element }>(entries: Entry[]): Entry[] {
  const sizeOf = ({ card }: Entry): number => endOf(card) - orderOf(card) + 1;
  const median = entries.map(sizeOf).sort((a, b) => a - b)[(entries.length - 1) >> 1] ?? 0;
  return entries.filter(
    (entry) => sizeOf(entry) <= SIZE_FACTOR * median + SIZE_SLACK && sizeOf(entry) >= median / SIZE_FACTOR - SIZE_SLACK,
  );
}

function tileSignatureOf({ name, attribs }: Element): string {
  return `${name}.${(attribs.class ?? '').trim().split(/\s/, 1)[0]?.replace(/\d+/g, '')}`;
}

export function leadsElsewhere(href: string | undefined, page: Page): boolean {
  if (!href || /^\s*(#|\?|javascript:|$)/i.test(href)) return false;
  const [path = ''] = href.split('#');
  return (
    !path.endsWith(page.url.pathname + page.url.search) &&
    !(page.url.pathname.length > LONGEST_GENERIC_PATH && path.includes(`${page.url.pathname}?`) && !page.url.search)
  );
}
