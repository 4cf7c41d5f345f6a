import { describe, expect, test } from 'vitest';
import { emptyFolder } from '../helpers/folders.js';
import { type Category, DIALECTS, scriptShop } from '../helpers/script-shop.js';
import {
  htmlPage,
  link,
  listingPage,
  productCard,
  productPage,
  shopProduct,
  shopProducts,
} from '../helpers/shop-pages.js';
import { changesIn } from './changes-in.js';
import { crawl, openShop, skusOf } from './crawling.js';

const range = (from: number, to: number) => Array.from({ length: to - from }, (_, n) => from + n);
const skus = (numbers: number[]) => skusOf([...new Set(numbers)].map((n) => shopProduct(n)));
const CATEGORIES: Category[] = [
  { id: '2', name: 'Living Room', products: [] },
  { id: '27', name: 'Wall Shelves', parent: '2', products: range(1, 9) },
  { id: '28', name: 'Corner Shelves', parent: '2', products: [9] },
  { id: '20', name: 'Kitchen', products: range(10, 13) },
  { id: '31', name: 'Spice Racks', parent: '20', products: [12, 13] },
  { id: '40', name: 'TV', products: [1, 2, 10, 14] },
];
const OFFERS = [3, 11, 14];

describe.each(Object.entries(DIALECTS))('a shop with %s', (_, dialect) => {
  test('gives every product once, follows nothing that acts, and reports one price cut as one change', async () => {
    const { site, prices } = scriptShop(dialect, CATEGORIES, OFFERS);
    const shop = await openShop(site);
    const [directory, input] = [
      emptyFolder(),
      { startUrls: [shop.url('/')], mode: 'catalogue', catalogueName: 'watch' },
    ];
    const first = await crawl(input, { directory });
    expect(skusOf([...first.accepted, ...first.quarantined])).toEqual(skus(range(1, 15)));
    expect(first.summary.discoveryIncomplete).toEqual([]);
    const acting = range(1, 15).flatMap((n) => Object.values(dialect.actions(n)));
    expect(shop.pagePaths().filter((path) => acting.includes(path))).toEqual([]);
    const views = shop.pagePaths().filter((path) => dialect.views.some((view) => path.includes(view)));
    expect(views.length, shop.pagePaths().join(' ')).toBeLessThanOrEqual(4);
    expect(shop.log.length).toBeLessThanOrEqual(50);

    prices.set(9, '25.00');
    const second = await crawl(input, { directory });
    expect(changesIn(directory, second)).toEqual(['price WS-1009']);
    expect(second.accepted.map(({ id }) => id).sort()).toEqual(first.accepted.map(({ id }) => id).sort());
  });

  test.each([
    ['with subcategories only', [CATEGORIES[0]], range(1, 10)],
    ['with products and a subcategory', [CATEGORIES[3]], range(10, 14)],
    ['with one product', [CATEGORIES[0], CATEGORIES[2]], [9]],
    ['named like a country', [CATEGORIES[5]], [1, 2, 10, 14]],
  ])('keeps to a category %s', async (_, trail, products) => {
    const shop = await openShop(scriptShop(dialect, CATEGORIES, OFFERS).site);
    const { accepted, quarantined } = await crawl({
      startUrls: [shop.url(dialect.category(trail))],
      mode: 'catalogue',
    });
    expect(skusOf([...accepted, ...quarantined])).toEqual(skus(products));
    expect(shop.log.length, shop.pagePaths().join(' ')).toBeLessThanOrEqual(products.length + 10);
  });
});

