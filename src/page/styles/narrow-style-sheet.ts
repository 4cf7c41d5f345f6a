/** A brace, or what may hold one without opening or closing a block: a comment, a string or an escape. */
const BRACE_OR_TEXT = /[{}]|\/\*[\s\S]*?(?:\*\/|$)|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'|\\[\s\S]/g;
const COMMENT = /\/\*[\s\S]*?(?:\*\/|$)/g;

/**
 * The sheet without the plain rules that `isWanted` refuses. A theme has thousands of rules and a few dozen of them
 * matter, so this spares the parser nearly all of its work. A block that holds blocks is kept.
 */
export function narrowStyleSheet(css: string, isWanted: (selectors: string, declarations: string) => boolean): string {
  let kept = '';
  let keptUpTo = 0;
  let ruleStart = 0;
  /** Where the last brace stands, if it was an opening one. */
  let blockStart: number | undefined;
  let afterLastBrace = 0;
  let depth = 0;
  BRACE_OR_TEXT.lastIndex = 0;
  for (let found = BRACE_OR_TEXT.exec(css); found; found = BRACE_OR_TEXT.exec(css)) {
    const { 0: token, index } = found;
    // A `}` too many is a part of the next rule's selectors, and browsers drop it with that rule.
    if (token !== '{' && (token !== '}' || depth === 0)) continue;
    depth += token === '{' ? 1 : -1;
    if (token === '{') [ruleStart, blockStart] = [afterLastBrace, index];
    else if (blockStart !== undefined) {
      const selectors = withoutComments(css.slice(ruleStart, blockStart));
      // A statement such as `@import "a.css";` may stand before the selectors.
      if (!selectors.includes(';') && !isWanted(selectors, css.slice(blockStart + 1, index))) {
        kept += css.slice(keptUpTo, ruleStart);
        keptUpTo = index + 1;
      }
      blockStart = undefined;
    }
    afterLastBrace = index + 1;
  }
  return kept + css.slice(keptUpTo);
}

function withoutComments(css: string): string {
  return css.includes('/*') ? css.replace(COMMENT, '') : css;
}
