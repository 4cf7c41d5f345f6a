import { decodeHTML } from 'entities';
import { type AttributeWatcher, isSpace, StartTag, StartTagReader } from './start-tags.js';
import { type Tree, TreeBuilder } from './tree-builder.js';

const [EXCLAMATION_MARK, SLASH, GREATER_THAN, QUESTION_MARK, LOWER_CASE_A, LOWER_CASE_Z] = [33, 47, 62, 63, 97, 122];
const LOWER_CASE_BIT = 0x20;
const END_TAG = /<\/\s*([a-z][^\s>/]*)/iy;
/** A drawing's end, or else an element that shows that it holds more than shapes. */
const DRAWING_END = /<\/svg[\s>/]|<(svg|foreignobject|div|span)[\s>]/gi;

/**
 * Parses HTML into the tree that htmlparser2 gives, without comments, the shapes inside drawings, and the indentation
 * of blocks. It takes under half of htmlparser2's time, since it reads a repeated tag once and crosses text with native
 * searches. Elements share their `attribs`, so never change them.
 */
export function parseHtml(html: string, watch: AttributeWatcher = () => undefined): Tree {
  return new HtmlParser(html, watch).parse();
}

/** Each `read` method takes the position of a `<`, and returns the position after what it has read. */
class HtmlParser {
  private readonly builder = new TreeBuilder();
  private readonly tags: StartTagReader;

  constructor(
    private readonly html: string,
    watch: AttributeWatcher,
  ) {
    this.tags = new StartTagReader(html, watch);
  }

  parse(): Tree {
    for (let at = 0; at < this.html.length; ) {
      const markup = this.findMarkup(at);
      if (markup > at) this.addText(at, markup);
      at = markup < this.html.length ? this.readMarkup(markup) : markup;
    }
    return this.builder.finish();
  }

  /** The next `<` that opens a tag, a comment or a declaration. That of "1 < 2" is text. */
  private findMarkup(from: number): number {
    const { html } = this;
    for (let at = html.indexOf('<', from); at !== -1 && at < html.length - 1; at = html.indexOf('<', at + 1)) {
      const next = html.charCodeAt(at + 1);
      if (next === SLASH || isLetter(next) || next === EXCLAMATION_MARK || next === QUESTION_MARK) return at;
    }
    return html.length;
  }

  private readMarkup(at: number): number {
    const next = this.html.charCodeAt(at + 1);
    if (next === SLASH) return this.readEndTag(at);
    if (isLetter(next)) return this.readElement(at);
    // The search starts at the first dash, since `<!-->` is a whole comment.
    if (this.html.startsWith('<!--', at)) return this.after('-->', at + 2);
    return this.after(this.html.startsWith('<![CDATA[', at) ? ']]>' : '>', at);
  }

  private readElement(at: number): number {
    const tag = this.tags.read(at);
    if (!tag) return this.html.length;
    this.builder.start(tag);
    const content = at + tag.length;
    if (tag.isSelfClosing) return content;
    const { name, rawTextEnd } = tag.rules;
    if (name === 'svg') return this.skipShapes(content);
    if (!rawTextEnd) return content;
    const end = this.search(rawTextEnd, content)?.index ?? this.html.length;
    if (end === content) return end;
    if (name === 'script' || name === 'style') this.builder.addText(this.html.slice(content, end));
    else this.addText(content, end);
    return end;
  }

  private skipShapes(content: number): number {
    const end = this.search(DRAWING_END, content);
    return end && !end[1] ? end.index : content;
  }

  private readEndTag(at: number): number {
    const current = this.builder.currentName;
    if (current !== undefined && this.isEndTagOf(current, at)) {
      this.builder.closeCurrent();
      return at + current.length + '</>'.length;
    }
    const name = this.search(END_TAG, at)?.[1]?.toLowerCase() ?? '';
    const rules = this.tags.knownRulesOf(name);
    if (rules?.openCount) this.builder.end(rules);
    else if (name === 'p' || name === 'br') {
      // Browsers make an empty element of these two.
      this.builder.start(new StartTag(this.tags.rulesOf(name)));
      if (name === 'p') this.builder.closeCurrent();
    }
    return this.after('>', at);
  }

  /** The usual case, which needs no search: `</name>`, letter for letter. */
  private isEndTagOf(name: string, at: number): boolean {
    const [start, end] = [at + '</'.length, at + '</'.length + name.length];
    return end < this.html.length && this.html.charCodeAt(end) === GREATER_THAN && this.html.startsWith(name, start);
  }

  private addText(start: number, end: number): void {
    const { html, builder } = this;
    if (builder.isAtBlockEdge) {
      // Indentation at the edge of a block is never rendered, and would be a third of the nodes.
      let at = start;
      while (at < end && isSpace(html.charCodeAt(at))) at++;
      if (at === end) return;
    }
    const written = html.slice(start, end);
    builder.addText(written.includes('&') ? decodeHTML(written) : written);
  }

  private search(pattern: RegExp, from: number): RegExpExecArray | null {
    pattern.lastIndex = from;
    return pattern.exec(this.html);
  }

  private after(closer: string, from: number): number {
    const at = this.html.indexOf(closer, from);
    return at === -1 ? this.html.length : at + closer.length;
  }
}

function isLetter(code: number): boolean {
  const lower = code | LOWER_CASE_BIT;
  return lower >= LOWER_CASE_A && lower <= LOWER_CASE_Z;
}
