import { readdirSync, readFileSync } from 'node:fs';
import { Element, Text } from 'domhandler';
import { parseDocument } from 'htmlparser2';
import { expect, it } from 'vitest';
import { buildTree } from '../../src/page/tree-builder.js';

const CASES = new URL('../../fixtures/cases/', import.meta.url);

/** Elements and text, without comments and the inside of drawings, which the builder drops. */
function outline({ children }) {
  return children
    .map((node) => {
      if (node instanceof Text) return node.data;
      return node instanceof Element
        ? `<${node.name} ${JSON.stringify(node.attribs)}>${node.name === 'svg' ? '' : outline(node)}</>`
        : '';
    })
    .join('');
}

it.each([
  ...readdirSync(CASES).map((name) => [name, readFileSync(new URL(`${name}/page.html`, CASES), 'latin1')]),
  ['a script in a comment', '<p>a<!-- <script> -->b</p><script>1 < 2</script>c'],
  ['a script in an attribute', '<p title="<script>">a &amp; b</p><style>p > a {}</style>'],
  ['a drawing', '<p>a<svg><title>icon</title><path d="M0"/></svg>b</p><p>c</p>'],
  ['a drawing in a drawing', '<p><svg><svg><g/></svg><g/></svg>b</p>'],
  ['a page cut short', '<p class="a">b<script>let c'],
])('builds the tree that htmlparser2 does for %s', (_, html) => {
  expect(outline(buildTree(html).document)).toBe(outline(parseDocument(html)));
});
