import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { type Answer, type Handler, plainText, redirect, routes, type Shop } from '../helpers/shop.js';
import {
  catalogueSite,
  htmlPage,
  link,
  listingPage,
  productCard,
  productPage,
  type ShopProduct,
  shopProduct,
  shopProducts,
  sitemap,
} from '../helpers/shop-pages.js';
import { crawl, openShop, skusOf, type TestHost } from './crawling.js';

const ALL = shopProducts(150);
/** Traps and repeated paths cost a fixed number of requests, which only a larger shop makes up for. */
const MANY = shopProducts(250);
const FEW = shopProducts(60);

/** The first handler that answers. */
const layered =
  (...sites: (Handler | Record<string, Answer | Handler>)[]): Handler =>
  async (url, request, response) => {
    for (const site of sites) {
      const answer = await (typeof site === 'function' ? site : routes(site))(url, request, response);
      if (answer !== undefined) return answer;
    }
  };

const discover = (shop: Shop, input: object = {}, host?: TestHost) =>
  crawl({ startUrls: [shop.url('/')], mode: 'catalogue', ...input }, host);

/** Every product once, at no more than 1.3 page requests each. */
async function expectWholeShop(site: Handler, products = ALL) {
  const shop = await openShop(site);
  const run = await discover(shop);
  expect(skusOf(run.accepted)).toEqual(skusOf(products));
  expect(run.summary.discoveryIncomplete).toEqual([]);
  expect(shop.pagePaths().length).toBeLessThanOrEqual(1.3 * products.length);
  return { shop, ...run };
}

describe('a whole shop', () => {
  test('with a sitemap only', async () => {
    const { shop, accepted } = await expectWholeShop(catalogueSite(ALL, { withSitemap: true, withLinks: false }));
    expect(shop.pagePaths()).toHaveLength(151);
    expect(new Set(accepted.map(({ inputUrl }) => inputUrl))).toEqual(new Set([shop.url('/')]));
  });

  test('with links only', async () => {
    expect((await expectWholeShop(catalogueSite(ALL))).shop.pagePaths()).toHaveLength(161);
  });

  test('with endless filters, sort orders, a calendar and dead links', async () => {
    const listingExtra = (url: URL) => {
      const refined = (name: string, value: string) => {
        const next = new URL(url);
        next.searchParams.append(name, value);
        return link(next.pathname + next.search, value);
      };
      const filters = ['oak', 'ash', 'elm'].map((wood) => refined('wood', wood) + link(`${url.pathname}/${wood}`));
      return [...filters, refined('sort', 'price'), refined('price', '€10 - €20'), link('/events/2031-1')].join(' ');
    };
    const calendar: Handler = ({ pathname }) => {
      const day = Number(/^\/events\/2031-(\d+)/.exec(pathname)?.[1]);
      return day ? htmlPage('Events', link(`/events/2031-${day + 1}`, 'Next') + link(`/dead/${day}`)) : undefined;
    };
    const { shop } = await expectWholeShop(layered(calendar, catalogueSite(MANY, { listingExtra })), MANY);
    expect(shop.pagePaths().length - 266).toBeLessThanOrEqual(50);
  });

  test('that puts a new session in every link', async () => {
    const site = catalogueSite(ALL, {
      renderProduct: (product) =>
        productPage(product, {
          extra: `<nav>${link('/', 'Home')}${link('/category/range-0')}${link('/category/range-1')}</nav>`,
        }),
    });
    let visits = 0;
    await expectWholeShop(async (url, request, response) => {
      url.searchParams.delete('zs');
      const answer = await site(url, request, response);
      const session = `zs=a81f${++visits}c0ffee`;
      return typeof answer === 'string'
        ? answer.replace(/href="([^"]+)"/g, (_, href) => `href="${href}${href.includes('?') ? '&' : '?'}${session}"`)
        : answer;
    });
  });

  test('whose canonical links all name the home page', async () => {
    await expectWholeShop(
      catalogueSite(ALL, { renderProduct: (product, url) => productPage(product, { canonical: `${url.origin}/` }) }),
    );
  });

  test.each([
    ['with', true],
    ['without', false],
  ])('that links each product through three categories, %s canonical links', async (_, hasCanonical) => {
    const bySlug = new Map(MANY.map((product) => [product.path, product]));
    const ranges = ['oak', 'ash', 'elm'];
    await expectWholeShop((url) => {
      const [, range, path] = /^(?:\/collections\/(\w+))?(\/products\/.+)?$/.exec(url.pathname) ?? [];
      const product = bySlug.get(path ?? '');
      if (product) return productPage(product, hasCanonical ? { canonical: url.origin + product.path } : {});
      if (!range)
        return url.pathname === '/'
          ? htmlPage('Shop', ranges.map((name) => link(`/collections/${name}`)).join())
          : undefined;
      const page = Number(url.searchParams.get('page') ?? 1);
      const shown = MANY.slice((page - 1) * 50, page * 50).map((one) => ({
        ...one,
        path: `/collections/${range}${one.path}?utm_source=grid&from=${range}`,
      }));
      return listingPage('Shelves', shown, link(`?page=${page + 1}`, 'Next'));
    }, MANY);
  });

  test('that throttles now and then', async () => {
    const site = catalogueSite(ALL);
    let requests = 0;
    await expectWholeShop((...args) =>
      ++requests % 140 === 0 ? { status: 429, headers: { 'retry-after': '0' } } : site(...args),
    );
  });
});

