import type { Tally } from '../../output/tally.js';
import type { Step } from '../jobs/step.js';

/**
 * Takes back the jobs that an earlier process ended only because their host was in trouble, so that a resumed run asks
 * for them. Gives the steps that stand. The rows in `skipped` stay, since a dataset cannot be edited.
 */
export function reopenGivenUpJobs(steps: Step[], tally: Tally): Step[] {
  const hosts = new Set<string>();
  for (const { givenUp } of steps) {
    if (!givenUp) continue;
    hosts.add(givenUp.host);
    if (givenUp.counted) tally.removeSkipped(givenUp.counted);
  }
  if (hosts.size === 0) return steps;
  return steps
    .filter(({ givenUp }) => !givenUp)
    .map((step) => ({
      ...step,
      notes: step.notes?.filter((note) => note.kind !== 'blockedHost' || !hosts.has(note.host)),
    }));
}
