import { stringify } from 'devalue';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LimitExceeded, PAGE_LIMITS } from '../../../src/model/limits.js';
import { unflatten } from '../../../src/sources/embedded-state/payloads/flattened.js';
import { parseJsLiteral } from '../../../src/sources/embedded-state/payloads/js-literal.js';
import { SAMPLES } from './platform-samples.js';
import { json, KETTLE, nextData, readDescriptions, readProduct, readState, script } from './read-state.js';

const seeded = (numRuns) => ({ seed: 20_261_225, numRuns });
const good = nextData({ product: { ...KETTLE, price: 9.5 } });
const plainJson = fc
  .jsonValue({ maxDepth: 4 })
  .map((value) => JSON.parse(JSON.stringify(value).replaceAll('__proto__', 'p')));

/** A copy with the member at a position, counted depth first, replaced. */
function withMember(data, position, replacement) {
  let count = 0;
  JSON.stringify(data, (_, value) => {
    count++;
    return value;
  });
  let left = 1 + (position % (count - 1));
  return JSON.parse(JSON.stringify(data, (_, value) => (left-- === 0 ? replacement : value)));
}

describe('properties', { timeout: 60_000 }, () => {
  it('a literal reads as JSON.parse reads it', () => {
    fc.assert(
      fc.property(plainJson, (value) => void expect(parseJsLiteral(JSON.stringify(value))).toEqual(value)),
      seeded(300),
    );
  });

  it('what devalue flattens is rebuilt', () => {
    fc.assert(
      fc.property(plainJson, (value) => void expect(unflatten(JSON.parse(stringify({ value })))).toEqual({ value })),
      seeded(300),
    );
  });

  it('a flight stream reads the same wherever its chunks are cut', () => {
    const stream = '1:T7,é 🫖2:{"product":{"name":"Copper Kettle","description":"$1","price":54.5}}\n';
    fc.assert(
      fc.property(fc.nat(stream.length), (cut) => {
        const chunks = [stream.slice(0, cut), stream.slice(cut)];
        const body = chunks.map((chunk) => script(`self.__next_f.push([1,${JSON.stringify(chunk)}])`)).join('');
        expect(readState(body)).toMatchObject([{ price: '54.5', description: 'é 🫖' }]);
      }),
      seeded(100),
    );
  });

  it("any value in any place of a platform's data is read without a fault", () => {
    fc.assert(
      fc.property(
        fc.constantFrom(...Object.values(SAMPLES)),
        fc.nat(),
        plainJson,
        ({ wrap, data }, position, value) => {
          const notes = [];
          const products = readDescriptions(wrap(withMember(data, position, value)), { notes });
          const isHostile = /toString|valueOf|<\//.test(JSON.stringify(value));
          if (!isHostile) expect(notes).toEqual([]);
          for (const { field, value: amount } of products
            .flatMap((p) => [p, ...p.variants])
            .flatMap((s) => s.candidates)) {
            if (/price/i.test(field)) expect(amount).toMatch(/^\d+(\.\d*[1-9])?$/);
          }
        },
      ),
      seeded(600),
    );
  });

  it('a broken script costs only itself', () => {
    const pieces = [
      '{',
      '}',
      '[',
      ']',
      '"',
      "'",
      '`',
      '\\',
      'price:',
      '"price":',
      '1',
      ',',
      '/*',
      '//',
      '\n',
      'JSON.parse(',
      'a=',
    ];
    const openings = [
      '',
      'window.__NUXT__=(function(',
      'self.__next_f.push([1,"',
      'window.__remixContext.streamController.enqueue("',
    ];
    fc.assert(
      fc.property(
        fc.constantFrom(...openings),
        fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' }),
        (opening, code) => {
          expect(readState(script(opening + code.join('')) + good)).toMatchObject([{ price: '9.5' }]);
        },
      ),
      seeded(500),
    );
  });
});

describe('hostile state', { timeout: 60_000 }, () => {
  it.each([
    ['JSON', json(JSON.parse('{"__proto__":{"polluted":1},"ROOT_QUERY":{"__proto__":{"polluted":1},"price":1}}'))],
    ['a literal', script('x = { __proto__: { polluted: 1 }, price: 1 }; x.__proto__ = "a"; x.price = 1;')],
    [
      'Nuxt 2',
      script(
        'window.__NUXT__=(function(a,b){a.__proto__.polluted=1;a.constructor.prototype.polluted=1;b[4e9]=1;return {price:b}}({},[]))',
      ),
    ],
    ['Nuxt 3', script('[{"__proto__":1,"price":0},{"polluted":2},"x"]', 'type="application/json"')],
    [
      'flight data',
      script(`self.__next_f.push([1,${JSON.stringify('1:{"price":"$1:__proto__","__proto__":"$1"}\n')}])`),
    ],
    [
      'a value that cannot become text',
      json({ ...KETTLE, variants: [{ id: 1, option1: 'S', price: { toString: 1 } }] }),
    ],
    ['an endless literal', script(`x = ${'{price:'.repeat(20_000)}1${'}'.repeat(20_000)}`)],
    ['unclosed literals', script('x = {price: 1, '.repeat(50_000))],
    ['unclosed strings', script(`'{"price":1 \\`.repeat(50_000))],
    [
      'a cache inside itself',
      script('[{"ROOT_QUERY":0,"a":0,"price":1},[1,1,1,1,1,1,0],"x"]', 'type="application/json"'),
    ],
  ])('%s changes nothing else', (_, body) => {
    expect(readState(body + good)).toMatchObject([{ price: '9.5' }]);
    expect('polluted' in {}).toBe(false);
  });

  it('notes JSON that is cut short, and reads its whole parts', () => {
    const notes = [];
    const body = script(
      `{"product":${JSON.stringify({ ...KETTLE, price: 9.5 })},"more":[`,
      'type="application/json" id="app"',
    );
    expect(readState(body, { notes })).toMatchObject([{ price: '9.5' }]);
    expect(notes).toEqual([expect.stringContaining('app is not valid JSON')]);
  });

  it('reads as many variants as the limit allows, and refuses more', () => {
    const variants = (length) =>
      Array.from({ length }, (_, id) => ({ id, sku: `CK-${id}`, size: `${id} l`, price: 9.5 }));
    expect(readProduct({ variants: variants(PAGE_LIMITS.variants) }).variants).toHaveLength(PAGE_LIMITS.variants);
    expect(() => readProduct({ variants: variants(PAGE_LIMITS.variants + 1) })).toThrow(LimitExceeded);
  });

  it('refuses JSON that is nested past the limit', () => {
    const depth = PAGE_LIMITS.jsonDepth + 1;
    expect(() =>
      readState(script(`${'{"price":'.repeat(depth)}1${'}'.repeat(depth)}`, 'type="application/json"')),
    ).toThrow(LimitExceeded);
  });
});