describe('sitemaps', () => {
  const urls = (origin: string, from: number, to: number) => FEW.slice(from, to).map(({ path }) => origin + path);
  const bare = catalogueSite(FEW, { withLinks: false });

  test('come from robots.txt as indexes, gzip and text, with those of products first', async () => {
    const shop = await openShop(
      layered(
        {
          '/robots.txt': ({ origin }) => plainText(`Sitemap: ${origin}/maps/sitemap-index.xml`),
          '/maps/sitemap-index.xml': ({ origin }) =>
            sitemap(
              ['blog.xml', 'more.txt', 'products.xml.gz', 'index.xml'].map((name) => `${origin}/maps/sitemap-${name}`),
              'sitemapindex',
            ),
          '/maps/sitemap-blog.xml': ({ origin }) =>
            sitemap(Array.from({ length: 300 }, (_, n) => `${origin}/blog/post-${n}`)),
          '/maps/sitemap-more.txt': ({ origin }) => plainText(`\ufeff${urls(origin, 40, 60).join('\r\n')}\r\n`),
          '/maps/sitemap-products.xml.gz': ({ origin }) => ({
            headers: { 'content-type': 'application/gzip' },
            body: gzipSync(sitemap(urls(origin, 0, 40)).body),
          }),
        },
        bare,
        () => htmlPage('Blog', '<article><h1>On shelving</h1></article>'),
      ),
    );
    const { accepted, summary } = await discover(shop);
    expect(skusOf(accepted)).toEqual(skusOf(FEW));
    const maps = shop.log.flatMap(({ path }) => /sitemap-(.*)/.exec(path)?.[1] ?? []);
    expect(maps).toEqual(['index.xml', 'products.xml.gz', 'more.txt', 'blog.xml']);
    expect(summary.outcomes.notAProduct).toBeLessThan(40);
  });

  test.each([
    ['fails', { status: 500 }, 'HTTP 500'],
    ['is missing', { status: 404 }, 'HTTP 404'],
    ['is a web page', htmlPage('Oops', 'Oops'), 'not a sitemap'],
    ['breaks off', { body: '<urlset><url><loc>http://shop.example/cu' }, 'breaks off'],
    ['is a gzip bomb', { body: gzipSync(Buffer.alloc(65 * 2 ** 20, ' ')) }, 'past the limit of 64 MB'],
  ])('mark discovery as incomplete when a child %s', async (_, child, reason) => {
    const index: Handler = ({ origin }) =>
      sitemap([`${origin}/sitemap-1.xml`, `${origin}/sitemap-2.xml`], 'sitemapindex');
    const shop = await openShop(
      layered(
        {
          '/sitemap_index.xml': index,
          '/sitemap-1.xml': child,
          '/sitemap-2.xml': ({ origin }) => sitemap(urls(origin, 0, 3)),
        },
        bare,
      ),
    );
    const { accepted, summary } = await discover(shop, { maxRequestRetries: 0 });
    expect(accepted).toHaveLength(3);
    expect(summary.discoveryIncomplete).toEqual([{ host: shop.host, reason: expect.stringContaining(reason) }]);
  });

  test('are joined by links, for the products that they miss', async () => {
    const shop = await openShop(
      layered(
        { '/sitemap.xml': ({ origin }) => sitemap(urls(origin, 0, 55)) },
        catalogueSite(FEW, { categories: 1, perPage: 5 }),
      ),
    );
    expect(skusOf((await discover(shop)).accepted)).toEqual(skusOf(FEW));
  });

  test('are found in robots.txt even when its rules are not respected', async () => {
    const robots: Handler = ({ origin }) => plainText(`User-agent: *\nDisallow: /\nSitemap: ${origin}/map`);
    const shop = await openShop(
      layered({ '/robots.txt': robots, '/map': ({ origin }) => sitemap(urls(origin, 0, 3)) }, bare),
    );
    expect((await discover(shop, { respectRobotsTxt: false })).accepted).toHaveLength(3);
  });

  test('are read although the home page fails, or robots.txt names one that is not there', async () => {
    const robots: Handler = ({ origin }) => plainText(`Sitemap: ${origin}/old-sitemap.xml`);
    const shop = await openShop(
      layered(
        {
          '/': { status: 500 },
          '/robots.txt': robots,
          '/sitemap.txt': ({ origin }) => plainText(urls(origin, 0, 3).join('\n')),
        },
        bare,
      ),
    );
    const { accepted, summary } = await discover(shop, { maxRequestRetries: 0 });
    expect([accepted.length, summary.discoveryIncomplete.length]).toEqual([3, 1]);
  });

  test('that are unavailable do not have the shop given up on', async () => {
    const site = catalogueSite(FEW.slice(0, 10), { categories: 2 });
    const shop = await openShop((url, ...rest) =>
      url.pathname.includes('sitemap') ? { status: 503 } : site(url, ...rest),
    );
    const { accepted, summary } = await discover(shop, { maxRequestRetries: 0 });
    expect([accepted.length, summary.blockedHosts, summary.discoveryIncomplete.length]).toEqual([10, [], 1]);
  });

  test('can be the start URL, which keeps the run to their pages', async () => {
    const shop = await openShop(layered({ '/map': ({ origin }) => sitemap(urls(origin, 0, 7)) }, catalogueSite(FEW)));
    const { accepted, skipped } = await discover(shop, { startUrls: [shop.url('/map')] });
    expect([skusOf(accepted), skipped]).toEqual([skusOf(FEW.slice(0, 7)), []]);
  });

  test('of a flat shop are read to the end, past a hundred articles of the same shape', async () => {
    const products = FEW.map((product, n) => ({ ...product, path: `/shelf-${n}.html` }));
    const articles = Array.from({ length: 100 }, (_, n) => `/story-${n}.html`);
    const paths = [...articles.slice(0, 50), ...products.map(({ path }) => path), ...articles.slice(50)];
    const shop = await openShop(
      layered(
        { '/sitemap.xml': ({ origin }) => sitemap(paths.map((path) => origin + path)) },
        catalogueSite(products, { withLinks: false }),
        () => htmlPage('Story', '<h1>A story</h1>'),
      ),
    );
    expect(skusOf((await discover(shop)).accepted)).toEqual(skusOf(products));
  });
});

