import type { IncomingMessage } from 'node:http';
import { constants, gzipSync } from 'node:zlib';
import { type Answer, redirect } from '../../helpers/shop.js';
import { htmlPage } from '../../helpers/shop-pages.js';
import { warePage } from '../wares.js';

/** What the shop answers while the fault lasts. With `null` it answers as on a good day. */
export type ShopFault = (url: URL, request: IncomingMessage) => Answer | null;

const GIFT_CARD = { path: '/', name: 'Gift Card', sku: 'GIFT', price: '25.00' };

const notice = (title: string, text: string) => htmlPage(title, `<main><h1>${title}</h1><p>${text}</p></main>`);
const isProduct = ({ pathname }: URL) => pathname.startsWith('/products/');
const leadingTo =
  (path: string, page: string): ShopFault =>
  (url) =>
    url.pathname === path ? page : redirect(`${path}${path === '/' ? '' : `?return=${url.pathname}`}`);

export const SHOP_FAULTS = {
  'not found': () => undefined,
  'not found, one survivor': (url) => (url.pathname.endsWith('/ash-shelf') ? null : undefined),
  maintenance: () => notice('We will be right back', 'Our shop is being updated. Please come back in a few minutes.'),
  'empty page': () => '',
  'database error': () => '<h1>Error establishing a database connection</h1>',
  'server error': () => ({ status: 500, body: 'Internal Server Error' }),
  'consent page': leadingTo('/consent', notice('Before you continue', 'We use cookies. Do you accept them?')),
  'age check': leadingTo('/age-check', notice('Are you over 18?', 'Please confirm your age to enter.')),
  'gift card home page': leadingTo('/', warePage(GIFT_CARD)),
  'German shop': (url) => (url.pathname.startsWith('/de/') ? null : redirect(`/de${url.pathname}${url.search}`)),
  // What arrives ends after an old price, and before the one that is asked today.
  'cut gzip': (url) => {
    if (!isProduct(url)) return null;
    const start = `<!doctype html><title>Shelf</title><main><h1>Shelf</h1><button>Add to cart</button><p class="price">€333.00</p>`;
    return { headers: { 'content-encoding': 'gzip' }, body: gzipSync(start, { finishFlush: constants.Z_SYNC_FLUSH }) };
  },
  'frozen ETag': (_, request) => (request.headers['if-none-match'] ? { status: 304 } : null),
  'data request fails': (url) => {
    if (url.pathname.startsWith('/api/')) return { status: 503, body: '{}' };
    const draw = `fetch('/api' + location.pathname).then(() => (root.innerHTML = '<main><h1>Product not found</h1></main>'))`;
    return isProduct(url) ? htmlPage('Shop', `<div id="root"></div><script>${draw}</script>`) : null;
  },
} satisfies Record<string, ShopFault>;
