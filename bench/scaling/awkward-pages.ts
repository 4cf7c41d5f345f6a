import { jsonLd, NAME, OFFER, PRODUCT, pageWith, priceAt, repeat, state, times } from './page-parts.js';

const ITEM = 'itemscope itemtype="https://schema.org/Product"';

/** The same text everywhere that a value is read from. */
function everywhere(text: string): string {
  const offers = { ...OFFER, price: text, availability: text };
  return `<p class="price">€${text}</p><h2>${text}</h2><p>SKU: ${text}</p><div class="description">${text}</div>
<div class="${text}" style="${text}"><img src="/${text}" srcset="${text}"><a href="/${text}">More</a></div>
<meta property="og:title" content="${text}"><meta property="product:price:amount" content="${text}">
${jsonLd({ ...PRODUCT, description: text, sku: text, gtin: text, image: text, url: text, offers })}
${state({ product: { name: NAME, price: text, sku: text, description: text, url: text } })}`;
}

function idCycle(count: number): string {
  const next = (index: number) => ({ '@id': `#n${(index + 1) % count}` });
  const nodes = times(count, (i) => ({
    '@id': `#n${i}`,
    '@type': i % 2 ? 'ProductGroup' : 'Product',
    name: NAME,
    ...Object.fromEntries(['offers', 'hasVariant', 'isVariantOf', 'brand', 'image'].map((key) => [key, next(i)])),
  }));
  return jsonLd({ '@context': 'https://schema.org', '@graph': nodes });
}

function sharedOffers(count: number): string {
  const offers = { '@id': '#offers', '@type': 'AggregateOffer', offers: times(count, () => OFFER) };
  return jsonLd({ '@graph': [offers, ...times(count, () => ({ ...PRODUCT, offers: { '@id': '#offers' } }))] });
}

function protoKeys(count: number): string {
  const keys = '"__proto__":{"price":"1","polluted":true},"constructor":{"prototype":{"polluted":true}}';
  const variant = (i: number) => `{"@type":"Product","sku":"CK-${i}","price":"49.90",${keys},"options":{${keys}}}`;
  const variants = `[${times(count, variant).join(',')}]`;
  return `${jsonLd(`{"@type":"ProductGroup","name":"${NAME}",${keys},"hasVariant":${variants}}`)}
${state(`{product:{name:"${NAME}",${keys},variants:${variants}}}`)}
<div ${ITEM}>${'<div itemprop="__proto__" itemscope><meta itemprop="polluted" content="1"></div>'.repeat(count)}</div>
<select name="__proto__">${repeat(count, (i) => `<option>${i ? `Size ${i}` : '__proto__'}</option>`)}</select>`;
}

