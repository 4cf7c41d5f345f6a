import { rememberByKey, wordsOfKey } from '../key-words.js';
import { dig, fieldKeysOf, isObject, type StateObject, stringOf } from '../state-value.js';

/** Ranks `mainEan` just after `ean`. */
const QUALIFIER_PENALTY = 0.5;
const MOST_KEYS_PER_KIND = 8;
const DEEPEST_NAME = 2;

/** What keys are called, best first, in lower case, without separators and without a prefix such as `product`. */
const KEYS = {
  name: 'name displayname title fullname contentname nome nombre nom bezeichnung',
  url: 'url canonicalurl pdpurl seourl link href permalink path uri targeturl slugurl urlpage handle slug urlkey urlslug urlpart linktext seoname',
  id: 'id entityid pid variantid variationid skuid styleid masterid code contentids prodid itemid objectid',
  sku: 'sku skucode skunumber articlenumber articleno artno artnr artikelnummer itemnumber itemno productnumber ordernumber stockcode reference referencecode',
  gtin: 'gtin gtin13 gtin14 gtin12 gtin8 ean ean13 eancode upc upccode barcode isbn isbn13 jan gtins eans upcs',
  mpn: 'mpn manufacturerpartnumber manufacturernumber manufacturersku mfrpartnumber',
  brand: 'brand brandname vendor manufacturer manufacturername marca marque trademark',
  description: 'description descriptionhtml longdescription bodyhtml shortdescription',
  image: 'image mainimage featuredimage primaryimage imageurl img picture',
  images: 'images imageurls gallery mediagallery pictures photos media',
  currency: 'currency currencycode currencyiso currencyisocode pricecurrency currencyunit currencyid',
  rating: 'averagerating avgrating ratingaverage ratingvalue customerrating rating',
  reviewCount:
    'reviewcount reviewscount numberofreviews numreviews totalreviews countreviews ratingcount customerratingcount',
  stockStatus: 'availability availabilitystatus stockstatus stocklevelstatus inventorystatus stockstate',
  inStock:
    'instock isinstock availableforsale isavailable available stockavailable hasstock isonstock orderable isorderable issalable issaleable sellable buyable isbuyable',
  soldOut: 'soldout issoldout outofstock isoutofstock unavailable',
  stock: 'stock inventory stockquantity stocklevel quantityavailable availablequantity availablestock qtyinstock',
  onSale: 'onsale isonsale',
  variants:
    'variants variations skus variantlist skulist childskus childproducts variantoptions simples combinations sizevariants sizes',
  selectedVariant:
    'selectedvariant currentvariant activevariant selectedsku currentsku selectedorfirstavailablevariant selectedvariantid selectedskuid',
  defaultVariant: 'defaultvariant mastervariant defaultsku firstavailablevariant defaultvariantid defaultskuid',
  details: 'details info detail item productdescription content',
  offer: 'offer offers buybox mainoffer',
  options:
    'selectedoptions optionvalues options variationvalues variantoptionqualifiers variationattributes variantattributes configurableoptions choices attributes attributesraw',
} as const;

export type KeyKind = keyof typeof KEYS;
export type Entry = { key: string; value: unknown; rank: number };

const KIND_OF_NAME = new Map(
  Object.entries(KEYS).flatMap(([kind, names]) =>
    names.split(' ').map((name, rank) => [name, { kind: kind as KeyKind, rank }] as const),
  ),
);
const PREFIX = /^(?:ecomm|dynx)?(?:product|item|article)?/;
/** A word before a key that leaves its meaning as it is: `mainEan`, `defaultItemId`, or a market as in `ukItemId`. */
const QUALIFIER = /^(primary|main|regular|standard|default|global|us|uk|eu)$/;
const QUALIFIED_KINDS: ReadonlySet<KeyKind> = new Set(['id', 'gtin', 'mpn', 'variants']);

export const kindOfKey = rememberByKey((key) => {
  // Salesforce Commerce starts custom attributes with `c_`.
  const words = wordsOfKey(key.replace(/^c_/, ''));
  const name = words.join('');
  const known = KIND_OF_NAME.get(name) ?? KIND_OF_NAME.get(name.replace(PREFIX, ''));
  if (known || !QUALIFIER.test(words[0] ?? '')) return known ?? null;
  const qualified = KIND_OF_NAME.get(words.slice(1).join(''));
  return qualified && QUALIFIED_KINDS.has(qualified.kind)
    ? { ...qualified, rank: qualified.rank + QUALIFIER_PENALTY }
    : null;
});

/** An object's members by what their keys mean. */
export class Members {
  private readonly byKind = new Map<KeyKind, Entry[]>();

  constructor(readonly node: StateObject) {
    for (const key of fieldKeysOf(node)) {
      const value = node[key];
      const meaning = value === null || value === undefined || value === '' ? null : kindOfKey(key);
      if (!meaning) continue;
      const entries = this.byKind.get(meaning.kind) ?? [];
      const before = entries.findIndex(({ rank }) => rank >= meaning.rank);
      // The list is capped, since an object may have any number of keys with one meaning.
      if (entries.length < MOST_KEYS_PER_KIND)
        entries.splice(before === -1 ? entries.length : before, 0, { key, value, rank: meaning.rank });
      this.byKind.set(meaning.kind, entries);
    }
  }

  all(kind: KeyKind): Entry[] {
    return this.byKind.get(kind) ?? [];
  }

  texts(kind: KeyKind, language?: string | null): string[] {
    return this.all(kind).flatMap(({ value }) => textIn(value, language) ?? []);
  }
}

/** The object that holds the product's name: itself, or one such as `productInfo` or `item.description`. */
export function findNameHolder(members: Members, prefix = '', depth = 0): { members: Members; prefix: string } | null {
  if (members.all('name').length > 0) return { members, prefix };
  for (const { key, value } of depth < DEEPEST_NAME ? [...members.all('details'), ...members.all('description')] : []) {
    const holder = isObject(value) ? findNameHolder(new Members(value), `${prefix}${key}.`, depth + 1) : null;
    if (holder) return holder;
  }
  return null;
}

const TEXT_KEYS = [
  'displayLabel',
  'displayName',
  'name',
  'label',
  'title',
  'text',
  'html',
  'value',
  'short',
  'url',
  'gtin',
];
const LANGUAGE_TAG = /^[a-z]{2}([-_][A-Za-z]{2})?$/;

/** The text of a value that may be wrapped: `["Kettle"]`, `{ name: "Kettle" }` or `{ "en-GB": "Kettle" }`. */
export function textIn(value: unknown, language?: string | null): string | null {
  const lone = Array.isArray(value) && value.length === 1 ? value[0] : value;
  if (!isObject(lone)) return stringOf(lone);
  for (const key of TEXT_KEYS) {
    const text = stringOf(lone[key]);
    if (text) return text;
  }
  const tags = fieldKeysOf(lone);
  if (!tags.every((tag) => tag !== 'id' && LANGUAGE_TAG.test(tag))) return null;
  return stringOf(dig(lone, tags.find((tag) => language && tag.startsWith(language)) ?? tags[0] ?? ''));
}

/** An id without the wrapping of a global id such as `gid://shopify/Product/7`. */
export function bareId(id: string): string {
  return id.startsWith('gid://') ? id.slice(id.lastIndexOf('/') + 1) : id;
}