describe('links', () => {
  test('of a category keep to it and its pages', async () => {
    const others = FEW.filter((_, n) => n % 5 === 0).slice(0, 3);
    const listingExtra = () =>
      `<nav>${link('/category/range-2')}${link('/')}</nav><aside><ul>${others.map(productCard).join('')}</ul></aside>`;
    const renderProduct = (product: ShopProduct) =>
      productPage(product, { extra: `<ul class="related">${others.map(productCard).join('')}</ul>` });
    const shop = await openShop(catalogueSite(FEW, { perPage: 5, withSitemap: true, listingExtra, renderProduct }));
    const { accepted } = await discover(shop, { startUrls: [shop.url('/category/range-1')] });
    expect(skusOf(accepted)).toEqual(skusOf(FEW.filter((_, n) => n % 5 === 1)));
    expect(shop.log).toHaveLength(1 + 3 + 12);
  });

  test('of a category lead into its subcategories, and those of two categories keep their own userData', async () => {
    const crumbs = `<nav class="breadcrumbs">${link('/wood', 'Wood')}</nav>`;
    const shop = await openShop(
      layered(
        {
          '/wood': htmlPage(
            'Wood',
            `<main><h1>Wood</h1>${link('/wood/oak', 'Oak')}${link('/ash', 'Ash')}${link('/glass', 'See also glass')}</main>`,
          ),
          '/wood/oak': listingPage('Oak', FEW.slice(0, 4)),
          '/ash': listingPage('Ash', FEW.slice(4, 8), crumbs),
          '/glass': listingPage('Glass', FEW.slice(8, 12)),
          '/steel': listingPage('Steel', FEW.slice(12, 16)),
        },
        catalogueSite(FEW),
      ),
    );
    const { accepted } = await discover(shop, {
      startUrls: ['wood', 'steel'].map((name) => ({ url: shop.url(`/${name}`), userData: { name } })),
    });
    expect(skusOf(accepted.filter(({ userData }) => userData.name === 'wood'))).toEqual(skusOf(FEW.slice(0, 8)));
    expect(skusOf(accepted.filter(({ userData }) => userData.name === 'steel'))).toEqual(skusOf(FEW.slice(12, 16)));
  });

  test('are found without cards, in an ItemList, and where the query names every page', async () => {
    const shop = await openShop((url) => {
      const [id, cat, start] = ['id', 'cat', 'start'].map((name) => url.searchParams.get(name));
      if (id) return productPage(shopProduct(Number(id)));
      if (cat === '1') {
        const from = Number(start ?? 0);
        const items =
          from < 100
            ? Array.from({ length: 10 }, (_, n) => link(`/index.php?cat=1&id=${from + n}`, `Shelf ${from + n}`))
            : [];
        return htmlPage('Shelves', items.join('<br>') + link(`/index.php?cat=1&start=${from + 10}`, 'More'));
      }
      const itemListElement = [100, 101, 102].map((n) => ({
        '@type': 'ListItem',
        url: `${url.origin}/index.php?id=${n}`,
      }));
      const list = `<script type="application/ld+json">${JSON.stringify({ '@context': 'https://schema.org', '@type': 'ItemList', itemListElement })}</script>`;
      if (cat === '2') return htmlPage('New', '<h1>New in</h1>', list);
      return url.pathname === '/' ? htmlPage('Shop', link('/index.php?cat=1') + link('/index.php?cat=2')) : undefined;
    });
    expect(skusOf((await discover(shop)).accepted)).toEqual(skusOf(shopProducts(103)));
  });

  test('are followed through a pager that has only numbers, and to the end of one that repeats its last page', async () => {
    const shop = await openShop(
      layered(catalogueSite(FEW, { withLinks: false }), ({ pathname }) => {
        const page = Number(/^\/shelves(?:_s(\d+))?\.html$/.exec(pathname)?.[1] ?? 1);
        const pager = `<nav class="pager">${link(`/shelves_s${page + 1}.html`, String(page + 1))}</nav>`;
        return listingPage('Shelves', FEW.slice((Math.min(page, 6) - 1) * 10).slice(0, 10), pager);
      }),
    );
    expect(skusOf((await discover(shop, { startUrls: [shop.url('/shelves.html')] })).accepted)).toEqual(skusOf(FEW));
    expect(shop.pagePaths().length).toBeLessThanOrEqual(60 + 7 + 50);
  });

  test('reach products behind a wide tree of pages that show none', async () => {
    const shop = await openShop(
      layered({ '/': htmlPage('Shop', link('/c/x')) }, catalogueSite(FEW), ({ pathname }) => {
        const place = /^\/c\/x(\d*)$/.exec(pathname)?.[1];
        if (place === undefined) return undefined;
        if (place.length === 3) return htmlPage('Shelves', link(FEW[Number.parseInt(place, 4)]?.path ?? '/'));
        return htmlPage('Departments', [0, 1, 2, 3].map((n) => link(`/c/x${place}${n}`)).join(' '));
      }),
    );
    expect(skusOf((await discover(shop)).accepted)).toEqual(skusOf(FEW));
  });

  test('never lead to a basket, an account, another market or another shop', async () => {
    const other = await openShop({});
    const traps = [
      '/cart',
      '/cart/add?id=1',
      '/?add-to-cart=5',
      '/checkout/',
      '/en/account/orders',
      '/customer/account/logout/',
    ];
    traps.push('/index.php?route=checkout/cart', '/warenkorb', '/?currency=USD', '/fr/products/etagere', '/manual.pdf');
    const home = htmlPage(
      'Shop',
      [...traps, other.url('/'), '/gifts/basket', '/out'].map((href) => link(href)).join(' '),
      '<link rel="alternate" hreflang="fr" href="/fr/">',
    );
    const shop = await openShop({
      '/': home,
      '/gifts/basket': productPage(shopProduct(1)),
      '/out': redirect(other.url('/p')),
    });
    const { accepted } = await discover(shop, {
      siteConfigs: [{ host: other.host, reason: 'Allowed, but another shop' }],
    });
    expect([shop.pagePaths().sort(), other.log, accepted.length]).toEqual([['/', '/gifts/basket', '/out'], [], 1]);
  });

  test('follow the shop to its www or country host', async () => {
    const site = catalogueSite(FEW, { withSitemap: true });
    const shop = await openShop((url, ...rest) =>
      url.hostname === 'shelves.example' ? redirect(url.href.replace('//', '//de.'), 301) : site(url, ...rest),
    );
    const host = shop.host.replace('127.0.0.1', 'shelves.example');
    const { accepted } = await discover(shop, {
      startUrls: [`http://${host}/`],
      siteConfigs: [{ host: `de.${host}`, reason: 'On loopback' }],
    });
    expect(skusOf(accepted)).toEqual(skusOf(FEW));
    expect(accepted[0].host).toBe(`de.${host}`);
  });

  test('to two products with one slug give both, though the shop also repeats products under categories', async () => {
    const men = FEW.map((product, n) => ({ ...product, path: `/men/shelf-${n}` }));
    // The first ten under /women are the men's again, and the other fifty are products of their own.
    const women = men.map((product, n) => ({
      ...(n < 10 ? product : shopProduct(100 + n)),
      path: `/women/shelf-${n}`,
    }));
    const shop = await openShop(catalogueSite([...men, ...women], { categories: 1 }));
    expect(skusOf((await discover(shop)).accepted)).toEqual(skusOf([...men, ...women.slice(10)]));
  });
});

