import { expect, test } from 'vitest';
import { screenPersonalData } from '../../src/values/personal-data.js';

test.each([
  ['Write to anna.berg+shop@mail.example.', 'Write to [redacted].'],
  ['anna [at] mail [dot] example', '[redacted]'],
  ['メールはanna@mail.exampleまで', 'メールは[redacted]まで'],
  ['Ask on +44 (0)20 7946 0958.', 'Ask on [redacted].'],
  ['+442079460958', '[redacted]'],
  ['Questions? (202) 555-0142', 'Questions? [redacted]'],
  ['Questions? 202-555-0142', 'Questions? [redacted]'],
  ['Collect in person, 07700 900123', 'Collect in person, [redacted]'],
  ['Ring 020 7946 0958 today', 'Ring [redacted] today'],
  ['Call Anna on 07700900123', 'Call Anna on [redacted]'],
  ['Tel.: 030 / 23125 042', 'Tel.: [redacted]'],
  ['Joignable au 06 39 98 12 34', 'Joignable au [redacted]'],
  ['للتواصل ٠٥٥٥٥٥٠١٤٢', 'للتواصل [redacted]'],
  ['Great mug. Reviewed by Anna Berg', 'Great mug. Reviewed by [redacted]'],
])('%s', (text, redacted) => {
  expect(screenPersonalData('description', text, {})).toEqual({ found: true, redacted });
});

test.each([
  'EAN 9520004400787',
  'Call for details on 9520004400787',
  'Model no. 202-555-0142',
  'Replaces 0 986 494 104 and 1234-567-8901',
  'Part AB-202-555-0142',
  'Mobile phone 128 256 512 GB',
  'ISBN 978-0-8044-2957-3',
  'Contact us before 2025-12-24',
  'Sizes 36 38 40 42 44',
  'Range -20 +1200 1400 rpm',
  'Shoots 4K@59.94fps, see logo@2x.png, follow @kettles',
])('%s holds none', (text) => {
  expect(screenPersonalData('description', text, {})).toEqual({ found: false, redacted: text });
});

test('a seller is redacted as a private person, not as a shop with a name', () => {
  const screen = (seller, isPerson = false) => screenPersonalData('seller', seller, { isPerson }).redacted;
  expect([screen('Anna Berg', true), screen('Anna B.'), screen('Anna Berg (private seller)')]).toEqual(
    Array(3).fill('[redacted]'),
  );
  expect([screen('Anna Berg Ceramics'), screen('Private seller')]).toEqual(['Anna Berg Ceramics', 'Private seller']);
});

test('identifiers are never screened', () => {
  expect(screenPersonalData('sku', '202-555-0142', {}).found).toBe(false);
});
