import type { Shape } from '../finding.js';
import { describeCommonFields } from '../generic/product.js';
import { dig, entriesOf, isObject, listOf, objectsOf, stringOf } from '../state-value.js';

/** A product of the catalogue or search API, as VTEX IO keeps it in `__STATE__`. */
export const vtexProduct: Shape = {
  marker: 'linkText',
  matches: (node) => Array.isArray(dig(node.items, 0, 'sellers')),
  describe(product, { node }) {
    describeCommonFields(product, node);
    const items = objectsOf(node.items);
    let hasDefault = false;
    for (const item of items) {
      const variant = product.variant('items[]', item.itemId, 'skuId');
      for (const variation of listOf(item.variations)) {
        // The catalogue API lists the options' names, and keeps each one's values under that name.
        if (isObject(variation)) variant.option(variation.name, dig(variation.values, 0));
        else variant.option(variation, dig(item, String(variation), 0));
      }
      const sellers = objectsOf(item.sellers);
      const offer = (sellers.find(({ sellerDefault }) => sellerDefault) ?? sellers[0])?.commertialOffer;
      const member = (key: string): [unknown, string] => [dig(offer, key), `commertialOffer.${key}`];
      // Shops with a discount for paying at once may lead with either price.
      const hasSpotPrice = Number(dig(offer, 'spotPrice')) < Number(dig(offer, 'Price'));
      variant.prices(member('Price'), member('ListPrice'), { weak: hasSpotPrice || Number(dig(offer, 'Tax')) > 0 });
      const [quantity, quantityKey] = member('AvailableQuantity');
      if (typeof quantity === 'number') variant.add('availability', quantity > 0, quantityKey);
      if (!hasDefault && Number(quantity) > 0) {
        variant.target.state = 'default';
        hasDefault = true;
      }
      // VTEX calls the item's id its SKU and the shop's code a reference; pages show either.
      variant.add('sku', item.itemId, 'itemId', { weak: true });
      variant.add('gtin', item.ean, 'ean');
      if (items.length > 1) variant.add('name', item.nameComplete ?? item.name, 'name');
      variant.add('image', dig(item.images, 0, 'imageUrl'), 'images');
    }
  },
};

/** `skuJson` of the older VTEX storefront, in cents. */
export const vtexSkuJson: Shape = {
  marker: 'skus',
  matches: (node) => dig(node.skus, 0, 'skuname') !== undefined,
  clues: ({ path }) => ({ isOwn: /^skuJson(_0)?$/.test(path.join()) || undefined }),
  describe(product, { node }) {
    describeCommonFields(product, node);
    const items = objectsOf(node.skus);
    for (const item of items) {
      const variant = product.variant('skus[]', item.sku, 'idsku');
      for (const [name, value] of entriesOf(item.dimensions)) variant.option(name, value);
      // An unavailable SKU carries a price of 99,999,876.
      if (item.available !== false)
        variant.prices([item.bestPrice, 'bestPrice'], [item.listPrice, 'listPrice'], { places: 2 });
      variant.add('availability', item.available, 'available');
      variant.add('sku', item.sku, 'sku');
      if (items.length > 1) variant.add('name', item.skuname, 'skuname');
      variant.add('image', stringOf(item.image), 'image');
    }
  },
};
