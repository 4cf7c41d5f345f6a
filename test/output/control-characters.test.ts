import { expect, test } from 'vitest';
import { csvFormat } from '../../src/output/csv.js';

test.each([
  ['Ket\0t\x1b[2Jle\x1a\x7f\x9b\u202e', 'Kett[2Jle'],
  ['one\vtwo\u2028three', 'one two three'],
  ['\0=1+1', "'=1+1"],
  ['two\nlines', '"two\nlines"'],
  [['a\x07', 'b'], 'a | b'],
])('%j is written to a CSV file as %j', (value, cell) => {
  expect(csvFormat({ value: (row) => row }).line(value)).toBe(`${cell}\r\n`);
});
