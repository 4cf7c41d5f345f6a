export const PAGE_URL = 'https://shop.example/products/copper-kettle';
export const NAME = 'Copper Kettle';
export const OFFER = { '@type': 'Offer', price: '49.90', priceCurrency: 'EUR' };
export const PRODUCT = { '@context': 'https://schema.org', '@type': 'Product', name: NAME, offers: OFFER };

/** A plain product page, with more markup inside the product's own region. */
export function pageWith(markup: string): string {
  return `<!DOCTYPE html><html lang="en-IE"><head><title>${NAME}</title></head><body><main><div class="product">
<h1>${NAME}</h1><p class="price">€49.90</p><form action="/cart/add"><button type="submit">Add to cart</button></form>
${markup}</div></main></body></html>`;
}

export function jsonLd(data: unknown): string {
  return `<script type="application/ld+json">${typeof data === 'string' ? data : JSON.stringify(data)}</script>`;
}

export function state(data: unknown): string {
  return `<script>window.__INITIAL_STATE__ = ${typeof data === 'string' ? data : JSON.stringify(data)};</script>`;
}

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

export function repeat(count: number, make: (index: number) => string): string {
  return times(count, make).join('');
}

/** A different price for each index, starting with the page's own. */
export function priceAt(index: number): string {
  return `${49 + index}.90`;
}
