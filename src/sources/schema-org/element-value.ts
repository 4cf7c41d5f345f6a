import type { Element } from 'domhandler';
import { joinSplitNumber } from '../../page/layout/split-prices.js';
import { textOf } from '../../page/text.js';
import { childrenOf, cssPathOf, parentOf } from '../../page/tree.js';
import type { Literal } from './item.js';

const LONGEST_VALUE = 1_000;
const LONGEST_SPLIT_PRICE = 30;
const ADDRESS_PROPERTY = /url|image|item$|availability|condition|sameas|depiction|page$/i;

/**
 * A property's value in microdata or RDFa. It is read when asked for, since most properties on a page
 * belong to reviews and breadcrumbs that nothing asks about.
 */
export class ElementLiteral implements Literal {
  private value: string | undefined;

  constructor(
    readonly element: Element,
    private readonly attribute: string,
    private readonly property: string,
  ) {}

  get location(): string {
    return `${cssPathOf(this.element)}${this.attribute}`;
  }

  get text(): string {
    this.value ??= readValue(this.element, this.property);
    return this.value;
  }
}

/**
 * In `<span itemprop="price">19</span><sup>99</sup>` the cents are outside the marked element, so its parent is read.
 */
function withCents(element: Element): Element {
  const parent = parentOf(element);
  const isAlone = parent && /^\D{0,4}[\d\s.,]{1,12}\D{0,4}$/.test(textOf(parent, { limit: LONGEST_SPLIT_PRICE }));
  return isAlone && childrenOf(parent)[0] === element && childrenOf(parent)[1]?.name === 'sup' ? parent : element;
}

function readValue(element: Element, property: string): string {
  const { content, href, src, resource, value, datetime } = element.attribs;
  if (content?.trim() || element.name === 'meta') return content ?? href ?? value ?? '';
  if (element.name === 'img') return element.attribs['data-src'] ?? src ?? '';
  // By the specification a link's value is its address, but a linked name or brand means its text.
  const address = resource ?? href ?? src;
  if (address !== undefined && (element.name === 'link' || ADDRESS_PROPERTY.test(property))) return address;
  if (element.name === 'data' || element.name === 'input') return value ?? '';
  if (/price$/i.test(property)) return joinSplitNumber(withCents(element));
  return datetime ?? textOf(element, /description/i.test(property) ? {} : { limit: LONGEST_VALUE });
}
