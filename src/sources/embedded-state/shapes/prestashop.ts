import { pickersOf } from '../../../page/layout/pickers.js';
import { proposeCombinations } from '../../option-variants.js';
import type { Shape } from '../finding.js';
import { dig, entriesOf, flagOf, isObject, objectsOf, type StateObject, stringOf } from '../state-value.js';
import type { ProductSubject, Subject } from '../subject.js';
import { labelFor } from './buy-form.js';
import { priceCombinations } from './prestashop-prices.js';

function availabilityOf({ availability, quantity, available_for_order }: StateObject): string | null {
  if (availability === 'discontinued') return 'Discontinued';
  if (availability === 'unavailable') return 'OutOfStock';
  if (!stringOf(availability) || flagOf(available_for_order) === false) return null;
  // `available` with nothing in stock is a back order, or a shop that does not count its stock.
  return Number(quantity) > 0 ? 'InStock' : null;
}

function describeOffer(subject: Subject, node: StateObject, combination: StateObject | undefined): void {
  if (flagOf(node.show_price) !== false) {
    const regular = flagOf(node.has_discount) ? node.price_without_reduction : null;
    subject.prices([node.price_amount, 'price_amount'], [regular, 'price_without_reduction']);
    if (Number(node.price_tax_exc) < Number(node.price_amount)) {
      subject.amount('price', node.price_tax_exc, 'price_tax_exc', { role: 'net' });
    }
  }
  subject.add('availability', availabilityOf(node), 'availability');
  subject.add('sku', combination?.reference || node.reference, 'reference');
  subject.add('gtin', combination?.ean13 || node.ean13 || node.upc, 'ean13');
  subject.add('mpn', combination?.mpn || node.mpn, 'mpn');
}

/**
 * PrestaShop limits each picker to the choices that exist with those selected above it. So only the last picker's
 * choices are sure to be variants, and with several pickers the list is incomplete. The page has no price for any of
 * them.
 */
function describeSiblings({ proposals, target }: ProductSubject, attributes: StateObject[]): void {
  const pickers = attributes.flatMap(({ id_attribute_group: group, group: name }) => {
    const picker = pickersOf(proposals.page).find(({ field }) => field === `group[${group}]`);
    return picker ? { ...picker, name: stringOf(name) ?? picker.name } : [];
  });
  const last = pickers.findLast(({ choices }) => choices.length > 1);
  const narrowed = pickers.map((picker) => ({
    ...picker,
    choices: picker.choices.filter(({ selected }) => (picker === last ? !selected : selected)),
  }));
  if (!last || pickers.length < attributes.length || narrowed.some(({ choices }) => choices.length === 0)) return;
  for (const { variant } of proposeCombinations(proposals, target, narrowed, `${target.location}.attributes`))
    variant.isPricedApart = true;
  target.isListCut = pickers.some((picker) => picker !== last && picker.choices.length > 1);
}

/** The `data-product` of PrestaShop 1.7 and later, which describes the combination that the page shows. */
export const prestaShopProduct: Shape = {
  marker: 'price_amount',
  matches: (node) => 'id_product_attribute' in node || 'id_product' in node,
  clues: ({ payload }) => ({ isOwn: payload.element.attribs.id === 'product-details' || undefined }),
  describe(product, { node }) {
    product.add('name', node.name, 'name');
    product.add('productId', node.id_product ?? node.id, 'id_product');
    product.add('brand', node.manufacturer_name, 'manufacturer_name');
    product.add('description', node.description || node.description_short, 'description');
    product.images(
      objectsOf(node.images).map((image) => stringOf(dig(image, 'large', 'url'))),
      'images',
    );
    const attributes = entriesOf(node.attributes)
      .map(([, attribute]) => attribute)
      .filter(isObject);
    describeOffer(product, node, attributes[0]);
    if (attributes.length === 0) return;
    const variant = product.variant('attributes', node.id_product_attribute, 'id_product_attribute');
    variant.target.state = 'selected';
    for (const { group, name } of attributes) variant.option(group, name);
    describeOffer(variant, node, attributes[0]);
    describeSiblings(product, attributes);
  },
};

/** One of PrestaShop 1.6's `combinations`. Its `price` is a net surcharge. */
function isCombination(value: unknown): value is StateObject {
  return isObject(value) && isObject(value.attributes_values);
}

export const prestaShopCombinations: Shape = {
  marker: 'combinations',
  matches: (node) => isCombination(entriesOf(node.combinations)[0]?.[1]),
  clues: ({ path }) => ({ isOwn: path.length === 1 || undefined }),
  describe(product, { node }) {
    const prices = priceCombinations(node.combinations, product.proposals.page);
    const surcharges = new Set(entriesOf(node.combinations).map(([, item]) => Number(dig(item, 'price') ?? 0)));
    for (const [id, item] of entriesOf(node.combinations)) {
      if (!isCombination(item)) continue;
      const variant = product.variant('*', id);
      for (const [group, value] of entriesOf(item.attributes_values)) {
        variant.option(labelFor(product.proposals.page, `group_${group}`) ?? `Option ${group}`, value);
      }
      variant.target.isPricedApart = surcharges.size > 1;
      variant.amount('price', prices?.get(id), 'price');
      variant.add('sku', item.reference, 'reference');
      variant.add('availability', Number(item.quantity) > 0, 'quantity', { weak: true });
    }
  },
};
