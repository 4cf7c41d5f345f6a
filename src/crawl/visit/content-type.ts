const LONGEST_TYPE_SHOWN = 80;
const SNIFFED_BYTES = 512;
/** Types that are never a page or a sitemap, so their bodies are not downloaded. Any other is judged by its bytes. */
const MEDIA_TYPE = /^\s*((image|video|audio|font)\/|application\/(pdf|zip|msword|vnd\.(ms-|openxml)))/i;
const HTML_TYPE = /^\s*(text\/html|application\/xhtml)/i;

const SIGNATURES: [opening: RegExp, name: string][] = [
  [/^%PDF-/, 'a PDF'],
  [/^(\x89PNG|GIF8|\xff\xd8\xff|RIFF)/, 'an image'],
  [/^PK\p{Cc}\p{Cc}|^\p{Cc}\x8b/u, 'an archive'],
];

export function isMediaType(contentType: string | undefined): boolean {
  return MEDIA_TYPE.test(contentType ?? '');
}

/** What a response is, when it is plainly not a web page. Servers omit and mistake types, so the bytes decide. */
export function otherThanPage(contentType: string | undefined, body: Buffer): string | null {
  if (isMediaType(contentType)) return contentType?.split(';', 1)[0]?.trim().slice(0, LONGEST_TYPE_SHOWN) ?? null;
  const opening = body.toString('latin1', 0, SNIFFED_BYTES);
  const signed = SIGNATURES.find(([signature]) => signature.test(opening));
  if (signed) return signed[1];
  return !HTML_TYPE.test(contentType ?? '') && /^\s*[{[]/.test(opening) ? 'JSON' : null;
}
