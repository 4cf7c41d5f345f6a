import { describe, expect, it } from 'vitest';
import { readProduct } from './read-state.js';

describe('lists of variants', () => {
  it('have their own options, price, stock, URL and state', () => {
    const product = readProduct({
      price: 9.5,
      selectedVariantId: 2,
      skus: [
        { id: 1, sku: 'CK-S', size: 'S', color: { name: 'Red' }, price: 9.5, inStock: false, isDefault: true },
        { id: 2, sku: 'CK-L', size: 'L', color: { name: 'Red' }, price: 12.5, ean: '4006381333931', url: '?v=2' },
      ],
    });
    expect(product.variants).toMatchObject([
      {
        id: '1',
        sku: 'CK-S',
        options: { Size: 'S', Color: 'Red' },
        price: '9.5',
        availability: 'OutOfStock',
        state: 'default',
      },
      {
        id: '2',
        gtin: '4006381333931',
        price: '12.5',
        state: 'selected',
        url: 'https://shop.example/products/copper-kettle?v=2',
      },
    ]);
    expect(product.lowPrice).toBe('9.5');
    expect(product.price).toBeUndefined();
  });

  it('get no price that the state does not give them', () => {
    const product = readProduct({
      price: 9.5,
      sizes: [
        { sku: 'CK-S', label: 'S' },
        { sku: 'CK-L', label: 'L' },
      ],
    });
    expect(product.price).toBe('9.5');
    expect(product.variants.map(({ options, price }) => [options, price])).toEqual([
      [{ Size: 'S' }, undefined],
      [{ Size: 'L' }, undefined],
    ]);
  });

  it('may be keyed by id, with options in the order of their names', () => {
    const variants = { a: { sku: 'CK-S', options: ['1 l'] }, b: { sku: 'CK-L', options: ['2 l'] } };
    expect(readProduct({ price: 9.5, options: ['Volume'], variants }).variants).toMatchObject([
      { options: { Volume: '1 l' } },
      { options: { Volume: '2 l' } },
    ]);
  });

  it("share the product's reading of cents", () => {
    const variants = [
      { sku: 'CK-S', price: 950 },
      { sku: 'CK-L', price: 1250 },
    ];
    expect(readProduct({ price: 9.5, variants }).variants).toMatchObject([
      { price: '9.5|950' },
      { price: '12.5|1250' },
    ]);
  });

  it('are weak when none has the price of the product', () => {
    const product = readProduct({
      price: 49.5,
      variants: [
        { sku: 'CK-S', price: 2.5 },
        { sku: 'CK-L', price: 4.5 },
      ],
    });
    expect(product).toMatchObject({ price: '49.5?', variants: [{ price: '2.5?' }, { price: '4.5?' }] });
  });

  it.each([
    [
      "sellers' offers",
      [
        { id: 1, seller: 'A', price: 9.5 },
        { id: 2, seller: 'B', price: 8.5 },
      ],
    ],
    [
      'conditions',
      [
        { id: 1, condition: 'new', price: 9.5 },
        { id: 2, condition: 'used', price: 5.5 },
      ],
    ],
    [
      'quantity tiers',
      [
        { id: 1, minQuantity: 1, price: 9.5 },
        { id: 2, minQuantity: 10, price: 8.5 },
      ],
    ],
    [
      'the values of an option',
      [
        { id: 1, label: 'S' },
        { id: 2, label: 'L' },
      ],
    ],
  ])('are not made of %s', (_, variants) => {
    expect(readProduct({ price: 9.5, variants })).toMatchObject({ price: '9.5', variants: [] });
  });
});

