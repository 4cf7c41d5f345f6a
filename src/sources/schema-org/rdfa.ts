import { Element } from 'domhandler';
import type { Page } from '../../page/page.js';
import { contains, cssPathOf } from '../../page/tree.js';
import { ElementLiteral } from './element-value.js';
import { addValue, type Item, isItem, localName } from './item.js';

/** GoodRelations terms, as schema.org adopted them. */
const SCHEMA_ORG_NAMES: ReadonlyMap<string, string> = new Map([
  ['offering', 'offer'],
  ['productorservice', 'product'],
  ['productorservicemodel', 'product'],
  ['someitems', 'product'],
  ['individual', 'product'],
  ['includes', 'itemoffered'],
  ['haspricespecification', 'pricespecification'],
  ['hascurrencyvalue', 'price'],
  ['hascurrency', 'pricecurrency'],
  ['hasmincurrencyvalue', 'lowprice'],
  ['hasmaxcurrencyvalue', 'highprice'],
  ['hasstockkeepingunit', 'sku'],
  ['hasean_ucc-13', 'gtin13'],
  ['hasgtin-14', 'gtin14'],
  ['hasgtin-8', 'gtin8'],
  ['hasmpn', 'mpn'],
  ['hasbrand', 'brand'],
  ['hasmanufacturer', 'manufacturer'],
  ['condition', 'itemcondition'],
  ['depiction', 'image'],
]);

/** The page's top-level RDFa items, in schema.org's terms. */
export function readRdfaItems(page: Page): Item[] {
  const roots: Item[] = [];
  const byId = new Map<string, Item>();
  const references: [Item, string, string][] = [];

  // `hanging` holds the names of a `rel` whose objects are the typed elements below it.
  const visit = (element: Element, subject: Item | null, hanging: string[]): void => {
    const { typeof: types, property, rel, resource } = element.attribs;
    const relations = rel && (rel.includes(':') || element.name !== 'a') ? namesIn(rel) : [];
    const names = [...namesIn(property ?? ''), ...relations];
    let [nextSubject, nextHanging] = [subject, hanging];
    if (types !== undefined) {
      const item = createItem(element, types);
      const links = names.length > 0 ? names : hanging;
      if (subject && links.length > 0) for (const name of links) addValue(subject, name, item);
      else roots.push(item);
      if (item.id) byId.set(item.id, item);
      [nextSubject, nextHanging] = [item, []];
    } else if (subject && names.length > 0) {
      const hasObject = property !== undefined || ['resource', 'href', 'src'].some((key) => key in element.attribs);
      if (!hasObject) nextHanging = relations;
      else if (resource?.startsWith('#')) for (const name of names) references.push([subject, name, resource]);
      else {
        const attribute = property ? `[property="${property}"]` : `[rel="${rel}"]`;
        for (const name of names) addValue(subject, name, new ElementLiteral(element, attribute, name));
      }
    }
    for (const child of element.children) if (child instanceof Element) visit(child, nextSubject, nextHanging);
  };

  let outermost: Element | undefined;
  for (const element of page.typedResources) {
    if (outermost && contains(outermost, element)) continue;
    outermost = element;
    visit(element, null, []);
  }
  for (const [subject, name, id] of references) {
    const target = byId.get(id);
    if (target && isItem(target)) addValue(subject, name, target);
  }
  return roots;
}

function createItem(element: Element, types: string): Item {
  return {
    types: namesIn(types),
    id: element.attribs.about ?? element.attribs.resource ?? null,
    properties: new Map(),
    location: cssPathOf(element),
    element,
  };
}

function namesIn(attribute: string): string[] {
  return attribute
    .split(/\s+/)
    .filter((name) => name !== '' && !name.startsWith('og:'))
    .map((name) => SCHEMA_ORG_NAMES.get(localName(name)) ?? localName(name));
}
