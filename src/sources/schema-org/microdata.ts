import { Element } from 'domhandler';
import type { Page } from '../../page/page.js';
import { closest, cssPathOf } from '../../page/tree.js';
import { ElementLiteral } from './element-value.js';
import { addValue, type Item, localName, type Value } from './item.js';

/** Real pages use `itemref` a few times. Without a limit, many references would take quadratic time. */
const MOST_REFERENCES = 200;

/** The page's top-level microdata items. */
export function readMicrodataItems(page: Page): Item[] {
  const items = new Map<Element, Item>(page.itemScopes.map((element) => [element, new ScopeItem(element)]));
  const owned = new Set<Item>();
  let references = 0;

  const collect = (item: Item, element: Element): void => {
    const nested = items.get(element);
    const names = element.attribs.itemprop;
    if (names && nested !== item) {
      const value: Value = nested ?? new ElementLiteral(element, `[itemprop=${names}]`, names);
      for (const name of names.trim().split(/\s+/)) addValue(item, localName(name), value);
      if (nested) owned.add(nested);
    }
    if (!nested) collectBelow(item, element);
  };
  const collectBelow = (item: Item, element: Element): void => {
    for (const child of element.children) if (child instanceof Element) collect(item, child);
  };

  for (const [element, item] of items) {
    collectBelow(item, element);
    for (const id of new Set(element.attribs.itemref?.trim().split(/\s+/))) {
      const referred = page.byId.get(id);
      if (referred && references++ < MOST_REFERENCES) collect(item, referred);
    }
  }
  const roots = [...items.values()].filter((item) => !owned.has(item));
  adoptStrayOffers(roots, items);
  return roots;
}

class ScopeItem implements Item {
  readonly types: string[];
  readonly id: string | null;
  readonly properties = new Map<string, Value[]>();

  constructor(readonly element: Element) {
    this.types = (element.attribs.itemtype ?? '').trim().split(/\s+/).filter(Boolean).map(localName);
    this.id = element.attribs.itemid ?? null;
  }

  get location(): string {
    return cssPathOf(this.element);
  }
}

/** Templates often nest an Offer in a Product and forget `itemprop="offers"`. */
function adoptStrayOffers(roots: Item[], items: Map<Element, Item>): void {
  for (const offer of roots) {
    if (!offer.element || !offer.types.some((type) => type.endsWith('offer'))) continue;
    const scope = closest(offer.element, (element) => items.get(element)?.types.includes('product') === true);
    if (scope) addValue(items.get(scope) as Item, 'offers', offer);
  }
}
