import { readdirSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { sweepBrowserFolders } from '../../src/crawl/browser/browser-folder.js';
import { emptyFolder } from '../helpers/folders.js';
import { startNode, until } from '../helpers/processes.js';
import { HANDLED } from '../helpers/shop.js';
import { htmlPage } from '../helpers/shop-pages.js';
import { crawl, endsOf, openShop } from './crawling.js';

afterEach(() => vi.unstubAllEnvs());

const draw = `Promise.allSettled([fetch('/api' + location.pathname), fetch('/api/reviews')])
  .then(() => (root.innerHTML = '<main><h1>Product not found</h1></main>'))`;
const SHELL = htmlPage('Shop', `<div id="root"></div><script>${draw}</script>`);

test('"not found" is believed only if the request for the product did not fail', async () => {
  const shop = await openShop({
    '/products/kettle': SHELL,
    '/api/products/kettle': { status: 503 },
    '/products/toaster': SHELL,
    '/api/products/toaster': { status: 404 },
    '/api/reviews': { status: 500 },
  });
  const startUrls = ['/products/kettle', '/products/toaster'].map(shop.url);
  const { skipped } = await crawl({ startUrls, browser: 'auto', maxRequestRetries: 0 });
  expect(endsOf(skipped)).toEqual({
    '/products/kettle': expect.stringMatching(/^failed: .*got HTTP 50\d/),
    '/products/toaster': expect.stringMatching(/^gone/),
  });
});

test("a killed run's browser folders are swept up, and a live run's are not", async () => {
  const shop = await openShop({ '/products/kettle': SHELL, '/api/products/kettle': HANDLED });
  const [TMPDIR, storage] = [emptyFolder(), emptyFolder()];
  const run = startNode('cli/bin', ['crawl', shop.url('/products/kettle'), '--storage', storage], { env: { TMPDIR } });
  const browserFolders = () => readdirSync(TMPDIR).filter((name) => /playwright|chromium|tabs/i.test(name));
  vi.stubEnv('TMPDIR', TMPDIR);
  try {
    await until(() => shop.pagePaths().includes('/api/products/kettle'));
    await sweepBrowserFolders();
    expect(browserFolders()).toHaveLength(2);
  } finally {
    run.child.kill('SIGKILL');
  }
  await run.ended;
  // The browser may write to its profile until it notices that the run is gone.
  await expect.poll(() => sweepBrowserFolders().then(browserFolders), { timeout: 30_000 }).toEqual([]);
});
