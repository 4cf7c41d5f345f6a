import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PhotoSet, photoAt } from '../../../src/values/photos.js';
import { accepted, BUY, jsonLd, NAME, offer, page } from '../pages.js';

const MARKUP = jsonLd({ offers: offer(30), image: '/i/kettle-1.jpg' });
const imagesOf = (gallery, head = MARKUP) =>
  accepted(page(`<div>${gallery}</div><div><h1>${NAME}</h1><p class="price">£30.00</p>${BUY}</div>`, head)).images.map(
    (address) => address.replace('https://shop.example/i/', ''),
  );
const three = (write) => [1, 2, 3].map((number) => write(`/i/kettle-${number}`)).join('');
const gallery = (html) => `<div class="gallery">${html}</div>`;
const THREE = ['kettle-1.jpg', 'kettle-2.jpg', 'kettle-3.jpg'];

test.each([
  ['zoom links', gallery(three((at) => `<a href="${at}.jpg"><img src="${at}-74x74.jpg"></a>`))],
  ['a srcset', gallery(three((at) => `<img src="${at}_200x.jpg" srcset="${at}_200x.jpg 200w,${at}.jpg 1600w">`))],
  ['backgrounds', gallery(three((at) => `<div style="background-image: url('${at}.jpg')"></div>`))],
  ['lazy attributes', gallery(three((at) => `<img src="/blank.gif" data-lazy="${at}.jpg">`))],
  [
    'slides and thumbnails',
    gallery(
      `<ul>${three((at) => `<li><img src="${at}_thumb.jpg"></li>`)}</ul>${three((at) => `<img src="${at}.jpg">`)}`,
    ),
  ],
  [
    'a popup',
    `<div class="magnific-popup">${three((at) => `<a href="${at}.jpg"><img src="${at}-74x74.jpg" alt="${NAME}"></a>`)}</div>`,
  ],
  [
    'badges among them',
    gallery(`${three((at) => `<img src="${at}.jpg">`)}<img src="/i/sale-badge.png"><img src="/themes/a/new.png">`),
  ],
  [
    "a widget's list",
    `${gallery('<img src="/i/kettle-1.jpg">')}<script>init({ data: [${three((at) => `{"thumb":"${at}_s.jpg","full":"${at}.jpg"},`)}] })</script>`,
  ],
])('the gallery outvotes one image in the markup: %s', (_, html) => {
  expect(imagesOf(html)).toEqual(THREE);
});

test("the shop's own picture and a stand-in are no photos of the product", () => {
  const logo = '<meta property="og:image" content="/i/shop-front.jpg">';
  expect(imagesOf(gallery(three((at) => `<img src="${at}.jpg">`)), logo)).toEqual(THREE);
  expect(
    imagesOf(gallery('<img src="/i/no_image.png">'), jsonLd({ offers: offer(30), image: '/i/placeholder.png' })),
  ).toEqual([]);
});

test('a gallery stops at 100 photos', () => {
  const photos = Array.from({ length: 150 }, (_, at) => `<img src="/i/kettle-${at + 1}.jpg">`);
  expect(imagesOf(gallery(photos.join('')))).toHaveLength(100);
});

test.each([
  ['/a/kettle-300x300.jpg', '/a/kettle.jpg'],
  ['/files/kettle_200x.jpg?v=1', '//cdn.example/files/kettle_1024x1024@2x.jpg?v=2'],
  ['/files/kettle.jpg?width=100', '/files/kettle.jpg?width=900'],
  [`/product/cache/${'a1'.repeat(16)}/k/e/kettle.jpg`, '/product/k/e/kettle.jpg'],
  ['/12-small_default/kettle.jpg', '/12-large_default/kettle.jpg'],
  ['/I/61abc._AC_US40_.jpg', '/I/61abc._AC_SL1500_.jpg'],
  ['/upload/w_200,c_pad/kettle.jpg', '/upload/w_900,c_pad/kettle.webp'],
  ['/_next/image?url=%2Fa%2Fkettle.jpg&w=64', '/a/kettle.jpg'],
])('%s is a smaller %s', (small, large) => {
  expect(new PhotoSet([small, large].map(photoAt)).photos.map(({ address }) => address)).toEqual([large]);
});

test.each([
  ['/12-large_default/kettle.jpg', '/13-large_default/kettle.jpg'],
  ['/a/kettle-1.jpg', '/a/kettle-2.jpg'],
  ['/image.php?id=1&w=90', '/image.php?id=2&w=90'],
])('%s and %s are two photos', (...addresses) => {
  expect(new PhotoSet(addresses.map(photoAt)).photos).toHaveLength(2);
});

test('any address is one photo, however often it comes', () => {
  const part = fc.constantFrom(
    '/',
    '?',
    '&url=',
    '%2f',
    '%',
    '.jpg',
    '_300x',
    'w_',
    '4711',
    'https://',
    'cache',
    '@2x',
    'é',
  );
  const isOne = (parts) => new PhotoSet([parts.join(''), parts.join('')].map(photoAt)).photos.length === 1;
  fc.assert(fc.property(fc.array(part, { maxLength: 20 }), isOne), { seed: 16, numRuns: 300 });
});
