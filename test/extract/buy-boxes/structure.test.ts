import { describe } from 'vitest';
import { buy, HEADING, priced, testBuyBoxes } from './full-page.js';

describe('the price is read', () => {
  testBuyBoxes([
    ['in digits from beyond the basic plane', 'en-GB', `<p class="price">£𝟒𝟖</p>${buy()}`, priced('48.00', 'GBP')],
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
    ['in lakhs', 'en-IN', `<p class="price">₹ 6.49 Lakh</p>${buy()}`, priced('649000.00', 'INR')],
    [
      'by weight, when there is no other',
      'de',
      `<p class="price">24,90 € / kg</p>${buy('In den Warenkorb')}`,
      priced('24.90', 'EUR'),
    ],
    [
      'when its label includes shipping',
      'de',
      `<p>Preis inkl. Versand: <span class="price">48,00 €</span></p>${buy('In den Warenkorb')}`,
      priced('48.00', 'EUR'),
    ],
    [
      'below sixty swatches',
      'en-US',
      `<label><input type="radio" name="c"><span>Colour 0</span></label><label><input type="radio" name="c"><span>Colour 1</span></label><label><input type="radio" name="c"><span>Colour 2</span></label><label><input type="radio" name="c"><span>Colour 3</span></label><label><input type="radio" name="c"><span>Colour 4</span></label><label><input type="radio" name="c"><span>Colour 5</span></label><label><input type="radio" name="c"><span>Colour 6</span></label><label><input type="radio" name="c"><span>Colour 7</span></label><label><input type="radio" name="c"><span>Colour 8</span></label><label><input type="radio" name="c"><span>Colour 9</span></label><label><input type="radio" name="c"><span>Colour 10</span></label><label><input type="radio" name="c"><span>Colour 11</span></label><label><input type="radio" name="c"><span>Colour 12</span></label><label><input type="radio" name="c"><span>Colour 13</span></label><label><input type="radio" name="c"><span>Colour 14</span></label><label><input type="radio" name="c"><span>Colour 15</span></label><label><input type="radio" name="c"><span>Colour 16</span></label><label><input type="radio" name="c"><span>Colour 17</span></label><label><input type="radio" name="c"><span>Colour 18</span></label><label><input type="radio" name="c"><span>Colour 19</span></label><label><input type="radio" name="c"><span>Colour 20</span></label><label><input type="radio" name="c"><span>Colour 21</span></label><label><input type="radio" name="c"><span>Colour 22</span></label><label><input type="radio" name="c"><span>Colour 23</span></label><label><input type="radio" name="c"><span>Colour 24</span></label><label><input type="radio" name="c"><span>Colour 25</span></label><label><input type="radio" name="c"><span>Colour 26</span></label><label><input type="radio" name="c"><span>Colour 27</span></label><label><input type="radio" name="c"><span>Colour 28</span></label><label><input type="radio" name="c"><span>Colour 29</span></label><label><input type="radio" name="c"><span>Colour 30</span></label><label><input type="radio" name="c"><span>Colour 31</span></label><label><input type="radio" name="c"><span>Colour 32</span></label><label><input type="radio" name="c"><span>Colour 33</span></label><label><input type="radio" name="c"><span>Colour 34</span></label><label><input type="radio" name="c"><span>Colour 35</span></label><label><input type="radio" name="c"><span>Colour 36</span></label><label><input type="radio" name="c"><span>Colour 37</span></label><label><input type="radio" name="c"><span>Colour 38</span></label><label><input type="radio" name="c"><span>Colour 39</span></label><label><input type="radio" name="c"><span>Colour 40</span></label><label><input type="radio" name="c"><span>Colour 41</span></label><label><input type="radio" name="c"><span>Colour 42</span></label><label><input type="radio" name="c"><span>Colour 43</span></label><label><input type="radio" name="c"><span>Colour 44</span></label><label><input type="radio" name="c"><span>Colour 45</span></label><label><input type="radio" name="c"><span>Colour 46</span></label><label><input type="radio" name="c"><span>Colour 47</span></label><label><input type="radio" name="c"><span>Colour 48</span></label><label><input type="radio" name="c"><span>Colour 49</span></label><label><input type="radio" name="c"><span>Colour 50</span></label><label><input type="radio" name="c"><span>Colour 51</span></label><label><input type="radio" name="c"><span>Colour 52</span></label><label><input type="radio" name="c"><span>Colour 53</span></label><label><input type="radio" name="c"><span>Colour 54</span></label><label><input type="radio" name="c"><span>Colour 55</span></label><label><input type="radio" name="c"><span>Colour 56</span></label><label><input type="radio" name="c"><span>Colour 57</span></label><label><input type="radio" name="c"><span>Colour 58</span></label><label><input type="radio" name="c"><span>Colour 59</span></label><div class="total"><span>$68.00</span></div>${buy()}`,
      priced('68.00', 'USD'),
    ],
    [
      'with cents and sign in elements',
      'pl',
      `<div class="main-price"><span class="whole">1 299</span><span class="cents">99</span><span class="currency">zł</span></div><div><span class="whole">32</span><span class="cents">50</span> zł <span>x 40 rat</span></div>${buy('Do koszyka')}`,
      priced('1299.99', 'PLN'),
    ],
  ]);
});
