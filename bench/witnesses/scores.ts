import type { ProductRecord } from '../../src/index.js';

/** What became of one product page. `record` is absent unless it was accepted. */
export interface Trial {
  id: string;
  rightPrices: unknown[];
  record: ProductRecord | undefined;
}

/** The same pages, each on its own and with the rest of its shop. */
export interface Comparison {
  alone: Trial[];
  witnessed: Trial[];
}

export interface ShopScores {
  stripped: Comparison;
  stale: Comparison;
}

export function isRight({ record, rightPrices }: Trial): boolean {
  return !!record?.price && rightPrices.some((price) => Number(price) === Number(record.price));
}

export function isWrong(trial: Trial): boolean {
  return !!trial.record?.price && !isRight(trial);
}

export function cellsOf({ alone, witnessed }: Comparison): string[] {
  const usable = (trials: Trial[]): string =>
    trials.length === 0 ? '' : `${((100 * trials.filter(isRight).length) / trials.length).toFixed(1)}%`;
  const wrong = (trials: Trial[]): string => String(trials.filter(isWrong).length);
  const settled = witnessed.filter(({ record }) => record?.settledBy);
  const settledRight = `${settled.filter(isRight).length} of ${settled.length}`;
  return [String(witnessed.length), usable(alone), wrong(alone), usable(witnessed), wrong(witnessed), settledRight];
}
