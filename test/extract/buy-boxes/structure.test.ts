import { describe } from 'vitest';
import { buy, HEADING, priced, testBuyBoxes } from './full-page.js';

describe('the price is read', () => {
  testBuyBoxes([
    [
      'in a nav below the heading',
      'en-US',
      `${HEADING}<nav class="buy-bar"><span class="price">$68.00</span><button>Add to cart</button></nav>`,
      priced('68.00', 'USD'),
    ],
    [
      'in a card’s footer',
      'en-US',
      `<div class="card"><div class="card-body">${HEADING}<p>A kettle.</p></div><footer class="card-footer"><span class="price">$68.00</span>${buy()}</footer></div>`,
      priced('68.00', 'USD'),
    ],
    [
      'in a header without links',
      'en-US',
      `<article><header class="product-top"><span class="price">$68.00</span></header>${HEADING}${buy()}</article>`,
      priced('68.00', 'USD'),
    ],
    [
      'in a form that has add-ons',
      'en-US',
      `${HEADING}<form class="cart has-addons"><p class="price">$68.00</p><button>Add to cart</button></form>`,
      priced('68.00', 'USD'),
    ],
    [
      'in a best seller’s box',
      'en-US',
      `${HEADING}<div class="buybox best-seller"><p class="price">$68.00</p>${buy()}</div>`,
      priced('68.00', 'USD'),
    ],
    [
      'under a class that denies crossing out',
      'en-US',
      `<div class="price no-strike">$68.00</div>${buy()}`,
      priced('68.00', 'USD'),
    ],
    [
      'beside a crossed-out one, in a wrapper that says so',
      'en-US',
      `<div class="price has-strikethrough"><span class="now">$68.00</span><span class="strikethrough">$80.00</span></div>${buy()}`,
      priced('68.00', 'USD', { regularPrice: '80.00' }),
    ],
    [
      'with each group of digits in an element',
      'en-US',
      `<div class="price"><span>$</span><span>1</span><span>,</span><span>299</span><span>.</span><span>00</span></div>${buy()}`,
      priced('1299.00', 'USD'),
    ],
    [
      'with only a space between such groups',
      'ru',
      `<div class="price"><span>12</span><span class="thinsp"> </span><span>990</span> <span>₽</span></div>${buy('Купить')}`,
      priced('12990.00', 'RUB'),
    ],
    [
      'after a rating',
      'en-US',
      `<div><span class="rating">4.8</span><span>$</span><span class="amount">68.00</span></div>${buy()}`,
      priced('68.00', 'USD'),
    ],
    ['after a count', 'en-US', `<div><span>124</span><span>$ 68.00</span></div>${buy()}`, priced('68.00', 'USD')],
    [
      'after its spoken form',
      'en-US',
      `<div class="price"><span class="sr-only">68 dollars and 50 cents</span><span aria-hidden="true"><sup>$</sup>68<sup>50</sup></span></div>${buy()}`,
      priced('68.50', 'USD'),
    ],
    [
      'with an icon for its sign',
      'en',
      `<div><i class="fa fa-inr"></i> 1,499 <del><i class="fa fa-inr"></i> 1,999</del></div>${buy()}`,
      priced('1499.00', 'INR'),
    ],
    [
      'with a font’s glyph for its sign',
      'ru',
      `<div class="price">4 990 <span class="rub">a</span></div>${buy('Купить')}`,
      priced('4990.00', 'RUB'),
    ],
    [
      'with no sign, in a language of one market',
      'fi',
      `<data class="Price-sc" value="49.9">49,90</data><span>Hinta sisältää alv 25,5 %</span><div>alk. 9 €/kk</div>${buy('Lisää ostoskoriin')}`,
      priced('49.90', 'EUR'),
    ],
    [
      'after a name that ends in a number',
      'es-MX',
      `<div class="ui-price"><s class="money-amount"><span>$</span><span class="money-amount__fraction">1,599</span></s><div><span class="money-amount"><span class="money-amount__currency-symbol">$</span><span class="money-amount__fraction">1,199</span><span class="money-amount__cents">50</span></span><span>25% OFF</span></div><p>en 12 meses de <span class="money-amount"><span>$</span><span class="money-amount__fraction">121</span><span class="money-amount__cents">70</span></span></p></div>${buy('Comprar ahora')}`,
      priced('1199.50', 'MXN'),
    ],
    [
      'with cents and sign in elements',
      'pl',
      `<div class="main-price"><span class="whole">1 299</span><span class="cents">99</span><span class="currency">zł</span></div><div><span class="whole">32</span><span class="cents">50</span> zł <span>x 40 rat</span></div>${buy('Do koszyka')}`,
      priced('1299.99', 'PLN'),
    ],
  ]);
});
