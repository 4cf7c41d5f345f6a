import type { OutcomeName } from '../../model/outcome.js';
import type { Progress } from './crawl-host.js';

const RATE_WINDOW_MILLIS = 60_000;

export class ProgressMeter {
  private readonly samples: { at: number; pages: number }[] = [];

  measure(outcomes: Record<OutcomeName, number>, pending: number): Progress {
    const now = { at: performance.now(), pages: countPages(outcomes) };
    this.samples.push(now);
    while ((this.samples[0]?.at ?? now.at) < now.at - RATE_WINDOW_MILLIS) this.samples.shift();
    const [first = now] = this.samples;
    return {
      pages: now.pages,
      products: outcomes.accepted + outcomes.quarantined,
      quarantined: outcomes.quarantined,
      pending,
      pagesPerSecond: first === now ? 0 : (1000 * (now.pages - first.pages)) / (now.at - first.at),
      outcomes: { ...outcomes },
    };
  }
}

export function countPages(outcomes: Record<OutcomeName, number>): number {
  return Object.values(outcomes).reduce((sum, count) => sum + count);
}
