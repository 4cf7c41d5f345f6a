import { createHash } from 'node:crypto';

const DIGEST_LENGTH = 20;

/** A short, stable name for any text, made of characters that storage keys allow. */
export function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, DIGEST_LENGTH);
}
