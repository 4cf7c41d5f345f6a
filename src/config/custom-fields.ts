import { z } from 'zod';
import { fieldRow } from '../model/fields.js';
import { quote } from './input-error.js';
import { type Checked, checkedString, isPlainObject } from './schema-parts.js';

const NAME = /^\p{L}[\p{L}\p{M}\p{N} _-]{0,63}$/u;

/** A name becomes a JSON key and a CSV heading, so it may have only characters that are safe in both. */
function checkName(name: string): Checked {
  if (name in Object.prototype) return { problem: `${quote(name)} is reserved in JavaScript. Choose another name.` };
  if (NAME.test(name) && name === name.trim()) return { value: name };
  return {
    problem: `${quote(name)} cannot name a field. Start with a letter, and use at most 64 letters, digits, spaces, "_" or "-".`,
  };
}

/** Names of the user's choice, each with its selectors. */
export function customFieldsSchema<Selectors extends z.ZodType>(selectors: Selectors) {
  const { most = 0 } = fieldRow('custom');
  const fields = z.record(checkedString(checkName), selectors, {
    error: ({ code }) =>
      code === 'invalid_type' ? 'Must be an object such as { "warranty": ".warranty" }.' : undefined,
  });
  // Zod silently drops a `__proto__` key, so that is checked before parsing.
  return z.preprocess((input: Record<string, z.input<Selectors>>, context) => {
    const names = isPlainObject(input) ? Object.keys(input) : [];
    const reserved = names.includes('__proto__') && checkName('__proto__');
    if (reserved && 'problem' in reserved) context.addIssue({ code: 'custom', message: reserved.problem });
    if (names.length > most) context.addIssue({ code: 'custom', message: `Give at most ${most} fields.` });
    return input;
  }, fields);
}
