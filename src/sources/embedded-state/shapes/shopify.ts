import type { Shape } from '../finding.js';
import { textIn } from '../generic/field-keys.js';
import { imageUrlIn } from '../generic/images.js';
import { describeCommonFields } from '../generic/product.js';
import { dig, isObject, listOf, objectsOf, type StateObject, stringOf } from '../state-value.js';
import type { ProductSubject } from '../subject.js';

const IDS_COMPARED = 20;
/** Themes list this many of a product's up to 2,048 variants. */
const MOST_LISTED = 250;
/** Shopify has `option1` to `option3`. */
const MOST_OPTIONS = 3;

function isLiquidVariant(variant: unknown): boolean {
  return (
    isObject(variant) && 'id' in variant && 'price' in variant && ('option1' in variant || 'public_title' in variant)
  );
}

function variantIds(node: StateObject): string[] {
  return objectsOf(listOf(node.variants).slice(0, IDS_COMPARED)).flatMap(({ id }) => stringOf(id) ?? []);
}

function describeLiquidVariants(product: ProductSubject, node: StateObject): void {
  const variants = objectsOf(node.variants);
  const optionNames = listOf(node.options).map((option) => textIn(option));
  product.target.isListCut = variants.length === MOST_LISTED || Number(node.variants_count) > variants.length;
  // With none in the URL, themes show the first variant that is available.
  const shown = variants.find(({ available }) => available === true);
  for (const item of variants) {
    const variant = product.variant('variants[]', item.id, 'variant');
    optionNames.slice(0, MOST_OPTIONS).forEach((name, index) => {
      variant.option(name, item[`option${index + 1}`] ?? dig(item, 'options', index));
    });
    if (item === shown) variant.target.state = 'default';
    // Liquid writes hundredths in every currency, yen included; the REST form writes "45.00".
    const places = /^\d+$/.test(String(item.price)) ? 2 : 0;
    // An app that rebuilds the variant, and so drops `public_title`, may have divided already.
    const otherPlaces = places === 2 && !('public_title' in item) ? 0 : undefined;
    variant.prices([item.price, 'price'], [item.compare_at_price, 'compare_at_price'], { places, otherPlaces });
    variant.add('availability', item.available, 'available');
    variant.add('sku', item.sku, 'sku');
    variant.add('gtin', item.barcode, 'barcode');
    if (variants.length > 1) variant.add('name', item.name ?? item.title, 'name');
    variant.add('image', imageUrlIn(item.featured_image), 'featured_image');
  }
}

/** `{{ product | json }}`, and the shorter form that every shop's analytics script holds as `meta.product`. */
export const shopifyProduct: Shape = {
  marker: 'variants',
  matches: (node) => isLiquidVariant(dig(node.variants, 0)),
  clues: ({ node, path }) => ({
    ids: [stringOf(node.id) ?? '', ...variantIds(node)],
    isOwn: path.join('.') === 'meta.product' || undefined,
  }),
  describe(product, { node }) {
    describeCommonFields(product, node);
    describeLiquidVariants(product, node);
    product.add('availability', node.available, 'available');
  },
};

/** `{{ product.variants | json }}` */
export const shopifyVariants: Shape = {
  marker: 'public_title',
  isVariantList: true,
  matches: isLiquidVariant,
  clues: ({ node }) => ({ ids: variantIds(node) }),
  describe: (product, { node }) => describeLiquidVariants(product, node),
};
