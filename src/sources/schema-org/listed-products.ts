import type { DescribedProduct } from '../../model/candidate.js';
import type { Proposals } from '../proposals.js';
import { proposeImages, proposeProperty } from './details.js';
import { findProductItems } from './find-products.js';
import { type Item, itemsOf, propertyTextOf } from './item.js';
import { readJsonLdItems } from './json-ld.js';
import { proposeOffers } from './variants.js';

const FEWEST_LOOSE_PRODUCTS = 2;

/** The entries of the longest `ItemList` in a page's JSON-LD, or else its products where it has several. */
export function readListedInMarkup(proposals: Proposals): DescribedProduct[] {
  const roots = readJsonLdItems(proposals.page, proposals.notes);
  const [longest = []] = [...roots, ...roots.flatMap((root) => itemsOf(root, 'mainentity', 'hasoffercatalog'))]
    .filter(({ types }) => types.includes('itemlist') || types.includes('offercatalog'))
    .map((list) => itemsOf(list, 'itemlistelement'))
    .sort((a, b) => b.length - a.length);
  if (longest.length > 0)
    return longest.map((entry) => describeListedItem(proposals, itemsOf(entry, 'item')[0] ?? entry, entry));
  const loose = findProductItems(roots).map(({ item }) => item);
  return loose.length >= FEWEST_LOOSE_PRODUCTS ? loose.map((item) => describeListedItem(proposals, item, item)) : [];
}

function describeListedItem(proposals: Proposals, item: Item, entry: Item): DescribedProduct {
  const product = proposals.product(item.location, 'other');
  const [offer] = itemsOf(item, 'offers');
  const urls = [
    propertyTextOf(item, 'url'),
    propertyTextOf(entry, 'url'),
    offer && propertyTextOf(offer, 'url'),
    item.id,
  ];
  product.urls = [item === entry ? propertyTextOf(entry, 'item') : undefined, ...urls].filter(
    (url) => typeof url === 'string',
  );
  proposeProperty(proposals, product, 'name', item.properties.has('name') ? item : entry, 'name');
  proposeOffers(proposals, product, item, true);
  proposeImages(proposals, product, item);
  return product;
}
