import { describe, expect, it } from 'vitest';
import { accepted, BUY, buyBox, extract, jsonLd, NAME, offer, page, quarantined } from './pages.js';

const cards = (count, button = '') =>
  `<ul>${Array.from({ length: count }, (_, n) => `<li><a href="/products/pan-${n}"><img src="/pan-${n}.jpg">Frying Pan ${n}</a><span class="price">£1${n}.00</span>${button}</li>`).join('')}</ul>`;

describe('the main price', () => {
  it.each([
    ['a saving with a minus sign', 'en-GB', '<span>-£15.00</span><div><span>£45.00</span></div>', { price: '45.00' }],
    ['a badge with a percentage', 'en-GB', '<div><span>Save 25%</span><span>£45.00</span></div>', { price: '45.00' }],
    ['a dash that only separates', 'en-GB', '<p class="price">- £45.00</p>', { price: '45.00' }],
    [
      'a class that suggests another role',
      'de',
      '<p class="price delivery-price">45,00 € inkl. MwSt.</p>',
      { price: '45.00' },
    ],
    ['a promise of free delivery', 'de', '<b>versandkostenfrei*</b><br><b>45,00 €</b>', { price: '45.00' }],
    ['an instalment', 'en-GB', '<p><b>£15.00</b> <span>per month</span></p><p>£45.00</p>', { price: '45.00' }],
    [
      'instalments in Portuguese',
      'pt-BR',
      '<p>De: <span>R$ 1.200,00</span></p><p>Por: <span>R$ 999,90</span></p><p>10x de R$ 99,99 sem juros</p>',
      { price: '999.90', regularPrice: '1200.00', currency: 'BRL' },
    ],
    [
      'an advertisement for credit',
      'en-GB',
      '<div><span>£45.00</span><span>Pay in 3 with Klarna</span></div>',
      { price: '45.00' },
    ],
    [
      'a subscription',
      'en-US',
      '<label>Subscribe &amp; save <span class="price">$38.25</span></label><label>One-time purchase <span class="price">$45.00</span></label>',
      { price: '45.00' },
    ],
    [
      'the lowest price of 30 days',
      'pl',
      '<p class="price">199,00 zł</p><p>Najniższa cena z 30 dni przed obniżką: <span class="price">179,00 zł</span></p>',
      { price: '199.00', regularPrice: null },
    ],
    [
      'a list price in a definition list',
      'de',
      '<dl><dt>UVP</dt><dd>59,00 €</dd><dt>Unser Preis</dt><dd>45,00 €</dd></dl>',
      { price: '45.00', regularPrice: '59.00' },
    ],
    [
      'a regular price that is the only one',
      'en-GB',
      '<span class="visually-hidden">Regular price</span><span class="price-item--regular">£45.00</span><s></s>',
      { price: '45.00', regularPrice: null },
    ],
    [
      'a class that a style sheet crosses out',
      'en-GB',
      '<style>.x7{color:grey;text-decoration:line-through}</style><p class="x7">£60.00</p><p>Ends on Sunday</p><p class="x8">£45.00</p>',
      { price: '45.00', regularPrice: '60.00' },
    ],
    ['a net price after the gross one', 'de', '<p>45,00 €</p><p>37,82 € exkl. MwSt.</p>', { price: '45.00' }],
    [
      'a net price that leads',
      'en-GB',
      '<p class="price">£37.50 ex VAT</p><p class="price">£45.00 inc VAT</p>',
      { price: '37.50', taxIncluded: false },
    ],
    ['a tax note', 'fr', '<p class="price">45,00 € TTC</p>', { price: '45.00', taxIncluded: true }],
    [
      'a conversion',
      'bg',
      '<p class="price">45,00 € <span>/ 88,01 лв.</span></p>',
      { price: '45.00', currency: 'EUR', regularPrice: null },
    ],
    [
      'a range with one sign',
      'de',
      '<p class="price">45,00 – 59,00 €</p>',
      { price: '45.00', lowPrice: '45.00', highPrice: '59.00', regularPrice: null },
    ],
    ['cents in a plain span', 'en-US', '<div>$229<span>99</span></div>', { price: '229.99' }],
    [
      'cents after a separate mark',
      'en-US',
      '<span class="price"><span>$</span><span>1,299<span>.</span></span><span>95</span></span>',
      { price: '1299.95' },
    ],
    [
      'a sign between units and cents',
      'fr',
      '<p class="price">45<sup>€90</sup></p>',
      { price: '45.90', currency: 'EUR' },
    ],
    ['a dash for cents', 'nl-NL', '<p class="price">45,<sup>-</sup></p>', { price: '45.00', currency: 'EUR' }],
    [
      'yen with tax',
      'ja',
      '<p>価格：<span>1,980</span><span>円（税込）</span></p>',
      { price: '1980', currency: 'JPY', taxIncluded: true },
    ],
    ['kronor', 'sv', '<p class="price">1 299 kr</p>', { price: '1299.00', currency: 'SEK' }],
    [
      'lakhs',
      'en-IN',
      '<p><span>M.R.P.: ₹1,49,999</span></p><p class="price">₹1,29,999</p>',
      { price: '129999.00', regularPrice: '149999.00' },
    ],
    ['a hidden template', 'en-GB', '<p class="price" hidden>£99.00</p><p>£45.00</p>', { price: '45.00' }],
    [
      'a protection plan',
      'en-US',
      '<p>$45.00</p><label><input type="checkbox"> 2-year protection plan <span class="price">$8.99</span></label>',
      { price: '45.00' },
    ],
    [
      'quantity prices',
      'en-GB',
      '<p class="price">£45.00</p><table><tr><td>5+</td><td>£42.00</td></tr><tr><td>10+</td><td>£39.00</td></tr></table>',
      { price: '45.00', regularPrice: null },
    ],
  ])('is found beside %s', (_, lang, box, expected) => {
    expect(accepted(buyBox(box, '', { lang }))).toMatchObject(expected);
  });

  it('is not taken from other products when this one shows none', () => {
    const html = page(
      `<div><h1>${NAME}</h1><p>SKU: CK-100</p><p class="stock">Currently unavailable</p></div>${cards(4)}`,
    );
    expect(accepted(html)).toMatchObject({ price: null, availability: 'OutOfStock', sku: 'CK-100' });
  });

  it('is not the delivery charge when the price is on request', () => {
    expect(quarantined(buyBox('<p>Art. no. 48213</p><p>Price on request</p><p>Delivery: £4.95</p>')).price).toBeNull();
  });

  it('is not a lone suggestion’s', () => {
    const html = page(
      `<div><h1>${NAME}</h1><p>£45.00</p></div><section><h2>You may also like</h2><div><span class="price">£9.00</span>${BUY}</div></section>`,
    );
    expect(accepted(html).price).toBe('45.00');
  });
});

