import { Actor } from 'apify';
import { InputError } from '../config/input-error.js';

/** Under pay-per-event pricing, the platform charges this event for each row of a run's default dataset. */
const ROW_EVENT = 'apify-default-dataset-item';
/** The SDK reads a limit of 0 as no limit. */
const SMALLEST_LIMIT_USD = 0.000001;
const USD_DECIMALS = 6;

/** What this run may be charged, and what for. */
export interface Budget {
  /** `Infinity` when the user set none. */
  limitUsd: number;
  rowUsd: number;
  /** All that was charged for other things than rows, such as the run's start. */
  feesUsd: number;
}

/** `null` unless the actor is paid for by the event. */
export function budgetOfRun(): Budget | null {
  const charging = Actor.getChargingManager();
  const { isPayPerEvent, maxTotalChargeUsd, perEventPrices } = charging.getPricingInfo();
  if (!isPayPerEvent) return null;
  const { [ROW_EVENT]: rowUsd = 0, ...fees } = perEventPrices;
  const feesUsd = Object.entries(fees).reduce(
    (sum, [event, usd]) => sum + usd * charging.getChargedEventCount(event),
    0,
  );
  return { limitUsd: maxTotalChargeUsd, rowUsd, feesUsd };
}

/** The rows that the whole run can pay for, those already stored included. */
export function affordableRows({ limitUsd, rowUsd, feesUsd }: Budget): number {
  if (rowUsd === 0) return Infinity;
  // 0.3 / 0.1 is just under 3 in floating point.
  return Math.max(0, Math.floor(Number(((limitUsd - feesUsd) / rowUsd).toFixed(USD_DECIMALS))));
}

/**
 * Throws if the rows exceed the cost limit. The SDK would store those that fit, and drop the others without an error.
 */
export function refuseUnaffordablePush(rows: number): void {
  if (Actor.getChargingManager().calculateMaxEventChargeCountWithinLimit(ROW_EVENT) >= rows) return;
  throw new Error('The cost limit has no room for rows that are ready. Resurrect the run with a higher limit.');
}

/**
 * A cost limit for each shard, since a run's limit does not cover the runs that it starts. Each pays the fees that this
 * run did. The rest buys rows, shared evenly among the shards that have shops.
 */
export function shareCostLimit(budget: Budget | null, hasShops: boolean[]): (number | undefined)[] {
  if (!budget || budget.limitUsd === Infinity) return hasShops.map(() => undefined);
  const { limitUsd, rowUsd, feesUsd } = budget;
  const working = hasShops.filter(Boolean).length;
  const allFeesUsd = feesUsd * (hasShops.length + 1);
  const rows = rowUsd === 0 ? working : affordableRows({ ...budget, feesUsd: allFeesUsd });
  if (rows < working || allFeesUsd > limitUsd) {
    const message = `The cost limit of $${limitUsd} is too low for ${hasShops.length} runs. Raise it, or ask for fewer.`;
    throw new InputError([{ key: 'parallelRuns', message }]);
  }
  let place = 0;
  return hasShops.map((isWorking) => {
    const ownRows = isWorking ? Math.floor(rows / working) + (place++ < rows % working ? 1 : 0) : 0;
    return Math.max(Number((feesUsd + ownRows * rowUsd).toFixed(USD_DECIMALS)), SMALLEST_LIMIT_USD);
  });
}
