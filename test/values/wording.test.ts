import { expect, test } from 'vitest';
import * as attributes from '../../src/values/detail-words/attributes.js';
import * as labels from '../../src/values/detail-words/labels.js';
import * as navigation from '../../src/values/detail-words/navigation.js';
import * as sections from '../../src/values/detail-words/sections.js';
import { LANGUAGES } from '../../src/values/languages/index.js';
import { PhraseTable } from '../../src/values/phrase-table.js';
import { tokenise } from '../../src/values/tokens.js';
import { findWording, hasWording } from '../../src/values/wording.js';

test.each([
  ['regular', 'Was: £110', 'Was'],
  ['regular', 'UVP* 59,99 €', 'UVP'],
  ['regular', 'De: R$ 99,90', 'De'],
  ['regular', 'Før 499,-', 'Før'],
  ['regular', 'メーカー希望小売価格', '希望小売価格'],
  ['selling', 'PREZZO SCONTATO', 'PREZZO SCONTATO'],
  ['saving', 'Sie sparen 5 €', 'sparen'],
  ['threshold', 'Free delivery on orders over £50', 'orders over'],
  ['instalment', 'ou 12x de R$ 44,00', '12x de'],
  ['unit', '27,80 €/1 kg', '/1 kg'],
  ['from', 'ab CHF 12', 'ab'],
  ['lowestRecent', 'Najniższa cena z 30 dni', 'Najniższa cena'],
  ['taxIncluded', 'inkl.19% MwSt.', 'inkl.19% MwSt'],
  ['taxExcluded', '£115 ex. VAT', 'ex. VAT'],
  ['skuLabel', 'Art.-Nr.: 4410', 'Art.-Nr'],
  ['skuLabel', 'Réf. AB12', 'Réf'],
  ['related', 'Kunden kauften auch', 'kauften auch'],
  ['nextPage', 'Next ›', 'Next'],
] as const)('%s in "%s"', (topic, text, expected) => {
  const found = findWording(text, topic);
  expect(found && text.slice(found.start, found.end)).toBe(expected);
});

test.each([
  ['regular', 'Washable'],
  ['regular', 'Was ist im Paket?'],
  ['regular', 'De nieuwe collectie'],
  ['regular', '2 for 10'],
  ['from', 'Made from oak'],
  ['from', 'Ab Lager'],
  ['nextPage', 'Next day delivery'],
  ['skuLabel', 'Refill'],
  ['taxIncluded', 'ราคานี้ไม่รวมภาษี'],
  ['taxIncluded', '不含税'],
  ['taxIncluded', 'No incluye IVA'],
  ['taxIncluded', 'Not including VAT'],
] as const)('no %s in "%s"', (topic, text) => {
  expect(hasWording(text, topic)).toBe(false);
});

test('every phrase keeps to the notation', () => {
  const phrases = LANGUAGES.flatMap(Object.values).flatMap((list) => list.split(',').map((phrase) => phrase.trim()));
  expect(phrases.filter((phrase) => !/^\^?(?:[^()|^$]|\([^()|^$]*(?:\|[^()|^$]*)+\))+\$?$/.test(phrase))).toEqual([]);
});

test('every phrase is found in a text that says it, whatever it opens with', () => {
  const lists = [...LANGUAGES, ...[attributes, labels, navigation, sections].flatMap(Object.values)];
  const phrases = lists.flatMap(Object.values).flatMap((list) => list.split(',').map((phrase) => phrase.trim()));
  const isFound = (phrase: string) => {
    const table = new PhraseTable();
    table.add(phrase, 'found');
    const said = phrase.replace(/\(([^|]*)[^)]*\)/g, '$1').replace(/[*^$]/g, '');
    return table.find(tokenise(said)) !== null;
  };
  expect(phrases.length).toBeGreaterThan(5_000);
  expect(phrases.filter((phrase) => !isFound(phrase))).toEqual([]);
});
