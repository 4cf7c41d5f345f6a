import { readdirSync, readFileSync } from 'node:fs';
import { Element, Text } from 'domhandler';
import { parseDocument } from 'htmlparser2';
import { expect, it } from 'vitest';
import { buildTree } from '../../src/page/tree-builder.js';

const CASES = new URL('../../fixtures/cases/', import.meta.url);

/** Elements and text, without what the builder drops: comments, the inside of drawings, and space at a block's edge. */
function outline({ children }) {
  return children
    .map((node) => {
      if (node instanceof Text) return node.data;
      return node instanceof Element
        ? `<${node.name} ${JSON.stringify(node.attribs)}>${node.name === 'svg' ? '' : outline(node)}</${node.name}>`
        : '';
    })
    .join('');
}

const tidy = (text) =>
  text.replace(/(<(?:div|li|option|p|td|tr|ul) \{[^<]*?\}>|<\/(?:div|li|option|p|td|tr|ul)>)\s+/g, '$1');

it.each([
  ...readdirSync(CASES).map((name) => [name, readFileSync(new URL(`${name}/page.html`, CASES), 'latin1')]),
  ['a script in a comment', '<p>a<!-- <script> -->b</p><script>1 < 2</script>c'],
  ['a script in an attribute', '<p title="<script>">a &amp; b</p><style>p > a {}</style>'],
  ['a drawing', '<p>a<svg><title>icon</title><path d="M0"/></svg>b</p><p>c</p>'],
  ['a drawing in a drawing', '<p><svg><svg><g/></svg><g/></svg>b</p>'],
  ['space between words', '<div> <b>a</b> <b>b</b><script></script> <i>c</i></div>'],
  ['a repeated attribute', '<p id="a" ID="b" constructor>c</br></p></p>'],
  ['a page cut short', '<p class="a">b<script>let c'],
])('builds the tree that htmlparser2 does for %s', (_, html) => {
  expect(tidy(outline(buildTree(html).document))).toBe(tidy(outline(parseDocument(html))));
});
