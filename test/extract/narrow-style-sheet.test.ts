import fc from 'fast-check';
import { expect, it } from 'vitest';
import { narrowStyleSheet } from '../../src/page/styles/narrow-style-sheet.js';

const hides = (_, declarations) => declarations.includes('display');

it.each([
  ['.a{color:red}.b{display:none}.c{top:0}', '.b{display:none}'],
  ['@media screen{.a{color:red}.b{display:none}}', '@media screen{.b{display:none}}'],
  ['@import "a.css";.a{color:red}.b{top:0}', '@import "a.css";.a{color:red}'],
  ['.a{color:red;.b{top:0}display:none}', '.a{color:red;.b{top:0}display:none}'],
  ['.a{top:0}}.b{top:0}.c{display:none}', '.c{display:none}'],
  ['.a{top:0}.b{display:none', '.b{display:none'],
  [".a{content:'\n}.b{display:none}", '.b{display:none}'],
])('narrows %j', (css, expected) => {
  expect(narrowStyleSheet(css, hides)).toBe(expected);
});

it('keeps exactly the wanted rules, whatever braces their strings, comments and escapes hold', () => {
  const rule = fc.record({
    selector: fc.constantFrom('.a', '\n.b > c', '[d="{"]', "[d='}\\'']", '.e\\{', '/* { */ .f'),
    other: fc.constantFrom('', 'content:"}";', '/* } " */', 'content:"\\"{";', 'background:url(a/b.png);'),
    isWanted: fc.boolean(),
  });
  const write = (rules) =>
    rules.map(({ selector, other, isWanted }) => `${selector}{${other}${isWanted ? 'display' : 'top'}:0}`).join('');
  const property = fc.property(fc.array(rule), (rules) => {
    expect(narrowStyleSheet(write(rules), hides)).toBe(write(rules.filter(({ isWanted }) => isWanted)));
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});
