import { createServer } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import type { Handler } from '../helpers/shop.js';
import { listingPage, productPage, type ShopProduct, shopProduct } from '../helpers/shop-pages.js';

export interface Day {
  /** Changes with every run: sessions and timestamps are made from it. */
  visit: number;
  prices?: Record<string, string>;
}

const tokenOf = (visit: number): string => `${visit}f9a0c5e7b214d68a1c4e90b57d2f836`;

/** One product for each kind of address that ids have gone wrong on, and three that were always right. */
export function awkwardProducts({ visit, prices = {} }: Day): (ShopProduct & { canonical?: string })[] {
  const addresses: [path: string, canonical?: string][] = [
    ['/products/walnut-shelf-0'],
    ['/sale/walnut-shelf-1?utm_source=grid', '/products/walnut-shelf-1'],
    ['/view.php?cat=4&id=2'],
    ['/product.php?pr_id=103'],
    ['/product.php?pr_id=104'],
    ['/item.php?ref=OAK'],
    ['/item.php?ref=ASH'],
    [`/p/walnut-shelf-7?xid_7c2e1=${tokenOf(visit)}`],
    ['/p/walnut-shelf-8', `/p/walnut-shelf-8?t=${1_790_000_000 + visit}`],
    ['/makeup?product_id=9', '/index.php?rt=product/product&product_id=9'],
  ];
  return addresses.map(([path, canonical], n) => {
    const product = shopProduct(n, path);
    return { ...product, canonical, price: prices[product.sku] ?? product.price };
  });
}

/** The home page lists them all, and the last one under its canonical address too. */
export function awkwardShop(day: Day): Handler {
  const addressOf = (href: string): string => href.replace(/[?&](xid_\w+|t|utm_source)=\w+/, '');
  return (url) => {
    const products = awkwardProducts(day);
    const last = products.at(-1) as (typeof products)[number];
    if (url.pathname === '/') return listingPage('Shop', [...products, { ...last, path: last.canonical as string }]);
    const asked = addressOf(url.pathname + url.search);
    const product = products.find(({ path, canonical = path }) => [path, canonical].map(addressOf).includes(asked));
    return product && productPage(product, { canonical: product.canonical?.replaceAll('&', '&amp;') });
  };
}

/** A proxy that leads every address to one local port. Ids hold the port, so stored ones need a shop without any. */
export async function startProxyTo(port: number): Promise<{ url: string; close(): void }> {
  const server = createServer();
  server.on('connect', (_, socket) => {
    const shop = connect(port, '127.0.0.1', () => {
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      socket.pipe(shop).pipe(socket);
    });
    for (const end of [shop, socket]) end.on('error', () => end.destroy());
  });
  server.on('request', (request, response) => {
    const shop = connect(port, '127.0.0.1');
    shop.write(`GET ${request.url} HTTP/1.1\r\nhost: ${request.headers.host}\r\nconnection: close\r\n\r\n`);
    shop.pipe(response.socket as NonNullable<typeof response.socket>);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close: () => server.close() };
}