describe('other facts', () => {
  const withPrice = (rest, options) => accepted(buyBox(`<p class="price">€45.00</p>${rest}`), options);

  it.each([
    ['<p>Art.-Nr.: 4711-B | EAN: 4006381333931</p>', { sku: '4711-B', gtin: '4006381333931' }],
    ['<p>Réf. <b>CK100</b></p>', { sku: 'CK100', skuKind: 'sku' }],
    [
      '<table><tr><th>GTIN/EAN</th><td>4006381333931</td></tr><tr><th>Brand</th><td>Hobforge</td></tr></table>',
      { gtin: '4006381333931', brand: 'Hobforge' },
    ],
    ['<p>Sold by <a href="/sellers/7">Kitchenware Ltd</a></p>', { seller: 'Kitchenware Ltd' }],
    ['<p>Brand new in its box</p><p>Seller description</p>', { brand: null, seller: null }],
  ])('reads %s', (rest, expected) => {
    expect(withPrice(rest)).toMatchObject(expected);
  });

  it('takes an id in the address for the product’s only when the page repeats it', () => {
    const options = { url: 'https://shop.example/copper-kettle-482130.html' };
    expect(withPrice('<input type="hidden" name="ref" value="482130">', options)).toMatchObject({
      sku: '482130',
      skuKind: 'product-id',
      productId: '482130',
    });
    expect(withPrice('', options).sku).toBeNull();
  });

  it('finds the name when the h1 is a logo, and drops a badge', () => {
    const html = page(
      `<h1 class="logo">Shop</h1><h2><span>New in</span> ${NAME}</h2><p class="price">£45.00</p>${BUY}`,
    );
    expect(accepted(html).name).toBe(NAME);
  });

  it('finds pictures and breadcrumbs', () => {
    const gallery =
      '<div class="gallery"><img src="/icons/zoom.svg"><img data-src="/a.jpg" src="data:,"><img src="/b.jpg"></div>';
    const trail = '<ol class="breadcrumb"><li><a href="/">Home</a> ›</li><li><a href="/kitchen">Kitchen</a></li></ol>';
    expect(withPrice(trail + gallery)).toMatchObject({
      image: 'https://shop.example/a.jpg',
      images: ['https://shop.example/a.jpg', 'https://shop.example/b.jpg'],
      breadcrumbs: ['Home', 'Kitchen'],
    });
  });

  it('does not believe a sold-out badge beside a usable button', () => {
    expect(withPrice('<span class="badge price__badge-sold-out">Sold out</span>').availability).toBe('InStock');
  });

  it('believes a sold-out notice over markup when the button is gone', () => {
    const html = page(
      `<h1>${NAME}</h1><p class="price">£45.00</p><p class="stock">Out of stock</p>`,
      jsonLd({ offers: offer(45, { availability: 'InStock' }) }),
    );
    expect(accepted(html)).toMatchObject({ availability: 'OutOfStock', softConflicts: ['availability'] });
  });
});

