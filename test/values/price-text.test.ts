import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findAmounts, hasCurrencySign, parseMarkupAmount, parsePrice } from '../../src/values/price-text.js';

describe('parsePrice', () => {
  test.each([
    ['1 299,00 zł', '1299', 'PLN'],
    ['1299.00 PLN', '1299', 'PLN'],
    ['1.385 €', '1385', 'EUR'],
    ['€1,385', '1385', 'EUR'],
    ['0,385 €', '0.385', 'EUR'],
    ['1234.567 €', '1234.567', 'EUR'],
    ['CHF 1’249.50', '1249.5', 'CHF'],
    ["Fr. 1'249.–", '1249', null],
    ['₹1,23,45,678.50', '12345678.5', 'INR'],
    ['Rs.499/-', '499', null],
    ['١٬٢٤٩٫٥٠ ر.س', '1249.5', 'SAR'],
    ['۲۵۰٬۰۰۰ تومان', '250000', null],
    ['৳১,২৫০', '1250', 'BDT'],
    ['１，９８０円（税込）', '1980', 'JPY'],
    ['3万9800円', '39800', 'JPY'],
    ['1.5만원', '15000', 'KRW'],
    ['€ 49,-', '49', 'EUR'],
    ['1.299,-- €', '1299', 'EUR'],
    ['499:-', '499', null],
    ['12€99', '12.99', 'EUR'],
    ['1 249€ 90', '1249.9', 'EUR'],
    ['€12⁹⁹', '12.99', 'EUR'],
    ['12 99 €', '12.99', 'EUR'],
    ['64 ,90 lei', '64.9', null],
    ['£64. 90', '64.9', 'GBP'],
    ['$.99', '0.99', null],
    ['99¢', '0.99', null],
    ['KD 12.750', '12.75', 'KWD'],
    ['KD 1,250', '1250', 'KWD'],
    ['89,900 DT', '89.9', 'TND'],
    ['1 289,000 TND', '1289', 'TND'],
    ['25.000 IQD', '25000', 'IQD'],
    ['Rp1.250.000', '1250000', 'IDR'],
    ['50.000 Rp', '50000', 'IDR'],
    ['250.000đ', '250000', 'VND'],
    ['R 1 299.00', '1299', 'ZAR'],
    ['R$ 3.149,50', '3149.5', 'BRL'],
    ['C $19.38', '19.38', 'CAD'],
    ['Vitamin C $19.38', '19.38', null],
    ['19,38 бел. руб.', '19.38', 'BYN'],
    ['US $24.00', '24', 'USD'],
    ['$24.00 CAD', '24', 'CAD'],
    ['24,00 $ CA', '24', 'CAD'],
    ['S/ 59.90', '59.9', 'PEN'],
    ['12 500 F CFA', '12500', null],
    ['Cg 15,00', '15', null],
    ['XCG 15.00', '15', 'XCG'],
    ['&euro;&nbsp;7,50', '7.5', 'EUR'],
    ['Pack of 2 for £15', '15', 'GBP'],
    ['20% off: £15', '15', 'GBP'],
    ['10 – 20 €', '10', 'EUR'],
    ['Free', '0', null],
    ['Free shipping', null, null],
    ['Sold out', null, null],
    ['24.12.2025', null, null],
    ['', null, null],
  ])('%s', (text, amount, currency) => {
    expect(parsePrice(text)).toMatchObject({ amount, currency });
  });

  test.each([
    ['1,299', { decimalSeparator: ',' }, '1.299', null],
    ['1.299', { locale: 'en-GB' }, '1.299', null],
    ['1.299', { locale: 'de_DE' }, '1299', null],
    ['12.750', { currencyHint: 'KWD' }, '12.75', 'KWD'],
    ['12.750 ₫', { locale: 'en' }, '12750', 'VND'],
    ['$5', { locale: 'en-NZ' }, '5', 'NZD'],
    ['$5', { locale: 'en' }, '5', null],
    ['$5', { currencyHint: 'cad' }, '5', 'CAD'],
    ['€5', { currencyHint: 'USD' }, '5', 'EUR'],
    ['5 kr', { locale: 'da' }, '5', 'DKK'],
    ['1.299', { locale: 'not a locale' }, '1299', null],
  ])('%s with %o', (text, hints, amount, currency) => {
    expect(parsePrice(text, hints)).toMatchObject({ amount, currency });
  });

  test('gives the sign as written', () => {
    expect(parsePrice('Cena: 590 Kč').currencyRaw).toBe('Kč');
  });
});

