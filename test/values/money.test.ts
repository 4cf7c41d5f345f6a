import { expect, test } from 'vitest';
import { currenciesOfSign, currencyOfRegion, isCurrencyCode, settleCurrency } from '../../src/values/currency.js';
import { DOUBTFUL_SIGNS, LOCAL_SIGNS, PLAIN_SIGNS, WHOLE_MARKS } from '../../src/values/currency-signs.js';
import * as money from '../../src/values/money.js';

test.each([
  ['1299', 'EUR', '1299.00', 129900],
  ['19.99', 'USD', '19.99', 1999],
  ['1980', 'JPY', '1980', 1980],
  ['12.75', 'KWD', '12.750', 12750],
  ['4990', 'HUF', '4990.00', 499000],
  ['15000', 'IDR', '15000.00', 1500000],
  ['0.125', 'GBP', '0.125', null],
  ['999999999999999', 'EUR', '999999999999999.00', null],
  ['5', null, '5.00', null],
])('%s %s is written %s', (amount, currency, written, minor) => {
  expect([money.formatAmount(amount, currency), money.toMinorUnits(amount, currency)]).toEqual([written, minor]);
});

test('amounts shift and compare exactly', () => {
  expect([money.shiftAmount('1999', -2), money.shiftAmount('1.1', 2), money.shiftAmount('1', -8)]).toEqual([
    '19.99',
    '110',
    '0.00000001',
  ]);
  expect(['10', '9.5', '100'].sort(money.compareAmounts)).toEqual(['9.5', '10', '100']);
  expect(money.amountRatio('0.3', '0.1')).toBe(3);
});

test.each([
  ['224.9', '224.904', true],
  ['29.15', '29.1583', true],
  ['29.16', '29.1583', true],
  ['1299', '1299.4', true],
  ['20', '19.99', false],
  ['19.9', '19.94', false],
  ['224.904', '224.9', false],
])('%s as a rounding of %s is %s', (rounded, exact, expected) => {
  expect(money.isRoundingOf(rounded, exact)).toBe(expected);
});

test('codes are real currencies, recent ones included', () => {
  expect(['EUR', 'XOF', 'XCG', 'ZWG', 'SLE', 'VED', 'HRK'].filter((code) => !isCurrencyCode(code))).toEqual([]);
  expect(['XXX', 'XAU', 'ABC', 'eur', 'constructor'].filter(isCurrencyCode)).toEqual([]);
});

test('every sign stands for real codes, and is listed once', () => {
  const entries = [PLAIN_SIGNS, DOUBTFUL_SIGNS, LOCAL_SIGNS, WHOLE_MARKS].flatMap(Object.entries);
  const signs = entries.flatMap(([, list]) => list.split(' '));
  expect(entries.flatMap(([codes]) => codes.split(' ')).filter((code) => code && !isCurrencyCode(code))).toEqual([]);
  expect(signs.filter((sign, index) => signs.indexOf(sign) !== index)).toEqual([]);
});

test("each market's own way to write its currency is known", () => {
  const letters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
  const unknown = letters
    .flatMap((first) => letters.map((second) => first + second))
    .flatMap((region) => {
      const currency = currencyOfRegion(region);
      if (!currency) return [];
      return [new Intl.Locale(`und-${region}`).maximize().baseName, `en-${region}`].flatMap((locale) => {
        const parts = new Intl.NumberFormat(locale, { style: 'currency', currency }).formatToParts(1);
        const sign = parts.find(({ type }) => type === 'currency')?.value ?? '';
        // Cape Verde writes its sign as the decimal separator.
        return currenciesOfSign(sign).includes(currency) || currency === 'CVE' ? [] : [`${currency} ${sign}`];
      });
    });
  expect(unknown).toEqual([]);
});

test.each([
  ['$', ['CAD'], ['US'], 'en', 'CAD'],
  ['$', ['EUR'], ['AU'], 'en', 'AUD'],
  ['$', [], ['CL'], 'es', 'CLP'],
  ['$', [], [], 'en', 'USD'],
  ['$', [], [], 'es', null],
  ['$', [], [], null, null],
  ['kr', [], ['NO'], 'en', 'NOK'],
  ['kr.', [], [], 'da', 'DKK'],
  ['kr', [], [], 'en', null],
  ['¥', [], [], 'zh', 'CNY'],
  ['¥', [], ['JP'], 'en', 'JPY'],
  ['Rs.', [], ['PK'], 'en', 'PKR'],
  ['£', [], [], null, 'GBP'],
  ['£', [], ['EG'], 'ar', 'EGP'],
  ['€', ['USD'], ['US'], 'en', 'EUR'],
  ['تومان', [], ['IR'], 'fa', null],
  [',-', [], ['NO'], 'nb', 'NOK'],
  [null, [], ['CH'], 'de', 'CHF'],
  [null, [], [], 'en', null],
])('%s, with %j stated, in %j and %s, is %s', (raw, stated, regions, language, expected) => {
  expect(settleCurrency(raw, { stated, regions, language })).toBe(expected);
});