describe('page kind', () => {
  const prose = '<p>We have poured a great deal of water this year, and learnt a few things on the way.</p>'.repeat(70);
  const markup = jsonLd({ offers: offer(45) });

  it.each([
    ['listing', page(`<h1>Pans</h1>${cards(6, BUY)}`, '', { title: 'Pans' }), '/pans'],
    ['listing', page(`<h1>Pans</h1>${cards(1, BUY)}`, '', { title: 'Pans' }), '/pans?page=4'],
    [
      'listing',
      page(
        `<h1>Pans</h1>${cards(6)}`,
        jsonLd({
          name: 'Pans',
          offers: { '@type': 'AggregateOffer', lowPrice: 10, highPrice: 15, priceCurrency: 'GBP' },
        }),
        { title: 'Pans' },
      ),
      '/pans',
    ],
    [
      'listing',
      page(`<h1>Pans</h1>${cards(6, BUY)}`, jsonLd({ name: 'Frying Pan 0', sku: 'FP-0', offers: offer(10) }), {
        title: 'Pans',
      }),
      '/pans',
    ],
    [
      'other',
      page(`<h1>Welcome</h1><h2>${NAME}</h2><p class="price">£45.00</p>${BUY}${prose}`, markup, { title: 'Shop' }),
      '/',
    ],
    [
      'other',
      page(`<h1>${NAME} review</h1>${prose}`, `${markup}${jsonLd({ '@type': 'Article' })}`),
      '/copper-kettle-review',
    ],
    [
      'other',
      page(`<h1>${NAME} repairs</h1>${prose}`, jsonLd({ name: `${NAME} repairs`, offers: offer(45) })),
      '/repairs',
    ],
    ['not-found', page('<h1>Seite nicht gefunden</h1>', '', { title: 'Shop' }), '/products/kettle'],
    [
      'not-found',
      page(`<h1>Page not found</h1>${cards(4, BUY)}`, jsonLd({ offers: offer(45) }), { title: '404' }),
      '/products/kettle',
    ],
    [
      'blocked',
      '<title>Just a moment...</title><div id="challenge-stage"></div><script src="/c.js"></script>',
      '/products/kettle',
    ],
    ['needs-browser', '<title>Shop</title><div id="root"></div><script src="/app.js"></script>', '/products/kettle'],
    ['other', '', '/products/kettle'],
  ])('is %s (%#)', (pageKind, html, path) => {
    expect(extract(html, { url: `https://shop.example${path}` })).toMatchObject({ status: 'not-a-product', pageKind });
  });

  it('is a product with a captcha in its review form', () => {
    accepted(buyBox('<p class="price">£45.00</p><div class="g-recaptcha" id="captcha">Enter the captcha</div>'));
  });
});
