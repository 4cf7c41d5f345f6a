import type { WeightTable } from './write-weights.js';

export type SignValues = Record<string, number>;

/** One choice among options. A yes-or-no question is a choice between its signs and no signs at all. */
export interface Example {
  /** An option scores as the best of its appearances on the page. */
  options: { appearances: SignValues[]; isRight: boolean }[];
  weight: number;
}

const STEPS = 200;
const ADAM = { rate: 0.12, momentum: 0.9, memory: 0.999, floor: 1e-8 } as const;
/** How many examples' worth of pull the expected weights have: the inverse of a prior's variance. */
const PENALTY = 0.5;

/** The signs that are present: their places among the weights, and their values. */
interface Sparse {
  indexes: number[];
  values: number[];
}

/** Multinomial logistic regression with a squared penalty, by projected gradient descent. It uses no randomness. */
export function fitModel(examples: Example[], expected: WeightTable): WeightTable {
  const names = Object.keys(expected);
  const start = Object.values(expected);
  const toSparse = (signs: SignValues): Sparse => {
    const present = names.filter((name) => signs[name]);
    return { indexes: present.map((name) => names.indexOf(name)), values: present.map((name) => signs[name]) };
  };
  const data = examples
    .filter(({ options }) => options.some(({ isRight }) => isRight) && options.some(({ isRight }) => !isRight))
    .map(({ options, weight }) => ({
      weight,
      options: options.map(({ appearances, isRight }) => ({ isRight, appearances: appearances.map(toSparse) })),
    }));
  const weights = Float64Array.from(start);
  const [mean, variance] = [new Float64Array(names.length), new Float64Array(names.length)];
  for (let step = 1; step <= STEPS; step++) {
    const gradient = weights.map((weight, index) => PENALTY * (weight - (start[index] as number)));
    for (const { options, weight } of data) addGradient(gradient, options, weight, weights);
    const rate = ADAM.rate * (1 - step / (STEPS + 1));
    for (const [index, slope] of gradient.entries()) {
      mean[index] = ADAM.momentum * (mean[index] as number) + (1 - ADAM.momentum) * slope;
      variance[index] = ADAM.memory * (variance[index] as number) + (1 - ADAM.memory) * slope ** 2;
      const spread = Math.sqrt((variance[index] as number) / (1 - ADAM.memory ** step)) + ADAM.floor;
      const moved =
        (weights[index] as number) - (rate * (mean[index] as number)) / (1 - ADAM.momentum ** step) / spread;
      const isFree = names[index]?.endsWith('always');
      weights[index] = isFree || moved * (start[index] as number) > 0 ? moved : 0;
    }
  }
  return Object.fromEntries(
    names.map((name, index) => [name, Math.round(100 * (weights[index] as number)) / 100 || 0]),
  );
}

/** The gradient of minus the log of the probability that one of the right options is chosen. */
function addGradient(
  gradient: Float64Array,
  options: { appearances: Sparse[]; isRight: boolean }[],
  weight: number,
  weights: Float64Array,
): void {
  let [all, right] = [0, 0];
  const scored = options.map(({ appearances, isRight }) => {
    let [best, bestScore] = [appearances[0] as Sparse, -Infinity];
    for (const signs of appearances) {
      let score = 0;
      const { indexes, values } = signs;
      for (let at = 0; at < indexes.length; at++) score += weights[indexes[at]] * values[at];
      if (score <= bestScore) continue;
      best = signs;
      bestScore = score;
    }
    const odds = Math.exp(bestScore);
    all += odds;
    if (isRight) right += odds;
    return { signs: best, odds, isRight };
  });
  for (const { signs, odds, isRight } of scored) {
    const excess = weight * (odds / all - (isRight ? odds / right : 0));
    for (let at = 0; at < signs.indexes.length; at++) gradient[signs.indexes[at]] += excess * signs.values[at];
  }
}

export function yesOrNo(signs: SignValues, isYes: boolean, weight: number): Example {
  const options = [
    { appearances: [signs], isRight: isYes },
    { appearances: [{}], isRight: !isYes },
  ];
  return { options, weight };
}

/** Only the signs that are present, as numbers. */
export function valuesOf(signs: object, prefix = ''): SignValues {
  return Object.fromEntries(
    Object.entries(signs).flatMap(([name, value]) => (value ? [[prefix + name, Number(value)]] : [])),
  );
}
