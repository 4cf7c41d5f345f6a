import type { DepthReport } from '../../output/summary.js';
import type { Start } from '../jobs/job.js';
import type { CrawlParts } from '../visit/crawl-parts.js';

const NO_VARIANTS_ON_CARDS = 'Cards do not list variants, which "variants": "rows" needs.';
const NO_CARDS = 'No feed was found, and no list of cards with clear prices.';

/**
 * How each start URL is being read, and why. It is kept in the ledger, so that a resumed run does not use a feed or
 * cards that were already rejected.
 */
export class DepthLog {
  constructor(private readonly parts: CrawlParts) {}

  of({ inputUrl }: Start): DepthReport | undefined {
    return this.parts.notes.depthOf(inputUrl);
  }

  /** An earlier reason, such as why the feed was not used, stays in front. */
  add(start: Start, readFrom: DepthReport['readFrom'], samples: number, reason: string | null): void {
    const { state, redact } = this.parts;
    const { inputUrl } = start;
    const reasons = [this.of(start)?.reason, reason && redact(reason)].filter(Boolean);
    const report = { host: new URL(inputUrl).host, inputUrl, readFrom, samples, reason: reasons.join(' ') || null };
    state.addStep({ done: `depth ${inputUrl}`, notes: [{ kind: 'depth', report }] });
  }

  isByPages(start: Start): boolean {
    return this.parts.input.variants === 'rows' || this.of(start)?.readFrom === 'page';
  }

  /**
   * Called at the end of the run for each start URL that gave products. It adds a note if none came from a feed or a
   * card.
   */
  conclude(start: Start): void {
    const { readFrom = 'card', samples = 0 } = this.of(start) ?? {};
    if (readFrom === 'card' && samples === 0)
      this.add(start, 'page', 0, this.parts.input.variants === 'rows' ? NO_VARIANTS_ON_CARDS : NO_CARDS);
  }
}
