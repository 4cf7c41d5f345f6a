import { expect, test } from 'vitest';
import { EXPECTED_WEIGHTS } from '../../bench/accuracy/fit/expected-weights.js';
import { fitModel, yesOrNo } from '../../bench/accuracy/fit/fit-model.js';
import { FOLDS, fitByFold, foldOf } from '../../bench/accuracy/fit/fit-weights.js';
import { FITTED_WEIGHTS } from '../../src/model/fitted-weights.js';

const repeated = (count, example) => Array.from({ length: count }, () => example);

test('a fit recovers the odds in its examples', () => {
  const examples = [
    ...repeated(500, yesOrNo({ always: 1 }, true, 1)),
    ...repeated(500, yesOrNo({ always: 1 }, false, 1)),
    ...repeated(900, yesOrNo({ always: 1, good: 1 }, true, 1)),
    ...repeated(100, yesOrNo({ always: 1, good: 1 }, false, 1)),
  ];
  const { always, good, unseen } = fitModel(examples, { always: 1, good: 1, unseen: -2 });
  expect(always).toBeCloseTo(0, 1);
  expect(good).toBeCloseTo(Math.log(9), 1);
  expect(unseen).toBe(-2);
});

test('no weight changes its direction', () => {
  expect(fitModel(repeated(100, yesOrNo({ good: 1 }, false, 1)), { good: 1 })).toEqual({ good: 0 });
});

test("a fold's fit sees no page of that fold's shops, and every invented one", () => {
  const rows = [...Array.from({ length: 60 }, (_, index) => ({ shop: `shop-${index % 30}` })), { shop: null }];
  const seen = fitByFold(rows, (training) => new Set(training.map(({ shop }) => shop)));
  for (const row of rows) {
    const missing = seen.flatMap((shops, fold) => (shops.has(row.shop) ? [] : [fold]));
    expect(missing).toEqual(row.shop === null ? [] : [foldOf(row)]);
  }
  expect(seen[FOLDS].size).toBe(31);
});

test('the committed weights are for the signs that the fit knows', () => {
  for (const [model, expected] of Object.entries(EXPECTED_WEIGHTS))
    expect(Object.keys(FITTED_WEIGHTS[model])).toEqual(Object.keys(expected));
});
