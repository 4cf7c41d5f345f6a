import type { Tally } from '../../output/tally.js';
import type { Step } from '../jobs/step.js';

/**
 * Drops the steps of jobs that an earlier process ended only because their host was failing, so that a resumed run
 * tries them again. It returns the remaining steps. The jobs' rows stay in `skipped`, since a dataset cannot be edited.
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
