import type { Handler, Reply } from './shop.js';

export interface ShopProduct {
  sku: string;
  name: string;
  price: string;
  path: string;
}

export function shopProduct(n: number, path = `/products/walnut-shelf-${n}`): ShopProduct {
  return { sku: `WS-${1000 + n}`, name: `Walnut Shelf No. ${n}`, price: `${20 + (n % 400)}.50`, path };
}

export const shopProducts = (count: number): ShopProduct[] => Array.from({ length: count }, (_, n) => shopProduct(n));

export function htmlPage(title: string, body: string, head = ''): string {
  return `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>${title}</title>${head}</head><body>${body}</body></html>`;
}

export const link = (href: string, text = href): string => `<a href="${href.replaceAll('&', '&amp;')}">${text}</a>`;

function productMarkup({ name, sku, price }: ShopProduct): string {
  const offers = { '@type': 'Offer', price, priceCurrency: 'EUR', availability: 'https://schema.org/InStock' };
  const product = { '@context': 'https://schema.org', '@type': 'Product', name, sku, offers };
  return `<script type="application/ld+json">${JSON.stringify(product)}</script>`;
}

function productBody({ name, price }: ShopProduct): string {
  return `<main><h1>${name}</h1><p class="price">€${price}</p><button>Add to cart</button></main>`;
}

/** `rivalPrice` adds a second block of markup that disagrees, which quarantines the page unless its card settles it. */
export function productPage(
  product: ShopProduct,
  { canonical, extra = '', rivalPrice }: { canonical?: string; extra?: string; rivalPrice?: string } = {},
): string {
  const head = (canonical ? `<link rel="canonical" href="${canonical}">` : '') + productMarkup(product);
  const body = rivalPrice
    ? `<main itemscope itemtype="https://schema.org/Product"><h1 itemprop="name">${product.name}</h1>
       <div itemprop="offers" itemscope itemtype="https://schema.org/Offer"><meta itemprop="price" content="${rivalPrice}">
       <meta itemprop="priceCurrency" content="EUR"></div><button>Add to cart</button></main>`
    : productBody(product);
  return htmlPage(product.name, body + extra, head);
}

/** A page in a dispute that its card takes no side in. */
export function disputedPage(product: ShopProduct): string {
  return productPage({ ...product, price: '2.00' }, { rivalPrice: '1.00' });
}

/** An empty page that a script fills in. The product is in no form that can be read without running it. */
export function scriptedProductPage(product: ShopProduct, { delayMillis = 0, extra = '' } = {}): string {
  const encoded = Buffer.from(encodeURIComponent(productBody(product) + productMarkup(product))).toString('base64');
  const draw = `document.getElementById('root').innerHTML = decodeURIComponent(atob('${encoded}'))`;
  return htmlPage(
    'Shop',
    `<noscript>You need to enable JavaScript to run this app.</noscript><div id="root"></div>${extra}
     <script>setTimeout(() => { ${draw} }, ${delayMillis})</script>`,
  );
}

export function productCard({ path, name, price }: ShopProduct): string {
  return `<li class="card">${link(path, `<img src="/img/shelf.jpg" alt=""> ${name}`)} <span class="price">€${price}</span></li>`;
}

export function listingPage(title: string, products: ShopProduct[], extra = ''): string {
  return htmlPage(title, `<main><h1>${title}</h1><ul>${products.map(productCard).join('')}</ul>${extra}</main>`);
}

export function sitemap(urls: string[], kind: 'urlset' | 'sitemapindex' = 'urlset'): Reply & { body: string } {
  const tag = kind === 'urlset' ? 'url' : 'sitemap';
  const entries = urls.map((url) => `<${tag}><loc>${url.replaceAll('&', '&amp;')}</loc></${tag}>`).join('\n');
  return {
    headers: { 'content-type': 'application/xml' },
    body: `<?xml version="1.0" encoding="UTF-8"?>\n<${kind} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${entries}</${kind}>`,
  };
}

export interface CatalogueOptions {
  categories?: number;
  perPage?: number;
  /** Whether `/sitemap.xml` lists the products. */
  withSitemap?: boolean;
  /** Whether the home page links to the categories. */
  withLinks?: boolean;
  renderProduct?: (product: ShopProduct, url: URL) => string;
  /** More HTML for each listing, such as filter links. */
  listingExtra?: (url: URL) => string;
}

/** A home page, paginated categories at `/category/range-N` and the products' pages. */
export function catalogueSite(products: ShopProduct[], options: CatalogueOptions = {}): Handler {
  const { categories = 5, perPage = 20, withSitemap = false, withLinks = true, listingExtra } = options;
  const renderProduct = options.renderProduct ?? ((product) => productPage(product));
  const byPath = new Map(products.map((product) => [product.path, product]));
  const ranges = Array.from({ length: categories }, (_, range) => products.filter((_, n) => n % categories === range));
  const menu = withLinks ? ranges.map((_, n) => link(`/category/range-${n}`, `Range ${n}`)).join(' ') : '';

  return (url) => {
    const product = byPath.get(url.pathname);
    if (product) return renderProduct(product, url);
    if (url.pathname === '/') {
      return htmlPage('Shelf shop', `<nav>${menu}</nav><main><h1>Shelf shop</h1><p>Shelves for every room.</p></main>`);
    }
    if (url.pathname === '/sitemap.xml' && withSitemap) return sitemap(products.map(({ path }) => url.origin + path));

    const range = ranges[Number(/^\/category\/range-(\d+)/.exec(url.pathname)?.[1])];
    if (!range) return undefined;
    const page = Number(url.searchParams.get('page') ?? 1);
    const nextUrl = new URL(url);
    nextUrl.searchParams.set('page', String(page + 1));
    const next = page * perPage < range.length ? link(nextUrl.pathname + nextUrl.search, 'Next') : '';
    return listingPage(
      'Shelves',
      range.slice((page - 1) * perPage, page * perPage),
      next + (listingExtra?.(url) ?? ''),
    );
  };
}
