/** A longer wait is a page that reloads itself or times a session out, and not one that has moved. */
const PROMPT_REFRESH = /^\s*[0-3](?:\.\d*)?\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i;

/** The address in a `Refresh` header or its `<meta>` form, if the visitor is sent there within three seconds. */
export function promptRefreshAddress(content: string): string | undefined {
  return PROMPT_REFRESH.exec(content)?.[1];
}
