import type { Element } from 'domhandler';
import type { Layout } from '../../../page/layout/layout.js';
import { rawNamesOf, toWords } from '../../../page/layout/names.js';
import { Zone } from '../../../page/layout/zones.js';
import { contains, parentOf } from '../../../page/tree.js';

/** Bit flags for what an element holds, going by its own class names and those of its ancestors. */
export const Section = {
  specifications: 1,
  features: 2,
  /** Delivery, payment, the seller, size charts, questions and comparisons. */
  terms: 4,
  /** A footer or side column that the layout's zones did not catch. */
  margin: 8,
} as const;

const SECTION_NAMES: [number, RegExp][] = [
  [
    Section.specifications,
    /\b(specs?|spe[cz][iy]fi\w+|attributes?|attrs?|propert(y|ies)|props?|[ck]h?ara[ck]teri\w+|param(s|et\w+)?|tech\w*|data-?sheet|eigenschaften|merkmale|additional-info\w*|detail-?bullets|nutrition\w*)\b/,
  ],
  [Section.features, /\b(features?|highlights?|bullets?|benefits?|usps?|key-points|selling-points)\b/],
  [
    Section.terms,
    /\b(shipping|delivery|versand\w*|returns?|payments?|instal+ments?|financ\w+|seller|merchant|(store|shop|vendor|company)-(info|details|locator|hours)|contacts?|siz(e|ing)-?(chart|guide|table)|faqs?|questions?|compar(e|ison)|login|share|disclaimer|reviews?-(summary|form|wrapper)|histogram|rating-(bars?|breakdown|distribution)|countdown|(tier|volume|bulk|quantity)-(price|pricing|discount)s?)\b/,
  ],
  [Section.margin, /(?<!(card|modal|panel|product|tab|table|accordion)-)\bfooter\b|\bside-?box/],
];
/** A quick filter that rejects most class names before the exact patterns above are tried. */
const MAY_NAME_SECTION =
  /spe[cz]|attr|prop|ara[ck]t|param|tech|sheet|eigens|merkm|additi|bullet|nutri|featur|highl|benef|usp|points|ship|deliv|versand|return|pay|instal|financ|seller|merch|store|shop|vendor|compa|contact|siz|faq|quest|login|share|discl|review|histo|rating|countd|tier|volume|bulk|quant|foot|sideb/i;
const ELSEWHERE = Zone.frame | Zone.related | Zone.reviews | Zone.option | Zone.breadcrumbs;

/** The part of a page that describes its own product. */
export class ProductArea {
  private readonly sections = new Map<Element, number>();
  private readonly byNames = new Map<string, number>();
  /** Without a heading, distances are counted from the first price. */
  private readonly anchor: number;

  constructor(readonly layout: Layout) {
    this.anchor = layout.amounts.find(({ piece }) => !(piece.zones & ELSEWHERE))?.first ?? 0;
  }

  distanceOf(place: number): number {
    const { layout } = this;
    return layout.heading ? layout.distanceFromHeading(place) : Math.abs(layout.stepsBetween(this.anchor, place));
  }

  /** Whether the zones allow product details. This is a cheaper and looser test than `holds`. */
  mayHold(zones: number): boolean {
    return !(zones & ELSEWHERE);
  }

  holds(element: Element): boolean {
    return (
      this.mayHold(this.layout.zonesOf(element)) &&
      !(this.sectionsOf(element) & Section.margin) &&
      !this.layout.tiles.tileOf(element)
    );
  }

  /** The sections that an element is in. The class names of the heading's ancestors are ignored. */
  sectionsOf(element: Element | null): number {
    if (!element || element.name === 'body') return 0;
    let sections = this.sections.get(element);
    if (sections === undefined) {
      const { heading } = this.layout;
      const isOuter = heading !== null && contains(element, heading);
      sections = isOuter ? 0 : this.named(element, this.sectionsOf(parentOf(element)));
      this.sections.set(element, sections);
    }
    return sections;
  }

  private named(element: Element, inherited: number): number {
    const names = rawNamesOf(element);
    let own = this.byNames.get(names);
    if (own === undefined) {
      const words = MAY_NAME_SECTION.test(names) ? toWords(names) : '';
      own = words ? SECTION_NAMES.reduce((all, [section, name]) => (name.test(words) ? all | section : all), 0) : 0;
      this.byNames.set(names, own);
    }
    return inherited | own;
  }
}
