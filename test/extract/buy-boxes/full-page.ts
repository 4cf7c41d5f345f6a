import { expect, it } from 'vitest';
import { extractProduct } from '../../../src/index.js';
import { jsonLd, offer as poundOffer } from '../pages.js';

/** It ends in a number, as many names do, which must never be read as the price. */
export const NAME = 'Copper Kettle 1.7';
export const HEADING = `<h1>${NAME}</h1>`;
/** A head for a box that is to be read only as it stands. */
export const NO_MARKUP = '<meta charset="utf-8">';

export const buy = (label = 'Add to cart') =>
  `<form action="/cart"><input name="quantity" value="1"><button type="submit">${label}</button></form>`;

export const offer = (price, priceCurrency = 'USD', more = {}) => poundOffer(price, { priceCurrency, ...more });

export const markup = (offers, more = {}) => jsonLd({ name: NAME, offers, ...more });

export const priced = (price, currency, more = {}) => ({ price, currency, ...more });

const menu = Array.from({ length: 50 }, (_, n) => `<li><a href="/c/${n}">Range ${n}</a></li>`).join('');
const cards = [1, 2, 3, 4]
  .map((n) => `<li><a href="/pan-${n}"><img src="/pan-${n}.jpg">Pan ${n}</a><span class="price">1${n}.00</span></li>`)
  .join('');

function fullPage(lang, box, head) {
  return `<!doctype html><html lang="${lang}"><head><title>${NAME} | Hobforge</title>${head}</head><body>
    <header><a href="/">Hobforge</a><nav><ul>${menu}</ul></nav></header>
    <main><div><img src="/kettle.jpg" alt="${NAME}"></div><div>${box.includes(NAME) ? '' : HEADING}${box}</div>
    <div><p>Lorem ipsum dolor sit amet consectetur adipiscing elit sed do eiusmod tempor.</p></div>
    <section><ul class="grid">${cards}</ul></section></main><footer><ul>${menu}</ul></footer></body></html>`;
}

/**
 * Tests each `[what, language, buy box, expected, head, path]` in a page with menus and other products' cards.
 * One with no head of its own is read twice: alone, and beside JSON-LD that it must not contradict.
 */
export function testBuyBoxes(boxes) {
  for (const [what, lang, box, { status = 'accepted', ...fields }, head, path = '/copper-kettle'] of boxes) {
    it(what, () => {
      const isPlain = !head && status === 'accepted' && fields.price;
      for (const extra of isPlain ? ['', markup(offer(fields.price, fields.currency))] : [head ?? '']) {
        const extraction = extractProduct(fullPage(lang, box, extra), { url: `https://shop.example${path}` });
        expect(extraction).toMatchObject({ status, record: fields });
      }
    });
  }
}
