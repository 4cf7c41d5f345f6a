import type { Answer, Handler, Reply } from './shop.js';
import { htmlPage, sitemap } from './shop-pages.js';

export interface InventedVariant {
  id: number;
  size: string;
  sku: string;
  price: string;
  regularPrice: string | null;
  isInStock: boolean;
}

export interface InventedProduct {
  id: number;
  handle: string;
  name: string;
  category: string;
  /** One, for a product without options. */
  variants: InventedVariant[];
}

export const CATEGORIES = ['kettles', 'lamps', 'rugs', 'vases'];
const CARDS_PER_PAGE = 24;
const SHOPIFY_FEED_LIMIT = 25_000;
const URLS_PER_SITEMAP = 5_000;

/** Every 7th is on sale, every 11th sold out, and every 13th has three sizes, of which the first is sold out. */
export function inventedProducts(count: number): InventedProduct[] {
  return Array.from({ length: count }, (_, n) => {
    const sizes = n % 13 === 5 ? ['Small', 'Medium', 'Large'] : ['Default Title'];
    const variants = sizes.map((size, at) => ({
      id: 40_000_000 + 10 * n + at,
      size,
      sku: `HH-${n}-${at}`,
      price: `${15 + (n % 180) + 4 * at}.90`,
      regularPrice: n % 7 === 3 ? `${30 + (n % 180) + 4 * at}.00` : null,
      isInStock: sizes.length > 1 ? at > 0 : n % 11 !== 4,
    }));
    const category = CATEGORIES[n % CATEGORIES.length] as string;
    return { id: 7_000_000 + n, handle: `harbour-piece-${n}`, name: `Harbour Piece No. ${n}`, category, variants };
  });
}

/** The variant that a page shows: the first in stock. */
export const shownVariantOf = ({ variants }: InventedProduct): InventedVariant =>
  variants.find(({ isInStock }) => isInStock) ?? (variants[0] as InventedVariant);

export const json = (value: unknown, headers = {}): Reply & { body: string } => ({
  headers: { 'content-type': 'application/json', ...headers },
  body: JSON.stringify(value),
});

function pageOf<Item>(items: Item[], url: URL, size: number): Item[] {
  const page = Number(url.searchParams.get('page') ?? 1);
  return items.slice((page - 1) * size, page * size);
}

function priceHtml({ price, regularPrice }: InventedVariant): string {
  return `<div class="price">${regularPrice ? `<s>€${regularPrice}</s> ` : ''}<span>€${price}</span></div>`;
}

function listHtml(title: string, products: InventedProduct[], url: URL, hrefOf: (handle: string) => string): string {
  const cards = pageOf(products, url, CARDS_PER_PAGE).map((product) => {
    const { variants, name, handle } = product;
    const shown = shownVariantOf(product);
    const isRange = variants.some(({ price }) => price !== shown.price);
    const price = isRange ? `<div class="price">From €${variants[0]?.price}</div>` : priceHtml(shown);
    return `<li class="grid-item"><a href="${hrefOf(handle)}"><img src="/i/${handle}.jpg" alt=""><h3>${name}</h3></a>
      ${price}${shown.isInStock ? '' : '<span class="badge">Sold out</span>'}</li>`;
  });
  const page = Number(url.searchParams.get('page') ?? 1);
  const next = page * CARDS_PER_PAGE < products.length ? `<a rel="next" href="?page=${page + 1}">Next</a>` : '';
  return `<main><h1>${title}</h1><ul>${cards.join('')}</ul>${next}</main>`;
}

function productHtml(product: InventedProduct, canonical: string, head: string, form: string): string {
  const shown = shownVariantOf(product);
  const availability = `https://schema.org/${shown.isInStock ? 'InStock' : 'OutOfStock'}`;
  const offers = { '@type': 'Offer', price: shown.price, priceCurrency: 'EUR', availability };
  const markup = { '@context': 'https://schema.org', '@type': 'Product', name: product.name, sku: shown.sku, offers };
  const button = shown.isInStock ? '<button>Add to cart</button>' : '<button disabled>Sold out</button>';
  return htmlPage(
    product.name,
    `<main><h1>${product.name}</h1>${priceHtml(shown)}${form}${button}</main>`,
    `${head}<link rel="canonical" href="${canonical}"><script type="application/ld+json">${JSON.stringify(markup)}</script>`,
  );
}

export interface FeedShopOptions {
  /** What the feed says, where that is not what the pages do. */
  inFeed?: InventedProduct[];
  /** What the cards say, likewise. */
  onCards?: InventedProduct[];
  withSitemap?: boolean;
  /** Answers first, and passes with `undefined`. `usual` is what the shop would answer. */
  intercept?: (url: URL, usual: Answer) => Answer;
  /** Shopify's folder for a language, such as `/de`. */
  prefix?: string;
}

