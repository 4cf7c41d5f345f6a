import { isUtf8 } from 'node:buffer';
import { decodeBuffer } from 'encoding-sniffer';

const SAMPLED_BYTES = 512;
const LONGEST_MARK = 3;
/** A file is taken for UTF-16 when more than one byte in this many is a zero on the same side of a pair. */
const BYTES_PER_ZERO = 4;

/** The text of a file in whichever encoding an editor or a spreadsheet saved it, with `\n` for every line end. */
export function decodeSavedText(bytes: Uint8Array): string {
  // A byte-order mark outranks `userEncoding`.
  const text = decodeBuffer(Buffer.from(bytes), { userEncoding: encodingWithoutMark(bytes), maxBytes: LONGEST_MARK });
  const plain = text.replace(/^\ufeff+/, '').replace(/(?<!\r)\r+\n|\r/g, '\n');
  // Text copied from a chat may include Markdown code fences. They become empty lines, so that line numbers stay right.
  return plain.replace(/^```\w*$/gm, '');
}

function encodingWithoutMark(bytes: Uint8Array): string {
  // These files are mostly ASCII, of which every other byte is zero in UTF-16.
  const start = bytes.subarray(0, SAMPLED_BYTES);
  const zerosAt = (parity: number): number => start.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  if (zerosAt(1) > start.length / BYTES_PER_ZERO) return 'utf-16le';
  if (zerosAt(0) > start.length / BYTES_PER_ZERO) return 'utf-16be';
  return isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}
