import { once } from 'node:events';
import { createServer } from 'node:http';

const PRODUCTS = {
  kettle: { name: 'Pour-Over Kettle 1 l', gtin: '4006381333931' },
  teapot: { name: 'Glazed Teapot', gtin: '036000291452' },
  grinder: { name: 'Burrwell Hand Grinder', brand: 'Burrwell', mpn: 'HG30' },
  scale: { name: 'Coffee Scale with Timer', gtin: '5901234123457' },
};

/** Each invented shop's prices on the first day and on the second. `null` is sold out. */
const SHOPS = {
  brewhaus: { kettle: ['52.00', '25.50'], teapot: ['34.00', '34.00'], grinder: ['69.00', '75.00'] },
  cuppa: { kettle: ['48.50', '48.50'], teapot: ['29.90', null], scale: ['28.00', '28.00'] },
  // It shows a holding page on the second day.
  potworks: { teapot: ['33.00'] },
};

const page = (title, body, head = '') =>
  `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>${title}</title>${head}</head><body><main><h1>${title}</h1>${body}</main></body></html>`;

function productPage(product, prices, day) {
  const price = prices[day] ?? prices[0];
  // A campaign's own template cuts the scale's price and leaves its markup as it was.
  const shown =
    product === PRODUCTS.scale
      ? '<div class="deal"><b class="deal-price">€23.00</b></div>'
      : `<p class="price">€${price}</p>`;
  const [stock, button] = prices[day] ? ['InStock', 'Add to cart'] : ['OutOfStock', 'Sold out'];
  const offers = { '@type': 'Offer', price, priceCurrency: 'EUR', availability: `https://schema.org/${stock}` };
  const markup = JSON.stringify({ '@context': 'https://schema.org', '@type': 'Product', ...product, offers });
  const head = `<script type="application/ld+json">${markup}</script>`;
  return page(product.name, `${shown}<button>${button}</button>`, head);
}

function answer(shop, path, day) {
  const offered = SHOPS[shop] ?? {};
  const isClosed = Object.values(offered).every((prices) => prices.length <= day);
  if (isClosed && !path.includes('.')) return page('Back soon', '<p>We are rebuilding our shop.</p>');
  const links = Object.keys(offered).map((key) => `<li><a href="/products/${key}">${PRODUCTS[key].name}</a></li>`);
  if (path === '/') return page(shop, `<ul>${links.join('')}</ul>`);
  const key = Object.keys(offered).find((name) => path === `/products/${name}`);
  return key && productPage(PRODUCTS[key], offered[key], day);
}

/** Serves three invented rivals on loopback. Set `day` to 1 for their second day. */
export async function serveDemoRivals() {
  const server = createServer((request, response) => {
    const body = answer(request.headers.host.split('.')[0], request.url, rivals.day);
    response.writeHead(body ? 200 : 404, { 'content-type': 'text/html; charset=utf-8' }).end(body ?? 'Not found');
  });
  await once(server.unref().listen(0, '127.0.0.1'), 'listening');
  const rivals = {
    day: 0,
    homePages: Object.keys(SHOPS).map((shop) => `http://${shop}.localhost:${server.address().port}/`),
  };
  return rivals;
}
