import { type ChildNode, Document, Element, type ParentNode, Text } from 'domhandler';
import { LimitExceeded, PAGE_LIMITS } from '../../model/limits.js';
import type { Page } from '../page.js';
import type { StartTag } from './start-tags.js';
import type { TagRules } from './tag-rules.js';

export type Tree = Pick<Page, 'document' | 'elements' | 'byTag'>;

/** Shared by the elements that have none. */
export const NO_CHILDREN: ChildNode[] = [];

/** Nests tags and text into the tree that cheerio uses, and closes what the page leaves open. */
export class TreeBuilder {
  private readonly document = new Document([]);
  private readonly elements: Element[] = [];
  private readonly byTag = new Map<string, Element[]>();
  private parent: ParentNode = this.document;
  private lastChild: ChildNode | null = null;
  /** The rules of the open elements, outermost first. */
  private readonly open: TagRules[] = [];
  /** The children of all open elements. Each takes its own when it closes, as an array of just the right size. */
  private readonly pending: ChildNode[] = [];
  /** For each open element, where its children start in `pending`. */
  private readonly starts: number[] = [];
  /** A common block has just opened or closed. */
  isAtBlockEdge = false;

  /** The name of the innermost open element. */
  get currentName(): string | undefined {
    return (this.parent as Element).name;
  }

  start({ rules, attribs, listeners, isSelfClosing }: StartTag): void {
    const { name, ends } = rules;
    while (ends.length > 0 && ends.includes(this.currentName as string)) this.closeCurrent();
    if (this.open.length >= PAGE_LIMITS.domDepth) throw new LimitExceeded('nested elements', PAGE_LIMITS.domDepth);
    if (this.elements.length >= PAGE_LIMITS.elements) throw new LimitExceeded('elements', PAGE_LIMITS.elements);
    const element = new Element(name, attribs, NO_CHILDREN);
    element.startIndex = this.elements.push(element) - 1;
    if (!this.byTag.get(name)?.push(element)) this.byTag.set(name, [element]);
    if (listeners) for (const listener of listeners) listener(element);
    this.append(element);
    this.open.push(rules);
    rules.openCount++;
    this.starts.push(this.pending.length);
    this.parent = element;
    this.lastChild = null;
    this.isAtBlockEdge = rules.isBlock;
    if (rules.isVoid || (isSelfClosing && this.allowsSelfClosing())) this.closeCurrent();
  }

  /** Closes the innermost open element of a name, with all that is open inside it. */
  end(rules: TagRules): void {
    const stillOpen = rules.openCount - 1;
    while (rules.openCount > stillOpen) this.closeCurrent();
  }

  closeCurrent(): void {
    const element = this.parent as Element;
    const start = this.starts.pop() as number;
    if (this.lastChild) element.children = this.takeChildren(start);
    element.endIndex = this.elements.length - 1;
    this.lastChild = element;
    this.parent = element.parent as ParentNode;
    const rules = this.open.pop() as TagRules;
    rules.openCount--;
    this.isAtBlockEdge = rules.isBlock;
  }

  addText(text: string): void {
    if (this.lastChild instanceof Text) this.lastChild.data += text;
    else this.append(new Text(text));
    this.isAtBlockEdge = false;
  }

  finish(): Tree {
    while (this.open.length > 0) this.closeCurrent();
    this.document.children = this.pending;
    return { document: this.document, elements: this.elements, byTag: this.byTag };
  }

  private allowsSelfClosing(): boolean {
    return this.open.findLast((rules) => rules.allowsSelfClosing !== undefined)?.allowsSelfClosing ?? false;
  }

  private takeChildren(start: number): ChildNode[] {
    return start === this.pending.length - 1 ? [this.pending.pop() as ChildNode] : this.pending.splice(start);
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
