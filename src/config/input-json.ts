import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { InputError, quote } from './input-error.js';
import { decodeSavedText } from './saved-text.js';

/** Reads JSON as people save it: any common encoding, comments and trailing commas. `name` is for messages. */
export function parseInputJson(bytes: Uint8Array, name: string): unknown {
  const text = decodeSavedText(bytes);
  if (text.trim() === '') throw new InputError(`${name} is empty. It must hold a JSON object.`);
  const refuse = (offset: number, why: string): never => {
    const lines = text.slice(0, offset).split('\n');
    throw new InputError(`${name}, line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}: ${why}`);
  };

  try {
    const errors: ParseError[] = [];
    const tree = parseTree(text, errors, { allowTrailingComma: true });
    if (errors[0] || !tree)
      return refuse(errors[0]?.offset ?? 0, `not valid JSON. ${describeSyntaxError(errors[0], text)}`);
    const repeated = repeatedKey(tree);
    if (repeated) return refuse(repeated.offset, `the key ${quote(repeated.value)} is given twice. Keep one.`);
    // The parser's objects have no prototype, which the code that receives `userData` does not expect.
    return structuredClone(getNodeValue(tree));
  } catch (error) {
    throw error instanceof RangeError ? new InputError(`${name} is nested too deeply to be an input.`) : error;
  }
}

function describeSyntaxError(error: ParseError | undefined, text: string): string {
  if (!error) return 'It holds no value.';
  const found = text.charAt(error.offset);
  if (/['‘’“”„]/.test(found)) return 'Use straight double quotes (").';
  if (found === '#') return 'Start a comment with //.';
  if (/[^\S\t\n ]/.test(found)) return 'Replace the no-break space with a plain one.';
  const code = printParseErrorCode(error.error);
  if (code === 'InvalidSymbol')
    return 'Put keys and text in double quotes, and write true, false and null in lower case.';
  if (code === 'InvalidEscapeCharacter') return 'Write a backslash as \\\\.';
  return `${code.replace(/(?<=.)[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)}.`;
}

/** Finds a key that an object has twice. `JSON.parse` would silently keep only the last value. */
function repeatedKey(node: Node): Node | undefined {
  const seen = new Set<unknown>();
  for (const child of node.children ?? []) {
    const key = child.type === 'property' ? child.children?.[0] : undefined;
    if (key && seen.has(key.value)) return key;
    if (key) seen.add(key.value);
    const inner = repeatedKey(child);
    if (inner) return inner;
  }
  return undefined;
}
