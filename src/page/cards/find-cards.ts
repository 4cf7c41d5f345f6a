import type { Element } from 'domhandler';
import type { Layout } from '../layout/layout.js';
import { Zone } from '../layout/zones.js';
import { childrenOf, contains, countWithin, endOf, orderOf, parentOf } from '../tree.js';
import { type CardLinks, chooseLink } from './card-links.js';

/** How many ancestors of a price are searched for the link to its product. */
const DEEPEST_PRICE = 12;
/** In elements. Cards that hold a whole quick-view form are this large. */
const LARGEST_CARD = 1_500;
/** Pieces of text such as "New" and "-20%", which stand before a card's link. */
const MOST_BADGES = 2;
const CARD_NAME = /product[-_]*(card|item|tile|box|teaser|thumb|miniature)|(grid|list)[-_]*item|(^|\s)card(\s|$)/i;
/** Class names that tell one row of a grid from the next. */
const POSITION_NAME = /\d|odd|even|first|last|active|current|clone|visible|loaded|animat/i;

/** The smallest element that holds both a price and a link to its product. */
interface Core {
  element: Element;
  target: string;
}

/** Gives each position in a page's template a number, so that all the cards of one list get the same number. */
export class TemplatePlaces {
  private readonly numbers = new Map<string, number>();
  private readonly paths = new Map<Element, number>();

  /** The element's own classes do not count, since a card's say whether it is on sale or sold out. */
  of(element: Element): number {
    return this.numberFor(`${this.pathOf(parentOf(element))} ${element.name}`);
  }

  private pathOf(element: Element | null): number {
    if (!element) return -1;
    let path = this.paths.get(element);
    if (path === undefined) {
      const { class: classes = '', id = '' } = element.attribs;
      const names = `${id} ${classes}`.split(/\s+/).filter((name) => name && !POSITION_NAME.test(name));
      path = this.numberFor(`${this.of(element)}.${names.join('.')}`);
      this.paths.set(element, path);
    }
    return path;
  }

  private numberFor(key: string): number {
    if (!this.numbers.has(key)) this.numbers.set(key, this.numbers.size);
    return this.numbers.get(key) as number;
  }
}

/** Finds the element of each card on a page, whatever list it is in. */
export class CardFinder {
  readonly places = new TemplatePlaces();

  constructor(
    private readonly layout: Layout,
    private readonly links: CardLinks,
  ) {}

  /** The cards around the seeds, which are elements in document order that only a card would hold. */
  around(seeds: Element[]): Element[] {
    const cores = this.findCores(seeds);
    const chains = cores.map((_, index) => this.enclosing(cores, index));
    const votes = new Map<number, number>();
    for (const place of chains.flat().map((element) => this.places.of(element)))
      votes.set(place, (votes.get(place) ?? 0) + 1);
    // A grid row that holds one card looks like a card itself. The template position that most cards share is chosen.
    const votesFor = (element: Element): number => votes.get(this.places.of(element)) ?? 0;
    const cards = chains.map((chain) =>
      chain.some((element) => votesFor(element) > 1)
        ? chain.reduce((best, outer) => (votesFor(outer) >= votesFor(best) ? outer : best))
        : this.loneCardIn(chain),
    );
    return [...new Set(cards)];
  }

  /**
   * A lone card is the list item around its core, unless the item opens with more text than a few badges, such as a
   * box's title.
   */
  private loneCardIn(chain: Element[]): Element {
    const core = chain[0] as Element;
    const item = chain.find(isListItem);
    return item && this.layout.placeOf(core) - this.layout.placeOf(item) <= MOST_BADGES ? item : core;
  }

