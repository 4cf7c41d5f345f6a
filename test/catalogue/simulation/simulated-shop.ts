import { hash } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Random } from '../../../bench/fuzz/random.js';
import { type Answer, redirect } from '../../helpers/shop.js';
import { htmlPage, link, listingPage } from '../../helpers/shop-pages.js';
import { type Ware, warePage, wares } from '../wares.js';

const FIRST_STOCK = 10;
const FEWEST_ON_SALE = 8;
const MOST_ON_SALE = 14;
/** After this many, the user drops the oldest dead address from the list, and that product never returns. */
const MOST_REMOVED = 3;
const CARDS_PER_PAGE = 6;
const GERMAN_MARK_UP = 7;

export interface Item extends Ware {
  /** How its address answers once it is removed. */
  removedAs?: 'not found' | 'redirect';
}

/** A shop's stock and its pages on a good day. It also has a German part, at other prices, that nothing links to. */
export class SimulatedShop {
  items: Item[] = [];
  private made = 0;

  constructor(
    private readonly random: Random,
    private readonly hasSkus: boolean,
  ) {
    while (this.made < FIRST_STOCK) this.addItem();
  }

  get onSale() {
    return this.items.filter(({ removedAs }) => !removedAs);
  }

  /** Makes one day's real changes. */
  trade() {
    const { random } = this;
    const happens = (percent: number) => random.below(100) < percent;
    for (const item of this.onSale) {
      if (happens(8)) item.price = `${60 + random.below(90)}.00`;
      if (happens(4)) item.soldOut = !item.soldOut;
    }
    const removed = this.items.filter(({ removedAs }) => removedAs);
    if (removed.length > 0 && happens(15)) {
      Object.assign(random.pick(removed), { removedAs: undefined, price: `${60 + random.below(3)}.00` });
    }
    if (this.onSale.length > FEWEST_ON_SALE && removed.length < MOST_REMOVED && happens(35)) {
      random.pick(this.onSale).removedAs = random.pick(['not found', 'not found', 'redirect']);
    }
    if (this.onSale.length < MOST_ON_SALE && happens(20)) this.addItem();
  }

  /** Forgets the oldest removed product, if `isReported` says that the user has heard of its removal. */
  dropDeadAddress(isReported: (item: Item) => boolean) {
    const removed = this.items.filter(({ removedAs }) => removedAs);
    const [oldest] = removed;
    if (oldest && removed.length >= MOST_REMOVED && isReported(oldest))
      this.items.splice(this.items.indexOf(oldest), 1);
  }

  answer(url: URL, request: IncomingMessage): Answer {
    const prefix = url.pathname.startsWith('/de/') ? '/de' : '';
    const path = url.pathname.slice(prefix.length);
    const local = (item: Item): Item =>
      prefix
        ? {
            ...item,
            path: prefix + item.path,
            name: `Regal ${item.price}`,
            price: `${Number(item.price) + GERMAN_MARK_UP}.00`,
          }
        : item;
    if (path === '/')
      return htmlPage('Woodshop', `<nav>${link(`${prefix}/collections/all`, 'All')}</nav><h1>Woodshop</h1>`);
    if (path === '/collections/all') {
      const page = Number(url.searchParams.get('page') ?? 1);
      const cards = this.onSale.slice((page - 1) * CARDS_PER_PAGE, page * CARDS_PER_PAGE).map(local);
      const hasNext = page * CARDS_PER_PAGE < this.onSale.length;
      return listingPage('All', cards, hasNext ? link(`${url.pathname}?page=${page + 1}`, 'Next') : '');
    }
    const item = this.items.find((other) => other.path === path);
    if (!item || item.removedAs) return item?.removedAs === 'redirect' ? redirect(`${prefix}/`, 301) : undefined;
    const body = warePage(local(item));
    const headers = { etag: `"${hash('sha256', body)}"` };
    return request.headers['if-none-match'] === headers.etag ? { status: 304, headers } : { headers, body };
  }

  private addItem() {
    const [ware] = wares(1, this.made++) as [Ware];
    this.items.push({ ...ware, price: '100.00', sku: this.hasSkus ? ware.sku : '' });
  }
}
