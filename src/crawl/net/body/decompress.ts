import type { Transform } from 'node:stream';
import { crc32, createBrotliDecompress, createInflate, createInflateRaw, type Zlib } from 'node:zlib';
import { cutShort, LoadError, tooLarge } from '../load-error.js';

export interface BodyLimit {
  /** After decompression. */
  bytes: number;
  /** Keep what fits instead of refusing the body. */
  truncate?: boolean;
}

const OPTIONS = { chunkSize: 128 * 1024 };
/** RFC 1950, 2.2: the low bits of a zlib header name the method, and its two bytes are a multiple of 31. */
const ZLIB_HEADER = { methodMask: 0x0f, deflate: 8, divisor: 31 };
/** RFC 1952, 2.3. */
const GZIP = { magic: 0x1f8b, flagsAt: 3, headerBytes: 10, trailerBytes: 8 };
const GZIP_FLAGS = { headerChecksum: 2, extra: 4, name: 8, comment: 16 };

/** Undoes a `Content-Encoding`. A stream that stops before its last block is a fault, since the rest may hold the price. */
export async function decompress(body: Buffer, contentEncoding: string, limit: BodyLimit): Promise<Buffer> {
  let bytes = body;
  for (const coding of contentEncoding.toLowerCase().split(',').reverse()) {
    bytes = await undoCoding(bytes, coding.trim(), limit);
  }
  return bytes;
}

async function undoCoding(bytes: Buffer, coding: string, limit: BodyLimit): Promise<Buffer> {
  switch (coding) {
    case 'gzip':
    case 'x-gzip':
      return gunzip(bytes, limit);
    case 'br':
      return (await decode(createBrotliDecompress(OPTIONS), bytes, limit)).output;
    case 'deflate':
      // Servers disagree on whether `deflate` has the zlib wrapper.
      return (await decode(hasZlibHeader(bytes) ? createInflate(OPTIONS) : createInflateRaw(OPTIONS), bytes, limit))
        .output;
    case 'zstd':
    case 'compress':
      throw new LoadError('interrupted', `The body is compressed with ${coding}, which was not asked for.`);
    default:
      // Servers also write `identity`, `none` or a charset here.
      return bytes;
  }
}

/**
 * zlib's own gunzip refuses two things that browsers accept: a whole stream without its trailer, and the text that a
 * caching plug-in appends after one. So the members are unwrapped here.
 */
async function gunzip(bytes: Buffer, limit: BodyLimit): Promise<Buffer> {
  if (bytes.length >= 2 && !opensLikeGzip(bytes)) throw garbled('it is not gzip');
  const members: Buffer[] = [];
  let [rest, room] = [bytes, limit.bytes];
  do {
    const deflated = rest.subarray(gzipHeaderLength(rest));
    const { output, consumed, isTruncated } = await decode(createInflateRaw(OPTIONS), deflated, limit, room);
    members.push(output);
    room -= output.length;
    if (isTruncated) break;
    const trailer = deflated.subarray(consumed, consumed + GZIP.trailerBytes);
    if (trailer.length === GZIP.trailerBytes && trailer.readUInt32LE() !== crc32(output)) {
      throw garbled('its checksum is wrong');
    }
    rest = deflated.subarray(consumed + GZIP.trailerBytes);
  } while (opensLikeGzip(rest));
  return members.length === 1 ? (members[0] as Buffer) : Buffer.concat(members);
}

function gzipHeaderLength(bytes: Buffer): number {
  const flags = bytes[GZIP.flagsAt] ?? 0;
  let length = GZIP.headerBytes;
  if (flags & GZIP_FLAGS.extra) length += 2 + (length + 2 <= bytes.length ? bytes.readUInt16LE(length) : 0);
  for (const text of [GZIP_FLAGS.name, GZIP_FLAGS.comment]) {
    if (flags & text) length = bytes.indexOf(0, length) + 1 || bytes.length;
  }
  return flags & GZIP_FLAGS.headerChecksum ? length + 2 : length;
}

/** Stops as soon as the output passes `room`. */
async function decode(
  decoder: Transform & Zlib,
  input: Buffer,
  limit: BodyLimit,
  room = limit.bytes,
): Promise<{ output: Buffer; consumed: number; isTruncated: boolean }> {
  if (input.length === 0) throw cutShort();
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of decoder.end(input)) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > room) break;
    }
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'Z_BUF_ERROR') throw garbled(code ?? 'it is damaged');
    throw cutShort();
  }
  if (size > room && !limit.truncate) throw tooLarge(limit.bytes);
  return {
    output: Buffer.concat(chunks, Math.min(size, room)),
    consumed: decoder.bytesWritten,
    isTruncated: size > room,
  };
}

function opensLikeGzip(bytes: Buffer): boolean {
  return bytes.length >= 2 && bytes.readUInt16BE() === GZIP.magic;
}

function hasZlibHeader(bytes: Buffer): boolean {
  const { methodMask, deflate, divisor } = ZLIB_HEADER;
  return bytes.length >= 2 && (bytes.readUInt8() & methodMask) === deflate && bytes.readUInt16BE() % divisor === 0;
}

function garbled(why: string): LoadError {
  return new LoadError('interrupted', `The body could not be decompressed (${why}).`);
}
