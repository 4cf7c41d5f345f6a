const LONGEST_URL = 4_096;

/** An absolute http(s) URL, or `null`. */
export function resolveUrl(reference: string | undefined, base: URL): URL | null {
  const trimmed = reference?.trim();
  if (!trimmed || trimmed.length > LONGEST_URL) return null;
  const url = URL.parse(trimmed, base.href);
  return url?.protocol === 'https:' || url?.protocol === 'http:' ? url : null;
}
