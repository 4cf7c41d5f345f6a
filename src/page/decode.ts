import { isAscii, isUtf8, transcode } from 'node:buffer';
import { decodeBuffer } from 'encoding-sniffer';

/** Browsers look at 1,024 bytes first, but start again if a later `<meta>` in the head names a charset. */
const SNIFFED_BYTES = 16_384;
/** A UTF-16 byte order mark opens with 0xFE or 0xFF. */
const LOWEST_UTF16_MARK_BYTE = 0xfe;
const FIRST_NON_ASCII = 0x80;
/** In UTF-8, bytes from this one up open a character of several bytes. */
const FIRST_LEAD_BYTE = 0xc0;
const LONGEST_CUT_CHARACTER = 3;

/** Decodes as a browser does: BOM, then header, then `<meta>`. Undeclared bytes are UTF-8 if they can be. */
export function decodePage(bytes: Uint8Array, contentType?: string | null): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const headerCharset = /charset\s*=\s*["']?([^\s"';,]+)/i.exec(contentType ?? '')?.[1];
  // Fast path: most pages declare UTF-8 in the header, and only a UTF-16 byte order mark overrides that.
  if (/^utf-?8$/i.test(headerCharset ?? '') && (buffer[0] ?? 0) < LOWEST_UTF16_MARK_BYTE) return decodeUtf8(buffer);
  const defaultEncoding = isUtf8(withoutCutCharacter(buffer)) ? 'UTF-8' : 'windows-1252';
  try {
    return decodeBuffer(buffer, {
      maxBytes: SNIFFED_BYTES,
      defaultEncoding,
      ...(headerCharset && { transportLayerEncodingLabel: headerCharset }),
    });
  } catch {
    // A label that the standard knows and iconv-lite does not, such as ISO-2022-JP.
    return decodeWithIntl(buffer, headerCharset);
  }
}

/** Node converts valid UTF-8 to UTF-16 in half the time that its decoder takes. */
function decodeUtf8(buffer: Buffer): string {
  if (isAscii(buffer)) return buffer.toString('latin1');
  if (!isUtf8(buffer)) return new TextDecoder().decode(buffer);
  const text = transcode(buffer, 'utf8', 'utf16le').toString('utf16le');
  return text.startsWith('\ufeff') ? text.slice(1) : text;
}

function withoutCutCharacter(buffer: Buffer): Buffer {
  let end = buffer.length;
  while (end > buffer.length - LONGEST_CUT_CHARACTER && (buffer[end - 1] ?? 0) >= FIRST_NON_ASCII) end--;
  return (buffer[end] ?? 0) >= FIRST_LEAD_BYTE ? buffer.subarray(0, end) : buffer;
}

function decodeWithIntl(buffer: Buffer, headerCharset: string | undefined): string {
  const label = headerCharset ?? /charset\s*=\s*["']?([\w-]+)/i.exec(buffer.toString('latin1', 0, SNIFFED_BYTES))?.[1];
  try {
    return new TextDecoder(label).decode(buffer);
  } catch {
    return buffer.toString('utf8');
  }
}
