import type { Probe } from '../../catalogue/monitor.js';
import type { Job } from '../jobs/job.js';
import type { RunState } from './run-state.js';

/** Lets the catalogue ask for pages through the crawl, so that robots.txt, the host's rate and the browser all apply. */
export function probeThrough(state: RunState, untilEmpty: () => Promise<void>): Probe {
  let count = 0;
  return async (requests) => {
    const jobs = requests.map((request): Job => ({ ...request, kind: 'recheck', key: `probe ${count++}`, probe: {} }));
    for (const job of jobs) state.enqueue(job);
    await untilEmpty();
    return jobs.map(({ probe }) => probe?.answer);
  };
}