describe('variants', () => {
  const group = (origin: string, shown: string, urlOf: (colour: string) => string, holdsAll: boolean) => {
    const hasVariant = ['red', 'blue', 'green'].map((color, n) => ({
      '@type': 'Product',
      name: `Linen Apron ${color}`,
      sku: `AP-${color}`,
      color,
      url: origin + urlOf(color),
      ...((holdsAll || color === shown) && {
        offers: { '@type': 'Offer', price: `${30 + n}.00`, priceCurrency: 'EUR', url: origin + urlOf(color) },
      }),
    }));
    const markup = {
      '@context': 'https://schema.org',
      '@type': 'ProductGroup',
      name: 'Linen Apron',
      productGroupID: 'AP',
      hasVariant,
    };
    return `<script type="application/ld+json">${JSON.stringify(markup)}</script>`;
  };
  const body = '<main><h1>Linen Apron</h1><button>Add to cart</button></main>';

  test('on their own URLs are followed and share a groupId', async () => {
    const shop = await openShop(({ origin, pathname }) => {
      const colour = /^\/products\/apron-(\w+)$/.exec(pathname)?.[1];
      return (
        colour &&
        htmlPage(
          'Linen Apron',
          body,
          group(origin, colour, (name) => `/products/apron-${name}`, false),
        )
      );
    });
    const { accepted } = await discover(shop, { startUrls: [shop.url('/products/apron-red')] });
    expect(accepted.map(({ sku, price }) => `${sku} ${price}`).sort()).toEqual([
      'AP-blue 31.00',
      'AP-green 32.00',
      'AP-red 30.00',
    ]);
    expect(new Set(accepted.map(({ groupId }) => groupId)).size).toBe(1);
  });

  test("on one page give one record, though a listing links to each colour, and one row each under 'rows'", async () => {
    const urlOf = (colour: string) => `/products/apron?color=${colour}`;
    const shop = await openShop({
      '/': listingPage(
        'Shop',
        ['red', 'blue', 'green'].map((colour) => shopProduct(1, urlOf(colour))),
      ),
      '/products/apron': ({ origin }) =>
        htmlPage('Linen Apron', body, `<link rel="canonical" href="/products/apron">${group(origin, '', urlOf, true)}`),
    });
    const { accepted } = await discover(shop);
    expect(accepted).toMatchObject([{ url: shop.url('/products/apron'), variants: { length: 3 } }]);
    const rows = await crawl({ startUrls: [shop.url(urlOf('red')), shop.url(urlOf('blue'))], variants: 'rows' });
    expect(skusOf(rows.accepted)).toEqual(['AP-blue', 'AP-green', 'AP-red']);
  });
});

