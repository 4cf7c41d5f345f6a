import type { Shape } from '../finding.js';
import { dig, entriesOf, objectsOf } from '../state-value.js';

/** `Static.SQUARESPACE_CONTEXT.product`, whose variants keep a sale price while the sale is off. */
export const squarespaceProduct: Shape = {
  marker: 'variants',
  matches: (node) => dig(node.variants, 0, 'price', 'decimalValue') !== undefined,
  clues: ({ path }) => ({ isOwn: path.join('.') === 'Static.SQUARESPACE_CONTEXT.product' || undefined }),
  describe(product, { node }) {
    product.add('currency', dig(node.variants, 0, 'price', 'currencyCode'), 'variants[].price.currencyCode');
    for (const item of objectsOf(node.variants)) {
      const variant = product.variant('variants[]', item.id);
      for (const [name, value] of entriesOf(item.attributes)) variant.option(name, value);
      const amount = (key: string): [unknown, string] => [dig(item, key, 'decimalValue'), `${key}.decimalValue`];
      variant.prices(amount((item.onSale ?? node.onSale) === true ? 'salePrice' : 'price'), amount('price'));
      const quantity = dig(item.stock, 'unlimited') === true ? 1 : dig(item.stock, 'quantity');
      if (typeof quantity === 'number') variant.add('availability', quantity > 0, 'stock');
      variant.add('sku', item.sku, 'sku');
    }
  },
};
