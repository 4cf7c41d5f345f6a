import { z } from 'zod';
import { InputError, type InputProblem, quote } from './input-error.js';
import { closestWord } from './suggest.js';

/** What a check of typed text gives: the text in its standard form, or what is wrong with it. */
export type Checked = { value: string } | { problem: string };

/** A string that `check` accepts, in the form that `check` gives it. */
export function checkedString(
  check: (text: string) => Checked,
): z.ZodPipe<z.ZodString, z.ZodTransform<string, string>> {
  return z.string().transform((text, context) => {
    const checked = check(text);
    if ('value' in checked) return checked.value;
    context.addIssue({ code: 'custom', message: checked.problem });
    return z.NEVER;
  });
}

/** An object that refuses keys other than its own, and suggests the one that was meant. */
export function closedObject<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys' ? describeUnknownKeys(issue.keys, Object.keys(shape)) : undefined,
  });
}

/** An object in which each of `keys` may hold a `value`. */
export function objectOf<Key extends string, Value extends z.ZodType>(
  keys: readonly Key[],
  value: Value,
): z.ZodObject<Record<Key, z.ZodExactOptional<Value>>, z.core.$strict> {
  const shape = Object.fromEntries(keys.map((key) => [key, z.exactOptional(value)]));
  return closedObject(shape as Record<Key, z.ZodExactOptional<Value>>);
}

/** Parses `input`, or throws an `InputError` that lists every problem in it. */
export function parseWith<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input, { error: describeIssue });
  if (result.success) return result.data;
  throw new InputError(result.error.issues.flatMap((issue) => problemsOf(issue, [])));
}

/** A cleared form field arrives as `null` or as an empty string. Both mean that the key was left out. */
export function withoutBlanks(value: unknown): unknown {
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).filter(([, item]) => item != null && item !== ''));
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function describeUnknownKeys(keys: string[], known: string[]): string {
  return keys
    .map((key) => {
      const meant = closestWord(key, known);
      return `Unknown key ${quote(key)}. ${meant ? `Did you mean "${meant}"?` : `The keys are ${known.join(', ')}.`}`;
    })
    .join(' ');
}

const TYPE_NAMES: Record<string, string> = {
  string: 'text in quotes',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list in [ ]',
  object: 'an object in { }',
  record: 'an object in { }',
};

function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return describeWrongType(issue.expected, issue.input);
    case 'invalid_value':
      return describeWrongChoice(issue.values.map(String), issue.input);
    case 'too_small':
      if (issue.origin === 'array') return 'The list is empty. Fill it or leave the key out.';
      return `Must be ${issue.inclusive ? 'at least' : 'above'} ${issue.minimum}.`;
    case 'too_big':
      return `Must be at most ${issue.maximum}.`;
    default:
      return undefined;
  }
}

// The value itself is not repeated, since it may be a password or a cookie.
function describeWrongType(expected: string, input: unknown): string {
  const wanted = TYPE_NAMES[expected] ?? expected;
  if (input === undefined) return `Missing. Give ${wanted}.`;
  const onlyQuoted =
    typeof input === 'string' && /^(?:number|int|boolean)$/.test(expected) && /^(?:\d+|true|false)$/.test(input);
  return onlyQuoted ? `Must be ${wanted}. Remove the quotes.` : `Must be ${wanted}.`;
}

function describeWrongChoice(choices: string[], input: unknown): string {
  const listed = `Use one of ${choices.join(', ')}.`;
  if (typeof input !== 'string') return listed;
  const meant = closestWord(input, choices);
  return `${quote(input)} is not known. ${meant ? `Did you mean "${meant}"?` : listed}`;
}

function problemsOf(issue: z.core.$ZodIssue, parent: PropertyKey[]): InputProblem[] {
  const path = [...parent, ...issue.path];
  if (issue.code === 'invalid_key')
    return issue.issues.flatMap((inner) => problemsOf(inner, parent.concat(issue.path.slice(0, -1))));
  if (issue.code === 'invalid_union') {
    // Of the forms that a value may take, report on the one that the user was writing.
    const isOtherForm = (inner: z.core.$ZodIssue): boolean => inner.code === 'invalid_type' && inner.path.length === 0;
    const meant = issue.errors.find((issues) => !issues.some(isOtherForm));
    if (meant) return meant.flatMap((inner) => problemsOf(inner, path));
  }
  return [{ key: z.core.toDotPath(path), message: issue.message }];
}
