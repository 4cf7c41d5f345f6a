import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseExtractOptions } from '../../src/config/extraction-settings.js';
import { inputSchema, parseInput, parseSettings } from '../../src/config/input.js';
import { InputError } from '../../src/config/input-error.js';
import { siteConfigFor } from '../../src/config/site-host.js';
import { urlGlobMatcher } from '../../src/config/url-glob.js';
import { shardOf } from '../../src/identity/shop.js';

const startUrls = ['https://shop.example/kettle'];
const site = (config) => ({ siteConfigs: [{ host: 'shop.example', reason: 'a test', ...config }] });
const parse = (settings) => parseInput({ startUrls, ...settings });

describe('bad input names the key and the fix', () => {
  test.each([
    [{ startUrls: undefined }, 'startUrls: Give a list of at least one URL'],
    [{ startUrls: [] }, 'startUrls: Give a list of at least one URL'],
    [{ startUrls: 'https://shop.example/' }, 'startUrls: Give a list'],
    [{ startUrls: ['ftp://shop.example/'] }, 'startUrls[0]: "ftp://shop.example/" is not an http or https URL'],
    [{ startUrls: ['urls.txt'] }, 'startUrls[0]: "urls.txt" is not a URL'],
    [{ startUrls: [{ link: 'https://shop.example/' }] }, 'startUrls[0]: Unknown key "link"'],
    [{ startUrls: [{ url: startUrls[0], method: 'POST' }] }, 'startUrls[0].method: Only GET'],
    [{ maxProduct: 5 }, 'Unknown key "maxProduct". Did you mean "maxProducts"?'],
    [{ catalog_name: 'a' }, 'Did you mean "catalogueName"?'],
    [{ host: 'shop.example', reason: 'pasted alone' }, 'This is a site config, not an input. Put it in a list'],
    [{ mode: 'catalog' }, 'mode: "catalog" is not known. Did you mean "catalogue"?'],
    [{ maxPages: '10' }, 'maxPages: Must be a number. Remove the quotes.'],
    [{ maxPages: 0 }, 'maxPages: Must be at least 1. Leave it out for no limit.'],
    [{ maxPriceRatio: 1 }, 'maxPriceRatio: Must be above 1.'],
    [{ catalogueName: 'My shops' }, /catalogueName: .* as in "My-shops"/],
    [{ quarantineDatasetName: 'skipped' }, 'quarantineDatasetName: The run writes other rows to that dataset'],
    [{ includeUrlGlobs: ['^/p/.*$'] }, /includeUrlGlobs\[0\]: .*regular expression/],
    [{ precedence: { price: ['jsonld'] } }, 'precedence.price[0]: "jsonld" is not known. Did you mean "json-ld"?'],
    [{ shard: { index: 2, count: 2 } }, 'shard.index: Shards count from 0, so it must be at most 1.'],
    [{ shard: { index: 0, count: 2 }, parallelRuns: 2 }, 'parallelRuns: It gives each run its own shard'],
    [{ maxProducts: 2, parallelRuns: 3 }, 'maxProducts: The parallel runs share it, so it must be at least 3.'],
    [{ userAgent: 'a\r\nX-More: 1' }, 'userAgent: A header cannot hold line breaks'],
    [site({ reason: undefined }), 'siteConfigs[0].reason: Missing. Say why this host needs a config.'],
    [site({ reason: '  ' }), 'siteConfigs[0].reason: Say why'],
    [site({ host: 'shop.example/sale' }), 'siteConfigs[0].host: A site config applies to a whole host'],
    [site({ host: `${'a'.repeat(60)}!` }), 'is not a host'],
    [site({ selectors: { price: 'span[[' } }), /siteConfigs\[0\].selectors.price: .* is not a valid CSS selector/],
    [site({ selectors: { price: ['.ok', '//span'] } }), /selectors.price\[1\]: .*XPath is not supported/],
    [site({ selectors: { prise: '.a' } }), 'Did you mean "price"?'],
    [site({ trust: { price: 'micro' } }), 'trust.price: "micro" is not known. Did you mean "microdata"?'],
    [site({ currency: '€' }), 'siteConfigs[0].currency: "€" is not an ISO 4217 code'],
    [site({ locale: 'german' }), 'siteConfigs[0].locale: "german" is not a BCP 47'],
    [site({ proxyCountry: 'UK' }), 'is "GB"'],
    [site({ headers: { 'Accept-Language:': 'de' } }), /headers: .* is not a header name/],
    [site({ cookies: 'a=b' }), 'siteConfigs[0].cookies: Must be an object such as'],
  ])('%j', (settings, message) => {
    expect(() => parse(settings)).toThrow(InputError);
    expect(() => parse(settings)).toThrow(message);
  });

  test('and lists every problem at once', () => {
    expect(() => parse({ mode: 'all', browser: true })).toThrow(/2 problems:\n {2}mode: .*\n {2}browser: /);
  });

  test.each([
    { startUrls: ['https://me:hunter2@shop.example/'] },
    { proxyConfiguration: { proxyUrls: ['me:hunter2@proxy.example:8000'] } },
    site({ cookies: { session: 'hunter2;' } }),
  ])('without repeating the secret in %j', (settings) => {
    expect(() => parse(settings)).toThrow(/^(?!.*hunter2)/s);
  });

  test('and no JSON gives any other kind of error', () => {
    const keys = fc.constantFrom(...Object.keys(inputSchema.shape));
    const property = fc.property(fc.dictionary(keys, fc.jsonValue(), { maxKeys: 2 }), (settings) => {
      try {
        parse(settings);
        return true;
      } catch (error) {
        return error instanceof InputError;
      }
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

describe('input as it is typed', () => {
  test.each([
    [' shop.example/kettle ', 'https://shop.example/kettle'],
    ['localhost:8080/kettle', 'http://localhost:8080/kettle'],
    ['<https://shop.example/kettle>\u200b', 'https://shop.example/kettle'],
  ])('%j is %s', (typed, url) => {
    expect(parse({ startUrls: [typed] }).startUrls).toEqual([url]);
  });

  test('a cleared form field is a key left out', () => {
    const cleared = { catalogueName: '', maxPages: null, ...site({ currency: '', trust: null }) };
    expect(parse(cleared)).toEqual(parse(site({})));
  });

  test('a parsed input parses to itself', () => {
    const input = parse({
      ...site({ host: 'HTTPS://Shop.Example/', currency: 'eur' }),
      excludeUrlGlobs: [{ glob: '/a' }],
    });
    expect(input.siteConfigs[0]).toMatchObject({ host: 'shop.example', currency: 'EUR' });
    expect(parseInput(input)).toEqual(input);
  });

  test('settings need no start URLs', () => {
    expect(parseSettings({ variants: 'rows' })).toMatchObject({ variants: 'rows', mode: 'products' });
  });
});

describe('site configs', () => {
  test('the most specific host wins, on whole labels', () => {
    const hosts = ['shop.example', 'de.shop.example', 'shop.example:8080'];
    const { siteConfigs } = parse({ siteConfigs: hosts.map((host) => ({ host, reason: 'a test' })) });
    const asked = ['www.shop.example', 'm.de.shop.example', 'shop.example:8080', 'myshop.example'];
    const found = asked.map((host) => siteConfigFor(siteConfigs, new URL(`http://${host}`))?.host);
    expect(found).toEqual([...hosts, undefined]);
  });

  test('two for one host are merged, unless they contradict each other', () => {
    const first = { host: 'shop.example', reason: 'market', currency: 'EUR' };
    const second = { host: 'shop.example', reason: 'stale markup', trust: { price: 'microdata' } };
    expect(parse({ siteConfigs: [first, second] }).siteConfigs).toEqual([
      { ...first, ...second, reason: 'market; stale markup' },
    ]);
    expect(() => parse({ siteConfigs: [first, { ...second, currency: 'USD' }] })).toThrow(
      'siteConfigs[1].currency: An earlier config for shop.example sets this differently.',
    );
  });
});

describe('extraction options', () => {
  const url = 'https://shop.example/kettle';

  test.each([
    [undefined, 'options: Must be an object'],
    [{}, 'url: Missing'],
    [{ url: 'kettle.html' }, 'url: "kettle.html" is not an http or https URL'],
    [{ url, variant: 'rows' }, 'Did you mean "variants"?'],
  ])('%j is refused', (options, message) => {
    expect(() => parseExtractOptions(options)).toThrow(message);
  });

  test('the same site configs are checked once, and again when they change', () => {
    const options = { url, ...site({ currency: 'EUR' }) };
    expect(parseExtractOptions(options).siteConfigs).toBe(parseExtractOptions(options).siteConfigs);
    options.siteConfigs[0].currency = 'PLN';
    expect(parseExtractOptions(options).siteConfigs[0].currency).toBe('PLN');
  });
});

test.each([
  ['/products/**', 'https://shop.example/products/a/b?x=1', true],
  ['/products/*', 'https://shop.example/blog/products/a', false],
  ['https://shop.example/sale/*', 'https://shop.example/SALE/a', true],
  ['*outlet*', 'https://shop.example/the-outlet/a', true],
  ['*.pdf', 'https://shop.example/a/b.pdf', true],
  ['/küche/*', 'https://shop.example/k%C3%BCche/a', true],
])('the glob %s on %s is %s', (glob, url, matches) => {
  expect(urlGlobMatcher([glob])(new URL(url))).toBe(matches);
});

test("a shop's hosts share a shard, and shops spread evenly", () => {
  const shard = (host) => shardOf(new URL(`https://${host}/`), 4);
  const sizes = [0, 0, 0, 0];
  for (let n = 0; n < 1000; n++) {
    expect(shard(`de.www.shop-${n}.example`)).toBe(shard(`shop-${n}.example`));
    sizes[shard(`shop-${n}.example`)]++;
  }
  expect(Math.min(...sizes)).toBeGreaterThan(200);
});
