import { randomBytes } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { findBrowser } from '../../src/crawl/browser/find-browser.js';
import { type Handler, startShop } from '../../test/helpers/shop.js';
import { scriptedProductPage, shopProducts } from '../../test/helpers/shop-pages.js';
import {
  type Context,
  describeCrawl,
  inTurns,
  pagesPerSecond,
  type Row,
  rate,
  requireCount,
  times,
} from './measure.js';

const CONCURRENCY = 4;
const IMAGES_PER_PAGE = 12;
const TRACKER_MILLIS = 1_500;

function scriptedShop(products: ReturnType<typeof shopProducts>): Handler {
  const image = randomBytes(80_000);
  return async ({ pathname }) => {
    if (pathname.startsWith('/images/')) {
      await sleep(50);
      return { headers: { 'content-type': 'image/jpeg' }, body: image };
    }
    if (pathname.startsWith('/track/')) {
      await sleep(TRACKER_MILLIS);
      return { headers: { 'content-type': 'text/javascript' }, body: 'window.tracked = true;' };
    }
    const product = products.find(({ path }) => path === pathname);
    if (!product) return undefined;
    const images = Array.from(
      { length: IMAGES_PER_PAGE },
      (_, n) => `<img src="/images/${product.sku}-${n}.jpg" alt="">`,
    );
    const tracker = `<script async src="/track/${product.sku}.js"></script>`;
    return scriptedProductPage(product, { delayMillis: 100, extra: images.join('') + tracker });
  };
}

export async function measureBrowserCrawl({ bench, note }: Context): Promise<Row[]> {
  const browser = await findBrowser();
  if ('problem' in browser) throw new Error(browser.problem);
  const browserPath = browser.path;
  const products = shopProducts(60);
  const shop = await startShop(scriptedShop(products));
  const urls = products.map(({ path }) => shop.url(path));
  const input = { startUrls: urls, browserPath, maxRequestsPerMinutePerHost: 0, maxConcurrency: CONCURRENCY };
  const [own, stock] = await inTurns(
    1,
    () => bench.work('shelfvote-crawl', { input }),
    () => bench.work('stock-playwright', { urls, browserPath, concurrency: CONCURRENCY }),
  ).finally(shop.close);
  requireCount('accepted products', own.accepted, urls.length);
  requireCount('pages from the stock crawler', stock.pages, urls.length);
  note(
    `Without the browser's own processes:\nshelfvote: ${describeCrawl(own)}\nPlaywrightCrawler: ${describeCrawl(stock)}`,
  );
  const ratio = pagesPerSecond(own) / pagesPerSecond(stock);
  return [
    {
      measure: 'Browser fallback on a JavaScript shop, against a stock PlaywrightCrawler',
      ours: rate(own),
      against: rate(stock),
      result: times(ratio),
      target: '≥ 1.5×',
      isMet: ratio >= 1.5,
      // The browser's own processes are not metered, so the page is charged for the whole machine.
      cost: { of: 'Simple pages that all need the browser', coreSeconds: availableParallelism() / pagesPerSecond(own) },
    },
  ];
}
