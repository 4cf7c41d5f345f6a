import { expect } from 'vitest';
import { parseSettings } from '../../src/config/input.js';
import { readPage } from '../../src/extract/read-page.js';
import { extractProduct } from '../../src/index.js';

export const URL_OF_PAGE = 'https://shop.example/products/copper-kettle';
export const NAME = 'Copper Kettle';
export const BUY = '<form action="/cart/add"><button type="submit">Add to basket</button></form>';

export function page(body = '', head = '', { lang = 'en-GB', title = `${NAME} | Shop` } = {}) {
  return `<!doctype html><html lang="${lang}"><head><title>${title}</title>${head}</head><body>
    <header><a href="/">Shop</a><nav><a href="/cart">Basket</a></nav></header><main>${body}</main></body></html>`;
}

/** A product page whose buy box holds `box` between the heading and the button. */
export const buyBox = (box, head = '', options = {}) => page(`<div><h1>${NAME}</h1>${box}${BUY}</div>`, head, options);

export const offer = (price, more = {}) => ({ '@type': 'Offer', price, priceCurrency: 'GBP', ...more });

export const jsonLd = (product) =>
  `<script type="application/ld+json">${JSON.stringify({ '@context': 'https://schema.org', '@type': 'Product', name: NAME, ...product })}</script>`;

export function microdata(offerProperties, productProperties = {}) {
  const metas = (properties) =>
    Object.entries(properties)
      .map(([name, content]) => `<meta itemprop="${name}" content="${content}">`)
      .join('');
  return `<div itemscope itemtype="https://schema.org/Product"><h1 itemprop="name">${NAME}</h1>${metas(productProperties)}
    <div itemprop="offers" itemscope itemtype="https://schema.org/Offer">${metas(offerProperties)}</div></div>`;
}

export const rdfa = (
  price,
) => `<div vocab="https://schema.org/" typeof="Product"><meta property="name" content="${NAME}">
  <div property="offers" typeof="Offer"><meta property="price" content="${price}"><meta property="priceCurrency" content="GBP"></div></div>`;

export const openGraph = (price, currency = 'GBP') =>
  `<meta property="product:price:amount" content="${price}"><meta property="product:price:currency" content="${currency}">`;

export const siteConfig = (rules) => ({
  siteConfigs: [{ host: 'shop.example', reason: 'Checked on the shop', ...rules }],
});

export const extract = (html, options = {}) => extractProduct(html, { url: URL_OF_PAGE, ...options });

export const read = (html, { url = URL_OF_PAGE, ...settings } = {}) => readPage(html, { url }, parseSettings(settings));

function recordWith(status, html, options) {
  const extraction = extract(html, options);
  expect(extraction.status, extraction.reason ?? extraction.record.reviewReason).toBe(status);
  return extraction.record;
}

export const accepted = (html, options = {}) => recordWith('accepted', html, options);
export const quarantined = (html, options = {}) => recordWith('quarantined', html, options);
