import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { learnCanonicalForm } from '../../src/identity/canonical.js';
import { productIdOf } from '../../src/identity/product-id.js';
import { isHomePage, isSamePage } from '../../src/identity/same-page.js';
import { isSisterSite, shopOf, siteOf } from '../../src/identity/shop.js';
import { extractProduct } from '../../src/index.js';
import { link, productPage, shopProduct } from '../helpers/shop-pages.js';

const at = (path: string) => new URL(path, 'https://shop.example');
const words = (text: string) => text.trim().split(/\s+/);

function idAt(path: string, n: number, page: { canonical?: string; extra?: string } = {}): string {
  const canonical = page.canonical?.replaceAll('&', '&amp;');
  return extractProduct(productPage(shopProduct(n), { ...page, canonical }), { url: at(path).href }).record.id;
}

describe('ids', () => {
  const parameter = fc.oneof(
    fc.constantFrom(...words('id pr_id ref sid source campaign session p products_id art pk_id size page display cat')),
    fc.stringMatching(/^[a-z]{1,8}(_id)?$/).filter((name) => !/^(spm|awc)$/.test(name)),
  );
  const code = fc.constantFrom<(n: number) => string>(
    (n) => `${n}`,
    (n) => shopProduct(n).sku,
    (n) => `KETTLE${'ABCDEFGHIJ'[n % 10]}${'KLMNOPQRST'[Math.floor(n / 10)]}`,
    (n) => `${n}`.padStart(32, 'c81d47e2905b4fa3'),
    (n) => `${1_790_000_000 + n}`,
  );
  const script = fc.constantFrom(...words('/product.php /item.php /shop/details.aspx /de/artikel /catalog/view'));
  const addressing = fc.oneof(
    fc.tuple(script, parameter, code).map(
      ([path, name, of]) =>
        (n: number) =>
          `${path}?${name}=${of(n)}`,
    ),
    fc
      .tuple(
        fc.constantFrom('/', '/store/', '/online-store', '/shop.html'),
        fc.constantFrom('#!/Shelf/p/', '#/product/'),
      )
      .map(
        ([path, route]) =>
          (n: number) =>
            `${path}${route}${n}`,
      ),
    fc.tuple(fc.constantFrom('/', '/p/', '/de/regale/'), code).map(
      ([folder, of]) =>
        (n: number) =>
          `${folder}${of(n)}`,
    ),
  );
  const canonicalOf = fc.constantFrom<(address: string) => string | undefined>(
    () => undefined,
    (address) => address,
    () => '/',
    (address) => address.replace(/[?#].*/, ''),
  );
  const twoProducts = fc.uniqueArray(fc.integer({ min: 1, max: 99 }), { minLength: 2, maxLength: 2 });

  test('of different products differ, however a shop addresses them', () => {
    const property = fc.property(addressing, canonicalOf, twoProducts, (addressOf, canonical, numbers) => {
      const [one, other] = numbers.map((n) => idAt(addressOf(n), n, { canonical: canonical(addressOf(n)) }));
      expect(one, addressOf(numbers[0])).not.toBe(other);
    });
    fc.assert(property, { seed: 12, numRuns: 200 });
  });

  test('of one product stay, whatever a visit adds to its address', () => {
    const added = fc.oneof(
      fc.constantFrom('utm_source=mail', 'sort=2a', 'page=3', 'PHPSESSID=ab12', 'ref=newsletter', 'pr_seq=uniform'),
      fc.tuple(fc.stringMatching(/^x[a-z_]{2,6}$/), fc.uuid()).map((pair) => pair.join('=')),
      fc.integer({ min: 1.6e9, max: 2e9 }).map((time) => `t=${time}`),
    );
    const address = fc.constantFrom('/walnut-shelf-no-7', '/products/x', '/regal-1007.html', '/view.php?products_id=7');
    const property = fc.property(address, added, fc.boolean(), (plain, query, isInCanonical) => {
      const noisy = `${plain}${plain.includes('?') ? '&' : '?'}${query}`;
      expect(isInCanonical ? idAt(plain, 7, { canonical: noisy }) : idAt(noisy, 7), noisy).toBe(idAt(plain, 7));
    });
    fc.assert(property, { seed: 12, numRuns: 100 });
  });

  test('leave out a short token that the page puts on all its links', () => {
    const menu = (token: string) => ['/', '/sale', '/help'].map((path) => link(`${path}?zs=${token}`)).join('');
    expect(idAt('/regal?zs=a81f0c0f', 7, { extra: menu('a81f0c0f') })).toBe(idAt('/regal', 7));
  });

  test("follow from a card's address, once one page has shown the canonical form", () => {
    const form = learnCanonicalForm(at('/collections/oak/products/stool?from=oak'), at('/products/stool'));
    expect(productIdOf(form(at('/collections/ash/products/shelf?from=ash')))).toBe(idAt('/products/shelf', 7));
    expect(learnCanonicalForm(at('/index.php?product_id=5'), at('/oak-stool'))).toBeNull();
  });
});

test('home pages are told from categories with short names', () => {
  const homes = words('/ /de /en-gb/ /ch/fr /pt_BR /index.php /?lang=en /?ref=ad /index.php?route=common/home /#/');
  expect(homes.filter((path) => !isHomePage(at(path)))).toEqual([]);
  const others = words('/tv /hi-fi /de/tv /pc /wi-fi /dj /index.php?cPath=1 /?p=12 /#/product/kettle');
  expect(others.filter((path) => isHomePage(at(path)))).toEqual([]);
});

test.each([
  ['/kettle?a=1&b=2', 'http://www.shop.example/kettle/?b=2&a=1&utm_medium=x#top', true],
  ['/kettle;jsessionid=AB12', '/(S(lit3py55t21z5v55vlm25s55))/kettle', true],
  ['/kettle?k=3f9a0c5e7b214d68a1c4', '/kettle?k=c81d47e2905b4fa3b6e0', true],
  ['/view.php?k=3f9a0c5e7b214d68a1c4', '/view.php?k=c81d47e2905b4fa3b6e0', false],
  ['/item.php?ref=KETTLE', '/item.php?ref=TOASTER', false],
  ['/store/#!/Kettle/p/1', '/store/#!/Toaster/p/2', false],
])('%s and %s are one page: %s', (one, other, isSame) => expect(isSamePage(at(one), at(other))).toBe(isSame));

test('a shop has sites, and those that rent a subdomain are each their own', () => {
  const [www, french, tenant] = ['www.kettles.co.uk', 'fr.kettles.co.uk', 'kettles.myshopify.com'].map((host) =>
    at(`//${host}`),
  );
  expect([www, french, tenant].map(shopOf)).toEqual(['kettles.co.uk', 'kettles.co.uk', 'kettles.myshopify.com']);
  expect([www, french].map(siteOf)).toEqual(['kettles.co.uk', 'fr.kettles.co.uk']);
  expect([isSisterSite(www, at('//kettles.de')), isSisterSite(tenant, at('//pots.myshopify.com'))]).toEqual([
    true,
    false,
  ]);
});
