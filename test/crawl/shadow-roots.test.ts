import { expect, test } from 'vitest';
import { htmlPage } from '../helpers/shop-pages.js';
import { crawl, openShop } from './crawling.js';

test('a price that a web component draws late, in a root within a root, is waited for and read', async () => {
  const script = `
    const outer = document.querySelector('buy-box').attachShadow({ mode: 'open' });
    outer.innerHTML = '<slot></slot><price-tag></price-tag><p class="stock">In stock</p><button>Add to basket</button>';
    const inner = outer.querySelector('price-tag').attachShadow({ mode: 'open' });
    setTimeout(() => { inner.innerHTML = '<p class="price">£12.50</p>'; }, 400);`;
  const shop = await openShop({
    '/p/tray': htmlPage(
      'Birch Tray',
      `<main><buy-box><h1>Birch Tray</h1><p>SKU: HW-101</p></buy-box></main><script>${script}</script>`,
    ),
  });
  const { accepted } = await crawl({
    startUrls: [shop.url('/p/tray')],
    browser: 'always',
    siteConfigs: [{ host: '127.0.0.1', reason: 'The price comes late', waitForSelector: '.price' }],
  });
  expect(accepted).toMatchObject([{ name: 'Birch Tray', price: '12.50', availability: 'InStock', sku: 'HW-101' }]);
});
