import { Tokenizer } from 'htmlparser2';

interface Position {
  buffer: string;
  /** The buffer's position in the whole text. */
  offset: number;
  index: number;
}

/**
 * htmlparser2 steps through text and attribute values one character at a time; this jumps with a native
 * search. It replaces a private method, so a test compares the two trees.
 */
export class JumpingTokenizer extends Tokenizer {}

Object.defineProperty(JumpingTokenizer.prototype, 'fastForwardTo', {
  value(this: Position, code: number): boolean {
    const found = this.buffer.indexOf(String.fromCharCode(code), this.index + 1 - this.offset);
    this.index = this.offset + (found === -1 ? this.buffer.length - 1 : found);
    return found !== -1;
  },
});
