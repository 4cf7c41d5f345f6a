import { onTestFinished } from 'vitest';
import { type Handler, startShop } from './shop.js';
import { catalogueSite, type ShopProduct } from './shop-pages.js';

/** A shop for one test. */
export async function testShop(site: Parameters<typeof startShop>[0], address?: string) {
  const shop = await startShop(site, { address });
  onTestFinished(() => shop.close());
  return shop;
}

/** A shop that answers `free` product pages and keeps the rest waiting, so that a run is caught halfway on any machine. */
export async function heldShop(products: ShopProduct[], free: number, address?: string) {
  const site = catalogueSite(products);
  let asked = 0;
  let release: () => void;
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const handler: Handler = async (url, request, response) => {
    if (url.pathname.startsWith('/products/') && ++asked > free) await released;
    return site(url, request, response);
  };
  const shop = await testShop(handler, address);
  return { ...shop, release, isHolding: () => asked > free, urls: products.map(({ path }) => shop.url(path)) };
}
