export const DAY_MILLIS = 86_400_000;

/** Daily runs do not start on the same second, so a day counts as over a little early. */
const SCHEDULE_SLACK_MILLIS = 3_600_000;
const FEWEST_LASTING_RUNS = 3;
/** Longer than an outage over a long weekend. */
export const LASTING_DAYS = 4;

/** For how long runs have been finding the same thing. */
export interface Streak {
  since: string;
  runs: number;
  lastRunId: string;
}

/** Adds a run to a streak, or starts one. A run that commits twice counts once. */
export function extendStreak(streak: Streak | undefined, runId: string): Streak {
  if (!streak) return { since: new Date().toISOString(), runs: 1, lastRunId: runId };
  return { since: streak.since, runs: streak.runs + Number(streak.lastRunId !== runId), lastRunId: runId };
}

/**
 * Both runs and days are required, so that neither an hourly nor a weekly schedule mistakes one outage for a removal.
 */
export function hasLasted({ since, runs }: Streak, days = LASTING_DAYS): boolean {
  return runs >= FEWEST_LASTING_RUNS && Date.now() - Date.parse(since) >= days * DAY_MILLIS - SCHEDULE_SLACK_MILLIS;
}

export function isOlderThan(time: string, days: number): boolean {
  return Date.now() - Date.parse(time) > days * DAY_MILLIS;
}
