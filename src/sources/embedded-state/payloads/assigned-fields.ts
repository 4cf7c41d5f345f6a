import type { StateObject } from '../state-value.js';
import { type LabelledValue, MONEY_WORD } from './payload.js';
import { parseStringLiteral } from './script-literals.js';

const LONGEST_OWNER_NAME = 50;

const ASSIGNMENT =
  /(?:\.(\w{1,40})|\[["'](\w{1,40})["']\])\s{0,9}=\s{0,9}("[^"\n]{0,300}"|'[^'\n]{0,300}'|\d{1,12}(?:\.\d{1,12})?)(?=[ \t]{0,9}[;\r\n])/g;
const MONEY_ASSIGNMENT = new RegExp(`(?:${MONEY_WORD.source})\\w{0,30}(?:["']\\])?\\s{0,9}=\\s{0,9}["']?\\d`, 'i');
const LONGEST_TAG = 30_000;

/** Objects that a script fills a field at a time, as tag managers do: `tag.product_price = "9.95";`. */
export function findAssignedFields(text: string): LabelledValue[] {
  if (text.length > LONGEST_TAG || !MONEY_ASSIGNMENT.test(text)) return [];
  const objects = new Map<string, StateObject>();
  for (const { 1: dotted, 2: quoted, 3: literal = '', index } of text.matchAll(ASSIGNMENT)) {
    const key = dotted ?? quoted;
    const owner = /[\w$.]*$/
      .exec(text.slice(Math.max(0, index - LONGEST_OWNER_NAME), index))?.[0]
      .replace(/^window\.?/, '');
    if (!owner || !key || key === '__proto__') continue;
    const object = objects.get(owner) ?? {};
    objects.set(owner, object);
    object[key] ??= /^\d/.test(literal) ? Number(literal) : parseStringLiteral(literal);
  }
  return [...objects].map(([label, value]) => ({ label, value }));
}
