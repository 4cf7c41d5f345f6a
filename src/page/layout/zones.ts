import type { Element } from 'domhandler';
import { rawNamesOf, toWords } from './names.js';

/** What part of the page an element is in. An element inherits its ancestors' zones. */
export const Zone = {
  hidden: 1,
  /** Header, navigation, footer, basket and cookie notice: the same on every page. */
  frame: 2,
  /** Carousels, upsells and accessories. */
  related: 4,
  reviews: 8,
  dialog: 16,
  struck: 32,
  breadcrumbs: 64,
  /** An option of a select. */
  option: 128,
  /** Named as a description, whether the product's or not. */
  description: 256,
} as const;

const ZONE_OF_TAG: ReadonlyMap<string, number> = new Map([
  ['nav', Zone.frame],
  ['footer', Zone.frame],
  ['dialog', Zone.dialog],
  ['del', Zone.struck],
  ['s', Zone.struck],
  ['strike', Zone.struck],
  ['select', Zone.option],
]);

const ZONE_OF_ROLE: ReadonlyMap<string, number> = new Map([
  ['navigation', Zone.frame],
  ['contentinfo', Zone.frame],
  ['banner', Zone.frame],
  ['dialog', Zone.dialog],
  ['tooltip', Zone.dialog],
]);

const ZONE_NAMES: [number, RegExp][] = [
  [
    Zone.frame,
    /(^| )(site-|page-|main-|global-)?footer( |$)|(^| )(site-|main-|global-|top-)(header|nav|menu|bar)|\b(mega-?menu|navbar|mini-?(cart|basket)|(cart|basket|bag)-(drawer|dropdown|preview|total|summary|popup|notification)|(header|side|drawer|ajax|block)-?(cart|basket)|cookies?|announcement|newsletter)\b/,
  ],
  [
    Zone.related,
    /\b(related|recommend\w*|recos?|up-?sell\w*|cross-?sell\w*|xsell\w*|similar|also-(bought|like|viewed)|recently|last-(seen|viewed)|viewed|bought-together|complementary|accessor(y|ies)|zubehoer|best-?sellers?|top-?sellers?|sponsored|suggest\w*|product-(carousel|miniature|tile|recs)|products-(carousel|slider|grid)|add-?ons?|replacement|successor|alternative-products?|products?-nav|product-(prev|next)|(prev|next)-product)\b/,
  ],
  [
    Zone.reviews,
    /(^| )(product-|customer-)?(reviews|comments|testimonials?)\b|\breview-(item|list|body|content|text)\b/,
  ],
  [Zone.dialog, /\b(modal|popup|popover|tooltip|lightbox|offcanvas)\b/],
  [
    Zone.struck,
    /(^|[ -])(line-?through|strike|strike-?(through|thru|out)|striked|stroke-price|struck|crossed(-out)?)\b/,
  ],
  [Zone.breadcrumbs, /bread-?crumb/],
  [Zone.description, /descri[pzc]|\bdesc\b|beschreibung/],
];
/** A quick filter that rejects most class names before the exact patterns above are tried. */
const MAY_NAME_ZONE =
  /foot|head|nav|menu|bar\b|cart|basket|bag|cookie|announce|newsl|rela|repla|succes|altern|prev|next|rec[eos]|sell|simil|also|seen|viewed|togeth|complem|accessor|zubeh|spons|sugg|carous|miniat|tile|slider|grid|add[-_]?on|review|comment|testim|modal|pop|toolt|lightb|offcan|through|str[iuo]|cross|crumb|desc|beschr|hid|none/i;
/** `has-tooltip` and `price--no-strike` say what an element holds or lacks, not what it is. */
const MODIFIER = /\b(has|with|without|no|not)-\S*|(?<=price-)add-?on/g;
/**
 * Class names that hide an element, perhaps with a short prefix as in `is-hidden`. Prefixes for a screen size
 * (`sm-hidden`), overflow (`o-hidden`) or screen-reader text (`v-hidden`) do not count.
 */
