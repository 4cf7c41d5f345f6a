import { expect, test } from 'vitest';
import { comparableText, isPlaceholder, plainText, wordsOf } from '../../src/values/text.js';

test.each([
  ['  Kettle\r\n\u00a02 L ', 'Kettle 2 L'],
  ['Was\u00adser\u200bkocher', 'Wasserkocher'],
  ['<p>One</p><p>T<b>wo</b></p><style>p{}</style>', 'One Two'],
  ['&lt;p&gt;Salt &amp;amp; pepper&lt;/p&gt;', 'Salt & pepper'],
  ['Pens&notes&nbsp2', 'Pens&notes 2'],
  ['For <5 kg and >2 kg', 'For <5 kg and >2 kg'],
  ['<![CDATA[Kettle]]>', 'Kettle'],
])('the plain text of %j', (text, expected) => {
  expect(plainText(text)).toBe(expected);
});

test('placeholders are told from short real values', () => {
  const placeholders = ['', ' - ', 'null', 'N/A', '[object Object]', '{{ title }}', '%NAME%', 'Default Title'];
  expect(placeholders.filter((text) => !isPlaceholder(text))).toEqual([]);
  expect(['Nullpunkt', '100% wool', '茶', '0', 'XXL', '[New] Mug'].filter(isPlaceholder)).toEqual([]);
});

test('texts compare without case, accents or punctuation', () => {
  expect(comparableText('Café-Größe™ ２L')).toBe(comparableText('CAFE GROSSE 2 l'));
  expect(comparableText('ガラス')).not.toBe(comparableText('カラス'));
});

test('words are as a slug spells them, and pairs where a script has no spaces', () => {
  expect(wordsOf('Moule à cœur, 24 cm')).toEqual(['moule', 'a', 'coeur', '24', 'cm']);
  expect(wordsOf('鉄瓶急須 2L')).toEqual(['鉄瓶', '瓶急', '急須', '2l']);
});
