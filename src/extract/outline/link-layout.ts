import type { Element } from 'domhandler';
import { isSamePage } from '../../identity/same-page.js';
import { cardListsOf } from '../../page/cards/card-lists.js';
import { SideBoxes } from '../../page/cards/side-boxes.js';
import { type Layout, layoutOf } from '../../page/layout/layout.js';
import { rawNamesOf } from '../../page/layout/names.js';
import { Zone } from '../../page/layout/zones.js';
import { elementsNamed, type Page } from '../../page/page.js';
import { childrenOf, closest, contains, countWithin, parentOf, within } from '../../page/tree.js';

/**
 * `frame` is the same on every page, and `side` is a side column, a carousel or a promotion. `earlier` is for links
 * that the browser saw on a list's earlier pages, before a script replaced them.
 */
export type LinkZone = 'content' | 'side' | 'breadcrumbs' | 'frame' | 'earlier';

/**
 * - `submenu`: under the menu's entry for this page. `sibling`: in one menu with that entry.
 * - `subcategories`: in a box that is named so. `tile`: it has a picture. `item`: it is an item of a list.
 * - `in-card`: in a card of the main list, as its colours and its brand are.
 */
export type LinkPlace = 'submenu' | 'sibling' | 'subcategories' | 'tile' | 'item' | 'in-card';

/** The browser marks the holder of the `earlier` links with it. */
export const EARLIER_LINKS_ATTRIBUTE = 'data-shelfvote-earlier';

const SUBCATEGORIES_NAME = /sub-?_?categor|unterkategor|child-?_?categor|categor(y|ies)[-_]*children/i;
/** From a link up to its list item, and up to the box around its list. */
const LEVELS = { toItem: 2, toBox: 5 };
/** A header with fewer links is the title of the content. */
const FEWEST_LINKS_IN_SITE_HEADER = 4;
const MOST_OWN_ENTRIES = 10;
const MOST_LINKS_IN_TILE = 2;

/** Tells where on a page each link stands. */
export class LinkLayout {
  private readonly layout: Layout;
  private readonly sideBoxes: SideBoxes | null;
  private readonly zones = new Map<Element, LinkZone>();
  private readonly places = new Map<Element, LinkPlace>();

  /** `targets` are the page's links by element. Without them, as for a product, only the frame is told apart. */
  constructor(
    private readonly page: Page,
    targets: Map<Element, URL> | null,
  ) {
    this.layout = layoutOf(page);
    this.sideBoxes = targets && new SideBoxes(page, this.layout);
    for (const header of elementsNamed(page, 'header')) {
      const isOwn = this.layout.heading !== null && contains(header, this.layout.heading) && closest(header, isContent);
      if (!isOwn && countWithin(header, page.anchors) >= FEWEST_LINKS_IN_SITE_HEADER)
        this.mark(header, this.zones, 'frame');
    }
    if (!targets) return;
    this.markTitledBoxes();
    this.markMenus(targets);
    for (const { element } of cardListsOf(page).main) this.mark(element, this.places, 'in-card');
  }

  zoneOf(link: Element): LinkZone {
    if (parentOf(link)?.attribs[EARLIER_LINKS_ATTRIBUTE] !== undefined) return 'earlier';
    const zones = this.layout.zonesOf(link);
    if (zones & Zone.breadcrumbs) return 'breadcrumbs';
    if (zones & Zone.frame) return 'frame';
    return this.zones.get(link) ?? (this.sideBoxes?.holds(link) ? 'side' : 'content');
  }

  placeOf(link: Element): LinkPlace | null {
    if (!this.sideBoxes) return null;
    const inMenu = this.places.get(link);
    if (inMenu || this.layout.zonesOf(link) & Zone.frame) return inMenu ?? null;
    const isBox = (part: Element): boolean => part.name !== 'body' && SUBCATEGORIES_NAME.test(rawNamesOf(part));
    if (closest(link, isBox, LEVELS.toBox)) return 'subcategories';
    const pictures = elementsNamed(this.page, 'img');
    const holder = parentOf(link) ?? link;
    const isPictured =
      countWithin(holder, pictures) === 1 && countWithin(holder, this.page.anchors) <= MOST_LINKS_IN_TILE;
    if (isPictured || countWithin(link, pictures) > 0) return 'tile';
    return itemOf(link) ? 'item' : null;
  }

  /** Cards under a title such as "You may also like". */
  private markTitledBoxes(): void {
    const boxes = new Set<Element | null>();
    for (const { element } of cardListsOf(this.page).side) {
      if (this.sideBoxes?.isUnderSideTitle(element)) boxes.add(parentOf(element));
      if (boxes.has(parentOf(element))) this.mark(element, this.zones, 'side');
    }
  }

  private markMenus(targets: Map<Element, URL>): void {
    const { url, canonicalUrl } = this.page;
    const isOwn = (target: URL): boolean =>
      [url, canonicalUrl].some((own) => own?.pathname === target.pathname && isSamePage(own, target));
    const entries = [...targets]
      .filter(([link, target]) => isOwn(target) && !(this.layout.zonesOf(link) & Zone.breadcrumbs))
      .flatMap(([link]) => itemOf(link) ?? (isInRowOfLinks(link) ? link : []))
      .slice(0, MOST_OWN_ENTRIES);
    for (const entry of entries) this.mark(parentOf(entry) ?? entry, this.places, 'sibling');
    for (const entry of entries) this.mark(entry, this.places, 'submenu');
  }

  private mark<Mark>(box: Element, marks: Map<Element, Mark>, mark: Mark): void {
    for (const link of within(box, this.page.anchors, (anchor) => anchor)) marks.set(link, mark);
  }
}

function itemOf(link: Element): Element | null {
  return closest(link, ({ name }) => name === 'li', LEVELS.toItem);
}

/** A menu that is not written as a list. */
function isInRowOfLinks(link: Element): boolean {
  const siblings = childrenOf(parentOf(link) ?? link);
  return siblings.length > MOST_LINKS_IN_TILE && siblings.every(({ name }) => name === 'a' || name === 'br');
}

function isContent({ name }: Element): boolean {
  return name === 'main' || name === 'article' || name === 'section';
}
