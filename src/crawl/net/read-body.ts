import type { IncomingMessage } from 'node:http';
import { pipeline, type Readable, type Transform } from 'node:stream';
import { constants, createBrotliDecompress, createGunzip, createInflate, createInflateRaw } from 'node:zlib';
import { LoadError } from './load-error.js';
import { Semaphore } from './semaphore.js';

export interface BodyLimit {
  /** After decompression. */
  bytes: number;
  /** Keep what fits instead of refusing the body. */
  truncate?: boolean;
}

/** A hundred bodies at the limit would fill the memory. Once they hold this much in all, only a few may go on. */
const SHARED_BYTES = 64 * 1024 * 1024;
const BODIES_PAST_SHARE = 4;
/** Browsers accept a stream that lacks its trailer, and some servers send one. */
const LENIENT = { finishFlush: constants.Z_SYNC_FLUSH, chunkSize: 64 * 1024 };
const ZLIB_HEADER_METHOD = 8;

export class BodyReader {
  private heldBytes = 0;
  private readonly pastShare = new Semaphore(BODIES_PAST_SHARE);

  /** Stops the download as soon as the limit is passed. */
  async read(response: IncomingMessage, limit: BodyLimit): Promise<Buffer> {
    const chunks: Buffer[] = [];
    let size = 0;
    let isPastShare = false;
    try {
      for await (const chunk of await decompressed(response)) {
        chunks.push(chunk);
        size += chunk.length;
        this.heldBytes += chunk.length;
        if (size > limit.bytes) {
          if (limit.truncate) return Buffer.concat(chunks, limit.bytes);
          throw tooLarge(limit.bytes);
        }
        if (this.heldBytes > SHARED_BYTES && !isPastShare) {
          isPastShare = true;
          await this.pastShare.enter();
        }
      }
      return Buffer.concat(chunks, size);
    } finally {
      this.heldBytes -= size;
      if (isPastShare) this.pastShare.leave();
    }
  }
}

export function tooLarge(limitBytes: number): LoadError {
  return new LoadError('too-large', `It is too large: past the limit of ${limitBytes / 2 ** 20} MB, decompressed.`);
}

async function decompressed(response: IncomingMessage): Promise<Readable> {
  const decoder = await decoderFor(response);
  // Whoever reads the last stream gets the errors of both.
  return decoder ? pipeline(response, decoder, () => {}) : response;
}

async function decoderFor(response: IncomingMessage): Promise<Transform | null> {
  switch (response.headers['content-encoding']?.trim().toLowerCase()) {
    case 'gzip':
    case 'x-gzip':
      return createGunzip(LENIENT);
    case 'br':
      return createBrotliDecompress({ ...LENIENT, finishFlush: constants.BROTLI_OPERATION_FLUSH });
    case 'deflate':
      // Servers disagree on whether `deflate` has the zlib wrapper.
      return ((await firstByte(response)) & 0x0f) === ZLIB_HEADER_METHOD
        ? createInflate(LENIENT)
        : createInflateRaw(LENIENT);
    default:
      return null;
  }
}

async function firstByte(response: IncomingMessage): Promise<number> {
  await new Promise((resolve) => response.once('readable', resolve).once('close', resolve));
  const chunk: Buffer | null = response.read();
  if (chunk) response.unshift(chunk);
  return chunk?.[0] ?? 0;
}
