import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonLine, printable } from '../../src/terminal/terminal-text.js';

test('escape sequences, line breaks and direction overrides are shown, not obeyed', () => {
  expect(printable('Café\u001b[2J\r\nnew\u009b\u202e')).toBe('Café\\u001b[2J new\\u009b\\u202e');
});

test('a line of JSON holds no control character and keeps its value', () => {
  fc.assert(
    fc.property(
      fc.string({ unit: fc.integer({ min: 0, max: 0xff }).map((code) => String.fromCharCode(code)) }),
      (name) => {
        expect(jsonLine({ name })).toMatch(/^\P{Cc}*\n$/u);
        expect(JSON.parse(jsonLine({ name }))).toEqual({ name });
      },
    ),
    { seed: 1 },
  );
});
