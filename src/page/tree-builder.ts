import { type ChildNode, Document, Element, type ParentNode, Text } from 'domhandler';
import { decodeHTML, decodeHTMLAttribute } from 'entities';
import { type Handler, Parser } from 'htmlparser2';
import { LimitExceeded, PAGE_LIMITS } from '../model/limits.js';
import { JumpingTokenizer } from './jumping-tokenizer.js';

export interface Tree {
  document: Document;
  /** In document order. An element's `startIndex` is its place here, and `endIndex` its last descendant's. */
  elements: Element[];
}

const RAW_TEXT_OPENING = /<(script|style)(?=[\s>])[^<>]{0,2000}>/gi;
const RAW_TEXT_CLOSING = { script: /<\/script[\s>/]/gi, style: /<\/style[\s>/]/gi };

/**
 * Parses HTML into the tree that cheerio uses. Scripts and styles are most of a shop page's bytes, so
 * their bodies are cut out by a native search instead of going through the tokenizer.
 */
export function buildTree(html: string): Tree {
  const builder = new TreeBuilder();
  const parser = new Parser(builder, { decodeEntities: false, Tokenizer: JumpingTokenizer });
  let position = 0;
  RAW_TEXT_OPENING.lastIndex = 0;
  for (let opening = RAW_TEXT_OPENING.exec(html); opening; opening = RAW_TEXT_OPENING.exec(html)) {
    const bodyStart = opening.index + opening[0].length;
    parser.write(html.slice(position, bodyStart));
    position = bodyStart;
    // The match may have been inside a comment or an attribute; the parser knows.
    const name = builder.emptyRawTextElement();
    if (!name || opening[0].endsWith('/>')) continue;
    const closing = RAW_TEXT_CLOSING[name];
    closing.lastIndex = bodyStart;
    position = closing.exec(html)?.index ?? html.length;
    builder.ontext(html.slice(bodyStart, position));
    RAW_TEXT_OPENING.lastIndex = position;
  }
  parser.end(html.slice(position));
  return { document: builder.document, elements: builder.elements };
}

class TreeBuilder implements Partial<Handler> {
  readonly document = new Document([]);
  readonly elements: Element[] = [];
  private parent: ParentNode = this.document;
  private depth = 0;
  private inRawText = false;

  emptyRawTextElement(): 'script' | 'style' | null {
    return this.inRawText && this.parent.children.length === 0
      ? ((this.parent as Element).name as 'script' | 'style')
      : null;
  }

  onopentag(name: string, attributes: Record<string, string>): void {
    if (++this.depth > PAGE_LIMITS.domDepth) throw new LimitExceeded('nested elements', PAGE_LIMITS.domDepth);
    if (this.elements.length >= PAGE_LIMITS.elements) throw new LimitExceeded('elements', PAGE_LIMITS.elements);
    for (const key in attributes) {
      const value = attributes[key] as string;
      if (value.includes('&')) attributes[key] = decodeHTMLAttribute(value);
    }
    const element = new Element(name, attributes);
    element.startIndex = this.elements.length;
    this.elements.push(element);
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