const hundredths = (amount: string | null): number | null => (amount ? Math.round(100 * Number(amount)) : null);

/** A shop laid out as Shopify's are, by what its themes and feed are known to do. */
export function shopifySite(products: InventedProduct[], options: FeedShopOptions = {}): Handler {
  const { inFeed = products, onCards = products, withSitemap = true, intercept, prefix = '' } = options;
  const byHandle = new Map(products.map((product) => [product.handle, product]));
  const head = `<script>var Shopify = Shopify || {}; Shopify.shop = "harbour.example";
    Shopify.currency = {"active":"EUR","rate":"1.0"}; Shopify.routes = {}; Shopify.routes.root = "${prefix}/";</script>`;
  const menu = `<nav>${CATEGORIES.map((name) => `<a href="${prefix}/collections/${name}">${name}</a>`).join('')}</nav>`;
  const within = (all: InventedProduct[], handle = 'all') =>
    all.filter(({ category }) => handle === 'all' || category === handle);
  const entryOf = (
    { id, handle, name, category, variants }: InventedProduct,
    amount: (text: string | null) => unknown,
  ) => ({
    id,
    title: name,
    handle,
    body_html: `<p>${name} is made by the harbour &amp; lasts.</p>`,
    vendor: 'Harbour Home',
    product_type: category,
    options: [{ name: variants.length > 1 ? 'Size' : 'Title' }],
    images: [{ src: `/i/${handle}.jpg` }],
    variants: variants.map((variant) => ({
      id: variant.id,
      title: variant.size,
      option1: variant.size,
      sku: variant.sku,
      available: variant.isInStock,
      price: amount(variant.price),
      compare_at_price: amount(variant.regularPrice),
    })),
  });

  const answer = (url: URL): Answer => {
    const path = url.pathname.startsWith(prefix) ? url.pathname.slice(prefix.length) || '/' : '';
    const [, collection, rest = ''] = /^(?:\/collections\/([^/.]+))?(.*)$/.exec(path) ?? [];
    if (rest === '/products.json') {
      const limit = Math.min(250, Number(url.searchParams.get('limit') ?? 30));
      if (limit * Number(url.searchParams.get('page') ?? 1) > SHOPIFY_FEED_LIMIT)
        return { ...json({ errors: 'Too far' }), status: 400 };
      return json({
        products: pageOf(within(inFeed, collection), url, limit).map((one) => entryOf(one, (text) => text)),
      });
    }
    if (path === '/collections.json')
      return json({ collections: pageOf(CATEGORIES, url, 250).map((handle) => ({ handle })) });
    const product = byHandle.get(/^\/products\/([^/]+)$/.exec(rest)?.[1] ?? '');
    if (product) {
      const state = `<script type="application/json" data-product-json>${JSON.stringify(entryOf(product, hundredths))}</script>`;
      return productHtml(product, `${url.origin}${prefix}${rest}`, head, state);
    }
    if (collection && rest === '') {
      const hrefOf = (handle: string) => `${prefix}/collections/${collection}/products/${handle}`;
      return htmlPage(collection, menu + listHtml(collection, within(onCards, collection), url, hrefOf), head);
    }
    if (path === '/')
      return htmlPage('Harbour Home', `${menu}<main><h1>Harbour Home</h1><p>Things that last.</p></main>`, head);
    if (!withSitemap) return undefined;
    if (url.pathname === '/sitemap.xml') {
      const count = Math.ceil(products.length / URLS_PER_SITEMAP);
      const urls = Array.from(
        { length: count },
        (_, n) => `${url.origin}${prefix}/sitemap_products_${n + 1}.xml?from=1&to=9`,
      );
      return sitemap(urls, 'sitemapindex');
    }
    const number = Number(/^\/sitemap_products_(\d+)\.xml$/.exec(path)?.[1]);
    const listed = products.slice((number - 1) * URLS_PER_SITEMAP, number * URLS_PER_SITEMAP);
    return number ? sitemap(listed.map(({ handle }) => `${url.origin}${prefix}/products/${handle}`)) : undefined;
  };
  return (url) => {
    const usual = answer(url);
    return intercept?.(url, usual) ?? usual;
  };
}

