const [QUOTE, APOSTROPHE, BACKTICK, BACKSLASH, SLASH, STAR] = [34, 39, 96, 92, 47, 42];
const [OPEN_BRACE, CLOSE_BRACE, OPEN_BRACKET, CLOSE_BRACKET] = [123, 125, 91, 93];

/** The index after the string that opens at `start`, or the text's length when it never closes. */
export function endOfString(text: string, start: number): number {
  const quote = text[start] as string;
  for (let at = text.indexOf(quote, start + 1); at !== -1; at = text.indexOf(quote, at + 1)) {
    let before = at - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((at - before) % 2 === 1) return at + 1;
  }
  return text.length;
}

/** The index after the object or array that opens at `start`, or the text's length when it never closes. */
export function endOfBrackets(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE || code === APOSTROPHE || code === BACKTICK) at = endOfString(text, at) - 1;
    else if (code === OPEN_BRACE || code === OPEN_BRACKET) depth++;
    else if (code === CLOSE_BRACE || code === CLOSE_BRACKET) {
      if (--depth === 0) return at + 1;
    } else if (code === SLASH) at = lastOfComment(text, at);
  }
  return text.length;
}

function lastOfComment(text: string, slash: number): number {
  const next = text.charCodeAt(slash + 1);
  if (next !== SLASH && next !== STAR) return slash;
  const closer = next === SLASH ? '\n' : '*/';
  const end = text.indexOf(closer, slash + 2);
  return end === -1 ? text.length : end + closer.length - 1;
}
