import { expect, test } from 'vitest';
import { EXTRACTOR_VERSION } from '../../src/extract/version.js';
import { currentDigests, recordedDigests, unversionedChanges } from '../../tools/fixture/result-digests.js';

test("EXTRACTOR_VERSION rises whenever a fixture's result changes", () => {
  const [recorded, current] = [recordedDigests(), currentDigests(EXTRACTOR_VERSION)];
  expect(unversionedChanges(recorded, current), 'Raise EXTRACTOR_VERSION').toEqual([]);
  expect(current, 'Run "npm run fixture:digests"').toEqual(recorded);
});

test('a changed result needs a new version, and a new or edited fixture does not', () => {
  const same = { page: 'a', result: 'a' };
  const recorded = { extractorVersion: 1, fixtures: { same, changed: same, edited: same } };
  const fixtures = { same, changed: { page: 'a', result: 'b' }, edited: { page: 'b', result: 'b' }, added: same };
  expect(unversionedChanges(recorded, { extractorVersion: 1, fixtures })).toEqual(['changed']);
  expect(unversionedChanges(recorded, { extractorVersion: 2, fixtures })).toEqual([]);
});
