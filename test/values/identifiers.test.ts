import { expect, test } from 'vitest';
import { parseCondition } from '../../src/values/condition.js';
import { parseGtin, parseIdentifier } from '../../src/values/identifiers.js';

test.each([
  ['9520004400787', '9520004400787'],
  ['09520004400787', '9520004400787'],
  ['614141304172', '0614141304172'],
  ['36000291452', '0036000291452'],
  ['95200002', '95200002'],
  ['0000095200002', '95200002'],
  ['19520004400784', '19520004400784'],
  ['EAN13: 9520004400787', '9520004400787'],
  ['EAN9520004400787', '9520004400787'],
  ['Codice a barre 952 0004 40078 7', '9520004400787'],
  ['9520004400787, 9520003300545', '9520004400787'],
  ['9520004400787 9520003300545', '9520004400787'],
  ['ISBN 0-8044-2957-X', '9780804429573'],
  ['9520004400788', null],
  ['WL-9520004400787', null],
  ['0000000000000', null],
  ['1234567890128', null],
  ['9.52E+12', null],
  ['', null],
])('the GTIN %s is %s', (text, expected) => {
  expect(parseGtin(text)).toBe(expected);
});

test.each([
  [' FL-WC-200\n', 'FL-WC-200'],
  ['SKU: 00412', '00412'],
  ['sku:AB12', 'AB12'],
  ['Art.-Nr. 4410', '4410'],
  ['Item # 4410', '4410'],
  ['SKU-12', 'SKU-12'],
  ['REF 100', 'REF 100'],
  ['SKU:', null],
  ['N/A', null],
  ['0', null],
  ['{{ variant.sku }}', null],
  ['https://shop.example/p/1', null],
])('the identifier %j is %s', (text, expected) => {
  expect(parseIdentifier(text)).toBe(expected);
});

test.each([
  ['https://schema.org/NewCondition', 'New'],
  ['refurbishedcondition', 'Refurbished'],
  ['Used - like new', 'Used'],
  ['б/у', 'Used'],
  ['Neu', 'New'],
  ['https://schema.org/OfferItemCondition', null],
])('the condition %s is %s', (text, expected) => {
  expect(parseCondition(text)).toBe(expected);
});
