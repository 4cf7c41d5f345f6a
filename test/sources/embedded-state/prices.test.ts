import { describe, expect, it } from 'vitest';
import { json, KETTLE, readProduct, readState, script } from './read-state.js';

const MONEY = ['price', 'regularPrice', 'lowPrice', 'highPrice', 'net', 'member'];
const moneyOf = (members) =>
  Object.fromEntries(Object.entries(readProduct({ sku: 'CK-1', ...members })).filter(([key]) => MONEY.includes(key)));

describe('what an amount means', () => {
  it.each([
    [
      { price: 9.5, compareAtPrice: 12.5 },
      { price: '9.5', regularPrice: '12.5' },
    ],
    [
      { price: 12.5, special_price: 9.5 },
      { price: '9.5', regularPrice: '12.5' },
    ],
    [{ price: 12.5, salePrice: 0 }, { price: '12.5' }],
    [{ price: 12.5, salePrice: 9.5, onSale: false }, { price: '12.5' }],
    [{ price: 9.5, listPrice: 9.5 }, { price: '9.5' }],
    [{ listPrice: 9.5 }, { price: '9.5?' }],
    [{ prices: { current: { value: 9.5 }, was: { value: 12.5 }, saving: 3 } }, { price: '9.5', regularPrice: '12.5' }],
    [
      { price: 9.5, memberPrice: 8.5 },
      { price: '9.5', member: '8.5' },
    ],
    [{ price: { gross: 11.9, net: 10 } }, { price: '11.9?', net: '10?' }],
    [{ priceExclTax: 10.5 }, { price: '10.5?' }],
    [{ price: 9.5, pricePerKg: 1.5, shippingPrice: 2.5, monthlyPrice: 0.8, lowestPrice30Days: 7.5 }, { price: '9.5' }],
    [{ price: 9.5, tierPrices: [{ quantity: 10, price: 7.5 }] }, { price: '9.5' }],
    [{ price: 9.5, appPrice: 8.5 }, { price: '9.5?' }],
    [{ priceRange: { min: 9.5, max: 12.5 } }, { lowPrice: '9.5', highPrice: '12.5' }],
    [{ priceRange: { min: 9.5, max: 9.5 } }, { price: '9.5' }],
    [{ fromPrice: 9.5 }, { lowPrice: '9.5' }],
    [{ price: '$9.50 - $12.50' }, {}],
    [
      {
        prices: [
          { amount: 9.5, currency: 'EUR' },
          { amount: 8.5, currency: 'GBP' },
        ],
      },
      {},
    ],
    [{ prices: { EUR: 9.5, GBP: 8.5 } }, {}],
    [
      {
        prices: [
          { type: 'list', amount: 12.5 },
          { type: 'sale', amount: 9.5 },
        ],
      },
      { price: '9.5?', regularPrice: '12.5?' },
    ],
    [{ offer: { price: '1.299,00 €' } }, { price: '1299' }],
  ])('%j', (members, expected) => {
    expect(moneyOf(members)).toEqual(expected);
  });
});

describe('cents against units', () => {
  it.each([
    [{ priceCents: 1299 }, '12.99'],
    [{ price: { centAmount: 1299, currencyCode: 'JPY' } }, '1299'],
    [{ price: { centAmount: 12750, currencyCode: 'KWD', fractionDigits: 3 } }, '12.75'],
    [{ prices: { price: '1299', currency_minor_unit: 2 } }, '12.99'],
    [{ price: { amount: 1299, divisor: 100 } }, '12.99'],
    [{ price: { value: 1299, formatted: '$12.99' } }, '12.99'],
    [{ price: { value: 1299, formatted: '$1,299.00' } }, '1299'],
    [{ price: 1299, oldPrice: 1499.5 }, '1299'],
    [{ price: 1299 }, '1299|12.99'],
    [{ price: 14099, currency: 'EUR' }, '140.99|14099'],
    [{ price: 24990, currency: 'CLP' }, '24990|249.9'],
    [{ price: 45 }, '45'],
  ])('%j is %s', (members, price) => {
    expect(readProduct(members).price).toBe(price);
  });

  it("leans to cents in a Shopify theme's own objects", () => {
    const body =
      script('Shopify.currency = {"active":"CAD","rate":"1.0"};') + json({ product: { ...KETTLE, price: 4500 } });
    expect(readState(body)).toMatchObject([{ price: '45|4500' }, { standing: 'own', currency: 'CAD' }]);
  });
});

describe('stock', () => {
  it.each([
    [{ inStock: false }, 'OutOfStock'],
    [{ soldOut: false }, 'InStock'],
    [{ stock_status: 'OUT_OF_STOCK' }, 'OutOfStock'],
    [{ availability: { state: 'preorder' } }, 'PreOrder'],
    [{ inventory: { orderable: true, stockLevel: 0 } }, 'InStock'],
    [{ stock: 0 }, 'OutOfStock?'],
    [{ available: true, soldOut: true }, 'OutOfStock?'],
    [{ availability: 3 }, undefined],
  ])('%j is %s', (members, availability) => {
    expect(readProduct({ price: 9.5, ...members }).availability).toBe(availability);
  });
});