describe('platforms that use common names', () => {
  it("Shopify's Storefront API", () => {
    const variant = (id, value, amount) => ({
      id: `gid://shopify/ProductVariant/${id}`,
      availableForSale: id === 1,
      selectedOptions: [{ name: 'Size', value }],
      price: { amount, currencyCode: 'EUR' },
      product: { title: 'Copper Kettle', handle: 'copper-kettle' },
    });
    const product = readProduct({
      id: 'gid://shopify/Product/7',
      selectedVariant: variant(2, 'L', '12.0'),
      variants: { edges: [{ node: variant(1, 'S', '9.0') }] },
    });
    expect(product.productId).toBe('7');
    expect(product.variants).toMatchObject([
      { id: '2', state: 'selected', price: '12', availability: 'OutOfStock', urlParameters: { variant: '2' } },
      { id: '1', options: { Size: 'S' }, price: '9', currency: 'EUR' },
    ]);
  });

  it("Magento's GraphQL", () => {
    const range = (value) => ({ final_price: { value, currency: 'USD' }, regular_price: { value: 12.5 } });
    const product = readProduct({
      configurable_options: [{ attribute_code: 'pot_size', label: 'Pot size', values: [] }],
      variants: [9.5, 12.5].map((value, index) => ({
        attributes: [{ code: 'pot_size', label: `${index + 1} l`, value_index: index }],
        product: { sku: `CK-${index}`, stock_status: 'IN_STOCK', price_range: { minimum_price: range(value) } },
      })),
    });
    expect(product.variants).toMatchObject([
      { sku: 'CK-0', options: { 'Pot size': '1 l' }, price: '9.5', regularPrice: '12.5', availability: 'InStock' },
      { sku: 'CK-1', price: '12.5' },
    ]);
  });

  it("Salesforce Commerce's storefront architecture", () => {
    const price = {
      sales: { value: 950, currency: 'USD', formatted: '$950.00' },
      list: { value: 1200, formatted: '$1,200.00' },
    };
    expect(readProduct({ price, available: true })).toMatchObject({
      price: '950',
      regularPrice: '1200',
      currency: 'USD',
    });
  });

  it("Salesforce Commerce's API", () => {
    const product = readProduct({
      price: 9.5,
      priceMax: 12.5,
      variationAttributes: [
        {
          id: 'size',
          name: 'Volume',
          values: [
            { value: '001', name: '1 l' },
            { value: '002', name: '2 l' },
          ],
        },
      ],
      variants: [
        { productId: 'CK001', price: 9.5, orderable: true, variationValues: { size: '001' } },
        { productId: 'CK002', price: 12.5, orderable: false, variationValues: { size: '002' } },
      ],
    });
    expect(product.variants).toMatchObject([
      { id: 'CK001', options: { Volume: '1 l' }, price: '9.5' },
      { id: 'CK002', options: { Volume: '2 l' }, availability: 'OutOfStock' },
    ]);
  });

  it('SAP Commerce', () => {
    const product = readProduct({
      code: '300938',
      price: { value: 9.5, currencyIso: 'GBP', priceType: 'FROM' },
      stock: { stockLevelStatus: 'inStock' },
      variantOptions: [
        {
          code: '300939',
          priceData: { value: 9.5, currencyIso: 'GBP' },
          stock: { stockLevelStatus: 'outOfStock' },
          variantOptionQualifiers: [{ qualifier: 'size', name: 'Size', value: 'S' }],
        },
      ],
    });
    expect(product).toMatchObject({ price: '9.5?', availability: 'InStock', productId: '300938' });
    expect(product.variants).toMatchObject([
      { id: '300939', options: { Size: 'S' }, price: '9.5', availability: 'OutOfStock' },
    ]);
  });

  it('commercetools', () => {
    const money = (centAmount) => ({ value: { centAmount, currencyCode: 'EUR', fractionDigits: 2 } });
    const attributes = (label) => [
      { name: 'size', value: { key: 'x', label } },
      { name: 'origin', value: 'PT' },
    ];
    const product = readProduct({
      name: { de: 'Kupferkessel', en: 'Copper Kettle' },
      masterVariant: {
        id: 1,
        sku: 'CK-S',
        price: { ...money(1250), discounted: money(950) },
        attributes: attributes('S'),
      },
      variants: [{ id: 2, sku: 'CK-L', prices: [money(1450)], attributes: attributes('L') }],
    });
    expect(product.name).toBe('Copper Kettle');
    expect(product.variants).toMatchObject([
      { state: 'default', price: '9.5', regularPrice: '12.5' },
      { price: '14.5' },
    ]);
    expect(product.variants.map(({ options }) => options)).toEqual([{ Size: 'S' }, { Size: 'L' }]);
  });
});
