import { readdirSync, readFileSync } from 'node:fs';
import { Element, Text } from 'domhandler';
import fc from 'fast-check';
import { parseDocument } from 'htmlparser2';
import { expect, it } from 'vitest';
import { parseHtml } from '../../src/page/html/parse-html.js';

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
  ['a tag that holds `>`, twice', '<a title="1 > 0" id=a>x</a><a title="1 > 2" id=b>y</a>'],
  ['signs that open no tag', '<b>1 < 2 <3 &lt;4</b><!--><!---><![CDATA[ > ]]><?xml ?><!doctype html>c<'],
  ['text that looks like tags', '<title>a <b> &amp; c</TITLE><textarea></p></textarea ><xmp><i></xmp>'],
  ['names in capitals', '<DIV CLASS=A Data-Id = "1"/><Über>a</Div >b'],
  ['a formula', '<math><mspace/><mi>a<b/>c</mi></math><i/>d'],
  ['a page cut short', '<p class="a">b<script>let c'],
])('builds the tree that htmlparser2 does for %s', (_, html) => {
  expect(tidy(outline(parseHtml(html).document))).toBe(tidy(outline(parseDocument(html))));
});

const name = fc.constantFrom(
  ...'div p li ul table tr td th thead tbody dl dt dd select option optgroup input button a b br img h1 body head'.split(
    ' ',
  ),
  ...'form rt x-card DIV Li'.split(' '),
);
const attribute = fc.constantFrom(
  ...[
    'class="a b"',
    "class='c'",
    'CLASS=d',
    'id = "e"',
    'hidden',
    'href=/a/b/',
    'title="1 > 0"',
    'alt=""',
    'a="1"b="2"',
  ],
  ...['data-x="&amp;&quot;"', 'href="?a=1&copy=2"', "alt='\"'", 'x=y=z', '@click.stop="a<b"', '/', 'é="ü"'],
);
const part = fc.oneof(
  fc
    .tuple(name, fc.array(attribute, { maxLength: 3 }), fc.constantFrom('>', '>', ' >', ' />'))
    .map(([tag, attributes, end]) => `<${[tag, ...attributes].join(' ')}${end}`),
  fc.tuple(name, fc.constantFrom('>', ' >', ' a="b">')).map(([tag, end]) => `</${tag}${end}`),
  fc.constantFrom('a', '&euro;5', 'b< 2', '€', '<!-- <p> -->', '<script>"</p>"</script>', '<svg><path/></svg>'),
);

it('builds the tree that htmlparser2 does for tags in any order', () => {
  const property = fc.property(fc.array(part, { maxLength: 40, size: 'max' }), (parts) => {
    const html = parts.join('');
    expect(outline(parseHtml(html).document)).toBe(outline(parseDocument(html)));
  });
  fc.assert(property, { seed: 7, numRuns: 1_000 });
});

it.each([
  ['a tag that the page ends in', '<b>a</b><i class="c', '<b {}>a</b>'],
  ['an empty end tag', '<b>a</>c</b>', '<b {}>ac</b>'],
  ['an end tag with a slash', '<b>a</b/>c', '<b {}>a</b>c'],
])('follows browsers for %s', (_, html, expected) => {
  expect(outline(parseHtml(html).document)).toBe(expected);
});
