import { FEWEST_SAMPLES, sampleKindOf, sampleOrderOf, sampleSizeFor } from '../../listing/sampling.js';
import { isClear } from '../../listing/summary-record.js';
import type { ProductSummary } from '../../model/product-summary.js';
import type { Job } from '../jobs/job.js';
import type { CrawlParts } from '../visit/crawl-parts.js';
import { type AwaitedJobs, Interrupted } from './awaited-jobs.js';
import { HeldSummaries } from './held-summaries.js';
import { addressPatternOf, SampleCheck } from './sample-check.js';
import { storeSummary } from './store-summary.js';

/** Sampled pages that are quarantined or unreachable are replaced, up to this many times the sample's size. */
const MOST_TRIES_PER_SAMPLE = 3;

/** The products that wait for one sample. */
class Round {
  readonly summaries = new HeldSummaries();
  readonly urls: string[] = [];
  /** For each summary, its kind of product together with the pattern of its address. */
  readonly kinds: string[] = [];
  /** Those of the kinds whose pattern no earlier round has sampled. */
  readonly newKinds = new Set<string>();
}

/**
 * The products of one feed, or of one site's cards. They are held until a sample of their pages agrees with them, and
 * only then stored. A large shop takes several rounds of that.
 */
export class CheckedReading {
  private round = new Round();
  private readonly check: SampleCheck;
  private clearCount = 0;

  constructor(
    private readonly parts: CrawlParts,
    private readonly awaited: AwaitedJobs,
    /** The job that loads a product's page. */
    private readonly jobOf: (url: string) => Job,
  ) {
    this.check = new SampleCheck(parts.input);
  }

  get waiting(): Pick<HeldSummaries, 'size' | 'bytes'> {
    return this.round.summaries;
  }

  get sampleCount(): number {
    return this.check.size;
  }

  /**
   * Holds the clear summaries for sampling. An unclear one is queued as a page instead. So is one that robots.txt
   * forbids, so that it gets its row in `skipped`.
   */
  add(summaries: ProductSummary[]): void {
    const { state, robots } = this.parts;
    const clear: ProductSummary[] = [];
    for (const summary of summaries) {
      const job = this.jobOf(summary.url);
      if (state.isKnown(job)) continue;
      if (isClear(summary) && !robots.denial(new URL(summary.url))) clear.push(summary);
      else state.enqueue(job);
    }
    for (const summary of clear) {
      const pattern = addressPatternOf(summary);
      const kind = `${sampleKindOf(summary)} ${pattern}`;
      this.round.urls.push(summary.url);
      this.round.kinds.push(kind);
      if (!this.check.hasPattern(pattern)) this.round.newKinds.add(kind);
    }
    this.round.summaries.add(clear);
    this.clearCount += clear.length;
  }

  /**
   * Checks the held summaries against a sample of their pages, and stores them. If they cannot be trusted, it stores
   * nothing and returns the reason, worded to follow "The feed".
   */
  async confirmAndStore(otherObjection?: () => string | undefined): Promise<string | null> {
    const { round } = this;
    this.round = new Round();
    if (round.summaries.size === 0) return null;
    const objection = otherObjection?.() ?? (await this.sample(round)) ?? otherObjection?.();
    if (objection) return objection;
    const usable = this.check.usablePatterns();
    if (usable.size === 0 && this.check.size > 0)
      return 'has addresses from which the ids of its products cannot be told';
    for (const summary of round.summaries) {
      if (this.parts.state.isStopped) throw new Interrupted();
      const [job, conventions] = [this.jobOf(summary.url), usable.get(addressPatternOf(summary))];
      if (conventions) await storeSummary(this.parts, job, summary, conventions);
      else this.parts.state.enqueue(job);
    }
    return null;
  }

  private async sample({ summaries, urls, kinds, newKinds }: Round): Promise<string | null> {
    const { check } = this;
    const planned = sampleSizeFor(this.clearCount);
    // The order alternates between kinds of product, so its first entries include one of each.
    let lacking = Math.max(planned - check.size, newKinds.size);
    let tries = MOST_TRIES_PER_SAMPLE * lacking;
    let places = sampleOrderOf(kinds, Math.random());
    let isCutShort = false;
    while (lacking > 0 && tries > 0 && !isCutShort) {
      // Another start URL may have led to the same products meanwhile.
      places = places.filter((place) => !this.parts.state.isKnown(this.jobOf(urls[place] as string)));
      // Every product has had its page loaded, so none rests on the sample.
      if (places.length === 0) return null;
      // The first batch is small, so that a feed that is wrong throughout costs only a few requests.
      const turn = places.splice(0, Math.min(lacking, tries, check.size === 0 ? FEWEST_SAMPLES : Infinity));
      tries -= turn.length;
      const chosen = turn.map((place) => summaries.at(place));
      const outcomes = await Promise.all(chosen.map(({ url }) => this.awaited.openPage(this.jobOf(url))));
      for (const [at, summary] of chosen.entries()) if (check.add(summary, outcomes[at] ?? null)) lacking--;
      const difference = check.findDifference(planned);
      if (difference) return difference;
      isCutShort = this.parts.state.stopReason !== 'finished';
    }
    if (check.size >= Math.min(planned, FEWEST_SAMPLES)) return null;
    if (isCutShort) throw new Interrupted();
    return 'could not be checked, since too few sampled pages gave a sure price';
  }
}
