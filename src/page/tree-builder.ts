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
    // The match may have been inside a comment or an attribute; the parser knows.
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
  private depth = 0;
  private attributeCount = 0;
  private inRawText = false;

  constructor(private readonly onAttribute: AttributeListener) {}

  emptyBulkyElement(): Bulky | null {
    const { name, children } = this.parent as Element;
    return children.length === 0 && (this.inRawText || name === 'svg') ? (name as Bulky) : null;
  }

  /** Counted as they come, since one tag can hold millions. */
  onattribute(): void {
    if (++this.attributeCount > PAGE_LIMITS.attributes) throw new LimitExceeded('attributes', PAGE_LIMITS.attributes);
  }

  onopentag(written: string, attributes: Record<string, string>): void {
    if (++this.depth > PAGE_LIMITS.domDepth) throw new LimitExceeded('nested elements', PAGE_LIMITS.domDepth);
    if (this.elements.length >= PAGE_LIMITS.elements) throw new LimitExceeded('elements', PAGE_LIMITS.elements);
    const name = COMMON_TAGS.get(written) ?? written;
    const element = new Element(name, attributes);
    for (const key in attributes) {
      let value = attributes[key] as string;
      if (value.includes('&')) attributes[key] = value = decodeHTMLAttribute(value);
      if (key !== 'class') this.onAttribute(element, key, value);
    }
    element.startIndex = this.elements.length;
    this.elements.push(element);
    if (!this.byTag.get(name)?.push(element)) this.byTag.set(name, [element]);
    this.append(element);
    this.parent = element;
    this.inRawText = name === 'script' || name === 'style';
  }

  onclosetag(): void {
    if (!this.parent.parent) return;
    this.parent.endIndex = this.elements.length - 1;
    this.parent = this.parent.parent;
    this.depth--;
    this.inRawText = false;
  }

  ontext(raw: string): void {
    const text = !this.inRawText && raw.includes('&') ? decodeHTML(raw) : raw;
    const last = this.parent.children[this.parent.children.length - 1];
    if (last instanceof Text) last.data += text;
    else this.append(new Text(text));
  }

  private append(node: ChildNode): void {
    const siblings = this.parent.children;
    const previous = siblings[siblings.length - 1];
    if (previous) {
      previous.next = node;
      node.prev = previous;
    }
    node.parent = this.parent;
    siblings.push(node);
  }
}
