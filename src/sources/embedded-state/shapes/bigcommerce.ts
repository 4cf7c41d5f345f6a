import type { Shape } from '../finding.js';
import { describeCommonFields } from '../generic/product.js';
import { dig, objectsOf, stringOf } from '../state-value.js';

function imageOf(image: unknown): string | null {
  return stringOf(dig(image, 'data'))?.replace('{:size}', 'original') ?? null;
}

/** Stencil's `BCData.product_attributes`, and the `product` of a theme's context. */
export const bigCommerceProduct: Shape = {
  marker: 'price',
  matches: ({ price }) => (dig(price, 'without_tax', 'value') ?? dig(price, 'with_tax', 'value')) !== undefined,
  clues: ({ path }) => ({ isOwn: path.join('.') === 'BCData.product_attributes' || undefined }),
  describe(product, { node }) {
    const tax = dig(node.price, 'with_tax') ? 'with_tax' : 'without_tax';
    const amount = (...keys: string[]): [unknown, string] => [
      dig(node.price, ...keys, 'value'),
      `price.${keys.join('.')}`,
    ];
    // A shop that shows both may lead with either.
    const showsBoth = tax === 'with_tax' && dig(node.price, 'without_tax') !== undefined;
    const [low, high] = [amount('price_range', 'min', tax), amount('price_range', 'max', tax)];
    const regular = [`non_sale_price_${tax}`, `rrp_${tax}`].map((key) => amount(key)).find(([value]) => value);
    product.prices(amount(tax), regular ?? amount(tax), { weak: showsBoth || low[0] !== high[0] });
    if (showsBoth) product.amount('price', ...amount('without_tax'), { role: 'net' });
    product.amount('lowPrice', ...low);
    product.amount('highPrice', ...high);
    product.add('currency', dig(node.price, tax, 'currency'), `price.${tax}.currency`);
    product.add('availability', node.pre_order === true ? 'PreOrder' : node.instock, 'instock');
    product.images([node.main_image, ...objectsOf(node.images)].map(imageOf), 'images');
    describeCommonFields(product, node);
  },
};