describe('limits and globs', () => {
  test('maxProducts is exact, and likely products go first', async () => {
    const shop = await openShop(catalogueSite(ALL, { withSitemap: true }));
    const { accepted, summary } = await discover(shop, { maxProducts: 37 });
    expect([accepted.length, summary.stopReason]).toEqual([37, 'maxProducts']);
    expect(shop.pagePaths().filter((path) => path.includes('category'))).toEqual([]);
  });

  test('maxPages counts every page that is asked for', async () => {
    const shop = await openShop(catalogueSite(FEW));
    const { summary } = await discover(shop, { maxPages: 20 });
    expect([
      shop.pagePaths().length,
      summary.outcomes.accepted + summary.outcomes.notAProduct,
      summary.stopReason,
    ]).toEqual([20, 20, 'maxPages']);
  });

  test('the globs and productUrlGlobs hold', async () => {
    const wanted = skusOf(FEW.slice(20, 30));
    for (const settings of [
      () => ({ includeUrlGlobs: ['**/category/**', '**/*-2?'] }),
      () => ({ excludeUrlGlobs: ['**/*-shelf-?', '**/*-[1345]?'] }),
      (host: string) => ({ siteConfigs: [{ host, reason: 'Only these', productUrlGlobs: ['**/products/*-2?'] }] }),
    ]) {
      const shop = await openShop(catalogueSite(FEW, { withSitemap: true }));
      expect(skusOf((await discover(shop, settings(shop.host))).accepted)).toEqual(wanted);
      expect(shop.pagePaths().filter((path) => path.includes('products'))).toHaveLength(10);
    }
  });
});
