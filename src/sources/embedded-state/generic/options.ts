import { anyOf, OPTION_WORDS } from '../../../values/code-words.js';
import { rememberByKey, wordsOfKey } from '../key-words.js';
import { fieldKeysOf, isObject, listOf, objectsOf, type StateObject, stringOf } from '../state-value.js';
import { type Members, textIn } from './field-keys.js';

export type Options = Map<string, string>;

const AXIS = new RegExp(`^(?:variant )?(${anyOf(OPTION_WORDS, 'width', 'fit')})(?: (?:name|label|description))?$`);
const NAME_KEYS = [
  'optionName',
  'attributeName',
  'displayName',
  'name',
  'code',
  'attribute_code',
  'key',
  'type',
  'option',
  'attribute',
  'group',
];
const VALUE_KEYS = ['displayValue', 'valueLabel', 'value', 'values', 'label', 'title', 'name'];
const MOST_ATTRIBUTES = 50;
const MOST_OPTIONS = 5;

const axisOfKey = rememberByKey((key) => AXIS.exec(wordsOfKey(key).join(' '))?.[1] ?? null);

/** The product's own list of options, which gives the names and labels for its variants' codes. */
export class OptionLabels {
  readonly inOrder: (string | null)[] = [];
  private readonly names = new Map<string, string>();
  private readonly values = new Map<string, string>();

  constructor(product: Members) {
    const list = product.all('options').find(({ key, value }) => !/^attributes/.test(key) && listOf(value).length > 0);
    for (const option of listOf(list?.value).slice(0, MOST_ATTRIBUTES)) {
      const name = textIn(option);
      this.inOrder.push(name);
      if (!name || !isObject(option)) continue;
      for (const code of codesOf(option)) this.names.set(code, name);
      for (const choice of objectsOf(option.values)) {
        const label = stringOf(choice.displayValue) ?? textIn(choice);
        if (label) for (const code of codesOf(choice)) this.values.set(`${name}\n${code}`, label);
      }
    }
  }

  label(code: string, value: string): [string, string] {
    const name =
      this.names.get(code) ?? (/^[a-z]+$/.test(code) ? code.replace(/./, (first) => first.toUpperCase()) : code);
    return [name, this.values.get(`${name}\n${value}`) ?? value];
  }
}

function codesOf({ id, code, attribute_code, value }: StateObject): string[] {
  return [id, code, attribute_code, value].flatMap((text) => stringOf(text) ?? []);
}

/** Each variant's options. `listKey` is the key of the list, which names the option in `sizes: [{ label: "M" }]`. */
export function readOptions(
  variants: Members[],
  labels: OptionLabels,
  listKey: string,
  language: string | null,
): Options[] {
  const read = variants.map((variant) => {
    const entry = variant.all('options').find(({ value }) => firstEntries(value).length > 0);
    const listed = pairsOf(entry?.value, labels, language);
    const pairs = listed.length > 0 ? listed : directPairs(variant, listKey);
    const areAttributes = listed.length > 0 && /^attributes/.test(entry?.key ?? '');
    return { areAttributes, options: new Map(pairs.map(([name, value]) => labels.label(name, value))) };
  });
  const options = read.map((variant) => variant.options);
  return read.some(({ areAttributes }) => areAttributes) ? withoutSpecifications(options) : options;
}

function firstEntries(value: unknown): [string | number, unknown][] {
  const list = listOf(value).slice(0, MOST_ATTRIBUTES);
  if (list.length > 0 || !isObject(value)) return [...list.entries()];
  return fieldKeysOf(value)
    .slice(0, MOST_ATTRIBUTES)
    .map((key) => [key, value[key]]);
}

function pairsOf(value: unknown, labels: OptionLabels, language: string | null): [string, string][] {
  const pairs = firstEntries(value).map(([key, item]) => {
    if (typeof key === 'string') return [key, key === '__typename' ? null : textIn(item, language)];
    if (!isObject(item)) return [labels.inOrder[key], stringOf(item)];
    const isNamedByGroup = item.value === undefined && (item.group ?? item.option) !== undefined;
    const nameKey = (isNamedByGroup ? ['group', 'option'] : NAME_KEYS).find((name) => textIn(item[name]));
    const choice = VALUE_KEYS.map((name) => (name === nameKey ? null : textIn(onlyItem(item[name]), language))).find(
      Boolean,
    );
    return [nameKey ? textIn(item[nameKey], language) : (labels.inOrder[key] ?? `Option ${key + 1}`), choice];
  });
  return pairs.filter((pair): pair is [string, string] => Boolean(pair[0] && pair[1]));
}

function onlyItem(value: unknown): unknown {
  const list = listOf(value);
  return list.length === 1 ? list[0] : value;
}

function directPairs({ node }: Members, listKey: string): [string, string][] {
  const pairs = new Map<string, string>();
  for (const key of fieldKeysOf(node)) {
    const axis = axisOfKey(key);
    const value = axis && textIn(node[key]);
    if (value && (!pairs.has(axis) || key !== axis)) pairs.set(axis, value);
  }
  const label = /^size/i.test(listKey) ? textIn(node) : null;
  if (label) pairs.set('size', label);
  return [...pairs];
}

/** `attributes` mixes options with specifications: keep sizes and colours, else what tells the variants apart. */
function withoutSpecifications(variants: Options[]): Options[] {
  const valuesOf = new Map<string, Set<string>>();
  for (const options of variants) {
    for (const [name, value] of options) valuesOf.set(name, (valuesOf.get(name) ?? new Set()).add(value));
  }
  const names = [...valuesOf.keys()];
  const varying = names.filter(
    (name) => (valuesOf.get(name)?.size ?? 0) > 1 && !/sku|ean|gtin|code|id$|price/i.test(name),
  );
  const axes = names.filter((name) => axisOfKey(name));
  const kept = new Set(varying.length <= MOST_OPTIONS ? [...axes, ...varying] : axes);
  return variants.map((options) => new Map([...options].filter(([name]) => kept.has(name))));
}
