import type { Shape } from '../finding.js';
import { imageUrlIn } from '../generic/images.js';
import { describeCommonFields } from '../generic/product.js';
import { dig, isObject, listOf, objectsOf, type StateObject, stringOf } from '../state-value.js';
import type { Subject } from '../subject.js';

const MOST_SEO_URLS = 20;

function translated(entity: unknown, key: string): unknown {
  return dig(entity, 'translated', key) ?? dig(entity, key);
}

function describeOffer(subject: Subject, node: StateObject): void {
  // Advanced prices replace the plain one, and their first is the price of one item.
  const price = objectsOf(node.calculatedPrices)[0] ?? node.calculatedPrice;
  subject.prices(
    [dig(price, 'unitPrice'), 'calculatedPrice.unitPrice'],
    [dig(price, 'listPrice', 'price'), 'calculatedPrice.listPrice.price'],
  );
  subject.add('availability', node.available, 'available');
  subject.add('sku', node.productNumber, 'productNumber');
  subject.add('gtin', node.ean, 'ean');
  subject.add('image', imageUrlIn(dig(node.cover, 'media')), 'cover.media');
}

/** A product of Shopware 6's Store API. Each variant is a product with its own page. */
export const shopwareProduct: Shape = {
  marker: 'calculatedPrice',
  matches: (node) => isObject(node.calculatedPrice) && 'productNumber' in node,
  clues: ({ node }) => ({
    name: stringOf(translated(node, 'name')),
    urls: objectsOf(listOf(node.seoUrls).slice(0, MOST_SEO_URLS)).map(
      ({ seoPathInfo }) => `/${stringOf(seoPathInfo) ?? ''}`,
    ),
  }),
  describe(product, { node }) {
    product.add('name', translated(node, 'name'), 'translated.name');
    product.add('brand', translated(node.manufacturer, 'name'), 'manufacturer.name');
    product.add('description', translated(node, 'description'), 'translated.description');
    const children = objectsOf(node.children).filter((child) => isObject(child.calculatedPrice));
    if (children.length === 0) describeOffer(product, node);
    describeCommonFields(product, node);
    for (const child of children) {
      const variant = product.variant('children[]', child.id);
      for (const option of objectsOf(child.options))
        variant.option(translated(option.group, 'name'), translated(option, 'name'));
      describeOffer(variant, child);
    }
  },
};
