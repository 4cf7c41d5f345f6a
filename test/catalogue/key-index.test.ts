import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KeyIndex } from '../../src/catalogue/state/key-index.js';

test('a key index answers as a Map does', () => {
  const entries = fc.array(fc.tuple(fc.string({ maxLength: 2 }), fc.nat(1_000_000)), { maxLength: 300, size: 'max' });
  const property = fc.property(entries, (pairs) => {
    const index = new KeyIndex();
    for (const [key, value] of pairs) index.set(key, value);
    const map = new Map(pairs);
    expect([...map.keys(), 'absent'].map((key) => index.get(key))).toEqual([...map.values(), undefined]);
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});