/** A shop laid out as WooCommerce's are. Its categories are numbered from 1, and `vases` is part of `lamps`. */
export function wooSite(products: InventedProduct[], options: FeedShopOptions = {}): Handler {
  const { inFeed = products, onCards = products, intercept } = options;
  const byHandle = new Map(products.map((product) => [product.handle, product]));
  const head = '<link rel="https://api.w.org/" href="/wp-json/">';
  const termOf = (category: string) => CATEGORIES.indexOf(category) + 1;
  const within = (all: InventedProduct[], term: number) =>
    all.filter(
      ({ category }) => !term || termOf(category) === term || (category === 'vases' && term === termOf('lamps')),
    );
  const offerOf = ({ sku, price, regularPrice, isInStock }: InventedVariant) => ({
    sku,
    is_in_stock: isInStock,
    prices: {
      price: String(hundredths(price)),
      regular_price: String(hundredths(regularPrice ?? price)),
      currency_code: 'EUR',
      currency_minor_unit: 2,
    },
  });
  const feedOf = (url: URL): object[] => {
    const listed = within(inFeed, Number(url.searchParams.get('category')));
    const permalink = ({ handle }: InventedProduct) => `${url.origin}/product/${handle}/`;
    const parents = url.searchParams.get('parent')?.split(',').map(Number);
    if (url.searchParams.get('type') === 'variation') {
      return listed
        .filter(({ id, variants }) => variants.length > 1 && (parents?.includes(id) ?? true))
        .flatMap((product) =>
          product.variants.map((variant) => ({
            ...offerOf(variant),
            id: variant.id,
            parent: product.id,
            permalink: `${permalink(product)}?attribute_pa_size=${variant.size.toLowerCase()}`,
          })),
        );
    }
    return listed.map((product) => {
      const variants = product.variants.length > 1 ? product.variants : [];
      const shown = shownVariantOf(product);
      const terms = variants.map(({ size }) => ({
        name: size,
        slug: size.toLowerCase(),
        default: size === shown.size,
      }));
      return {
        ...offerOf(shown),
        ...(variants.length > 0 && { sku: `HH-${product.id}` }),
        id: product.id,
        name: product.name,
        type: variants.length > 0 ? 'variable' : 'simple',
        permalink: permalink(product),
        categories: [{ id: termOf(product.category), name: product.category }],
        attributes: [{ name: 'Size', terms }],
        variations: variants.map(({ id, size }) => ({ id, attributes: [{ name: 'Size', value: size.toLowerCase() }] })),
      };
    });
  };

  const answer = (url: URL): Answer => {
    const path = url.searchParams.get('rest_route') ?? url.pathname.replace(/^\/wp-json/, '');
    if (path === '/wc/store/v1/products/categories')
      return json(CATEGORIES.map((name) => ({ id: termOf(name), parent: name === 'vases' ? termOf('lamps') : 0 })));
    if (path === '/wc/store/v1/products') {
      const [entries, size] = [feedOf(url), Number(url.searchParams.get('per_page') ?? 10)];
      const totals = {
        'x-wp-total': String(entries.length),
        'x-wp-totalpages': String(Math.ceil(entries.length / size)),
      };
      return json(pageOf(entries, url, size), totals);
    }
    const product = byHandle.get(/^\/product\/([^/]+)\/$/.exec(path)?.[1] ?? '');
    if (product)
      return productHtml(product, url.origin + path, head, product.variants.length > 1 ? variationsForm(product) : '');
    const term = termOf(/^\/product-category\/([^/]+)\/$/.exec(path)?.[1] ?? '');
    if (!term && path !== '/' && path !== '/shop/') return undefined;
    const classes = term ? `tax-product_cat term-${term}` : 'post-type-archive-product';
    const list = listHtml('Shop', within(onCards, term), url, (handle) => `/product/${handle}/`);
    return htmlPage('Shop', list, head).replace('<body>', `<body class="archive woocommerce ${classes}">`);
  };
  return (url) => {
    const usual = answer(url);
    return intercept?.(url, usual) ?? usual;
  };
}

function variationsForm(product: InventedProduct): string {
  const variations = product.variants.map(({ id, size, sku, price, regularPrice, isInStock }) => ({
    variation_id: id,
    attributes: { attribute_pa_size: size.toLowerCase() },
    display_price: Number(price),
    display_regular_price: Number(regularPrice ?? price),
    is_in_stock: isInStock,
    sku,
  }));
  const choices = product.variants.map(
    ({ size }) =>
      `<option value="${size.toLowerCase()}"${size === shownVariantOf(product).size ? ' selected' : ''}>${size}</option>`,
  );
  return `<form data-product_id="${product.id}" data-product_variations='${JSON.stringify(variations)}'>
    <label for="size">Size</label><select id="size" name="attribute_pa_size">${choices.join('')}</select></form>`;
}
