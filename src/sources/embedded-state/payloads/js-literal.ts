import { type AnyNode, type CallExpression, type Function as FunctionNode, parseExpressionAt } from 'acorn';
import { parseJson, type StateObject } from '../state-value.js';

const OPENING_LENGTH = 200;

type Scope = ReadonlyMap<string, unknown>;

/** A syntax tree takes up to a hundred times its text's size. JSON, which large state nearly always is, needs none. */
const LONGEST_PARSED = 2_500_000;
const NO_SCOPE: Scope = new Map();
/** Calls that templates wrap around a literal without changing what it says. */
const TRANSPARENT_CALLS = new Set(['parseFloat', 'Number', 'String', 'freeze']);

/**
 * The data that a JavaScript expression spells out. The text is parsed and never run: whatever
 * would have to be computed is `undefined`.
 */
export function parseJsLiteral(text: string): unknown {
  if (text.length > LONGEST_PARSED) return undefined;
  try {
    return dataOf(parseExpressionAt(text, 0, { ecmaVersion: 'latest' }), NO_SCOPE);
  } catch {
    return undefined;
  }
}

export function opensAsJson(text: string): boolean {
  return /^[[\s]*\{\s*"/.test(text.slice(0, OPENING_LENGTH));
}

/**
 * Tries `JSON.parse` first, which is ten times faster than acorn. An `undefined` left by a serialiser is read as
 * `null`.
 */
export function parseLiteral(text: string): unknown {
  if (!opensAsJson(text)) return parseJsLiteral(text);
  const json = text.includes('":undefined') ? text.replace(/(?<=[^\\]":)undefined(?=[,}])/g, 'null') : text;
  return parseJson(json) ?? parseJsLiteral(text);
}

function dataOf(node: AnyNode | null | undefined, scope: Scope): unknown {
  switch (node?.type) {
    case 'Literal':
      return node.regex || node.bigint ? undefined : node.value;
    case 'TemplateLiteral':
      return node.expressions.length === 0 ? node.quasis[0]?.value.cooked : undefined;
    case 'Identifier':
      return scope.get(node.name);
    case 'ArrayExpression':
      return node.elements.map((element) => dataOf(element, scope));
    case 'ObjectExpression': {
      const object: StateObject = {};
      for (const property of node.properties) {
        if (property.type === 'Property')
          assign(object, propertyNameOf(property.key, property.computed), property.value, scope);
      }
      return object;
    }
    case 'UnaryExpression':
      return applyUnary(node.operator, dataOf(node.argument, scope));
    case 'AssignmentExpression':
      return dataOf(node.right, scope);
    case 'LogicalExpression':
      return node.operator === '&&' ? undefined : dataOf(node.left, scope) || undefined;
    case 'CallExpression':
      return dataOfCall(node, scope);
    default:
      return undefined;
  }
}

function applyUnary(operator: string, operand: unknown): unknown {
  if (operator === '+') return operand;
  if (typeof operand !== 'number') return undefined;
  return operator === '-' ? -operand : operator === '!' ? !operand : undefined;
}

function propertyNameOf(key: AnyNode, computed: boolean): string | null {
  if (key.type === 'Literal') return String(key.value);
  return key.type === 'Identifier' && !computed ? key.name : null;
}

function assign(target: unknown, key: string | null, value: AnyNode, scope: Scope): void {
  if (typeof target !== 'object' || target === null || key === null || key === '__proto__') return;
  // An array only grows by one, so that `a[4e9] = 1` cannot make it endless.
  if (Array.isArray(target) && !(Number(key) <= target.length)) return;
  (target as StateObject)[key] = dataOf(value, scope);
}

function dataOfCall({ callee, arguments: parameters }: CallExpression, scope: Scope): unknown {
  if (callee.type === 'FunctionExpression') {
    const values = parameters.map((parameter) => dataOf(parameter, scope));
    return dataOfFunction(callee, values);
  }
  const name =
    callee.type === 'MemberExpression'
      ? propertyNameOf(callee.property, callee.computed)
      : propertyNameOf(callee, false);
  const argument = dataOf(parameters[0], scope);
  if (name === 'Array') return [];
  if (name === 'parse') return typeof argument === 'string' ? parseJson(argument) : undefined;
  // A call around parsed JSON, as in `deepFreeze(JSON.parse("…"))`, is assumed not to change its values.
  const wrapsJson = parameters[0]?.type === 'CallExpression' && typeof argument === 'object';
  return wrapsJson || TRANSPARENT_CALLS.has(name ?? '') ? argument : undefined;
}

/** Nuxt 2 names each repeated value once: `(function(a,b){b.id=a;return {product:b}}(7,{}))`. */
function dataOfFunction({ params, body }: FunctionNode, values: unknown[]): unknown {
  const scope = new Map(params.map((param, index) => [propertyNameOf(param, false) ?? '', values[index]]));
  for (const statement of body.type === 'BlockStatement' ? body.body : []) {
    if (statement.type === 'ReturnStatement') return dataOf(statement.argument, scope);
    if (statement.type !== 'ExpressionStatement' || statement.expression.type !== 'AssignmentExpression') continue;
    const { left, right } = statement.expression;
    if (left.type === 'MemberExpression') {
      assign(dataOf(left.object, scope), propertyNameOf(left.property, left.computed), right, scope);
    }
  }
  return undefined;
}
