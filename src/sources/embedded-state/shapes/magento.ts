import { Decimal } from 'decimal.js';
import { oncePerPage } from '../../../page/once-per-page.js';
import type { Page } from '../../../page/page.js';
import type { Clues, Finding, Shape } from '../finding.js';
import { dig, entriesOf, isObject, listOf, objectsOf, type StateObject, stringOf } from '../state-value.js';
import type { ProductSubject, Subject, VariantSubject } from '../subject.js';
import { elementsWithin } from './buy-form.js';

const buyFormProductId = oncePerPage((page) => {
  const form = page.byId.get('product_addtocart_form');
  return form && elementsWithin(page, form, 'input').find(({ attribs }) => attribs.name === 'product')?.attribs.value;
});

/** Listings and carousels hold the same objects, so the id must be the buy form's. */
function clues({ node, path }: Finding, page: Page): Partial<Clues> {
  const ownId = buyFormProductId(page);
  if (ownId) return { isOwn: ownId === stringOf(node.productId) };
  const isProductView = path.some((step) =>
    /^(\[data-role=swatch-options\]|#product_addtocart_form|spConfig)$/.test(String(step)),
  );
  return { isOwn: isProductView || undefined };
}

/** `basePrice` is net of tax; `finalPrice` is what the page shows. */
function describePrices(subject: Subject, prices: unknown, weak = false): void {
  const amount = (key: string): [unknown, string] => [dig(prices, key, 'amount'), `${key}.amount`];
  subject.prices(amount('finalPrice'), amount('oldPrice'), { weak });
  if (Number(amount('basePrice')[0]) < Number(amount('finalPrice')[0]))
    subject.amount('price', ...amount('basePrice'), { role: 'net' });
}

/** One variant for each simple product that an option lists, with the options that list it. */
function variantsOf(product: ProductSubject, node: StateObject): Map<string, [VariantSubject, StateObject[]]> {
  const variants = new Map<string, [VariantSubject, StateObject[]]>();
  for (const [attributeId, attribute] of entriesOf(node.attributes)) {
    for (const option of objectsOf(dig(attribute, 'options'))) {
      for (const id of listOf(option.products).flatMap((listed) => stringOf(listed) ?? [])) {
        const [variant, options] = variants.get(id) ?? [product.variant('optionPrices.*', id), []];
        variants.set(id, [variant, options]);
        options.push(option);
        variant.option(dig(attribute, 'label'), option.label);
        // A link selects an option by ids, as in `#144=41`.
        if (/^\d+$/.test(attributeId)) variant.target.urlParameters[attributeId] = stringOf(option.id) ?? '';
      }
    }
  }
  return variants;
}

function salableIds({ salable }: StateObject): Set<string | null> {
  const lists = entriesOf(salable).flatMap(([, byOption]) => entriesOf(byOption));
  return new Set(lists.flatMap(([, ids]) => listOf(ids).map(stringOf)));
}

/** Magento 2's `jsonConfig` or `spConfig` of a configurable product. */
export const magentoConfigurable: Shape = {
  marker: 'optionPrices',
  matches: (node) => isObject(node.attributes),
  clues,
  describe(product, { node }) {
    product.add('productId', node.productId, 'productId');
    const salable = salableIds(node);
    // A shop that shows what is out of stock lists it too, so an empty `salable` then means that all of it is.
    const listsAll = salable.size > 0 || (node.canDisplayShowOutOfStockStatus === true && 'salable' in node);
    for (const [id, [variant]] of variantsOf(product, node)) {
      describePrices(variant, dig(node.optionPrices, id));
      variant.add('sku', dig(node.sku ?? node.skus, id), 'sku');
      // Otherwise Magento lists under its options only what can be bought.
      variant.add('availability', !listsAll || salable.has(id), 'salable', { weak: !listsAll });
      const images = objectsOf(dig(node.images, id));
      const image = images.find(({ isMain }) => isMain) ?? images[0];
      variant.add('image', image?.full ?? image?.img, 'images');
      const presets = Object.entries(variant.target.urlParameters);
      if (presets.length > 0 && presets.every(([key, value]) => stringOf(dig(node.defaultValues, key)) === value)) {
        variant.target.state = 'default';
      }
    }
  },
};

/** Magento 2's price box, which for a configurable or bundled product holds the least price. */
export const magentoPriceBox: Shape = {
  marker: 'priceFormat',
  matches: (node) => 'productId' in node && !('optionPrices' in node) && dig(node.prices, 'finalPrice') !== undefined,
  clues,
  describe(product, { node }) {
    product.add('productId', node.productId, 'productId');
    describePrices(product, node.prices, true);
  },
};

/** Magento 1's `Product.Config`, where each option states what it adds to the base price. */
export const magentoOneConfigurable: Shape = {
  marker: 'taxConfig',
  matches: (node) => isObject(node.attributes) && 'basePrice' in node,
  clues,
  describe(product, { node }) {
    product.add('productId', node.productId, 'productId');
    for (const [variant, options] of variantsOf(product, node).values()) {
      const parts = [node.basePrice, ...options.map(({ price }) => price ?? 0)].map(String);
      if (!parts.every((part) => /^-?\d{1,12}(\.\d{1,12})?$/.test(part))) continue;
      // Tax may be added in the browser.
      const sum = parts.reduce((total, part) => total.plus(part), new Decimal(0));
      variant.amount('price', sum.toNumber(), 'price', { weak: true });
    }
  },
};
