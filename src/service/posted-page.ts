import type { IncomingMessage } from 'node:http';
import { PAGE_LIMITS } from '../model/limits.js';
import { ServiceError } from './service-error.js';

/**
 * The most bytes that the body can have. It throws, before a byte is read, if the headers show the body to be unusable.
 */
export function expectedBytes({ headers }: IncomingMessage): number {
  if ((headers['content-encoding'] ?? 'identity') !== 'identity') {
    throw new ServiceError('unsupported-encoding', 'Post the HTML without compression.');
  }
  if (/^(multipart\/|application\/json\b)/i.test(headers['content-type'] ?? '')) {
    throw new ServiceError('bad-request', 'Post the HTML itself as the body, not within a form or JSON.');
  }
  const bytes = Number(headers['content-length'] ?? PAGE_LIMITS.bytes);
  if (bytes > PAGE_LIMITS.bytes) throw bodyTooLarge();
  return bytes;
}

export async function readPostedPage(incoming: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    // Destroying the request would close the socket before the refusal is sent.
    for await (const chunk of incoming.iterator({ destroyOnReturn: false })) {
      length += chunk.length;
      if (length > PAGE_LIMITS.bytes) break;
      chunks.push(chunk);
    }
  } catch {
    throw new ServiceError('bad-request', 'The body stopped before its end.');
  }
  if (length > PAGE_LIMITS.bytes) throw bodyTooLarge();
  if (length === 0)
    throw new ServiceError('bad-request', "The body is empty. Post the page's HTML, or use GET to have it loaded.");
  return Buffer.concat(chunks, length);
}

function bodyTooLarge(): ServiceError {
  return new ServiceError('too-large', `A page may have at most ${PAGE_LIMITS.bytes.toLocaleString('en')} bytes.`);
}
