import type { Element } from 'domhandler';
import { hasWording } from '../../values/wording.js';
import type { Layout } from '../layout/layout.js';
import { namesOf } from '../layout/names.js';
import { Zone } from '../layout/zones.js';
import { elementsNamed, type Page } from '../page.js';
import { closest, contains, parentOf, UpTo } from '../tree.js';
import { isHeading, TITLE_NAME } from './card-links.js';

const CAROUSEL_NAME = /\b(carousel|slider|swiper|slick|owl|splide|glide|flickity|bxslider|slideshow)\b/;
const PROMOTION_NAME =
  /\b(related|recommend\w*|up-?sell\w*|cross-?sell\w*|similar|also-(bought|like|viewed|purchased)|recently|last-(seen|viewed)|viewed|best-?sellers?|top-?sellers?|whats-new|specials-default|featured-products)\b/;
const COLUMN_NAME =
  /\b(side-?(bar|box|column|col|panel)|aside|(left|right)-(box|column|col)|(column|col)-(left|right)|nav-column)\b/;
/** A grid's column of at most a third of the page's width. */
const NARROW_COLUMN = /\bcol-(sm|md|lg|xl)-[234]\b/;
/** `has-sidebar` and `no-slider` say what an element holds or lacks, not what it is. */
const MODIFIER = /\b(has|with|without|no|not)-\S*/g;
/** In pieces of text: a box's title, and perhaps a "see all" link and two arrows, stand before its first card. */
const TITLE_REACH = 4;
const LONGEST_TITLE = 60;

/** Tells the parts of a page that show products other than those of its main list. */
export class SideBoxes {
  private readonly known = new Map<Element, boolean>();
  private readonly subject: Element | null;
  private readonly contentPieces: number;

  constructor(
    page: Page,
    private readonly layout: Layout,
  ) {
    this.subject = layout.heading ?? elementsNamed(page, 'main')[0] ?? null;
    this.contentPieces = layout.pieces.reduce((count, { zones }) => count + (zones & Zone.frame ? 0 : 1), 0);
  }

  /** Whether the card is in a carousel, a side column, or a box that is named as a promotion. */
  holds(card: Element): boolean {
    const parent = parentOf(card);
    if (!parent || (this.subject && contains(parent, this.subject))) return false;
    let isSide = this.known.get(parent);
    if (isSide === undefined) {
      isSide = this.isNamedAsSide(parent) || this.holds(parent);
      this.known.set(parent, isSide);
    }
    return isSide;
  }

  /** Whether a title such as "You may also like" stands just before the card. */
  isUnderSideTitle(card: Element): boolean {
    const { pieces, heading } = this.layout;
    const place = this.layout.placeOf(card);
    for (const { text, element, control, zones } of pieces.slice(Math.max(0, place - TITLE_REACH), place).reverse()) {
      // A category may itself be called "Best sellers".
      if ((heading && contains(heading, element)) || closest(element, ({ name }) => name === 'h1', UpTo.grandparent))
        return false;
      // "Best sellers" is also a way to sort.
      if (control || zones & (Zone.option | Zone.frame | Zone.breadcrumbs) || text.length > LONGEST_TITLE) continue;
      const isTitle = closest(
        element,
        (part) => isHeading(part) || TITLE_NAME.test(part.attribs.class ?? ''),
        UpTo.parent,
      );
      if (isTitle && text !== this.layout.name && hasWording(text, 'related')) return true;
    }
    return false;
  }

  private isNamedAsSide(element: Element): boolean {
    if (element.name === 'body' || element.name === 'html') return false;
    const names = namesOf(element).replace(MODIFIER, '');
    if (CAROUSEL_NAME.test(names) || PROMOTION_NAME.test(names)) return true;
    const row = parentOf(element);
    if (NARROW_COLUMN.test(names) && row && this.subject && contains(row, this.subject)) return true;
    if (element.name === 'aside' || element.attribs.role === 'complementary') return true;
    if (!COLUMN_NAME.test(names)) return false;
    // In a layout of two columns, the "right column" is the content.
    return this.layout.placeAfter(element) - this.layout.placeOf(element) < this.contentPieces / 2;
  }
}
