import { Minimatch } from 'minimatch';

/** Whether a URL, with or without its query, matches any of `globs`. Letter case is ignored. */
export function urlGlobMatcher(globs: readonly string[]): (url: URL) => boolean {
  const patterns = globs.map((glob) => new Minimatch(forWholeUrl(glob), { nocase: true, dot: true, nonegate: true }));
  return (url) =>
    patterns.length > 0 && spellingsOf(url).some((text) => patterns.some((pattern) => pattern.match(text)));
}

function forWholeUrl(glob: string): string {
  if (glob.includes('://') || glob.startsWith('**/')) return glob;
  if (glob.startsWith('/')) return `*://*${glob}`;
  // `*sale*` and `*/sale/*` would never match, since one star stops at a slash.
  return glob.endsWith('*') ? `**/${glob}{,/**}` : `**/${glob}`;
}

function spellingsOf(url: URL): string[] {
  const page = url.origin + url.pathname;
  const spellings = url.search ? [page, page + url.search] : [page];
  return url.href.includes('%') ? [...spellings, ...spellings.map(decoded)] : spellings;
}

function decoded(url: string): string {
  try {
    return decodeURI(url);
  } catch {
    return url;
  }
}
