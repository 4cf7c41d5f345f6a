import { describe } from 'vitest';
import { buy, NO_MARKUP, priced, testBuyBoxes } from './full-page.js';

describe('a shared sign is settled by', () => {
  testBuyBoxes([
    [
      'an attribute around the buy button',
      'en',
      `<div data-currency="SGD"><p class="price">$68.00</p>${buy()}</div>`,
      priced('68.00', 'SGD'),
      NO_MARKUP,
    ],
    [
      'a form’s field',
      'en',
      `<input type="hidden" name="currency_code" value="CAD"><p class="price">$68.00</p>${buy()}`,
      priced('68.00', 'CAD'),
      NO_MARKUP,
    ],
    [
      'a country’s folder',
      'en',
      `<p class="price">$68.00</p>${buy()}`,
      priced('68.00', 'CAD'),
      NO_MARKUP,
      '/ca/en/copper-kettle',
    ],
    [
      'a country’s folder, for crowns',
      'en',
      `<p class="price">680 kr</p>${buy()}`,
      priced('680.00', 'DKK'),
      NO_MARKUP,
      '/dk/copper-kettle',
    ],
    ['French', 'fr', `<p class="price">68,00 $</p>${buy()}`, priced('68.00', 'CAD'), NO_MARKUP],
    ['traditional characters', 'zh-Hant', `<p class="price">680元</p>${buy()}`, priced('680.00', 'TWD'), NO_MARKUP],
    [
      'kana, on a page that declares no language',
      '',
      `<p class="price">¥4,400</p><p>送料無料でお届けします。</p>${buy('カートに入れる')}`,
      priced('4400', 'JPY'),
      NO_MARKUP,
    ],
  ]);
});