  private findCores(seeds: Element[]): Core[] {
    const holders = new Set(seeds.flatMap((seed) => this.holderOf(seed, seeds) ?? []));
    const cores = [...holders]
      .sort((a, b) => orderOf(a) - orderOf(b))
      .map((element) => ({ element, target: chooseLink(this.links.within(element))?.target ?? '' }));
    // The nearest link to an amount in a banner may be in the grid below it. That core would contain the whole grid, so
    // it is dropped.
    const isCard = ({ element, target }: Core, index: number): boolean => {
      for (let at = index + 1; at < cores.length && contains(element, (cores[at] as Core).element); at++)
        if (cores[at]?.target !== target) return false;
      return true;
    };
    let outer: Element | undefined;
    return cores.filter(isCard).filter(({ element }) => {
      if (outer && contains(outer, element)) return false;
      outer = element;
      return true;
    });
  }

  /** The nearest ancestor that has a link and a picture or title, or else the nearest that has a link with text. */
  private holderOf(seed: Element, seeds: Element[]): Element | null {
    let plain: Element | null = null;
    let part: Element | null = seed;
    for (let level = 0; part && level < DEEPEST_PRICE && this.mayBeCard(part); level++, part = parentOf(part)) {
      const links = this.links.within(part);
      if (links.length === 0) continue;
      // An element with only a text link is the whole card if its neighbours have prices and links of their own.
      if (plain && this.hasNeighbourCard(plain, part, seeds)) return plain;
      if (links.some(({ hasPicture, isTitle }) => hasPicture || isTitle) || this.links.hasPicture(part)) return part;
      plain ??= part;
    }
    return plain && this.links.within(plain).some(({ text }) => /\p{L}/u.test(text)) ? plain : null;
  }

  private hasNeighbourCard(card: Element, outer: Element, seeds: Element[]): boolean {
    if (countWithin(outer, seeds) === countWithin(card, seeds)) return false;
    return childrenOf(outer).some(
      (child) => !contains(child, card) && countWithin(child, seeds) > 0 && this.links.within(child).length > 0,
    );
  }

  /** The core and the elements around it that hold no other product, innermost first. */
  private enclosing(cores: Core[], index: number): Element[] {
    const { element, target } = cores[index] as Core;
    // A card may show its price twice, once for each size of screen.
    const others = [-1, 1].flatMap((step) => {
      const next = cores[index + step];
      return (next?.target === target ? cores[index + 2 * step] : next) ?? [];
    });
    const chain = [element];
    for (let outer = parentOf(element); outer && this.mayBeCard(outer); outer = parentOf(outer)) {
      const inner = chain.at(-1) as Element;
      if (others.some((other) => contains(outer, other.element)) || this.hasUnpricedTwin(inner, outer, target)) break;
      chain.push(outer);
    }
    return chain;
  }

  private hasUnpricedTwin(inner: Element, outer: Element, target: string): boolean {
    if (!this.links.hasPicture(inner)) return false;
    return childrenOf(outer).some(
      (child) =>
        child !== inner &&
        isShapedLike(child, inner) &&
        this.links.hasPicture(child) &&
        (chooseLink(this.links.within(child))?.target ?? target) !== target,
    );
  }

  private mayBeCard(element: Element): boolean {
    const { heading } = this.layout;
    // On a page with no heading of its own, a card's linked name may have been chosen as the heading.
    const holdsHeading = heading?.name === 'h1' && contains(element, heading) && !this.isLinked(heading);
    return (
      !holdsHeading &&
      !/^(body|main|html)$/.test(element.name) &&
      endOf(element) - orderOf(element) <= LARGEST_CARD &&
      !(this.layout.zonesOf(element) & Zone.frame)
    );
  }

  private isLinked(heading: Element): boolean {
    return this.links.within(heading).length > 0;
  }
}

export function isListItem({ name, attribs }: Element): boolean {
  return name === 'li' || name === 'article' || name === 'tr' || CARD_NAME.test(attribs.class ?? '');
}

/** Whether two elements have one tag and open with one class, as the cards of a list do. */
export function isShapedLike(a: Element, b: Element): boolean {
  const tagAndClassOf = ({ name, attribs }: Element): string =>
    `${name}.${(attribs.class ?? '')
      .trim()
      .split(/\s/, 1)[0]
      ?.replace(/\d+|odd|even/gi, '')}`;
  return tagAndClassOf(a) === tagAndClassOf(b);
}
