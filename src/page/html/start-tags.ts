import type { Element } from 'domhandler';
import { decodeHTMLAttribute } from 'entities';
import { LimitExceeded, PAGE_LIMITS } from '../../model/limits.js';
import { nameAt } from './name-at.js';
import { rulesOfTag, type TagRules } from './tag-rules.js';

const [TAB, LINE_FEED, FORM_FEED, RETURN, SPACE] = [9, 10, 12, 13, 32];
const [QUOTE, APOSTROPHE, SLASH, EQUALS, GREATER_THAN] = [34, 39, 47, 61, 62];
/** A longer tag holds an address or data of its own, and is seldom repeated. */
const LONGEST_REMEMBERED = 300;

export type ElementListener = (element: Element) => void;
/** Is asked about an attribute, and may answer with a listener for the elements that have it. */
export type AttributeWatcher = (name: string, value: string) => ElementListener | undefined;

export class StartTag {
  readonly attribs: Element['attribs'] = Object.create(null);
  listeners: ElementListener[] | undefined;
  attributeCount = 0;
  isSelfClosing = false;
  /** In characters, with its brackets. */
  length = 0;

  constructor(readonly rules: TagRules) {}
}

export function isSpace(code: number): boolean {
  return (
    code <= SPACE && (code === SPACE || code === LINE_FEED || code === TAB || code === RETURN || code === FORM_FEED)
  );
}

/**
 * Reads a page's start tags. Most of them repeat an earlier one letter for letter, like `<li class="menu-item">`, and
 * those are read once and share their attributes.
 */
export class StartTagReader {
  private readonly byText = new Map<string, StartTag>();
  private readonly rulesByName = new Map<string, TagRules>();
  private attributeCount = 0;
  private at = 0;

  constructor(
    private readonly html: string,
    private readonly watch: AttributeWatcher,
  ) {}

  /** The tag whose `<` is at `start`, or `undefined` if the page ends inside it. */
  read(start: number): StartTag | undefined {
    // Each link and image has an address of its own, so looking for an equal one would be wasted.
    if (this.html.startsWith('<a ', start) || this.html.startsWith('<img ', start)) return this.parse(start);
    const length = this.html.indexOf('>', start) + 1 - start;
    const text = length > 0 && length <= LONGEST_REMEMBERED ? this.html.slice(start, start + length) : '';
    const known = this.byText.get(text);
    if (known) {
      this.countAttributes(known.attributeCount);
      return known;
    }
    const tag = this.parse(start);
    // In `<a title="1 > 0">` the first `>` does not end the tag.
    if (tag?.length === text.length) this.byText.set(text, tag);
    return tag;
  }

  /** `name` is in lower case. */
  rulesOf(name: string): TagRules {
    let rules = this.rulesByName.get(name);
    if (!rules) {
      rules = rulesOfTag(name);
      this.rulesByName.set(name, rules);
    }
    return rules;
  }

  /** `undefined` for a name that no start tag has had. */
  knownRulesOf(name: string): TagRules | undefined {
    return this.rulesByName.get(name);
  }

  private parse(start: number): StartTag | undefined {
    const { html } = this;
    this.at = start + 1;
    const tag = new StartTag(this.rulesOf(this.readName(SLASH)));
    while (this.skipSpace() < html.length) {
      const code = html.charCodeAt(this.at);
      if (code === GREATER_THAN) {
        tag.length = this.at + 1 - start;
        return tag;
      }
      tag.isSelfClosing = code === SLASH;
      if (tag.isSelfClosing) this.at++;
      else this.addAttribute(tag, this.readName(EQUALS), this.readValue());
    }
    return undefined;
  }

  private addAttribute(tag: StartTag, name: string, written: string): void {
    tag.attributeCount++;
    this.countAttributes(1);
    if (tag.attribs[name] !== undefined) return;
    const value = written.includes('&') ? decodeValue(written) : written;
    // Older shops write `<INPUT TYPE="SUBMIT">`, and a control's type has no letter case.
    const isControlType = name === 'type' && (tag.rules.name === 'input' || tag.rules.name === 'button');
    tag.attribs[name] = isControlType ? value.toLowerCase() : value;
    const listener = this.watch(name, value);
    if (!listener) return;
    tag.listeners ??= [];
    tag.listeners.push(listener);
  }

  private countAttributes(count: number): void {
    this.attributeCount += count;
    if (this.attributeCount > PAGE_LIMITS.attributes) throw new LimitExceeded('attributes', PAGE_LIMITS.attributes);
  }

  /** A name has at least one character, and ends at a space, `/`, `>` or `stop`. */
  private readName(stop: number): string {
    const { html, at: start } = this;
    let end = start + 1;
    for (; end < html.length; end++) {
      const code = html.charCodeAt(end);
      if (code <= GREATER_THAN && (code === stop || code === SLASH || code === GREATER_THAN || isSpace(code))) break;
    }
    this.at = end;
    return nameAt(html, start, end);
  }

  private readValue(): string {
    const { html } = this;
    if (this.skipSpace() >= html.length || html.charCodeAt(this.at) !== EQUALS) return '';
    this.at++;
    const start = this.skipSpace();
    const first = html.charCodeAt(start);
    if (first === QUOTE || first === APOSTROPHE) {
      const end = html.indexOf(first === QUOTE ? '"' : "'", start + 1);
      this.at = end === -1 ? html.length : end + 1;
      return html.slice(start + 1, this.at - 1);
    }
    while (this.at < html.length && html.charCodeAt(this.at) !== GREATER_THAN && !isSpace(html.charCodeAt(this.at)))
      this.at++;
    return html.slice(start, this.at);
  }

  private skipSpace(): number {
    while (this.at < this.html.length && isSpace(this.html.charCodeAt(this.at))) this.at++;
    return this.at;
  }
}

/** JSON in an attribute has thousands of `&quot;`, which a native search replaces much faster than the decoder does. */
function decodeValue(written: string): string {
  return decodeHTMLAttribute(written.replaceAll('&quot;', '"'));
}
