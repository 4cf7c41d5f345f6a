import { describe } from 'vitest';
import { buy, markup, offer, testBuyBoxes } from './full-page.js';

const PRICE = '<p class="price">€68.00</p><p>SKU: CK17</p>';
const IN_STOCK = markup(offer(68, 'EUR', { availability: 'https://schema.org/InStock' }));
const stock = (availability) => ({ price: '68.00', currency: 'EUR', availability });
const rows = (what, availability, boxes, head = undefined) =>
  boxes.map(([lang, box], index) => [`${what} (${lang}, ${index})`, lang, PRICE + box, stock(availability), head]);
const channel = (title, notice) => `<div><h3>${title}</h3><p class="availability">${notice}</p></div>`;
const restockForm = (label) => `<form action="/remind"><input type="email" name="e"><button>${label}</button></form>`;

describe('stock', () => {
  testBuyBoxes([
    ...rows('a count of zero in its own element', 'OutOfStock', [
      ['en', '<div class="inventory"><span>0</span> <span>in stock</span></div>'],
      ['de', '<p>Auf Lager: <b>0</b></p>'],
      ['fr', '<p><strong>0</strong> en stock</p>'],
      ['en', '<table><tr><th>Stock</th><td>0 pcs</td></tr></table>'],
      ['ja', '<dl><dt>在庫</dt><dd>0個</dd></dl>'],
      ['en', '<p><b>Not</b> in stock</p>'],
    ]),
    ...rows('other numbers beside the notice', 'InStock', [
      ['en', '<div class="inventory"><span>10</span> <span>in stock</span></div>'],
      ['en', `<div><span class="review-count">0</span> <span>In stock</span></div>${buy()}`],
      ['en', '<table><tr><th>Stock</th><td>12 pcs</td></tr></table>'],
    ]),
    ...rows(
      'a restock form in place of the buy button outweighs the markup',
      'OutOfStock',
      [
        ['es', restockForm('Avísame cuando vuelva')],
        ['it', restockForm('Avvisami')],
        ['sv', restockForm('Bevaka')],
        ['pl', '<button>Powiadom o dostępności</button>'],
        ['ko', '<button>재입고 알림 신청</button>'],
      ],
      IN_STOCK,
    ),
    ...rows(
      'a price alert, or a restock form beside a buy button, does not',
      'InStock',
      [
        ['en', restockForm('Notify me when the price drops')],
        ['en', buy() + restockForm('Notify me when available')],
        ['it', `<form action="/cart/add"><button type="submit">Lo voglio</button></form>${restockForm('Avvisami')}`],
      ],
      IN_STOCK,
    ),
    ...rows('an empty branch leaves delivery open', 'InStock', [
      ['en', channel('Pickup', 'Out of stock') + channel('Ship to home', 'Arrives by Tuesday') + buy()],
      ['de', channel('Abholung im Markt', 'Nicht vorrätig') + buy('In den Warenkorb')],
      ['nl', channel('Afhalen', 'Niet op voorraad') + buy('In winkelwagen')],
      ['fi', channel('Myymälä', 'Loppuunmyyty') + buy('Lisää ostoskoriin')],
      ['en', `<p class="stock">Out of stock at your store</p>${buy()}`],
    ]),
    ...rows('only branches have it', 'InStoreOnly', [
      ['en', '<div class="availability"><p>Not available online</p><p>Sold in store only</p></div>'],
      ['de', channel('Online', 'Ausverkauft') + channel('Filiale Nordstadt', 'Vorrätig')],
      ['sv', '<p>Endast i butik</p>'],
      ['cs', '<p>Pouze na prodejně</p>'],
      ['ja', '<p>店舗限定</p>'],
    ]),
    ...rows('neither the web shop nor the branch has it', 'OutOfStock', [
      ['en', channel('Online', 'Sold out') + channel('In store', 'Sold out')],
    ]),
    ...rows(
      'dormant messages say nothing',
      'InStock',
      [
        ['de', '<div class="product-error -hide">Leider nicht mehr verfügbar.</div><button disabled>Kaufen</button>'],
        ['en', '<p class="stock tw-hidden">Sold out</p>'],
        ['en', '<p class="stock-error">This size is sold out</p><p class="stock-error">No longer available</p>'],
      ],
      IN_STOCK,
    ),
    ...rows('a message counts if only small screens or its overflow are hidden', 'OutOfStock', [
      ['en', '<p class="stock sm-hidden">Sold out</p>'],
      ['en', '<p class="stock o-hidden">Sold out</p>'],
    ]),
    ...rows('links to categories are no notices', 'InStock', [
      ['en', `<ul><li><a href="/c/new">New</a></li><li><a href="/c/soon">Pre-order</a></li></ul>${buy()}`],
      ['en', `<div class="status"><a href="/c/old">Discontinued</a><a href="/c/sale">Sale</a></div>${buy()}`],
    ]),
    ...rows('a sold-out extra is not the product', 'InStock', [
      [
        'en',
        `${buy()}<div><label><input type="checkbox" disabled> Travel case</label> <span class="stock">Sold out</span></div>`,
      ],
    ]),
  ]);
});
