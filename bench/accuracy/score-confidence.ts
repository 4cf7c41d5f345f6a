export interface RatedPrice {
  confidence: number;
  isRight: boolean;
}

/** The confidence from which a price should need no second look. */
export const SURE = 0.95;
const BINS = 10;

/** Over ten equal bins of confidence: how far the number of right prices is from the summed confidence, per price. */
export function calibrationError(prices: RatedPrice[]): number | null {
  const gaps = new Array<number>(BINS).fill(0);
  for (const { confidence, isRight } of prices) {
    const bin = Math.min(BINS - 1, Math.floor(confidence * BINS));
    gaps[bin] = (gaps[bin] as number) + Number(isRight) - confidence;
  }
  return prices.length === 0 ? null : gaps.reduce((sum, gap) => sum + Math.abs(gap), 0) / prices.length;
}