/** Name, the size of the smaller page, and the markup for a size. */
const GROWTH: [string, number, (size: number) => string][] = [
  ['a run of digits', 20_000, (n) => everywhere('9'.repeat(n))],
  ['a run of digit groups', 5_000, (n) => everywhere('1,234 '.repeat(n))],
  ['a run of zeros', 20_000, (n) => everywhere(`1.${'0'.repeat(n)}1`)],
  ['a run of spaces', 20_000, (n) => everywhere(`a${' '.repeat(n)}b`)],
  ['a run of letters', 20_000, (n) => everywhere('é'.repeat(n))],
  ['a run of punctuation', 2_000, (n) => everywhere('a@.-(/&#$€'.repeat(n))],
  ['stray end tags', 20_000, (n) => `<i></i>${'<div>'.repeat(900)}${repeat(n, (i) => `</i></a${i}>`)}`],
  ['different prices', 1_000, (n) => repeat(n, (i) => `<span class="price">€${priceAt(i)}</span> `)],
  ['crossed-out prices', 500, (n) => repeat(n, (i) => `<p>Was <s>€${priceAt(i + n)}</s> now €${priceAt(i)}</p>`)],
  ['prices in one text', 1_000, (n) => `<p>${repeat(n, (i) => `€${priceAt(i)} `)}</p>`],
  [
    'offers without variants',
    500,
    (n) => jsonLd({ ...PRODUCT, offers: times(n, (i) => ({ ...OFFER, price: priceAt(i) })) }),
  ],
  ['price meta tags', 500, (n) => repeat(n, (i) => `<meta property="product:price:amount" content="${priceAt(i)}">`)],
  [
    'JSON-LD blocks that disagree',
    200,
    (n) => repeat(n, (i) => jsonLd({ ...PRODUCT, sku: `CK-${i}`, offers: { ...OFFER, price: priceAt(i) } })),
  ],
  [
    'state objects that disagree',
    200,
    (n) => repeat(n, (i) => state({ product: { name: NAME, sku: `CK-${i}`, price: priceAt(i) } })),
  ],
  [
    'product tiles',
    300,
    (n) =>
      repeat(
        n,
        (i) =>
          `<div class="tile"><a href="/p/${i}"><img src="/${i}.jpg"><h3>Mug ${i}</h3></a><b>€${priceAt(i)}</b><button>Add to cart</button></div>`,
      ),
  ],
  ['headings', 1_000, (n) => repeat(n, (i) => `<h1>${NAME} ${i}</h1>`)],
  ['stock notices and labels', 500, (n) => repeat(n, (i) => `<p class="stock">Sold out</p><b>SKU:</b> CK-${i} `)],
  ['table rows', 500, (n) => `<table>${repeat(n, (i) => `<tr><th>Brand<td>Maker ${i}`)}</table>`],
  ['images', 1_000, (n) => repeat(n, (i) => `<img src="/${i}.jpg" alt="${NAME}" width="800">`)],
  ['selects', 200, (n) => repeat(n, (i) => `<select name="size${i}"><option>S<option>M</select>`)],
  [
    'style rules',
    1_000,
    (n) =>
      `<style>${repeat(n, (i) => `.c${i} .price{display:none}`)}</style>${repeat(n, (i) => `<p class="c${i}">Tea</p>`)}`,
  ],
  [
    'nested prices',
    90,
    (n) => repeat(20, () => `${repeat(n, (i) => `<div class="price">€${priceAt(i)}`)}${'</div>'.repeat(n)}`),
  ],
  [
    'nested microdata text',
    90,
    (n) =>
      `<div ${ITEM}>${repeat(20, () => `${'<div itemprop="description">A kettle. '.repeat(n)}${'</div>'.repeat(n)}`)}</div>`,
  ],
  ['an @id cycle', 300, idCycle],
  ['@id references to one node', 100, sharedOffers],
  [
    'an itemref cycle',
    300,
    (n) =>
      repeat(n, (i) => `<div id="n${i}" itemprop="offers" ${ITEM} itemref="n${(i + 1) % n} n${i}"></div>`) +
      `<div ${ITEM} itemref="n0"></div>`,
  ],
  [
    'itemrefs to one element',
    200,
    (n) =>
      `${`<div ${ITEM} itemref="shared"></div>`.repeat(n)}<div id="shared">${`<meta itemprop="name" content="${NAME}">`.repeat(n)}</div>`,
  ],
  ['__proto__ keys', 200, protoKeys],
  ['JSON-LD with trailing commas', 2_000, (n) => jsonLd(`{"@type":"Product","x":[${'{"a":1,},'.repeat(n)}]}`)],
  [
    'JSON-LD without commas or quotes',
    1_000,
    (n) => jsonLd(`{"@type":"Product","x":[${'{a:1 b:"2" c"},'.repeat(n)}]}`),
  ],
  ['JSON-LD with unclosed strings', 5_000, (n) => jsonLd(`{"@type":"Product","x":"${'\\" '.repeat(n)}`)],
  ['unclosed state', 1_000, (n) => state('a={"name":"Copper Kettle","price":"1","sku":/*['.repeat(n))],
  ['unclosed tags', 2_000, (n) => jsonLd({ ...PRODUCT, description: '<a '.repeat(n) }) + '<script <style '.repeat(n)],
];

/** Pages that grow in the ways that make careless code quadratic. */
export const AWKWARD_PAGES = GROWTH.map(([name, size, markup]) => ({
  name,
  size,
  page: (count: number) => pageWith(markup(count)),
}));
