import { type Conventions, learnConventions, type Sample } from '../../listing/conventions.js';
import {
  FEWEST_SAMPLES,
  findDifference,
  findVariantDifference,
  sampleKindOf,
  sampleOrderOf,
  sampleSizeFor,
} from '../../listing/sampling.js';
import { isClear, readSummary } from '../../listing/summary-record.js';
import { isProductOutcome, type PageOutcome } from '../../model/outcome.js';
import type { ProductSummary } from '../../model/product-summary.js';
import { patternOf } from '../discovery/url-patterns.js';
import type { Job } from '../jobs/job.js';
import type { CrawlParts } from '../visit/crawl-parts.js';
import { type AwaitedJobs, Interrupted } from './awaited-jobs.js';
import { HeldSummaries } from './held-summaries.js';
import { storeSummary } from './store-summary.js';

/** Pages that say nothing, being quarantined or unreachable, are replaced until this many times the sample is spent. */
const MOST_TRIES_PER_SAMPLE = 3;

/**
 * The products of one feed, or of one start URL's cards. They are held until a sample of their pages agrees with them,
 * and only then stored. A large shop takes several rounds of that.
 */
export class CheckedReading {
  private held = new HeldSummaries();
  /** For each held product, its kind and the pattern of its address. */
  private traits: { kind: string; pattern: string }[] = [];
  private readonly samples: Sample[] = [];
  /** An id can be made from an address only if a page has shown how, for addresses of its pattern. */
  private readonly sampledPatterns = new Set<string>();
  private clearCount = 0;

  constructor(
    private readonly parts: CrawlParts,
    private readonly awaited: AwaitedJobs,
    /** The job that loads a product's page. */
    private readonly jobOf: (url: string) => Job,
  ) {}

  get waiting(): Pick<HeldSummaries, 'size' | 'bytes'> {
    return this.held;
  }

  get sampleCount(): number {
    return this.samples.length;
  }

  /** A product whose summary is unclear has its page loaded at once. So has one that robots.txt forbids, to say so. */
  add(summaries: ProductSummary[]): void {
    const { state, robots } = this.parts;
    const clear: ProductSummary[] = [];
    for (const summary of summaries) {
      const [job, url] = [this.jobOf(summary.url), new URL(summary.url)];
      if (state.isKnown(job)) continue;
      if (isClear(summary) && !robots.denial(url)) {
        const pattern = summary.source === 'card' ? patternOf(url, new Set()) : '';
        this.traits.push({ kind: `${sampleKindOf(summary)} ${pattern}`, pattern });
        clear.push(summary);
      } else state.enqueue(job);
    }
    this.held.add(clear);
    this.clearCount += clear.length;
  }

  /** Samples what is held, and stores it. If it cannot be trusted, stores nothing and gives the end of a sentence that says why. */
  async confirmAndStore(): Promise<string | null> {
    const { held, traits } = this;
    [this.held, this.traits] = [new HeldSummaries(), []];
    const objection = await this.sample(held, traits);
    if (objection) return objection;
    const conventions = learnConventions(this.samples);
    let place = 0;
    for (const summary of held) {
      if (this.parts.state.isStopped) throw new Interrupted();
      const job = this.jobOf(summary.url);
      if (this.sampledPatterns.has(traits[place++]?.pattern ?? ''))
        await storeSummary(this.parts, job, summary, conventions);
      else this.parts.state.enqueue(job);
    }
    return null;
  }

  private async sample(held: HeldSummaries, traits: CheckedReading['traits']): Promise<string | null> {
    const order = sampleOrderOf(
      traits.map(({ kind }) => kind),
      Math.random(),
    );
    const wanted = sampleSizeFor(this.clearCount);
    const kinds = new Set(traits.filter(({ pattern }) => !this.sampledPatterns.has(pattern)).map(({ kind }) => kind));
    // The kinds take turns in the order, so its opening has one of each.
    let lacking = Math.max(wanted - this.samples.length, kinds.size);
    const places = order.slice(0, MOST_TRIES_PER_SAMPLE * lacking);
    let isCutShort = false;
    while (lacking > 0 && places.length > 0 && !isCutShort) {
      // A few at a time, so that a feed which is wrong throughout costs no more than that.
      const turn = places.splice(0, Math.min(lacking, this.samples.length < FEWEST_SAMPLES ? FEWEST_SAMPLES : lacking));
      const summaries = turn.map((place) => held.at(place));
      const outcomes = await Promise.all(summaries.map(({ url }) => this.awaited.openPage(this.jobOf(url))));
      for (const [at, outcome] of outcomes.entries()) {
        const summary = summaries[at] as ProductSummary;
        if (outcome?.outcome === 'gone') return `lists ${summary.url}, which is gone (perhaps a stale cache)`;
        if (!this.keepSample(summary, outcome)) continue;
        this.sampledPatterns.add(traits[turn[at] as number]?.pattern ?? '');
        lacking--;
      }
      const difference = this.findDifference(learnConventions(this.samples));
      if (difference) return difference;
      isCutShort = this.parts.state.stopReason !== 'finished';
    }
    if (this.samples.length >= Math.min(wanted, FEWEST_SAMPLES)) return null;
    if (isCutShort) throw new Interrupted();
    return 'could not be checked, since too few sampled pages gave a sure price';
  }

  /** A page that is in doubt, or that shows no price, can neither confirm nor contradict. */
  private keepSample(summary: ProductSummary, outcome: PageOutcome | null): boolean {
    if (!outcome || !isProductOutcome(outcome)) return false;
    const isSure = (outcome.outcome === 'accepted' || outcome.priceJump !== undefined) && outcome.record.price !== null;
    if (isSure) this.samples.push({ summary, record: outcome.record });
    return isSure;
  }

  private findDifference(conventions: Conventions): string | null {
    const { input } = this.parts;
    for (const { summary, record: page } of this.samples) {
      const { record } = readSummary(summary, conventions, input);
      const difference =
        findDifference(record, page) ?? (input.variants === 'rows' ? findVariantDifference(record, page) : null);
      if (difference) return difference;
    }
    return null;
  }
}
