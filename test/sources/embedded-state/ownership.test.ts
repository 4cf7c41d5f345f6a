import { describe, expect, it } from 'vitest';
import { attribute, json, KETTLE, nextData, readDescriptions, readState, script } from './read-state.js';

const pricesOf = (body, options?) => readState(body, options).map(({ standing, price }) => `${standing} ${price}`);

describe("the page's own product", () => {
  it('is picked from a list by its slug, its id in the URL or its name', () => {
    const lid = { id: 88802, name: 'Lid', slug: 'lid', price: 3.5 };
    const listed = (own) => nextData({ products: [lid, { ...own, price: 9.5 }] });
    expect(pricesOf(listed(KETTLE))).toEqual(['own 9.5']);
    expect(pricesOf(listed({ id: 88801, name: 'Kettle' }), { url: 'https://shop.example/p/88801' })).toEqual([
      'own 9.5',
    ]);
    expect(pricesOf(listed({ name: 'Copper Kettle' }))).toEqual(['unknown 9.5?']);
  });

  it('is found on a page that has no heading yet', () => {
    expect(pricesOf(nextData({ product: { name: 'Copper Kettle', price: 9.5 } }), { heading: '' })).toEqual([
      'own 9.5',
    ]);
  });

  it('may keep its name in a part of its own', () => {
    const body = nextData({ product: { productInfo: { title: 'Copper Kettle', ean: '4006381333931' }, price: 9.5 } });
    expect(readState(body)).toMatchObject([
      { standing: 'own', name: 'Copper Kettle', gtin: '4006381333931', price: '9.5' },
    ]);
  });

  it('is followed under a key that holds its slug, whatever the words', () => {
    const body = json({ 'product-gift-basket': { name: 'Gift Basket', price: 9.5 } });
    expect(pricesOf(body, { url: 'https://shop.example/gift-basket', heading: 'Gift Basket' })).toEqual(['own 9.5']);
  });

  it('is joined by its id to a nameless piece', () => {
    const body = json({ product: { ...KETTLE, id: 'p-17', sku: 'CK-1' }, pricing: { productId: 'p-17', price: 9.5 } });
    expect(pricesOf(body)).toContain('own 9.5?');
  });

  it('is unconfirmed when only the path names it', () => {
    expect(pricesOf(nextData({ product: { id: 5, price: 9.5 } }))).toEqual(['unknown 9.5?']);
  });
});

describe('nothing is said of', () => {
  const kettle = { ...KETTLE, price: 1.5 };
  it.each([
    ['recommendations', nextData({ recommendedProducts: [kettle] })],
    ['the basket', nextData({ miniCart: { lines: [kettle] } })],
    ['recently viewed items', script(`var recentlyViewed = ${JSON.stringify([kettle])}`)],
    ['a namesake with another URL', json([{ name: 'Copper Kettle', url: '/products/copper-kettle-mini', price: 1.5 }])],
    ['namesakes that cannot be told apart', json([1, 2].map((id) => ({ id, name: 'Copper Kettle', price: id })))],
    ["an app's own product", script('app.product = {"title":"Parcel Protection","price":1.5}')],
    ['a category', nextData({ category: { ...KETTLE, minPrice: 1.5 } })],
    ['a tile', `<div data-product=${attribute({ name: 'Lid', price: 1.5 })}></div>`],
    ['a carousel', `<ul class="related"><li data-item=${attribute({ name: 'Copper Kettle', price: 1.5 })}></li></ul>`],
    [
      'a list event',
      script(`dataLayer.push({event:'view_item_list',ecommerce:{items:[{item_name:'Copper Kettle',price:1.5}]}})`),
    ],
    ['JSON-LD', script(JSON.stringify(kettle), 'type="application/ld+json"')],
  ])('%s', (_, body) => {
    expect(readState(body)).toEqual([]);
  });

  it("a warranty that carries the product's id", () => {
    const body = json({ plans: [{ productId: 88801, name: 'Three more years', price: 1.5 }] });
    expect(readState(body, { url: 'https://shop.example/p/88801' })).toEqual([]);
  });
});

describe('no false alarm', () => {
  it('comes from one product listed for two markets', () => {
    const body = json({ de: { ...KETTLE, price: 9.5 }, at: { ...KETTLE, price: 9.9 } });
    expect(pricesOf(body)).toEqual(['own 9.5?', 'own 9.9?']);
  });

  it.each([
    [
      'GA4',
      `gtag('event', 'view_item', { currency: 'EUR', items: [{ item_id: 'CK-1', item_name: 'Copper Kettle', price: 9.5 }] });`,
      'own',
    ],
    [
      'enhanced e-commerce',
      `dataLayer.push({ecommerce:{detail:{products:[{id:'CK-1',name:'Kessel',price:'9.50'}]},impressions:[{name:'Copper Kettle',price:1}]}})`,
      'unknown',
    ],
    ['analytics.js', `ga('ec:addProduct', { id: 'CK-1', name: 'Copper Kettle', price: '9.50' });`, 'own'],
    ["Meta's pixel", `fbq('track', 'ViewContent', { content_ids: ['CK-1'], value: 9.5, currency: 'EUR' });`, 'unknown'],
    [
      'Tealium',
      `var utag_data = { page_type: 'product', product_name: ['Copper Kettle'], product_price: ['9.50'] };`,
      'own',
    ],
    [
      'remarketing',
      `var google_tag_params = { ecomm_prodid: 'CK-1', ecomm_pagetype: 'product', ecomm_totalvalue: 9.5 };`,
      'unknown',
    ],
  ])('comes from %s, which is weak', (_, code, standing) => {
    expect(pricesOf(script(code))).toEqual([`${standing} 9.5?`]);
  });
});

it("gives locations that are the same on a shop's other pages", () => {
  const locationsOf = (slug, id, before) => {
    const products = [...before, { byId: { [id]: { [slug]: { id, slug, name: slug, price: { amount: 9.5 } } } } }];
    const [found] = readDescriptions(json({ products }, `state-${id}`), {
      url: `https://shop.example/${slug}`,
      heading: slug,
    });
    return found.candidates.map(({ location }) => location);
  };
  expect(locationsOf('kettle', 1001, [])).toEqual(locationsOf('tea-pot', 2002, [{}, {}]));
  expect(locationsOf('kettle', 1001, [])).toContain('state-*.products[].byId.*.*.price.amount');
});
