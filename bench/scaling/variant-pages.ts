import { jsonLd, NAME, OFFER, PAGE_URL, PRODUCT, pageWith, priceAt, repeat, state, times } from './page-parts.js';

const id = (index: number) => 70_000 + index;
const sku = (index: number) => `CK-${index}`;
const size = (index: number) => `${100 + index} ml`;
const offer = (index: number) => ({ ...OFFER, price: priceAt(index), url: `${PAGE_URL}?variant=${id(index)}` });
const byId = (count: number, make: (index: number) => unknown) =>
  Object.fromEntries(times(count, (index) => [id(index), make(index)]));

function productGroup(count: number): string {
  const hasVariant = times(count, (i) => ({ '@type': 'Product', sku: sku(i), size: size(i), offers: offer(i) }));
  return jsonLd({ ...PRODUCT, '@type': 'ProductGroup', offers: undefined, variesBy: 'size', hasVariant });
}

function offerList(count: number): string {
  return jsonLd({ ...PRODUCT, offers: times(count, (i) => ({ ...offer(i), sku: sku(i), name: size(i) })) });
}

function microdata(count: number): string {
  const offers = repeat(
    count,
    (
      i,
    ) => `<div itemprop="offers" itemscope itemtype="https://schema.org/Offer"><meta itemprop="sku" content="${sku(i)}">
<meta itemprop="price" content="${priceAt(i)}"><meta itemprop="priceCurrency" content="EUR"></div>`,
  );
  return `<div itemscope itemtype="https://schema.org/Product"><meta itemprop="name" content="${NAME}">${offers}</div>`;
}

function rdfa(count: number): string {
  const offers = repeat(
    count,
    (i) => `<div property="offers" typeof="Offer"><meta property="sku" content="${sku(i)}">
<meta property="price" content="${priceAt(i)}"><meta property="priceCurrency" content="EUR"></div>`,
  );
  return `<div vocab="https://schema.org/" typeof="Product"><meta property="name" content="${NAME}">${offers}</div>`;
}

function shopify(count: number): string {
  const variants = times(count, (i) => {
    return { id: id(i), title: size(i), option1: size(i), sku: sku(i), price: 4990 + 100 * i, available: true };
  });
  const product = { id: 81001, title: NAME, handle: 'copper-kettle', price: 4990, options: ['Size'], variants };
  return `<script type="application/json" id="ProductJson">${JSON.stringify(product)}</script>`;
}

function wooCommerce(count: number): string {
  const variations = times(count, (i) => {
    const attributes = { attribute_pa_size: size(i) };
    return { variation_id: id(i), sku: sku(i), attributes, display_price: Number(priceAt(i)), is_in_stock: true };
  });
  return `<form class="variations_form" data-product_id="300" data-product_variations='${JSON.stringify(variations)}'></form>`;
}

function magento(count: number): string {
  const options = times(count, (i) => ({ id: String(i), label: size(i), products: [String(id(i))] }));
  const jsonConfig = {
    productId: '510',
    attributes: { 144: { id: '144', code: 'size', label: 'Size', options } },
    optionPrices: byId(count, (i) => ({ finalPrice: { amount: Number(priceAt(i)) } })),
    index: byId(count, (i) => ({ 144: String(i) })),
    sku: byId(count, sku),
  };
  const widgets = { '[data-role=swatch-options]': { 'Magento_Swatches/js/swatch-renderer': { jsonConfig } } };
  return `<script type="text/x-magento-init">${JSON.stringify(widgets)}</script>`;
}

function genericState(count: number): string {
  const variants = times(count, (i) => ({ id: id(i), sku: sku(i), size: size(i), price: priceAt(i), inStock: true }));
  return state({ product: { name: NAME, slug: 'copper-kettle', price: '49.90', currency: 'EUR', variants } });
}

function select(count: number): string {
  const options = repeat(count, (i) => `<option value="${id(i)}">${size(i)} - €${priceAt(i)}</option>`);
  return `<form action="/cart/add"><label for="size">Size</label><select id="size" name="id">${options}</select></form>`;
}

function radioButtons(count: number): string {
  const inputs = repeat(
    count,
    (i) => `<input type="radio" name="size" id="s${i}" value="${size(i)}"><label for="s${i}">${size(i)}</label>`,
  );
  return `<form action="/cart/add"><fieldset><legend>Size</legend>${inputs}</fieldset></form>`;
}

const SYNTAXES: Record<string, (count: number) => string> = {
  ProductGroup: productGroup,
  'a JSON-LD offer list': offerList,
  microdata,
  RDFa: rdfa,
  Shopify: shopify,
  WooCommerce: wooCommerce,
  Magento: magento,
  'generic state': genericState,
  'a select': select,
  'radio buttons': radioButtons,
  'four sources at once': (count) => [productGroup, microdata, shopify, select].map((make) => make(count)).join(''),
};

/** For each way to write variants, a page with any number of them. */
export const VARIANT_PAGES = Object.entries(SYNTAXES).map(([name, markup]) => ({
  name,
  page: (count: number) => pageWith(markup(count)),
}));
