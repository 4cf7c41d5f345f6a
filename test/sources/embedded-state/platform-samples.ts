import { expect } from 'vitest';
import { attribute, json, KETTLE, nextData, script } from './read-state.js';

const assigned = (name) => (value) => script(`${name} = ${JSON.stringify(value)};`);
const amounts = (final, old) => ({
  finalPrice: { amount: final },
  oldPrice: { amount: old },
  basePrice: { amount: final / 2 },
});
const magentoAttributes = {
  144: {
    label: 'Size',
    options: [
      { id: '41', label: 'S', price: '0', products: ['11'] },
      { id: '42', label: 'L', price: '3.1', products: ['12'] },
    ],
  },
};
const magentoForm = '<form id="product_addtocart_form"><input name="product" value="10"></form>';
const vtexReference = (id) => ({ type: 'id', generated: true, id });

/** Each platform's data for one invented kettle, how a page carries it, and what a reader of that page would note. */
export const SAMPLES = {
  'Shopify product': {
    wrap: json,
    data: {
      id: 7001,
      title: 'Copper Kettle',
      handle: 'copper-kettle',
      vendor: 'Hearth',
      price: 950,
      images: ['//cdn.example/a.jpg'],
      options: ['Size'],
      variants: [
        {
          id: 11,
          option1: 'S',
          public_title: 'S',
          sku: 'CK-S',
          price: 950,
          compare_at_price: 1250,
          available: false,
          barcode: '4006381333931',
        },
        { id: 12, option1: 'L', sku: 'CK-L', price: 198000, compare_at_price: null, available: true },
      ],
    },
    expected: {
      brand: 'Hearth',
      productId: '7001',
      image: 'https://cdn.example/a.jpg',
      variants: [
        {
          options: { Size: 'S' },
          price: '9.5',
          regularPrice: '12.5',
          availability: 'OutOfStock',
          gtin: '4006381333931',
          state: null,
        },
        { id: '12', sku: 'CK-L', price: '1980|198000', state: 'default', urlParameters: { variant: '12' } },
      ],
    },
  },
  'Shopify analytics': {
    wrap: assigned('var meta'),
    data: { product: { id: 7001, variants: [{ id: 11, price: 950, public_title: null, sku: 'CK-1' }] } },
    expected: { productId: '7001', variants: [{ id: '11', price: '9.5', sku: 'CK-1' }] },
  },
  WooCommerce: {
    wrap: (
      data,
    ) => `<form data-product_id="10" data-product_variations=${attribute(data)}><label for="s">Volume:</label>
      <select id="s" name="attribute_pa_size"><option value="1l">1 L</option><option value="2-5l" selected>2.5 L - €12.50</option></select></form>`,
    data: [
      {
        variation_id: 11,
        attributes: { attribute_pa_size: '1l', attribute_lid: '' },
        display_price: 9.5,
        display_regular_price: 11,
        is_in_stock: false,
        sku: 'CK',
      },
      {
        variation_id: 12,
        attributes: { attribute_pa_size: '2-5l' },
        display_price: 125,
        is_in_stock: true,
        sku: 'CK',
        availability_html: '<p class="available-on-backorder">',
      },
    ],
    expected: {
      sku: 'CK',
      productId: '10',
      variants: [
        {
          options: { Volume: '1 L' },
          price: '9.5',
          regularPrice: '11',
          availability: 'OutOfStock',
          urlParameters: { attribute_pa_size: '1l' },
        },
        { options: { Volume: '2.5 L' }, price: '125', availability: 'BackOrder', state: 'selected' },
      ],
    },
  },
  'Magento 2': {
    wrap: (jsonConfig) =>
      magentoForm + script(JSON.stringify({ '*': { swatches: { jsonConfig } } }), 'type="text/x-magento-init"'),
    data: {
      productId: '10',
      attributes: magentoAttributes,
      optionPrices: { 11: amounts(9.5, 12.5), 12: amounts(125, 125) },
      salable: { 144: { 42: ['12'] } },
      defaultValues: { 144: '42' },
      sku: { 11: 'CK-S', 12: 'CK-L' },
    },
    expected: {
      variants: [
        {
          id: '11',
          sku: 'CK-S',
          options: { Size: 'S' },
          price: '9.5',
          regularPrice: '12.5',
          net: '4.75',
          availability: 'OutOfStock',
        },
        { price: '125', availability: 'InStock', state: 'default', urlParameters: { 144: '42' } },
      ],
    },
  },
  "Magento 2's price box": {
    wrap: (priceConfig) => magentoForm + json({ priceConfig }),
    data: { productId: 10, priceFormat: {}, prices: amounts(9.5, 12.5) },
    expected: { price: '9.5?', regularPrice: '12.5?' },
  },
  'Magento 1': {
    wrap: (data) => magentoForm + script(`var spConfig = new Product.Config(${JSON.stringify(data)});`),
    data: { productId: '10', attributes: magentoAttributes, basePrice: '9.2', taxConfig: {} },
    expected: { variants: [{ price: '9.2?' }, { options: { Size: 'L' }, price: '12.3?' }] },
  },
  'PrestaShop 1.7': {
    wrap: (data) => `<div id="product-details" data-product=${attribute(data)}></div>`,
    data: {
      id_product: 10,
      id_product_attribute: 12,
      reference: 'CK',
      price_amount: 12,
      price_tax_exc: 10,
      price_without_reduction: 15,
      has_discount: true,
      availability: 'unavailable',
      attributes: { 1: { group: 'Taille', name: 'L', reference: 'CK-L' } },
    },
    expected: {
      price: '12',
      net: '10',
      regularPrice: '15',
      availability: 'OutOfStock',
      variants: [{ id: '12', sku: 'CK-L', options: { Taille: 'L' }, state: 'selected' }],
    },
  },
  'PrestaShop 1.6': {
    wrap: (data) => `<label for="group_1">Taille :</label>${assigned('var combinations')(data)}`,
    data: { 12: { attributes_values: { 1: 'L' }, price: 2.5, quantity: 3, reference: 'CK-L' } },
    expected: { variants: [{ id: '12', sku: 'CK-L', options: { Taille: 'L' }, availability: 'InStock?' }] },
  },
  BigCommerce: {
    wrap: assigned('var BCData'),
    data: {
      product_attributes: {
        sku: 'CK-1',
        instock: false,
        price: { without_tax: { value: 950, currency: 'USD' }, non_sale_price_without_tax: { value: 1200 } },
      },
    },
    expected: { sku: 'CK-1', price: '950', regularPrice: '1200', currency: 'USD', availability: 'OutOfStock' },
  },
  Shopware: {
    wrap: (product) => nextData({ product }),
    data: {
      translated: { name: 'Copper Kettle' },
      productNumber: 'SW1001',
      available: true,
      price: [{ gross: 99, net: 83 }],
      calculatedPrice: { unitPrice: 950, listPrice: { price: 1200 }, referencePrice: { price: 4 } },
    },
    expected: { sku: 'SW1001', price: '950', regularPrice: '1200', availability: 'InStock' },
  },
  'VTEX IO': {
    wrap: (data) => `<template data-varname="__STATE__">${script(JSON.stringify(data))}</template>`,
    data: {
      'Product:k': {
        __typename: 'Product',
        productId: '10',
        productName: 'Copper Kettle',
        linkText: 'copper-kettle',
        'items({"filter":"ALL"})': [vtexReference('i')],
      },
      i: {
        itemId: '11',
        variations: [vtexReference('v')],
        sellers: [{ commertialOffer: { Price: 1 } }, vtexReference('s')],
      },
      v: { name: 'Tamanho', values: { type: 'json', json: ['P'] } },
      s: { sellerDefault: true, commertialOffer: { Price: 950, ListPrice: 1200, AvailableQuantity: 5 } },
    },
    expected: {
      variants: [
        {
          options: { Tamanho: 'P' },
          price: '950',
          regularPrice: '1200',
          availability: 'InStock',
          urlParameters: { skuId: '11' },
        },
      ],
    },
  },
  "VTEX's older storefront": {
    wrap: assigned('var skuJson_0'),
    data: {
      productId: 10,
      skus: [
        { sku: 11, skuname: 'P', dimensions: { Tamanho: 'P' }, available: true, bestPrice: 950, listPrice: 0 },
        { sku: 12, skuname: 'G', available: false, bestPrice: 9999987600 },
      ],
    },
    expected: {
      variants: [
        { price: '9.5', options: { Tamanho: 'P' } },
        expect.not.objectContaining({ price: expect.anything() }),
      ],
    },
  },
  Squarespace: {
    wrap: assigned('Static.SQUARESPACE_CONTEXT'),
    data: {
      product: {
        onSale: false,
        variants: [
          {
            id: 'a',
            attributes: { Size: 'S' },
            price: { value: 950, decimalValue: '9.50', currencyCode: 'USD' },
            salePrice: { decimalValue: '7.50' },
            stock: { unlimited: true },
          },
        ],
      },
    },
    expected: { currency: 'USD', variants: [{ options: { Size: 'S' }, price: '9.5', availability: 'InStock' }] },
  },
  Wix: {
    wrap: (product) => json({ catalog: { product } }, 'wix-warmup-data'),
    data: {
      name: KETTLE.name,
      urlPart: KETTLE.slug,
      options: [{ title: 'Colour', selections: [{ id: 1, value: '#f00', description: 'Red' }] }],
      productItems: [
        { id: 'a', optionsSelections: [1], price: 125, comparePrice: 95, inventory: { status: 'out_of_stock' } },
      ],
    },
    expected: {
      variants: [{ options: { Colour: 'Red' }, price: '95', regularPrice: '125', availability: 'OutOfStock' }],
    },
  },
  Tiendanube: {
    wrap: (data) => `<label for="variation_1">Talle</label>${assigned('LS.variants')(data)}`,
    data: [
      { id: 11, product_id: 10, option0: 'M', price_number: 9500, compare_at_price_number: 12000, available: true },
    ],
    expected: { productId: '10', variants: [{ options: { Talle: 'M' }, price: '9500', regularPrice: '12000' }] },
  },
};
