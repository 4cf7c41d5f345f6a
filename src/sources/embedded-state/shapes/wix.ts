import type { Shape } from '../finding.js';
import { describeCommonFields } from '../generic/product.js';
import { dig, listOf, objectsOf, type StateObject, stringOf } from '../state-value.js';
import type { Subject } from '../subject.js';

/**
 * Wix's `price` is the one before a discount, and `comparePrice` may be lower than it, so the lowest is the selling
 * price.
 */
function describePrice(subject: Subject, node: StateObject): void {
  const amounts = ['price', 'discountedPrice', 'comparePrice']
    .map((key): [number, string] => [Number(node[key]), key])
    .filter(([amount]) => amount > 0)
    .sort(([a], [b]) => a - b);
  const [least] = amounts;
  if (least) subject.prices(least, amounts.at(-1) ?? least);
}

/** A Wix Stores product in the page's warm-up data. */
export const wixProduct: Shape = {
  marker: 'productItems',
  matches: (node) => 'urlPart' in node,
  describe(product, { node }) {
    product.images(
      objectsOf(node.media).map(({ fullUrl }) => stringOf(fullUrl)),
      'media',
    );
    describeCommonFields(product, node);
    product.add('availability', node.isInStock, 'isInStock');
    const choices = new Map<unknown, [unknown, unknown]>();
    for (const { title, selections } of objectsOf(node.options)) {
      // A colour's value is its hex code.
      for (const { id, description, value } of objectsOf(selections)) choices.set(id, [title, description || value]);
    }
    const items = objectsOf(node.productItems).filter(
      (item) => item.isVisible !== false && listOf(item.optionsSelections).length > 0,
    );
    if (items.length === 0) describePrice(product, node);
    for (const item of items) {
      const variant = product.variant('productItems[]', item.id);
      for (const id of listOf(item.optionsSelections)) variant.option(...(choices.get(id) ?? [null, null]));
      describePrice(variant, item);
      const status = node.isTrackingInventory
        ? Number(dig(item.inventory, 'quantity')) > 0
        : dig(item.inventory, 'status');
      variant.add('availability', status, 'inventory');
      variant.add('sku', item.sku, 'sku');
    }
  },
};
