import type { Handler } from './shop.js';
import { htmlPage, link, type ShopProduct, shopProduct } from './shop-pages.js';

export interface Category {
  id: string;
  name: string;
  parent?: string;
  /** Numbers for `shopProduct`. */
  products: number[];
}

/** How one kind of shop software writes its addresses. */
export interface Dialect {
  category(trail: Category[]): string;
  /** `trail` is the way to the product, or empty from the home page and side boxes. */
  product(n: number, trail: Category[]): string;
  hasCanonical: boolean;
  pageParameter: string;
  /** Added to a listing's address by its sort and size links, and then carried by every link on it. */
  views: string[];
  /** Links on a product's page and on its card that act, with their labels. */
  actions(n: number): Record<string, string>;
  reviews?(n: number): string;
}

const PER_PAGE = 6;
const withQuery = (address: string, query: string): string =>
  query ? `${address}${address.includes('?') ? '&' : '?'}${query}` : address;
const sorted = (url: URL): string => `${url.pathname}?${[...url.searchParams].sort()}`;

/**
 * A shop as the classic shop scripts lay it out, without markup: a menu of all categories, a side box of offers from
 * anywhere, breadcrumbs, sort links and a pager. `prices` can be changed between runs.
 */
export function scriptShop(dialect: Dialect, categories: Category[], offers: number[]) {
  const prices = new Map<number, string>();
  const productOf = (n: number): ShopProduct => ({ ...shopProduct(n), price: prices.get(n) ?? shopProduct(n).price });
  const trailOf = (category: Category): Category[] => {
    const parent = categories.find(({ id }) => id === category.parent);
    return [...(parent ? trailOf(parent) : []), category];
  };
  const linkTo = (category: Category): string => link(dialect.category(trailOf(category)), category.name);
  const actionsOf = (n: number): string =>
    Object.entries(dialect.actions(n))
      .map(([label, href]) => link(href, label))
      .join(' ');
  const card = (n: number, href: string): string =>
    `<div class="item">${link(href, '<img src="/i.jpg" alt="">')}<h3>${link(href, productOf(n).name)}</h3>
     <span class="price">€${productOf(n).price}</span> <button>Add to cart</button> ${actionsOf(n)}</div>`;
  const frame = (title: string, trail: Category[], content: string, head = ''): string =>
    htmlPage(
      title,
      `<nav><ul>${categories.flatMap((one) => (one.parent ? [] : `<li>${linkTo(one)}</li>`)).join('')}</ul></nav>
       <div class="breadcrumb">${link('/', 'Home')} ${trail.map(linkTo).join(' ')}</div>
       <div id="column-left"><h4>Specials</h4>${offers.map((n) => card(n, dialect.product(n, []))).join('')}</div>
       <div id="content"><h1>${title}</h1>${content}<p>${'<span>Made in our own workshop.</span>'.repeat(15)}</p></div>`,
      head,
    );

  const pages = new Map<string, (url: URL) => string>();
  const serve = (address: string, page: (url: URL) => string): void =>
    void pages.set(sorted(new URL(address, 'http://shop.example')), page);
  const serveProduct = (n: number, trail: Category[], carried: string): void => {
    const home = trail.length > 0 ? trail : trailOf(categories.find((one) => one.products.includes(n)) as Category);
    const canonical = dialect.hasCanonical ? `<link rel="canonical" href="${dialect.product(n, [])}">` : '';
    const buyBox = (): string => `<p class="price">€${productOf(n).price}</p><button>Add to cart</button>`;
    const reviews = dialect.reviews?.(n);
    serve(withQuery(dialect.product(n, trail), carried), () => {
      const more = `<p>SKU: ${productOf(n).sku}</p>${actionsOf(n)} ${reviews ? link(reviews, 'Read what others say') : ''}`;
      return frame(productOf(n).name, home, buyBox() + more, canonical);
    });
    if (reviews) serve(reviews, () => frame(`${productOf(n).name} [reviews]`, home, `${buyBox()}<p>Sturdy.</p>`));
  };

  serve('/', () => frame('Shelf shop', [], ''));
  for (const n of offers) serveProduct(n, [], '');
  for (const category of categories) {
    const trail = trailOf(category);
    const own = dialect.category(trail);
    const children = categories.filter(({ parent }) => parent === category.id);
    const lastPage = Math.max(1, Math.ceil(category.products.length / PER_PAGE));
    for (const view of ['', ...dialect.views]) {
      for (const n of category.products) for (const way of [trail, []]) serveProduct(n, way, view);
      for (let page = 1; page <= lastPage; page++) {
        const addressOf = (number: number): string =>
          withQuery(withQuery(own, view), number > 1 ? `${dialect.pageParameter}=${number}` : '');
        const shown = (view ? category.products.toReversed() : category.products).slice(
          (page - 1) * PER_PAGE,
          page * PER_PAGE,
        );
        const tools =
          shown.length > 0 ? dialect.views.map((other) => link(withQuery(own, other), 'Sort')).join(' ') : '';
        const pager =
          page < lastPage ? `<div class="pagination">${link(addressOf(page + 1), String(page + 1))}</div>` : '';
        serve(addressOf(page), () => {
          const cards = shown.map((n) => card(n, withQuery(dialect.product(n, trail), view))).join('');
          return frame(
            category.name,
            trail,
            `<p>${children.map(linkTo).join(' | ')}</p><p>${tools}</p><div>${cards}</div>${pager}`,
          );
        });
      }
    }
  }
  const site: Handler = (url) => pages.get(sorted(url))?.(url);
  return { site, prices };
}