describe('a listing', () => {
  const PRODUCTS = shopProducts(9);
  const pageAt = (path: string) => PRODUCTS.find((product) => product.path === path);
  const shopWith = (listing: (url: URL, body: string) => string) =>
    openShop(async (url, request) => {
      const product = pageAt(url.pathname);
      if (product) return productPage(product);
      return url.pathname === '/hi-fi' ? listing(url, (await request.toArray()).join('')) : undefined;
    });
  const part = (page: number) => PRODUCTS.slice((page - 1) * 3, page * 3);
  const numbers = (attributes: (page: number) => string) =>
    `<div class="pagination">${[1, 2, 3].map((page) => `<a ${attributes(page)}>${page}</a>`).join(' ')}</div>`;

  test('is read with the page size that alone shows all of it', async () => {
    const shop = await shopWith(({ searchParams }) =>
      listingPage(
        'Hi-fi',
        PRODUCTS.slice(0, searchParams.get('zeige') === '99' ? 9 : 3),
        ['ordnung=preis', 'ordnung=name', 'ordnung=neu', 'zeige=99'].map((query) => link(`/hi-fi?${query}`)).join(' '),
      ),
    );
    const { accepted } = await crawl({ startUrls: [shop.url('/hi-fi')], mode: 'catalogue' });
    expect(skusOf(accepted)).toEqual(skusOf(PRODUCTS));
  });

  test.each([
    ['counts its pages from zero', 'page', 0, (page: number) => `<a rel="next" href="?page=${page}">Next</a>`],
    [
      'is a row of radio buttons',
      'p',
      1,
      (page: number) => `<input type="radio" name="p" value="${page}"><label>${page}</label>`,
    ],
  ])('whose pager %s is read to its end without a browser', async (_, name, first, control) => {
    const shop = await shopWith(({ searchParams }) => {
      const number = Number(searchParams.get(name) ?? first);
      const next = number - first < 2 ? control(number + 1) : '';
      return listingPage('Hi-fi', part(number - first + 1), `<nav class="pagination">${next}</nav>`);
    });
    const { accepted, summary } = await crawl({ startUrls: [shop.url('/hi-fi')], mode: 'catalogue' });
    expect([skusOf(accepted), summary.discoveryIncomplete]).toEqual([skusOf(PRODUCTS), []]);
  });

  test.each([
    ['states more products than it links to', '<p>9 products</p>', 'says that it has 9 products, and 3 were found'],
    ['has a pager that needs the browser', numbers((page) => `href="#" onclick="go(${page})"`), 'only its scripts'],
  ])('that %s marks discovery as incomplete', async (_, extra, reason) => {
    const shop = await shopWith(() => listingPage('Hi-fi', part(1), extra));
    const { accepted, summary } = await crawl({ startUrls: [shop.url('/hi-fi')], mode: 'catalogue' });
    expect([accepted.length, summary.discoveryIncomplete]).toEqual([
      3,
      [{ host: shop.host, reason: expect.stringContaining(reason) }],
    ]);
  });

  const drawn = JSON.stringify([1, 2, 3].map((page) => part(page).map(productCard).join('')));
  test.each([
    ['goes to another address', "location.href = '/hi-fi?page=' + page"],
    ['redraws the list', `document.querySelector('main ul').innerHTML = ${drawn}[page - 1]`],
    ['posts a form back', 'document.forms[0].page.value = page; document.forms[0].submit()'],
  ])('whose pager %s by script is followed in the browser', async (_, turn) => {
    const shop = await shopWith(({ search }, body) => {
      const page = Number(/page=(\d)/.exec(search + body)?.[1] ?? 1);
      const form = '<form method="post"><input type="hidden" name="page"></form>';
      const pager = numbers((number) => `href="#" onclick="go(${number}); return false"`);
      return listingPage(
        'Hi-fi',
        part(page),
        `<p>9 products</p>${pager}${form}<script>function go(page) { ${turn} }</script>`,
      );
    });
    const { accepted, summary } = await crawl({ startUrls: [shop.url('/hi-fi')], mode: 'catalogue', browser: 'auto' });
    expect([skusOf(accepted), summary.discoveryIncomplete]).toEqual([skusOf(PRODUCTS), []]);
  });

  test('whose cards are hash routes is no product, and each route is one', async () => {
    const cards = part(1).map((product, n) => productCard({ ...product, path: `#!/Shelf/p/${n}` }));
    const pages = part(1).map(
      ({ name, price, sku }) =>
        `<h1>${name}</h1><p class="price">€${price}</p><button>Add to cart</button><p>SKU: ${sku}</p>`,
    );
    const app = `app.innerHTML = ${JSON.stringify(pages)}[location.hash.split('/p/')[1]] ?? ${JSON.stringify(`<h1>All shelves</h1><ul>${cards.join('')}</ul>`)}`;
    const shop = await openShop({
      '/store/': htmlPage(
        'Shop',
        '<div id="app"></div><script src="/app.js"></script>',
        '<link rel="canonical" href="/store/">',
      ),
      '/app.js': { headers: { 'content-type': 'text/javascript' }, body: app.replaceAll('€', '\\u20ac') },
    });
    const directory = emptyFolder();
    const run = await crawl(
      { startUrls: [shop.url('/store/')], mode: 'catalogue', browser: 'auto', catalogueName: 'watch' },
      { directory },
    );
    expect(changesIn(directory, run)).toEqual(['new WS-1000', 'new WS-1001', 'new WS-1002']);
  });
});

test.each([
  ['a path', (path: string, language: string) => (language === 'en' ? path : `/${language}${path}`)],
  ['a parameter', (path: string, language: string) => `${path}?language=${language}`],
])('a shop that has its other languages under %s gives each product in one', async (_, inLanguage) => {
  const products = shopProducts(4);
  const shop = await openShop((url) => {
    const language = url.searchParams.get('language') ?? /^\/(de)\//.exec(url.pathname)?.[1] ?? 'en';
    const path = url.pathname.replace(/^\/de\//, '/');
    const shown = products.map((one) => ({
      ...one,
      name: `${one.name} ${language}`,
      path: inLanguage(one.path, language),
    }));
    const product = shown[products.findIndex((one) => one.path === path)];
    const extra = `<nav>${link(inLanguage(path, 'de'), 'Deutsch')}</nav>`;
    if (product) return productPage(product, { extra });
    return path === '/' ? listingPage('Shop', shown, extra) : undefined;
  });
  const { accepted } = await crawl({ startUrls: [shop.url('/')], mode: 'catalogue' });
  expect(accepted.map(({ name }) => name).sort()).toEqual(products.map(({ name }) => `${name} en`));
});

test("the colours on a card, and a product's only link with a sort order on it, give one record each", async () => {
  const pathOf = (n: number, choice: number) =>
    `/index.php?id_product=${n}&id_product_attribute=${n}${choice}&controller=product`;
  const products = [1, 2, 3].map((n) => shopProduct(n, pathOf(n, 0) + (n === 3 ? '&order=price' : '')));
  const swatches = (n: number) => (n < 3 ? [1, 2].map((choice) => link(pathOf(n, choice), '')).join('') : '');
  const cards = products.map((product, at) => productCard(product).replace('</li>', `${swatches(at + 1)}</li>`));
  const shop = await openShop(({ pathname, searchParams }) => {
    if (pathname === '/') return htmlPage('Shop', `<main><h1>Shop</h1><ul>${cards.join('')}</ul></main>`);
    const n = Number(searchParams.get('id_product'));
    return n && (n < 3 || searchParams.has('order')) ? productPage(shopProduct(n)) : undefined;
  });
  const { accepted } = await crawl({ startUrls: [shop.url('/')], mode: 'catalogue' });
  expect([skusOf(accepted), shop.pagePaths().length]).toEqual([skusOf(products), 4]);
});
