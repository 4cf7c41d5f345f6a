import { type Conventions, learnConventions, type Sample } from '../../listing/conventions.js';
import { findPriceDifference, findStockDifference, findVariantDifference } from '../../listing/sampling.js';
import { type RecordSettings, readSummary } from '../../listing/summary-record.js';
import { isProductOutcome, type PageOutcome } from '../../model/outcome.js';
import type { ProductSummary } from '../../model/product-summary.js';
import { patternOf } from '../discovery/url-patterns.js';

/** A busy shop sells out of something while it is being read, so one sample in this many may differ in stock or be gone. */
const SAMPLES_PER_SELL_OUT = 25;

/** The URL pattern by which samples are grouped. All URLs of a feed have one pattern, while cards may have several. */
export function addressPatternOf({ source, url }: ProductSummary): string {
  return source === 'card' ? patternOf(new URL(url)) : '';
}

/** What the sampled pages of one feed, or of one site's cards, have shown so far. */
export class SampleCheck {
  /** The pages that gave a sure price. */
  size = 0;
  private readonly byPattern = new Map<string, Sample[]>();
  private readonly gone: ProductSummary[] = [];

  constructor(private readonly settings: RecordSettings) {}

  hasPattern(pattern: string): boolean {
    return this.byPattern.has(pattern);
  }

  /** Tells whether the page counts. One that is in doubt, or that shows no price, can neither confirm nor contradict. */
  add(summary: ProductSummary, outcome: PageOutcome | null): boolean {
    if (outcome?.outcome === 'gone') this.gone.push(summary);
    if (!outcome || !isProductOutcome(outcome) || outcome.record.price === null) return false;
    if (outcome.outcome !== 'accepted' && outcome.priceJump === undefined) return false;
    const pattern = addressPatternOf(summary);
    this.byPattern.set(pattern, [...(this.byPattern.get(pattern) ?? []), { summary, record: outcome.record }]);
    this.size++;
    return true;
  }

  /** How the pages contradict the summaries, as the end of a sentence. `planned` is the size that the sample will have. */
  findDifference(planned: number): string | null {
    // One dead link is tolerated on a listing, where that is common, but not in a feed, which comes from the shop's
    // database.
    const sellOuts = this.gone
      .filter((summary) => this.hasPattern(addressPatternOf(summary)))
      .slice(this.gone[0]?.source === 'card' ? 1 : 0)
      .map(({ url }) => `lists ${url}, which is gone (perhaps a stale cache)`);
    for (const samples of this.byPattern.values()) {
      const conventions = learnConventions(samples);
      for (const { summary, record: page } of samples) {
        const { record } = readSummary(summary, conventions, this.settings);
        const difference =
          findPriceDifference(record, page) ??
          (this.settings.variants === 'rows' ? findVariantDifference(record, page) : null);
        if (difference) return difference;
        const stockDifference = findStockDifference(record, page);
        if (stockDifference) sellOuts.push(stockDifference);
      }
    }
    return sellOuts[Math.floor(planned / SAMPLES_PER_SELL_OUT)] ?? null;
  }

  /** The conventions for each pattern of address from which the samples' own ids could be made. */
  usablePatterns(): Map<string, Conventions> {
    const usable = new Map<string, Conventions>();
    for (const [pattern, samples] of this.byPattern) {
      const conventions = learnConventions(samples);
      const hasOwnId = ({ summary, record }: Sample): boolean =>
        readSummary(summary, conventions, this.settings).record.id === record.id;
      if (samples.every(hasOwnId)) usable.set(pattern, conventions);
    }
    if (usable.size === this.byPattern.size) return usable;
    // On a site whose ids do not always follow its addresses, one sample that fits may be chance.
    return new Map([...usable].filter(([pattern]) => (this.byPattern.get(pattern)?.length ?? 0) > 1));
  }
}