const ids = (trail: Category[]): string => trail.map(({ id }) => id).join('_');
const slugs = (trail: Category[]): string =>
  trail.map(({ name }) => `/${name.toLowerCase().replace(/ /g, '-')}`).join('');
const own = (trail: Category[]): Category => trail.at(-1) as Category;

/** Invented after the addresses that these kinds of software write. */
export const DIALECTS: Record<string, Dialect> = {
  'two scripts and a category path, without canonical links': {
    category: (trail) => `/index.php?cPath=${ids(trail)}`,
    product: (n, trail) => `/product_info.php?${trail.length > 0 ? `cPath=${ids(trail)}&` : ''}products_id=${n}`,
    hasCanonical: false,
    pageParameter: 'page',
    views: ['sort=2a', 'sort=3d'],
    actions: (n) => ({
      Bell: `/product_info.php?products_id=${n}&action=notify`,
      Share: `/tell_a_friend.php?products_id=${n}`,
      Rate: `/product_reviews_write.php?products_id=${n}`,
    }),
    reviews: (n) => `/product_reviews.php?products_id=${n}`,
  },
  'one script with numbered categories and parameters in another language': {
    category: (trail) => `/index.php?rubrique=${own(trail).id}&controller=rayon`,
    product: (n) => `/index.php?fiche=${n}&controller=fiche`,
    hasCanonical: false,
    pageParameter: 'page',
    views: ['tri=prix', 'tri=nom', 'nb=50'],
    actions: (n) => ({
      'Ajouter à ma liste': `/index.php?fiche=${n}&controller=liste`,
      Panier: `/index.php?controller=cart&add=1&fiche=${n}`,
    }),
  },
  'categories as folders, with each product under every one': {
    category: (trail) => `${slugs(trail)}.html`,
    product: (n, trail) => `${slugs(trail)}/walnut-shelf-no-${n}.html`,
    hasCanonical: true,
    pageParameter: 'p',
    views: ['product_list_order=price', 'product_list_mode=list'],
    actions: (n) => ({
      Heart: `/wishlist/index/add/product/${n}/`,
      Scales: `/catalog/product_compare/add/product/${n}/`,
      Letter: `/sendfriend/product/send/id/${n}/`,
    }),
    reviews: (n) => `/review/product/list/id/${n}/`,
  },
  'flat addresses for categories and products alike': {
    category: (trail) => slugs([own(trail)]),
    product: (n) => `/walnut-shelf-no-${n}`,
    hasCanonical: false,
    pageParameter: 'pagenumber',
    views: ['orderby=10', 'viewmode=list'],
    actions: (n) => ({ Scales: `/compareproducts/add/${n}`, Letter: `/productemailafriend/${n}` }),
    reviews: (n) => `/productreviews/${n}`,
  },
};
