import { describe } from 'vitest';
import { buy, markup, NAME, offer, priced, testBuyBoxes } from './full-page.js';

describe('stock and codes', () => {
  testBuyBoxes([
    [
      'a labelled notice outweighs a button that is always there',
      'en',
      `<ul><li>Product Code: CK17</li><li>Availability: Out Of Stock</li></ul><h2>$68.00</h2>${buy()}`,
      priced('68.00', 'USD', { availability: 'OutOfStock' }),
    ],
    [
      'also with the label in its own element',
      'en',
      `<div><b>Availability:</b> <span>Out of stock</span></div><p class="price">$68.00</p>${buy()}`,
      priced('68.00', 'USD', { availability: 'OutOfStock' }),
    ],
    [
      'only a button to be told of new stock means sold out',
      'en',
      '<p class="price">$68.00</p><p>SKU: CK17</p><button>Notify me when available</button>',
      priced('68.00', 'USD', { availability: 'OutOfStock' }),
    ],
    [
      '“no” after a label means sold out',
      'ru',
      '<p class="price">4 990 ₽</p><div>Наличие: <span>Нет</span></div><button>Сообщить о поступлении</button>',
      priced('4990.00', 'RUB', { availability: 'OutOfStock' }),
    ],
    [
      'so does zero',
      'en',
      '<p class="price">$68.00</p><dl><dt>Stock:</dt><dd>0</dd></dl><p>SKU: CK17</p>',
      priced('68.00', 'USD', { availability: 'OutOfStock' }),
    ],
    [
      'a form for sold-out days does not',
      'en',
      `<p class="price">$68.00</p>${buy()}<div class="bis"><p>This product is sold out. Enter your email.</p><button>Notify me</button></div>`,
      priced('68.00', 'USD', { availability: 'InStock' }),
    ],
    [
      'nor does a store’s stock',
      'en',
      `<p class="price">$68.00</p><div><h3>Pickup</h3><p>Out of stock at Springfield</p></div><div><h3>Shipping</h3><p>Arrives by Friday</p></div>${buy()}`,
      priced('68.00', 'USD', { availability: 'InStock' }),
    ],
    [
      'two labels share a line',
      'en',
      `<p>Model: HB-17 SKU: 6418599</p><p class="price">$68.00</p>${buy()}`,
      priced('68.00', 'USD', { sku: '6418599', mpn: 'HB-17' }),
    ],
    [
      'a comma parts two facts',
      'en',
      `<p>Brand: Hobforge, Code: HB17</p><p class="price">$68.00</p>${buy()}`,
      priced('68.00', 'USD', { sku: 'HB17', brand: 'Hobforge' }),
    ],
    [
      'a SKU may be words with hyphens',
      'en',
      `<span class="sku_wrapper">SKU: <span class="sku">copper-kettle</span></span><p class="price">$68.00</p>${buy()}`,
      priced('68.00', 'USD', { sku: 'copper-kettle' }),
    ],
    [
      'a SKU may be in Greek',
      'el',
      `<p>Κωδικός προϊόντος: ΑΒ-1207</p><p class="price">68,00 €</p>${buy('Προσθήκη στο καλάθι')}`,
      priced('68.00', 'EUR', { sku: 'ΑΒ-1207' }),
    ],
    [
      'a discontinued product does not take its successor’s price',
      'en-US',
      `<p>SKU: CK17</p><p class="status">This product has been discontinued</p><div class="replacement"><p>Replaced by</p><a href="/new"><img src="/a.jpg">Copper Kettle 2</a><span class="price">$74.00</span>${buy()}</div>`,
      { availability: 'Discontinued', price: null },
    ],
    [
      'Products that add an option to the heading are its variants',
      'en-US',
      `<p class="price">$52.00</p>${buy()}`,
      priced('52.00', 'USD', { sku: 'L' }),
      `<script type="application/ld+json">{"@context":"https://schema.org","@type":"Product","name":"${NAME} - Small","offers":{"@type":"Offer","price":35,"priceCurrency":"USD"},"sku":"S"}</script><script type="application/ld+json">{"@context":"https://schema.org","@type":"Product","name":"${NAME} - Large","offers":{"@type":"Offer","price":52,"priceCurrency":"USD"},"sku":"L"}</script><script type="application/ld+json">{"@context":"https://schema.org","@type":"Product","name":"${NAME} - Huge","offers":{"@type":"Offer","price":60,"priceCurrency":"USD"},"sku":"X"}</script>`,
    ],
    [
      'a slug given as the SKU is no conflict',
      'en-US',
      `<p class="price">$68.00</p>${buy()}`,
      { status: 'accepted' },
      `${markup(offer(68), { sku: 'CK-17' })}${markup(offer(68), { sku: 'copper-kettle' })}`,
    ],
    [
      'a coupon’s code is no SKU',
      'en',
      `<p class="price">$68.00</p><p>Code: WINTER20</p><p>takes 20% off at checkout</p>${buy()}<p>SKU: CK17</p>`,
      priced('68.00', 'USD', { sku: 'CK17' }),
    ],
  ]);
});
