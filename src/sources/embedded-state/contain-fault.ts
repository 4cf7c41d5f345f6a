import { LimitExceeded } from '../../model/limits.js';

const NOTE = 'A piece of embedded state has an unexpected form and was left out.';

/**
 * Runs `read`, and turns an error into a note, so that one odd object does not fail the page. State can hold anything:
 * even `String(value)` throws on `{"toString":1}`.
 */
export function containFault<Result>(notes: string[], read: () => Result): Result | null {
  try {
    return read();
  } catch (error) {
    if (error instanceof LimitExceeded) throw error;
    if (!notes.includes(NOTE)) notes.push(NOTE);
    return null;
  }
}
