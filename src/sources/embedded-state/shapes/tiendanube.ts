import type { Shape } from '../finding.js';
import { dig, objectsOf, stringOf } from '../state-value.js';
import { labelFor } from './buy-form.js';

const OPTION_NUMBERS = [1, 2, 3];

/** Tiendanube's (Nuvemshop's) `LS.variants` and `data-variants`. Each tile of a listing has the attribute too. */
export const tiendanubeVariants: Shape = {
  marker: 'price_number',
  isVariantList: true,
  matches: (item) => 'product_id' in item && 'option0' in item,
  clues: ({ node, payload: { label, element } }) => ({
    ids: [stringOf(dig(node.variants, 0, 'product_id')) ?? ''],
    isOwn: label === 'LS.variants' || element.attribs.id === 'single-product',
  }),
  describe(product, { node }) {
    product.add('productId', dig(node.variants, 0, 'product_id'), 'variants[].product_id');
    for (const item of objectsOf(node.variants)) {
      const variant = product.variant('variants[]', item.id, 'variant');
      for (const number of OPTION_NUMBERS) {
        const name = labelFor(product.proposals.page, `variation_${number}`) ?? `Option ${number}`;
        variant.option(name, item[`option${number - 1}`]);
      }
      const isReduced = item.has_promotional_price === true && Number(item.promotional_price_number) > 0;
      const key = isReduced ? 'promotional_price_number' : 'price_number';
      variant.prices([item[key], key], [item.compare_at_price_number ?? item.price_number, 'compare_at_price_number']);
      variant.add('availability', item.available, 'available');
      variant.add('sku', item.sku, 'sku');
      variant.add('image', item.image_url, 'image_url');
    }
  },
};
