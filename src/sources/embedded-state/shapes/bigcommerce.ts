import { pickersOf } from '../../../page/layout/pickers.js';
import { proposeCombinations } from '../../option-variants.js';
import type { Shape } from '../finding.js';
import { describeCommonFields } from '../generic/product.js';
import { dig, listOf, objectsOf, type StateObject, stringOf } from '../state-value.js';
import type { ProductSubject } from '../subject.js';

const OWN_PATH = 'BCData.product_attributes';
const OPTION_FIELD = /^attribute\[\d+\]$/;

function imageOf(image: unknown): string | null {
  return stringOf(dig(image, 'data'))?.replace('{:size}', 'original') ?? null;
}

/**
 * BigCommerce makes a variant of every combination of a product's options. The form has their labels, and the state says
 * which values belong to variants (the others are modifiers, such as gift wrap) and which are in stock.
 */
function describeVariants({ proposals, target }: ProductSubject, node: StateObject): void {
  const idsIn = (key: string): Set<unknown> => new Set(listOf(node[key]).map(String));
  const [modifiers, inStock] = [idsIn('available_modifier_values'), idsIn('in_stock_attributes')];
  const pickers = pickersOf(proposals.page).filter(
    ({ field, choices }) =>
      OPTION_FIELD.test(field ?? '') && choices.length > 1 && !choices.some(({ value }) => modifiers.has(value)),
  );
  if (pickers.length === 0) return;
  const location = `${target.location}.in_stock_attributes`;
  for (const { variant, choices } of proposeCombinations(proposals, target, pickers, location)) {
    if (inStock.size === 0) continue;
    // A value is listed if any variant with it is in stock. With several pickers, only a missing value proves anything.
    const isListed = choices.every(({ value }) => inStock.has(value));
    if (!isListed || pickers.length === 1) proposals.add(variant, 'availability', isListed, location);
  }
}

/** Stencil's `BCData.product_attributes`, and the `product` of a theme's context. */
export const bigCommerceProduct: Shape = {
  marker: 'price',
  matches: ({ price }) => (dig(price, 'without_tax', 'value') ?? dig(price, 'with_tax', 'value')) !== undefined,
  clues: ({ path }) => ({ isOwn: path.join('.') === OWN_PATH || undefined }),
  describe(product, { node, path }) {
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
    if (path.join('.') === OWN_PATH) describeVariants(product, node);
  },
};
