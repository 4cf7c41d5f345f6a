import type { Element } from 'domhandler';
import { oncePerPage } from '../../../page/once-per-page.js';
import type { Page } from '../../../page/page.js';
import { orderOf } from '../../../page/tree.js';
import { sitsElsewhere } from '../clues.js';
import type { Finding, Shape } from '../finding.js';
import { dig, entriesOf, objectsOf, type StateObject, stringOf } from '../state-value.js';
import type { VariantSubject } from '../subject.js';
import { elementsWithin, labelFor, labelOf } from './buy-form.js';

interface Attribute {
  name: string | null;
  labels: Map<string, string>;
  chosen: string | undefined;
}

/** The variations hold slugs; the form's selects hold what a shopper reads. */
function attributesOf(page: Page, form: Element): Map<string, Attribute> {
  return new Map(
    elementsWithin(page, form, 'select').map((select) => {
      const options = elementsWithin(page, select, 'option');
      const attribute = {
        name: labelFor(page, select.attribs.id),
        labels: new Map(options.map((option) => [option.attribs.value ?? '', labelOf(option)])),
        chosen: options.find(({ attribs }) => attribs.selected !== undefined)?.attribs.value,
      };
      return [select.attribs.name ?? '', attribute];
    }),
  );
}

function describeOptions(variant: VariantSubject, item: StateObject, attributes: Map<string, Attribute>): void {
  // An empty value stands for "any", and selects nothing.
  const chosen = entriesOf(item.attributes).flatMap(([key, value]) =>
    stringOf(value) ? [[key, String(value)] as const] : [],
  );
  for (const [key, slug] of chosen) {
    const attribute = attributes.get(key);
    const name = key.replace(/^attribute_(pa_)?/, '').replace(/[-_]/g, ' ');
    variant.option(
      attribute?.name ?? name.replace(/./, (first) => first.toUpperCase()),
      attribute?.labels.get(slug) ?? slug,
    );
    if (key.startsWith('attribute_')) variant.target.urlParameters[key] = slug;
  }
  if (chosen.length > 0 && chosen.every(([key, slug]) => attributes.get(key)?.chosen === slug))
    variant.target.state = 'selected';
}

/** WordPress names the page's post in the body's class; without that, a lone form after the heading is the product's. */
const ownProductId = oncePerPage((page) => {
  const postId = /\bpostid-(\d+)/.exec(page.byTag.get('body')?.[0]?.attribs.class ?? '')?.[1];
  if (postId) return postId;
  const forms = page.jsonAttributes.filter(({ name }) => name === 'data-product_variations');
  const heading = page.headings.find(({ name }) => name === 'h1');
  const ids = new Set(forms.map(({ element }) => element.attribs['data-product_id']));
  const followsHeading = forms.some(({ element }) => heading && orderOf(heading) < orderOf(element));
  return ids.size === 1 && followsHeading ? [...ids][0] : undefined;
});

function isOwnForm(finding: Finding, page: Page): boolean | undefined {
  const id = finding.payload.element.attribs['data-product_id'];
  return id === undefined ? undefined : id === ownProductId(page) && !sitsElsewhere(finding);
}

/** The `data-product_variations` of a variable product's form. */
export const wooVariations: Shape = {
  marker: 'variation_id',
  isVariantList: true,
  matches: (item) => 'display_price' in item && 'attributes' in item,
  clues: (finding, page) => ({ isOwn: isOwnForm(finding, page) }),
  describe(product, { node, payload: { element } }) {
    const attributes = attributesOf(product.proposals.page, element);
    const items = objectsOf(node.variants).filter((item) => item.variation_is_visible !== false);
    product.add('productId', element.attribs['data-product_id'], 'product_id');
    // A variation without a SKU of its own repeats its parent's.
    const uses = new Map<unknown, number>();
    for (const { sku } of items) uses.set(sku, (uses.get(sku) ?? 0) + 1);
    product.add('sku', items.find(({ sku }) => uses.get(sku) !== 1)?.sku, 'sku');
    for (const item of items) {
      const variant = product.variant('variants[]', item.variation_id);
      describeOptions(variant, item, attributes);
      variant.prices([item.display_price, 'display_price'], [item.display_regular_price, 'display_regular_price']);
      const isBackOrder = stringOf(item.availability_html)?.includes('available-on-backorder');
      variant.add('availability', isBackOrder ? 'BackOrder' : item.is_in_stock, 'is_in_stock');
      if (uses.get(item.sku) === 1) variant.add('sku', item.sku, 'sku');
      variant.add('image', dig(item, 'image', 'full_src') ?? dig(item, 'image', 'src'), 'image');
    }
  },
};