const HIDDEN_NAME =
  /(^|\s)(((?!(xs|sm|md|lg|xx?l|[msldtxyv]|sp|pc|tb|mob|tab|sr|vis|not?|un|can|o[fvxy]{0,2})[-_])[a-z]{0,3}[-_])?(hidden|hide)|\S+--hidden|d-none|display-?none)(\s|$)/;
const SHOWN_ON_WIDE_SCREENS = /(^|\s)(\w+:(block|flex|grid|inline|table)|d-(sm|md|lg|xl)-(block|flex|inline|table))/;

/**
 * Gives the zones that an element starts, without those that it inherits. Results are cached, since pages repeat their
 * class names.
 */
export class ZoneReader {
  private readonly byNames = new Map<string, number>();
  /** Elements with the same start tag share their attributes. */
  private readonly byStartTag = new Map<Element['attribs'], number>();

  constructor(
    private readonly struckClasses: ReadonlySet<string>,
    private readonly styled: ReadonlyMap<Element, number> = new Map(),
  ) {}

  zonesOf(element: Element): number {
    let zones = this.byStartTag.get(element.attribs);
    if (zones === undefined) {
      zones = this.readStartTag(element);
      this.byStartTag.set(element.attribs, zones);
    }
    return this.styled.size > 0 ? zones | (this.styled.get(element) ?? 0) : zones;
  }

  private readStartTag(element: Element): number {
    const { style, role, hidden, id, itemprop } = element.attribs;
    let zones = (ZONE_OF_TAG.get(element.name) ?? 0) | this.zonesOfNames(rawNamesOf(element));
    if (itemprop === 'description') zones |= Zone.description;
    if (role) zones |= ZONE_OF_ROLE.get(role) ?? 0;
    // React streams finished parts of a page in hidden holders, and moves them into place.
    if (hidden !== undefined && !id?.startsWith('S:')) zones |= Zone.hidden;
    // Alpine.js hides it until its condition holds.
    if (element.attribs['x-cloak'] !== undefined && element.attribs['x-show']) zones |= Zone.hidden;
    if (style) {
      if (/display\s*:\s*none|visibility\s*:\s*hidden/i.test(style)) zones |= Zone.hidden;
      if (/line-through/i.test(style)) zones |= Zone.struck;
    }
    if (element.name === 'nav' && /breadcrumb/i.test(element.attribs['aria-label'] ?? '')) zones |= Zone.breadcrumbs;
    return zones;
  }

  /**
   * A cheaper `zonesOf` for elements in the frame. Menus are a large part of a page, and only breadcrumbs and currency
   * pickers are read there.
   */
  zonesInFrame(element: Element): number {
    if (element.name === 'select') return Zone.option;
    return element.name === 'nav' || element.attribs.class?.includes('rumb') ? this.zonesOf(element) : 0;
  }

  private zonesOfNames(names: string): number {
    if (names === '') return 0;
    let zones = this.byNames.get(names);
    if (zones === undefined) {
      zones = MAY_NAME_ZONE.test(names) ? readNames(names) : 0;
      if (this.struckClasses.size > 0 && names.split(/\s+/).some((name) => this.struckClasses.has(name)))
        zones |= Zone.struck;
      this.byNames.set(names, zones);
    }
    return zones;
  }
}

function readNames(names: string): number {
  // A utility class such as `group-hover:line-through` applies only in some state.
  const words = toWords(names.includes(':') ? names.replace(/\S*:\S*/g, '') : names).replace(MODIFIER, '');
  // The first test only spares most names the slow second one.
  const isHidden = /hid|none/.test(names) && HIDDEN_NAME.test(names) && !SHOWN_ON_WIDE_SCREENS.test(names);
  return ZONE_NAMES.reduce<number>(
    (zones, [zone, name]) => (name.test(words) ? zones | zone : zones),
    isHidden ? Zone.hidden : 0,
  );
}
