import { htmlPage } from '../helpers/shop-pages.js';

/** A product of an invented shop, with the ways in which its page can go wrong. */
export interface Ware {
  path: string;
  name: string;
  sku: string;
  price: string;
  currency?: string;
  soldOut?: boolean;
  /** What the JSON-LD says, where that differs from the rest of the page. */
  plugin?: { price?: string; currency?: string };
  /** By default the page has JSON-LD, microdata and a visible price. */
  sources?: 'json-ld' | 'visible';
  priceClass?: string;
  variants?: { sku: string; size: string; price: string; soldOut?: boolean }[];
}

const WOODS = ['Ash', 'Beech', 'Cedar', 'Elm', 'Larch', 'Maple', 'Oak', 'Pine', 'Teak', 'Walnut'];
const THINGS = ['Shelf', 'Stool', 'Bench', 'Table', 'Frame', 'Crate', 'Tray', 'Chair'];

export function wares(count: number, first = 0): Ware[] {
  return Array.from({ length: count }, (_, index) => {
    const n = first + index;
    const name = `${WOODS[n % 10]} ${THINGS[Math.floor(n / 10) % 8]}${n < 80 ? '' : ` ${n}`}`;
    return {
      path: `/products/${name.toLowerCase().replaceAll(' ', '-')}`,
      name,
      sku: `W-${1000 + n}`,
      price: `${100 + n}.00`,
    };
  });
}

const stockOf = (soldOut?: boolean) => `https://schema.org/${soldOut ? 'OutOfStock' : 'InStock'}`;
const offerOf = (price, priceCurrency, soldOut) => ({
  '@type': 'Offer',
  price,
  priceCurrency,
  availability: stockOf(soldOut),
});

function jsonLd({ path, name, sku, price, currency = 'EUR', soldOut, plugin, variants }: Ware) {
  const product = variants
    ? {
        '@type': 'ProductGroup',
        name,
        productGroupID: sku,
        variesBy: 'https://schema.org/size',
        hasVariant: variants.map((variant) => ({
          '@type': 'Product',
          name: `${name} ${variant.size}`,
          sku: variant.sku,
          size: variant.size,
          offers: { ...offerOf(variant.price, currency, variant.soldOut), url: `${path}?variant=${variant.sku}` },
        })),
      }
    : { '@type': 'Product', name, sku, offers: offerOf(plugin?.price ?? price, plugin?.currency ?? currency, soldOut) };
  return `<script type="application/ld+json">${JSON.stringify({ '@context': 'https://schema.org', ...product })}</script>`;
}

export function warePage(ware: Ware): string {
  const { name, sku, price, currency = 'EUR', soldOut, sources, priceClass = 'price', variants } = ware;
  const button = soldOut
    ? '<p class="stock">Sold out</p><button disabled>Sold out</button>'
    : '<button>Add to cart</button>';
  const shown = `<p class="${priceClass}">${price} ${currency}</p>`;
  if (sources === 'visible') return htmlPage(name, `<main><h1>${name}</h1>${shown}${button}</main>`);
  if (sources === 'json-ld' || variants) return htmlPage(name, `<main><h1>${name}</h1>${button}</main>`, jsonLd(ware));
  const body = `<main itemscope itemtype="https://schema.org/Product"><h1 itemprop="name">${name}</h1>
    <meta itemprop="sku" content="${sku}"><div itemprop="offers" itemscope itemtype="https://schema.org/Offer">
    <meta itemprop="price" content="${price}"><meta itemprop="priceCurrency" content="${currency}">
    <link itemprop="availability" href="${stockOf(soldOut)}">${shown}</div>${button}</main>`;
  return htmlPage(name, body, jsonLd(ware));
}

/** A change in a few words, such as `price Oak Shelf: 10.00 EUR InStock > 12.00 EUR InStock`. */
export function brief({ change, name, before, after }): string {
  const side = (offer) => (offer ? [offer.price, offer.currency, offer.availability].filter(Boolean).join(' ') : '-');
  return `${change} ${name}: ${side(before)} > ${side(after)}`;
}
