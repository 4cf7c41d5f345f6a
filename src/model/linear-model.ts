/** The features of one thing for a linear model. Each sign is a boolean, or a number roughly between 0 and 1. */
export type Signs<Name extends string> = Record<Name, number | boolean>;

/** The sum of the signs, each times its weight: the log of the odds. */
export function weigh<Name extends string>(signs: Signs<Name>, weights: Record<Name, number>): number {
  let sum = 0;
  for (const name in weights) if (signs[name]) sum += weights[name] * Number(signs[name]);
  return sum;
}

export function toProbability(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}
