/** A power of two. */
const NAMES_KEPT = 1_024;
const LONGEST_KEPT = 60;
const HASH_FACTOR = 31;

/** Each place holds the last name that had its hash. */
const recentNames = new Array<string>(NAMES_KEPT).fill('');

/**
 * The tag or attribute name between two positions, in lower case. Pages use a few hundred names many thousand times, and
 * a remembered one needs no copying, lowering or hashing.
 */
export function nameAt(html: string, start: number, end: number): string {
  const length = end - start;
  if (length > LONGEST_KEPT) return html.slice(start, end).toLowerCase();
  const hash = (html.charCodeAt(start) * HASH_FACTOR + html.charCodeAt(end - 1)) * HASH_FACTOR + length;
  const place = hash & (NAMES_KEPT - 1);
  const recent = recentNames[place] as string;
  if (recent.length === length && html.startsWith(recent, start)) return recent;
  const name = intern(html.slice(start, end).toLowerCase());
  recentNames[place] = name;
  return name;
}

/** V8 keeps one copy of each property name, apart from the page, and compares two such strings without reading them. */
export function intern(name: string): string {
  return Object.keys({ [name]: true })[0] as string;
}
