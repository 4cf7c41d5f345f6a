import { joinCells } from '../../../model/field-values.js';
import { isAttribute } from '../../../values/attribute-names.js';
import { plainText } from '../../../values/text.js';
import { lastOfCategoryPath } from '../../category.js';
import { rememberByKey, wordsOfKey } from '../key-words.js';
import { fieldKeysOf, isObject, listOf, type StateObject, stringOf } from '../state-value.js';
import type { Subject } from '../subject.js';
import { kindOfKey, textIn } from './field-keys.js';
import { galleryIn } from './images.js';

/** What the keys of a product's further details are called, in lower case and without separators. */
const KEYS = {
  specifications:
    /^(?:product|item|technical|tech|custom|additional|grouped)?(?:spec(?:ification)?s?(?:groups?|list)?|attributes|characteristics|properties|parameters|facets|classifications|fields|datasheet)$/,
  bullets:
    /^(?:product|key|soft|feature|marketing)?(?:bullets?(?:points|descriptions)?|features|highlights|usps|sellingpoints)$/,
  description: /^(?:(?:downstream|full|marketing|detailed)description|romancecopy|marketingcopy)$/,
  images:
    /^(?:(?:additional|alternate|alternative|other|all|gallery|more)?(?:images?|media|photos)(?:urls|list|info|gallery)?)$/,
  category: /^(?:product|item|primary|main)?(?:category(?:name)?|producttype)$/,
  color: /^colou?r(?:name)?$/,
  material: /^material(?:name)?$/,
  ratings: /rating|review/,
  /** Objects that group a product's own details. */
  holder: /^(?:product|item)?(?:item|details?|info|description|content|enrichment|data)$/,
};
type Kind = keyof typeof KEYS;

const detailKindOf = rememberByKey((key) => {
  const name = wordsOfKey(key).join('');
  return (Object.keys(KEYS) as Kind[]).find((kind) => KEYS[kind].test(name)) ?? null;
});

const NAME_KEYS = ['displayName', 'label', 'name', 'title', 'key', 'attributeName', 'specName'];
const VALUE_KEYS = ['displayValue', 'value', 'values', 'featureValues', 'attributeValue', 'specValue', 'text'];
const AVERAGE_KEY = /^(?:average|avg|overall)?_?(?:overall)?(?:rating|average|score)(?:_?(?:value|average))?$/i;
const COUNT_KEY = /^(?:total|num)?_?(?:reviews?|ratings?)?_?(?:count|total)$/i;
/** `is_new`, `erpCode` and `CATEGORY_ID` are the shop's own switches, and no label that a shopper reads. */
const INTERNAL_NAME = /_|^[a-z]+[A-Z]|^[a-z\d.-]+$/;
const DEEPEST = 3;
const MOST_ROWS = 200;

/** A product's specifications, selling points, category and nested rating, by what their keys are called. */
export function describeAttributes(subject: Subject, node: StateObject, prefix = '', depth = 0): void {
  const add = (field: Parameters<Subject['add']>[0], value: unknown, key: string, weak = false): void => {
    if (!subject.has(field)) subject.add(field, value, prefix + key, { weak });
  };
  for (const key of fieldKeysOf(node)) {
    const value = node[key];
    const kind = value ? detailKindOf(key) : null;
    if (kind === 'specifications' || kind === 'bullets') {
      const { rows, points } = readAttributeList(value, 0, { rows: [], points: [] });
      add('specifications', rows, key);
      if (kind === 'bullets' && points.length > 1) add('features', points, key);
    } else if (kind === 'description') subject.add('description', value, prefix + key);
    else if (kind === 'images' && (depth > 0 || !kindOfKey(key))) subject.add('images', galleryIn(value), prefix + key);
    else if (kind === 'category') add('category', lastOfCategoryPath(textIn(value) ?? undefined), key, true);
    else if (kind === 'color' || kind === 'material') {
      const text = textIn(value);
      if (text && !/^#|\d{3}|^\d+$/.test(text)) add(kind, text, key, true);
    } else if (kind === 'ratings' && isObject(value)) describeRatings(subject, value, prefix + key, 0);
    else if (kind === 'holder' && isObject(value) && depth < DEEPEST)
      describeAttributes(subject, value, `${prefix}${key}.`, depth + 1);
  }
}

interface Listed {
  rows: string[];
  points: string[];
}

/** Lists of names and values, perhaps in groups, and lists of text in which "Weight: 2 kg" is a row too. */
function readAttributeList(value: unknown, depth: number, found: Listed): Listed {
  const addRow = (name: string, text: string): void => {
    if (!INTERNAL_NAME.test(name) && isAttribute(name, text)) found.rows.push(joinCells(name, text));
  };
  const isKeyed = isObject(value) && listOf(value).length === 0;
  const entries = isKeyed
    ? fieldKeysOf(value).map((key) => [key, value[key]] as const)
    : listOf(value).map((item) => ['', item] as const);
  for (const [key, item] of entries.slice(0, MOST_ROWS)) {
    if (found.rows.length >= MOST_ROWS) break;
    if (typeof item === 'string' && !key) {
      const [, name, text] = /^([^:]{1,40}):\s(.{1,150})$/.exec(plainText(item)) ?? [];
      if (name && text) addRow(name, text);
      else if (item.includes(' ')) found.points.push(item);
    } else if (typeof item === 'string' && depth === 0) addRow(key, item);
    else if (typeof item === 'object' && item !== null) {
      const [name, text] = isObject(item) ? [firstText(item, NAME_KEYS), firstText(item, VALUE_KEYS)] : [];
      if (name && text) addRow(name, text);
      else if (depth < DEEPEST) readAttributeList(item, depth + 1, found);
    }
  }
  return found;
}

function firstText(item: StateObject, keys: string[]): string | undefined {
  for (const key of keys) {
    const value = item[key];
    if (value === undefined || value === null) continue;
    const text = Array.isArray(value)
      ? value
          .slice(0, MOST_ROWS)
          .flatMap((one) => textIn(one) ?? [])
          .join(', ')
      : textIn(value);
    if (text) return text;
  }
  return undefined;
}

/** As in `reviews: { statistics: { rating: { average, count } } }`. A list holds single reviews, and is not read. */
function describeRatings(subject: Subject, node: StateObject, path: string, depth: number): void {
  const keys = fieldKeysOf(node);
  const average = keys.find((key) => AVERAGE_KEY.test(key) && stringOf(node[key]));
  if (subject.has('rating')) return;
  if (average && subject.add('rating', node[average], `${path}.${average}`, { weak: true })) {
    const count = keys.find((key) => COUNT_KEY.test(key));
    if (count && !subject.has('reviewCount'))
      subject.add('reviewCount', node[count], `${path}.${count}`, { weak: true });
  }
  for (const key of depth < DEEPEST ? keys : []) {
    const inner = node[key];
    if (isObject(inner) && /rating|statisti|summary|stats/i.test(key))
      describeRatings(subject, inner, `${path}.${key}`, depth + 1);
  }
}
