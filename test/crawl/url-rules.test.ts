import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isActingLink } from '../../src/crawl/discovery/acting-links.js';
import { ListingAddresses } from '../../src/crawl/discovery/listing-address.js';
import { parseSitemap } from '../../src/crawl/discovery/sitemap.js';
import { patternOf } from '../../src/crawl/discovery/url-patterns.js';
import { parseRobotsFile } from '../../src/crawl/gate/robots-file.js';
import { pageKeyOf } from '../../src/identity/same-page.js';
import { sitemap } from '../helpers/shop-pages.js';

const ORIGIN = 'https://shop.example';
const at = (path: string) => new URL(path, ORIGIN);
const words = (text: string) => text.trim().split(/\s+/);

test('links that act for a shopper are told from products and categories with such names', () => {
  const acting =
    words(`/cart /de/warenkorb/ /shop/basket.php /cart/change?line=1 /checkouts/abc /account_history.php /wp-login.php
    /app/Login-Logout /products/kettle?add-to-cart=7 /index.php?main_page=shopping_cart /p.php?action=buy_now /?account=orders
    /index.php?main_page=product_info&products_id=2&action=notify /index.php?rt=account/edit /tellafriend/index/sArticle/7
    /note/add/ordernumber/7 /ext/reviews/write.php?products_id=1 /kettle?do=productDetailCompare-addToCompare /merkliste
    /productalert/add/stock/product_id/7/ /stores/store/switch/ /index.php?cl=details&fnc=tonoticelist /?wishlist_add=7`);
  expect(acting.filter((path) => !isActingLink(at(path)))).toEqual([]);
  const harmless =
    words(`/basketball /garden/cart /products/basket /products/checkout /c/yule-log-in-a-box /accounting /cartridges
    /index.php?route=product/product&product_id=4 /shoes?order=price /shoes?view=grid /games/switch/zelda
    /collections/subscribe-save /eshop.php?action=article_detail /index.php?_a=product /list?mode=grid /products/compare-a-pair`);
  expect(harmless.filter((path) => isActingLink(at(path)))).toEqual([]);
});

test('spellings of one address, pages of one listing and products of one pattern are recognised', () => {
  const distinct = (form: (url: URL) => string, paths: string) =>
    new Set(words(paths).map((path) => form(at(path)))).size;
  expect(distinct(pageKeyOf, '/c?a=1&b=2 /c/?b=2&a=1 http://www.shop.example/c?a=1&b=2&page=1#top')).toBe(1);
  expect(distinct(pageKeyOf, '/c /C /c?a=1 /c?page=2 /c#/route')).toBe(5);
  expect(distinct((url) => new ListingAddresses().keyOf(url), '/c /c?page=2 /c/page/3/ /c?start=40')).toBe(1);
  expect(distinct(patternOf, '/products/kettle /products/red-teapot/')).toBe(1);
  expect(
    distinct(patternOf, '/products/kettle /blog/kettle /kettle.html /kettle-10234.html /products/kettle?view=quick'),
  ).toBe(5);
});

describe('a sitemap', () => {
  const URLS = [`${ORIGIN}/a?x=1&y=2`, `${ORIGIN}/gr%C3%B6%C3%9Fe`];
  const xml = sitemap(URLS).body.replace('gr%C3%B6%C3%9Fe', 'größe');
  const parse = (body: string | Buffer) => parseSitemap(Buffer.from(body), at('/sitemap.xml'));

  test.each([
    ['as it should be', xml],
    ['after a byte-order mark and blank lines', `\ufeff\r\n\r\n${xml}`],
    ['in UTF-16', Buffer.from(`\ufeff${xml}`, 'utf16le')],
    ['in Latin-1', Buffer.from(xml, 'latin1')],
    ['gzipped', gzipSync(xml)],
    [
      'with prefixes and capitals',
      xml.replace(/<(\/?)(urlset|url|loc)/g, (_, slash, name) => `<${slash}sm:${name.toUpperCase()}`),
    ],
    ['with bare ampersands and spaces', xml.replace('&amp;', '&').replaceAll('<loc>', '<loc>\n  ')],
    ['with CDATA', xml.replace('&amp;', '&').replace(/<loc>(.*?)<\/loc>/g, '<loc><![CDATA[$1]]></loc>')],
    ['with pictures', xml.replace('</url>', `<image:image><image:loc>${ORIGIN}/a.jpg</image:loc></image:image></url>`)],
    ['with relative addresses', xml.replaceAll(`<loc>${ORIGIN}`, '<loc>')],
    [
      'as RSS',
      `<?xml version="1.0"?><rss version="2.0"><channel><link>${ORIGIN}/</link><image><link>${ORIGIN}/logo</link></image>
       <item><link>${URLS[0].replace('&', '&amp;')}</link></item><item><g:link><![CDATA[${URLS[1]}]]></g:link></item></channel></rss>`,
    ],
    [
      'as Atom',
      `<feed xmlns="http://www.w3.org/2005/Atom"><link rel="self" href="/all.atom"/>
       <entry><link rel="enclosure" href="/a.jpg"/><link href="${URLS[0].replace('&', '&amp;')}"/></entry>
       <entry><link rel="alternate" type="text/html" href="/größe"></link></entry></feed>`,
    ],
    ['as text', ` ${URLS[0]} \r\n\r\n${URLS[1]}`],
  ])('is read %s', (_, body) => expect(parse(body)).toEqual({ pages: URLS, sitemaps: [], isCutShort: false }));

  test('past a limit is refused with that limit', () => {
    expect(() => parse(`${ORIGIN}/p\n`.repeat(250_001))).toThrow('250,000 URLs');
    expect(() => parse(`<urlset>${'<url>'.repeat(1000)}`)).toThrow('nested too deeply');
  });

  test('that is cut anywhere gives only whole URLs, and says that it was cut', () => {
    for (let length = xml.indexOf('<url>'); length < xml.length; length++) {
      const { pages, isCutShort } = parse(xml.slice(0, length)) ?? {};
      expect([pages, isCutShort]).toEqual([URLS.slice(0, pages?.length), true]);
    }
  });
});

test('no robots.txt makes the parser throw, or forbids what its rules do not name', () => {
  const line = fc.tuple(
    fc.constantFrom('User-agent:', 'Disallow: /x', 'Allow:', 'Crawl-delay:', 'Sitemap:', '#'),
    fc.string({ unit: 'grapheme' }),
  );
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      const robots = parseRobotsFile(
        `User-agent: *\n${lines.map((parts) => parts.join('')).join('\n')}`,
        ORIGIN,
        'shelfvote',
      );
      return robots.allows(at('/open')) && robots.crawlDelaySecs >= 0;
    }),
    { seed: 1, numRuns: 300 },
  );
});
