import { stringify, uneval } from 'devalue';
import { describe, expect, it } from 'vitest';
import { attribute, json, KETTLE, nextData, readState, script } from './read-state.js';

const product = { ...KETTLE, sku: 'CK-1', price: 54.5, currency: 'EUR' };
const state = JSON.stringify({ product });
const quoted = JSON.stringify(state);
const flight = (...chunks) =>
  chunks.map((chunk) => script(`self.__next_f.push([1,${JSON.stringify(chunk)}])`)).join('');
const turbo = [
  { _1: 2 },
  'product',
  { _3: 4, _5: 6, _7: 8, _9: 10 },
  'name',
  'Copper Kettle',
  'sku',
  'CK-1',
  'price',
  54.5,
  'currency',
  'EUR',
];
const padding = 'x'.repeat(40_000);

describe('a product is read from', () => {
  it.each([
    ['Next.js pages', nextData({ product })],
    ['an assignment', script(`var a = 1; window.__INITIAL_STATE__ = ${state}; start();`)],
    ['an assignment with undefined', script(`window.__STATE__=${state.replace('{', '{"user":undefined,')}`)],
    ['JSON.parse', script(`window.__PRELOADED_STATE__ = JSON.parse(${quoted});`)],
    ['JSON.parse in single quotes', script(`window.__STATE__ = JSON.parse('${state.replaceAll('"', '\\u0022')}');`)],
    ['URI-encoded JSON', script(`window.__STATE__ = JSON.parse(decodeURIComponent("${encodeURIComponent(state)}"))`)],
    ['frozen JSON', script(`define(window, { __STATE__: { value: deepFreeze(JSON.parse(${quoted})) } })`)],
    ['a string inside JSON', nextData({ urqlState: { 4711: { data: state } } })],
    ['Angular transfer state', script(state.replaceAll('"', '&q;'), 'type="application/json" id="app-state"')],
    ['JSON in a comment', script(`<!--${state}-->`, 'type="application/json"')],
    ['Remix', script(`window.__remixContext = {"state":{"loaderData":{"routes/p.$slug":${state}}}};`)],
    [
      'turbo-stream',
      script(`window.__reactRouterContext.streamController.enqueue(${JSON.stringify(`${JSON.stringify(turbo)}\n`)});`),
    ],
    [
      'Nuxt 3',
      script(
        stringify({ data: new Map([['p', product]]), at: new Date(0) }),
        'type="application/json" id="__NUXT_DATA__"',
      ),
    ],
    ['SvelteKit', script(`kit.start(app, { data: [null, ${uneval({ product })}] });`)],
    ['a long wrapper around JSON', script(`window.app = { text: {"a":"${padding}"}, state: ${state} };`)],
    [
      'Nuxt 2',
      script(
        `window.__NUXT__=(function(a,b,c,d){c.name=a;c.price=b;c.sku="CK-1";c.currency="EUR";d[0]=c;return {data:[{product:c}],list:d}}("Copper Kettle",54.5,{},Array(1)));`,
      ),
    ],
    [
      'a JavaScript literal',
      script(`const state = { // it's the page's
        product: { name: 'Copper Kettle', sku: \`CK-1\`, price: parseFloat('54.50'), currency: 'EUR' || x, buy() { go("}"); }, },
      };`),
    ],
  ])('%s', (_, body) => {
    const [found] = readState(body);
    expect(found.standing).toBe('own');
    expect([found.price, found.sku, found.currency].map((value) => value?.replace('?', ''))).toEqual([
      '54.5',
      'CK-1',
      'EUR',
    ]);
  });

  it('an attribute', () => {
    expect(readState(`<div data-product=${attribute(product)}></div>`)).toMatchObject([{ price: '54.5?' }]);
  });

  it('fields that are assigned one by one', () => {
    const body = script(`var tag = {}; tag.product_name = "Copper Kettle"; tag['product_price'] = '54.50';`);
    expect(readState(body)).toMatchObject([{ standing: 'own', price: '54.5?' }]);
  });
});

describe('Next.js flight data', () => {
  it('joins chunks, skips text rows by their bytes and follows references', () => {
    const text = 'Zażółć — 🫖\n7:{"price":1}';
    const body = flight(
      `1:I[12,[],"Buy"]\n2:T${Buffer.byteLength(text).toString(16)},${text}3:{"amount":5`,
      '4.5,"currencyCode":"EUR"}\n4:["$","div",null,{"maker":{"name":"$$hop"}}]\n',
      '5:["$","$L1",null,{"product":{"name":"Copper Kettle","description":"$2","brand":"$4:props:maker","price":"$3","salePrice":"$undefined"}}]\n',
    );
    expect(readState(body)).toMatchObject([
      { price: '54.5', currency: 'EUR', brand: '$hop', description: 'Zażółć — 🫖 7:{"price":1}' },
    ]);
  });

  it('survives rows that refer to each other', () => {
    const body = flight('1:"$2"\n2:"$1"\n3:{"name":"Copper Kettle","price":9.5,"self":"$3","brand":"$1"}\n');
    expect(readState(body)).toMatchObject([{ price: '9.5?' }]);
  });
});

describe('normalised caches', () => {
  it('follows Apollo references, also in a circle, and drops arguments', () => {
    const cache = {
      'Product:2': { __typename: 'Product', name: 'Lid', slug: 'lid', price: 3.5, fits: { __ref: 'Product:1' } },
      'Product:1': {
        __typename: 'Product',
        ...KETTLE,
        'price({"in":"GBP"})': { __ref: 'Money:1' },
        lid: { __ref: 'Product:2' },
      },
      'Money:1': { __typename: 'Money', amount: '54.50', currencyCode: 'GBP' },
      ROOT_QUERY: { 'product({"slug":"copper-kettle"})': { __ref: 'Product:1' } },
    };
    expect(readState(script(`window.__APOLLO_STATE__=${JSON.stringify(cache)}`))).toMatchObject([
      { price: '54.5', currency: 'GBP' },
    ]);
  });

  it('follows Relay lists', () => {
    const store = {
      'client:root': { product: { __ref: 'p' } },
      p: { ...KETTLE, variants: { __refs: ['a', 'b'] } },
      a: { sku: 'A-1', size: 'S', price: 1.5 },
      b: { sku: 'B-1', size: 'L', price: 2.5 },
    };
    expect(readState(json(store))[0].variants).toMatchObject([{ price: '1.5' }, { price: '2.5' }]);
  });
});

describe('scripts are never run', () => {
  it('leaves out a computed price', () => {
    const body = script(
      `state = { product: { name: "Copper Kettle", sku: "CK-1", price: 5 * (globalThis.wasRun = 2) } }`,
    );
    const [found] = readState(body);
    expect(found.sku).toBe('CK-1');
    expect(found.price).toBeUndefined();
    expect('wasRun' in globalThis).toBe(false);
  });
});
