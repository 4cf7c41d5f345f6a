import type { DescribedProduct } from '../../model/candidate.js';
import { comparableText } from '../../values/text.js';
import { addValue, hasType, type Item, isItem, itemsOf, propertyTextOf, valuesOf } from './item.js';

/** Products at one URL are grouped as variants only if their names start with this many equal letters. */
const COMPARED_NAME_LENGTH = 8;

type Standing = DescribedProduct['standing'];

export interface FoundProduct {
  item: Item;
  standing: Standing;
  /** Its variants, whether it lists them or they point to it. */
  members: Item[];
}

const typeSet = (names: string): ReadonlySet<string> => new Set(names.split(' '));
const PRODUCT_TYPES = typeSet(
  'product productgroup productmodel individualproduct someproducts vehicle car motorcycle',
);
/** Works that count as products once they are on offer. */
const SELLABLE_TYPES = typeSet('book audiobook videogame game movie musicalbum drug dietarysupplement visualartwork');
const OFFER_TYPES = typeSet('offer aggregateoffer');
const PAGE_TYPES = typeSet('webpage itempage website productpage');

/** Every product among the items, with what its place in the graph says about it. */
export function findProductItems(roots: Item[]): FoundProduct[] {
  const found = new Map<Item, Standing>();
  const seen = new Set<Item>(roots);
  const queue: [Item, Standing][] = roots.map((root) => [root, 'unknown']);
  const strayOffers: Item[] = [];
  for (const [item, standing] of queue) {
    const isProduct = isProductItem(item);
    if (isProduct) found.set(item, standing);
    else if (hasType(item, OFFER_TYPES) && standing !== 'other') strayOffers.push(item);
    for (const [name, values] of item.properties) {
      if (isProduct && /^(offers?|hasvariant|model|isvariantof)$/.test(name)) continue;
      const leadsOn = name === 'itemoffered' || name === 'object' || hasType(item, PAGE_TYPES) || !item.types.length;
      for (const value of values) {
        if (!isItem(value) || seen.has(value)) continue;
        seen.add(value);
        queue.push([value, leadsOn && !isProduct ? standing : 'other']);
      }
    }
  }
  attachOffers(strayOffers, found);
  return groupVariants(found);
}

function isProductItem(item: Item): boolean {
  return hasType(item, PRODUCT_TYPES) || (hasType(item, SELLABLE_TYPES) && item.properties.has('offers'));
}

/** An offer at the top belongs to its `itemOffered`. One with none describes the product itself, as in GoodRelations. */
function attachOffers(offers: Item[], found: Map<Item, Standing>): void {
  const attached = new Set([...found.keys()].flatMap((product) => valuesOf(product, 'offers')));
  for (const offer of offers) {
    if (attached.has(offer)) continue;
    const [offered] = itemsOf(offer, 'itemoffered');
    if (offered && found.has(offered)) addValue(offered, 'offers', offer);
    else if (!offered) found.set(offer, 'unknown');
  }
}

function groupVariants(found: Map<Item, Standing>): FoundProduct[] {
  const products = new Map<Item | string, FoundProduct>();
  const grouped = new Set<Item>();
  for (const [item, standing] of found) {
    const members = itemsOf(item, 'hasvariant', 'model').filter((member) => member !== item && isVariant(member));
    for (const member of members) grouped.add(member);
    if (members.length > 0 || item.types.includes('productgroup')) products.set(item, { item, standing, members });
  }
  const groupsById = new Map(
    [...products.values()].map((group) => [propertyTextOf(group.item, 'productgroupid'), group]),
  );
  for (const [item, standing] of found) {
    if (grouped.has(item) || products.has(item)) continue;
    const [parent] = itemsOf(item, 'isvariantof');
    const groupId = propertyTextOf(item, 'inproductgroupwithid');
    const key = (standing !== 'other' && familyOf(item)) || item;
    const group = (parent && products.get(parent)) || (groupId && groupsById.get(groupId)) || products.get(key);
    if (group) group.members.push(item);
    else products.set(key, { item, standing, members: [item] });
  }
  return [...products.values()].flatMap(splitRepeats);
}

/** `hasVariant` may hold bare links to the variants' pages; `model` is often only a model name. */
function isVariant(member: Item): boolean {
  return ['url', 'offers', 'sku'].some((name) => member.properties.has(name));
}

/** Some shops publish one Product for each variant, tied only by a group id or by one address. */
function familyOf(item: Item): string | undefined {
  const [parent] = itemsOf(item, 'isvariantof');
  const groupId =
    propertyTextOf(item, 'inproductgroupwithid') ?? (parent && (propertyTextOf(parent, 'productgroupid') ?? parent.id));
  if (groupId) return `group ${groupId}`;
  const [offer] = itemsOf(item, 'offers');
  const url = (offer && propertyTextOf(offer, 'url')) ?? propertyTextOf(item, 'url');
  return url && /[?#]/.test(url) && item.properties.has('sku')
    ? `page ${url.split(/[?#]/)[0]} ${comparableText(propertyTextOf(item, 'name') ?? '').slice(0, COMPARED_NAME_LENGTH)}`
    : undefined;
}

/** A group whose members all have the same identifier is one product described several times, and is split up again. */
function splitRepeats(product: FoundProduct): FoundProduct[] {
  const { item, standing, members } = product;
  if (members[0] !== item) return [product];
  const identities = new Set(members.map((member) => propertyTextOf(member, 'sku', 'gtin13', 'gtin', 'url')));
  if (identities.size > 1) return [{ item: sharedPart(item), standing, members }];
  const [parent] = itemsOf(item, 'isvariantof');
  const siblings = parent ? itemsOf(parent, 'hasvariant').filter(isVariant) : [];
  return members.map((member) => ({ item: member, standing, members: member === item ? siblings : [] }));
}

/** The properties of the first variant that apply to its whole group. */
function sharedPart(first: Item): Item {
  const names = ['name', 'brand', 'description', 'image', 'aggregaterating', 'inproductgroupwithid', 'isvariantof'];
  return { ...first, properties: new Map(names.map((name) => [name, valuesOf(first, name)])) };
}
