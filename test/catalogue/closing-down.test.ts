import { expect, onTestFinished, test } from 'vitest';
import { crawl, openShop } from '../crawl/crawling.js';
import { emptyFolder } from '../helpers/folders.js';
import { type Handler, redirect } from '../helpers/shop.js';
import { catalogueSite, htmlPage, productPage, shopProduct, shopProducts } from '../helpers/shop-pages.js';
import { shiftableClock } from './simulation/clock.js';

const CLOSED = htmlPage('We have closed', '<h1>We have closed</h1><p>Thank you for twenty years.</p>');

test.each<[string, Handler | null, number]>([
  ['answers 404', () => undefined, 2],
  ['redirects to a farewell', ({ pathname }) => (pathname === '/' ? CLOSED : redirect('/')), 2],
  ['is switched off', null, 15],
])('a whole catalogue that %s is an alert, and removed in the end', async (_, closed, daysApart) => {
  const clock = shiftableClock();
  onTestFinished(() => clock.restore());
  let site = catalogueSite(shopProducts(3), { categories: 1, withSitemap: true });
  const shop = await openShop((...request) => site(...request));
  const input = { startUrls: [shop.url('/')], mode: 'catalogue', catalogueName: 'daily', maxRequestRetries: 0 };
  const directory = emptyFolder();
  await crawl(input, { directory });

  if (closed) site = closed;
  else await shop.close();
  for (const removed of [0, 0, 3]) {
    clock.advance(daysApart);
    const { summary } = await crawl(input, { directory });
    expect(summary).toMatchObject({ changes: { removed }, alerts: [{ kind: 'product-count' }] });
  }
});

test('a home page that shows a product for a day adds nothing to its catalogue', async () => {
  const usual = catalogueSite(shopProducts(2), { categories: 1 });
  let home: string | undefined;
  const shop = await openShop((url, ...rest) => (url.pathname === '/' && home) || usual(url, ...rest));
  const input = { startUrls: [shop.url('/')], mode: 'catalogue', catalogueName: 'daily' };
  const { directory } = await crawl(input);
  home = productPage({ ...shopProduct(9), name: 'Gift Card' });
  const { summary } = await crawl(input, { directory });
  expect(summary).toMatchObject({ outcomes: { accepted: 3 }, changes: { new: 0, removed: 0 } });
});
