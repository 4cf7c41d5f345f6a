import { type ChildNode, Document, Element, type ParentNode, Text } from 'domhandler';
import { decodeHTML, decodeHTMLAttribute } from 'entities';
import { type Handler, Parser } from 'htmlparser2';
import { LimitExceeded, PAGE_LIMITS } from '../model/limits.js';
import { JumpingTokenizer } from './jumping-tokenizer.js';
import type { Page } from './page.js';

export type Tree = Pick<Page, 'document' | 'elements' | 'byTag'>;

const BULKY_OPENING = /<(script|style|svg)(?=[\s>])[^<>]{0,2000}>/gi;
const BULKY_CLOSING = {
  script: /<\/script[\s>/]/gi,
  style: /<\/style[\s>/]/gi,
  svg: /<\/svg[\s>/]|<(svg|foreignobject|div|span)[\s>]/gi,
};
type Bulky = keyof typeof BULKY_CLOSING;

/** One copy of each common name, which makes comparing names as cheap as comparing numbers. */
const COMMON_TAGS = new Map(
  Object.keys({
    a: 0,
    b: 0,
    br: 0,
    button: 0,
    div: 0,
    h1: 0,
    h2: 0,
    h3: 0,
    i: 0,
    img: 0,
    input: 0,
    label: 0,
    li: 0,
    link: 0,
    meta: 0,
    option: 0,
    p: 0,
    script: 0,
    span: 0,
    strong: 0,
    svg: 0,
    td: 0,
    tr: 0,
    ul: 0,
  }).map((name) => [name, name]),
);

const COMMON_BLOCKS = new Set(['div', 'li', 'option', 'p', 'td', 'tr', 'ul']);
const SPACE = 32;

/** Shared by the elements that have none. */
const NO_ATTRIBUTES: Element['attribs'] = Object.create(null);
const NO_CHILDREN: ChildNode[] = [];

/**
 * Parses HTML into the tree that cheerio uses. Scripts, styles and drawings are most of a shop page's bytes,
 * so their bodies are cut out by a native search instead of going through the tokenizer. A drawing's is dropped.
 */
export function buildTree(html: string, onAttribute: AttributeListener = () => {}): Tree {
  const builder = new TreeBuilder(onAttribute);
  const parser = new Parser(builder, { decodeEntities: false, Tokenizer: JumpingTokenizer });
  let position = 0;
  BULKY_OPENING.lastIndex = 0;
  for (let opening = BULKY_OPENING.exec(html); opening; opening = BULKY_OPENING.exec(html)) {
    const bodyStart = opening.index + opening[0].length;
    parser.write(html.slice(position, bodyStart));
    position = bodyStart;
    // The matched tag may be inside a comment or an attribute, so ask the parser whether it really opened an element.
    const name = builder.emptyBulkyElement();
    if (!name || opening[0].endsWith('/>')) continue;
    const closing = BULKY_CLOSING[name];
    closing.lastIndex = bodyStart;
    const end = closing.exec(html);
    // A drawing that is never closed, or that holds more than shapes, is left to the parser.
    if (name === 'svg' && (!end || end[1])) continue;
    position = end?.index ?? html.length;
    if (name !== 'svg') builder.ontext(html.slice(bodyStart, position));
    BULKY_OPENING.lastIndex = position;
  }
  parser.end(html.slice(position));
  return { document: builder.document, elements: builder.elements, byTag: builder.byTag };
}

type AttributeListener = (element: Element, name: string, value: string) => void;

class TreeBuilder implements Partial<Handler> {
  readonly document = new Document([]);
  readonly elements: Element[] = [];
  readonly byTag = new Map<string, Element[]>();
  private parent: ParentNode = this.document;
  /** The children of all open elements. Each takes its own when it closes, as an array of just the right size. */
  private readonly pending: ChildNode[] = [];
  private readonly starts: number[] = [];
  private lastChild: ChildNode | null = null;
  private attributeCount = 0;
  private inRawText = false;

  constructor(private readonly onAttribute: AttributeListener) {}

  emptyBulkyElement(): Bulky | null {
    const { name } = this.parent as Element;
    return !this.lastChild && (this.inRawText || name === 'svg') ? (name as Bulky) : null;
  }

  onopentagname(written: string): void {
    if (this.starts.length >= PAGE_LIMITS.domDepth) throw new LimitExceeded('nested elements', PAGE_LIMITS.domDepth);
    if (this.elements.length >= PAGE_LIMITS.elements) throw new LimitExceeded('elements', PAGE_LIMITS.elements);
    const name = COMMON_TAGS.get(written) ?? written;
    const element = new Element(name, NO_ATTRIBUTES, NO_CHILDREN);
    element.startIndex = this.elements.length;
    this.elements.push(element);
    if (!this.byTag.get(name)?.push(element)) this.byTag.set(name, [element]);
    this.append(element);
    this.starts.push(this.pending.length);
    this.parent = element;
    this.lastChild = null;
    this.inRawText = name === 'script' || name === 'style';
  }

  onattribute(name: string, written: string): void {
    if (++this.attributeCount > PAGE_LIMITS.attributes) throw new LimitExceeded('attributes', PAGE_LIMITS.attributes);
    const element = this.parent as Element;
    if (element.attribs === NO_ATTRIBUTES) element.attribs = Object.create(null);
    else if (element.attribs[name] !== undefined) return;
    const value = written.includes('&') ? decodeHTMLAttribute(written) : written;
    if (name === 'class') element.attribs.class = value;
    // Older shops write `<INPUT TYPE="SUBMIT">`, and a control's type has no letter case.
    else if (name === 'type' && (element.name === 'input' || element.name === 'button'))
      element.attribs.type = value.toLowerCase();
    else {
      element.attribs[name] = value;
      this.onAttribute(element, name, value);
    }
  }

  onclosetag(): void {
    const element = this.parent as Element;
    if (!element.parent) return;
    const start = this.starts.pop() as number;
    if (this.lastChild) element.children = this.pending.splice(start);
    element.endIndex = this.elements.length - 1;
    this.lastChild = element;
    this.parent = element.parent;
    this.inRawText = false;
  }

  ontext(raw: string): void {
    // Indentation at the edge of a block is never rendered, and would be a third of the nodes.
    const { name } = (this.lastChild ?? this.parent) as Element;
    if (raw.charCodeAt(0) <= SPACE && COMMON_BLOCKS.has(name) && raw.trim() === '') return;
    const text = !this.inRawText && raw.includes('&') ? decodeHTML(raw) : raw;
    if (this.lastChild instanceof Text) this.lastChild.data += text;
    else this.append(new Text(text));
  }

  onend(): void {
    while (this.parent.parent) this.onclosetag();
    this.document.children = this.pending;
  }

  private append(node: ChildNode): void {
    if (this.lastChild) {
      this.lastChild.next = node;
      node.prev = this.lastChild;
    }
    node.parent = this.parent;
    this.pending.push(node);
    this.lastChild = node;
  }
}
