import { expect, it } from 'vitest';
import { accepted, BUY, buyBox, jsonLd, NAME, offer, page } from './pages.js';

const MARKUP = jsonLd({ offers: offer(49) });

it.each([
  ['two amounts without a sign', '<p><span class="old-price"><s>60.00</s></span> <span class="price">49.00</span></p>'],
  ['a label in the cell before', '<dl><dt>Regular price</dt><dd>£60.00</dd><dt>Our price</dt><dd>£49.00</dd></dl>'],
  ['a label in the block before', '<div><div>UVP:</div><div>£60.00</div></div><p class="price">£49.00</p>'],
  [
    'a labelled row further down',
    `<p class="price">£49.00</p>${'<p>Hand made</p>'.repeat(9)}<div>List price:</div><div>£60.00</div>`,
  ],
  ['a box that scripts reveal', '<div hidden><s>£60.00</s> <b class="price">£49.00</b></div><p>SKU: CK17</p>'],
])('the regular price is read from %s', (_, box) => {
  expect(accepted(buyBox(box, MARKUP))).toMatchObject({ price: '49.00', regularPrice: '60.00' });
});

it('a hidden old price is not the regular one of a price that shows', () => {
  const box = '<p class="price">£49.00</p><div hidden><s>£60.00</s> <b>£49.00</b></div>';
  expect(accepted(buyBox(box, MARKUP)).regularPrice).toBeNull();
});

it.each([
  [
    'ko',
    'KRW',
    '<table><tr><th>소비자가</th><td>12,000원</td></tr><tr><th>판매가</th><td>9,800원</td></tr><tr><th>적립금</th><td>98원</td></tr><tr><th>배송비</th><td>3,000원</td></tr></table>',
  ],
  [
    'ko',
    'KRW',
    '<dl><dt>판매가</dt><dd><p><span>12,000</span>원 (즉시할인 : 2,200원)</p><p><b>9,800</b>원</p></dd></dl>',
  ],
  ['ko', 'KRW', '<table><tr><th>판매가</th><td>12,000원</td></tr><tr><th>할인판매가</th><td>9,800원</td></tr></table>'],
  [
    'ja',
    'JPY',
    '<table><tr><th>メーカー希望小売価格</th><td>12,000円（税込）</td></tr><tr><th>販売価格</th><td>9,800円（税込）</td></tr><tr><th>ポイント</th><td>98pt</td></tr><tr><th>送料</th><td>550円</td></tr></table>',
  ],
  [
    'ja',
    'JPY',
    '<dl><dt>通常価格</dt><dd>¥12,000</dd><dt>特別価格</dt><dd>¥9,800</dd><dt>会員価格</dt><dd>¥9,300</dd></dl>',
  ],
])('a price table in %s gives both prices', (lang, currency, table) => {
  const { price, regularPrice, currency: read } = accepted(page(`<h1>${NAME}</h1>${table}${BUY}`, '', { lang }));
  expect([price, regularPrice, read]).toEqual(['9800', '12000', currency]);
});