describe('findAmounts', () => {
  const spans = (text, hints = {}) =>
    findAmounts(text, hints).map(({ start, end, amount, currencyRaw }) => [
      text.slice(start, end),
      amount,
      currencyRaw,
    ]);
  const money = (text, hints = {}) => spans(text, hints).flatMap(([written, , sign]) => (sign ? [written] : []));

  test('covers each number and its sign, and leaves out percentages', () => {
    expect(spans('Was £1,110.00, save 20% on 2: £88')).toEqual([
      ['£1,110.00', '1110', '£'],
      ['2', '2', null],
      ['£88', '88', '£'],
    ]);
  });

  test.each([
    ['$10 $20', ['$10', '$20']],
    ['$10.00$20.00', ['$10.00', '$20.00']],
    ['10€ 20€', ['10€', '20€']],
    ['10 € 20 €', ['10 €', '20 €']],
    ['€ 10 € 20', ['€ 10', '€ 20']],
    ['19,99 €24,99 €', ['19,99 €', '24,99 €']],
    ['Size 10 $20', ['$20']],
    ['Qty 1 € 20.00', ['€ 20.00']],
    ['20 € 10 pieces', ['20 €']],
    ['$25 100 ml', ['$25']],
    ['$10, 20 or more', ['$10']],
    ['$10. 95 each', ['$10. 95']],
    ['12x de R$ 44,00', ['R$ 44,00']],
    ['$10 USD $20 USD', ['$10 USD', '$20 USD']],
    ['49,- 59,-', ['49,-', '59,-']],
    ['TOP 10, AMD 5600, 6 Ft, 4K, 2 L, R 134, DIN 933, 5 KM, 3D', []],
    ['Peso: 1,50 kg, Lei 8078, Radeon R9 290, P5-3080-KR 10GB', []],
    ['10 kraft bags, 2 europallets, 5 leisure sets', []],
    ['%20 indirim 99,90 TL', ['99,90 TL']],
  ])('%s', (text, expected) => {
    expect(money(text)).toEqual(expected);
  });

  test.each([
    ['990 Ft', 'hu'],
    ['R 134', 'en-ZA'],
    ['Q 250', 'es-GT'],
    ['99p', 'en-GB'],
  ])('%s is money in %s only', (text, locale) => {
    expect([money(text, { locale }), money(text, { locale: 'de-DE' })]).toEqual([[text], []]);
  });

  test.each([
    ['1,299 zł', 'pl-PL', '1299', '1.299'],
    ['€1.299', 'en-US', '1299', '1.299'],
    ['$19.990', 'en-US', '19990', '19.99'],
    ['£1.299', 'en-GB', '1.299', '1299'],
    ['12.750 ريال', 'ar-OM', '12.75', '12750'],
  ])('%s in %s has two readings', (text, locale, amount, other) => {
    expect(findAmounts(text, { locale })).toMatchObject([{ amount, otherReadings: [other] }]);
  });

  test('pence are hundredths, and a resolution is not pence', () => {
    expect(spans('1080p for 99p', { locale: 'en-GB' })).toEqual([
      ['1080', '1080', null],
      ['99p', '0.99', 'p'],
    ]);
  });

  test('a run of digits too long for a price is none', () => {
    expect(findAmounts(`$${'9'.repeat(100_000)} ${'1,'.repeat(50_000)}1`)).toEqual([]);
  });
});

test.each([
  ['€', true],
  ['zł', true],
  ['590 Kč', true],
  ['EUR 5', true],
  ['49,-', true],
  ['٥٠ ر.س', true],
  ['Delivery in 3 days', false],
  ['L', false],
])('hasCurrencySign(%s) is %s', (text, expected) => {
  expect(hasCurrencySign(text)).toBe(expected);
});

describe('parseMarkupAmount', () => {
  test.each([
    [23.990000000000002, '23.99', []],
    ['23.989999999999998', '23.99', []],
    ['1299.00', '1299', []],
    ['0', '0', []],
    ['1.299E3', '1299', []],
    ['45.000', '45', ['45000']],
    ['1,299', '1299', ['1.299']],
    ['1.299,00', '1299', []],
    ['1 849,90', '1849.9', []],
    ['1.299 €', '1299', ['1.299']],
  ])('%s', (raw, amount, otherReadings) => {
    expect(parseMarkupAmount(raw)).toMatchObject({ amount, otherReadings });
  });

  test('a dot groups thousands where the market has no cents', () => {
    expect(parseMarkupAmount('45.990', { locale: 'es-CL' })).toMatchObject({ amount: '45990' });
  });

  test.each([-1, Number.NaN, Number.POSITIVE_INFINITY, '-5.00', '', 'null', 'price_12', '{{ price_2 }}', '2025-12-24'])(
    '%s is no amount',
    (raw) => {
      expect(parseMarkupAmount(raw)).toBeNull();
    },
  );
});

describe('a price formatted by Intl parses back', () => {
  const letters = [...'abcdefghijklmnopqrstuvwxyz'];
  const languages = letters.flatMap((first) => letters.map((second) => first + second));
  const regional =
    'de-CH de-AT fr-CH fr-CA en-IN en-ZA es-MX es-CL pt-PT ar-EG ar-MA it-CH ccp ff-Adlm zh-u-nu-fullwide';
  const locale = fc.constantFrom(...Intl.NumberFormat.supportedLocalesOf([...languages, ...regional.split(' ')]));
  const currencyDisplay = fc.constantFrom('symbol', 'narrowSymbol', 'code');
  const minorUnits = fc.integer({ min: 1, max: 2_000_000_000 });

  function format(tag, currency, display, minor) {
    const formatter = new Intl.NumberFormat(tag, { style: 'currency', currency, currencyDisplay: display });
    const amount = minor / 10 ** (formatter.resolvedOptions().maximumFractionDigits ?? 0);
    return { text: formatter.format(amount), amount: String(amount) };
  }

  test('in any locale and currency', () => {
    const currency = fc.constantFrom(...Intl.supportedValuesOf('currency'));
    const property = fc.property(locale, currency, currencyDisplay, minorUnits, (tag, code, display, minor) => {
      const { text, amount } = format(tag, code, display, minor);
      expect(parsePrice(text, { locale: tag }).amount, text).toBe(amount);
    });
    fc.assert(property, { seed: 4217, numRuns: 3000 });
  });

  test('with its currency and without hints', () => {
    const currency = fc.constantFrom('EUR', 'USD', 'JPY', 'PLN', 'INR', 'CHF');
    const property = fc.property(locale, currency, minorUnits, (tag, code, minor) => {
      const { text, amount } = format(tag, code, 'code', minor);
      expect(parsePrice(text), text).toMatchObject({ amount, currency: code });
    });
    fc.assert(property, { seed: 4217, numRuns: 2000 });
  });
});
