import { LimitExceeded } from '../../model/limits.js';

const NOTE = 'A piece of embedded state has an unexpected form and was left out.';

/** State is written by strangers, and even `String(value)` throws on `{"toString":1}`. A fault costs only its object. */
export function containFault<Result>(notes: string[], read: () => Result): Result | null {
  try {
    return read();
  } catch (error) {
    if (error instanceof LimitExceeded) throw error;
    if (!notes.includes(NOTE)) notes.push(NOTE);
    return null;
  }
}
