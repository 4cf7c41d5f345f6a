import { describe, expect, it } from 'vitest';
import { SAMPLES } from './platform-samples.js';
import { json, readState, script } from './read-state.js';

describe('platforms', () => {
  it.each(Object.entries(SAMPLES))('%s', (_, { wrap, data, expected }) => {
    expect(readState(wrap(data))).toMatchObject([{ standing: 'own', ...expected }]);
  });

  it("leaves out the forms and swatches of a page's other products", () => {
    const { WooCommerce: woo, 'Magento 2': magento, 'Shopify product': shopify } = SAMPLES;
    expect(readState(woo.wrap(woo.data), { bodyClass: 'single-product postid-99' })).toEqual([]);
    expect(readState(magento.wrap({ ...magento.data, productId: '99' }))).toEqual([]);
    expect(readState(json({ ...shopify.data, title: 'Lid', handle: 'lid' }))).toEqual([]);
  });

  it('ties a bare list of Shopify variants to the product by their ids', () => {
    const { wrap, data } = SAMPLES['Shopify analytics'];
    const list = (id) => json([{ id, public_title: 'S', price: 950, available: false }], `variants-${id}`);
    const meta = wrap({ product: { ...data.product, variants: [{ id: 4011, price: 950, public_title: 'S' }] } });
    expect(readState(list(4099) + list(4011) + meta).map(({ variants }) => variants)).toMatchObject([
      [{ id: '4011' }],
      [{ id: '4011', availability: 'OutOfStock' }],
    ]);
  });

  it("reads the decimal strings of Shopify's REST form as units", () => {
    const { data } = SAMPLES['Shopify product'];
    expect(readState(json({ ...data, variants: [{ id: 1, option1: 'S', price: '45.00' }] }))[0].variants[0].price).toBe(
      '45',
    );
  });

  it.each([
    ['var Shopify = Shopify || {}; Shopify.currency = {"active":"NZD","rate":"1.0"};', 'NZD'],
    ['var prestashop = {"cart":{},"currency":{"id":1,"name":"Dinar","iso_code":"TND"}};', 'TND'],
    ["LS.currency = { code: 'ARS', display_short: '$' };", 'ARS'],
    ['__RUNTIME__ = {"culture":{"availableLocales":[],"country":"BRA","currency":"BRL"}}', 'BRL'],
  ])("gives the shop's currency from %s", (code, currency) => {
    expect(readState(script(code))).toEqual([{ standing: 'own', currency, variants: [] }]);
  });
});
