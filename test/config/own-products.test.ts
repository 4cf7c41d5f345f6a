import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseInput } from '../../src/config/input.js';
import { checkOwnGtin, checkOwnPrice } from '../../src/config/own-products/cells.js';
import { parseOwnProducts } from '../../src/config/own-products/table.js';

const read = (...lines: string[]) => parseOwnProducts(Buffer.from(lines.join('\r\n')), 'own.csv');
const KETTLE = { sku: 'K-1', name: 'Kettle', gtin: '0012345600012', price: '1249.9' };

describe('a table of own products', () => {
  test.each([
    ['SKU,Name,Barcode,Our price,Cost price', 'K-1,Kettle,12345600012,"1,249.90",800'],
    ['Preisliste März', '', 'Art.-Nr.;Bezeichnung;EAN;EK-Preis;Verkaufspreis', 'K-1;Kettle;12345600012;800;1.249,90'],
    ['SKU,NAME,GTIN,PRICE', 'K-1,Kettle,12345600012,1.2499E+03', 'Total,,,1249.90'],
    ['sep=|', 'Référence|Nom|Code-barres|Prix', "K-1|Kettle|'012345600012|1 249,90"],
    [
      'Title\tVendor\tVariant SKU\tVariant Price\tVariant Compare At Price\tVariant Barcode',
      'Kettle\t\tK-1\t1249.90\t1400\t="012345600012"',
    ],
    [
      'ID,SKU,"GTIN, UPC, EAN, or ISBN",Name,Date sale price starts,Sale price,Regular price',
      '7,K-1,1.2345600012E+10,Kettle,,1249.9,1400',
    ],
    [
      'id,title,link,image_link,price,gtin',
      'K-1,Kettle,https://ours.example/k,https://ours.example/k.jpg,1249.90,012345600012.0',
    ],
  ])('is read by its headings: %s', (...lines) => {
    expect(read(...lines)).toEqual({ products: [KETTLE], problems: [] });
  });

  test("takes rivals' URLs from any column but the user's own, and from repeated rows", () => {
    const { products } = read(
      'SKU;Price (EUR) excl. VAT;Our URL;Brewhaus;Others',
      'K-1;49,-;https://ours.example/k;brewhaus.example/kettle;https://a.example/k?x=1,2 https://b.example/k',
      'K-1;49,00;;;https://c.example/k',
    );
    const urls = ['brewhaus.example/kettle', 'a.example/k?x=1,2', 'b.example/k', 'c.example/k'].map(
      (url) => `https://${url}`,
    );
    expect(products).toEqual([{ sku: 'K-1', price: '49', currency: 'EUR', taxIncluded: false, urls }]);
  });

  test('names each bad line, and keeps what is sound in it', () => {
    const { products, problems } = read(
      'SKU,EAN,Price,Notes',
      'A,4.00638E+12,10.00,',
      'B,4006381333932,11.00,',
      'C,,on request,',
      'D,,12,90,',
      'A,,13.00,',
      'E,,-5,',
      'F,,,',
    );
    expect(products).toEqual([
      { sku: 'A', price: '10' },
      { sku: 'B', price: '11' },
    ]);
    expect(problems.map(({ line, message }) => `${line} ${message}`)).toEqual(
      [
        /^2 .*rounded.*4.00638E\+12/,
        /^3 .*not a valid GTIN/,
        /^4 .*not a price/,
        /^5 .*quotes/,
        /^6 .*line 2/,
        /^7 .*not a price/,
        /^8 .*no price/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  });

  test('reads 1.299 by its other prices or its currency, and never by a guess', () => {
    const priceOf = (...cells) => read('SKU;Price', ...cells.map((cell, n) => `S${n};${cell}`)).products[0].price;
    expect([priceOf('1.299', '4,50'), priceOf('1.299', '4.50'), priceOf('1,299 JPY')]).toEqual([
      '1299',
      '1.2990',
      '1299',
    ]);
    expect(read('SKU;Price', 'A;1.299', 'B;5').problems).toEqual([
      { line: 2, message: expect.stringContaining('Write 1299.00 or 1.2990') },
    ]);
  });

  test.each([
    [['SKU,Name', 'K-1,Kettle'], /line 1: No column is headed "Price"/],
    [['SKU,Price DE,Price AT', 'K-1,1,2'], /"Price DE" or "Price AT". Head the right one "Our price"/],
    [['SKU,Price', 'K-1,soon'], /no product with a price.\n {2}Line 2/],
    [['PK\u0003\u0004'], /Save it as CSV/],
    [['<!doctype html><title>Sign in</title>'], /web page/],
    [[''], /is empty/],
  ])('is refused with its cause: %j', (lines, message) => {
    expect(() => read(...lines)).toThrow(message);
  });
});

test('an amount in any locale is read as itself, and again the same', () => {
  const locales = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN', 'sv-SE');
  const property = fc.property(fc.integer({ min: 1, max: 1e10 }), locales, fc.boolean(), (cents, locale, hasSign) => {
    const style = hasSign ? { style: 'currency', currency: 'EUR' } : { minimumFractionDigits: 2 };
    const checked = checkOwnPrice((cents / 100).toLocaleString(locale, style));
    expect(checked).toEqual({ value: String(cents / 100) });
    expect(checkOwnPrice(checked.value)).toEqual(checked);
  });
  fc.assert(property, { seed: 19, numRuns: 300 });
});

test('a GTIN that lost any number of zeros is the same GTIN', () => {
  for (const gtin of ['0036000291452', '0003600029143', '0000360002911', '03600023']) {
    expect(checkOwnGtin(String(Number(gtin)))).toEqual({ value: gtin });
  }
});

describe('the input', () => {
  const ownProducts = [{ sku: 7, price: 1.299, gtin: null, urls: ['a.example/k', 'https://b.example/k'] }];

  test("adds the rivals' URLs to the start URLs, once", () => {
    const input = parseInput({ startUrls: [{ url: 'https://b.example/k', userData: { a: 1 } }], ownProducts });
    expect(input.startUrls).toEqual([{ url: 'https://b.example/k', userData: { a: 1 } }, 'https://a.example/k']);
    expect(input.ownProducts).toMatchObject([{ sku: '7', price: '1.2990' }]);
    expect(parseInput(input)).toEqual(input);
  });

  test.each([
    [{ ownProducts: [{ sku: 'A', price: 1 }] }, /startUrls: None of your products/],
    [{ ownProducts: [...ownProducts, ...ownProducts] }, /ownProducts\[1\].sku/],
    [{ ownProducts, ownProductsUrl: 'https://ours.example/a.csv' }, /not both/],
    [
      { ownProducts, notifications: [{ url: 'hooks.example/SECRET' }] },
      /^notifications\[0\].url: Must be an http or https URL.$/,
    ],
    [
      { ownProducts, notifications: [{ url: 'https://hooks.example/', on: ['pricedrop'] }] },
      /Did you mean "price-drop"/,
    ],
  ])('is refused: %j', (input, message) => {
    expect(() => parseInput(input)).toThrow(message);
  });
});
