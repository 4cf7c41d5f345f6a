import { shopOfRequest } from '../../catalogue/state/known-shops.js';
import { ProfileStore } from '../../catalogue/state/profile-store.js';
import type { Settings } from '../../config/input.js';
import type { CrawlReading, ReadingTask } from '../../extract/read-for-crawl.js';
import { siteOf } from '../../identity/shop.js';
import type { PageRequest, ProductOutcome } from '../../model/outcome.js';
import {
  type LayoutFact,
  type LearnedLayout,
  PROFILE_VERSION,
  type PriceElsewhere,
  type ShopObservation,
  type StyleSheet,
} from '../../model/shop-profile.js';
import type { Storages } from '../../model/storage.js';
import type { PageReader } from '../reading/page-reader.js';
import { HeldPages } from './held-pages.js';
import { type ListedPrice, ListedPrices, productHashOf } from './listed-prices.js';
import { digestOfLayout, ShopProfiles, type SiteName } from './shop-profiles.js';
import type { LoadFile } from './style-sheets.js';

/** What a step adds to the shops' evidence, as the ledger stores it. */
export interface Witnessed {
  prices?: ListedPrice[];
  taught?: { site: SiteName; facts: LayoutFact[]; sure?: [product: number, price: string] };
  /** The key of a page that now waits to be judged again, or that has been. */
  held?: string;
  judged?: string;
}

export interface WitnessedReading extends CrawlReading {
  /** The sheets that it was read with. Absent if it depends on none. */
  styleSheets?: Record<string, StyleSheet>;
}

/**
 * Collects evidence about a page from the rest of its shop. A page is first read only with what does not depend on the
 * order of the crawl: the layout from earlier runs, and its own style sheets. If its price is still uncertain, it is
 * held and judged at the end.
 */
export class Witnesses {
  readonly profiles: ShopProfiles;
  readonly listed = new ListedPrices();
  readonly heldPages: HeldPages;
  /** The keys of the pages that are held. */
  readonly held = new Set<string>();
  private unsavedPrices: ListedPrice[] = [];

  constructor(
    private readonly settings: Settings,
    private readonly reader: PageReader,
    storages: Storages,
  ) {
    const { catalogueName } = settings;
    this.profiles = new ShopProfiles(catalogueName ? () => ProfileStore.open(catalogueName, storages) : null);
    this.heldPages = new HeldPages(storages.runStore);
  }

  /**
   * Reads a page for the first time. `plain` is a reading that the browser has already made, which is reused if no
   * layout or style sheet applies.
   */
  async read(request: PageRequest, task: ReadingTask, load: LoadFile, plain?: CrawlReading): Promise<WitnessedReading> {
    const name = siteNameOf(request, task.url);
    const { layout, styleSheets: stored } = await this.profiles.knownOf(name);
    let reading: WitnessedReading = plain && !layout ? plain : await this.reader.read(withProfile(task, layout, {}));
    const { styleSheetUrls } = reading.observation;
    if (this.settings.readStyleSheets && styleSheetUrls.length > 0) {
      const styleSheets = await this.profiles.evidenceOf(name).styleSheets.gather(styleSheetUrls, load, stored);
      const hasRules = Object.values(styleSheets).some(({ rules }) => rules.length > 0);
      reading = {
        ...(hasRules ? await this.reader.read(withProfile(task, layout, styleSheets)) : reading),
        styleSheets,
      };
    }
    if (reading.listing) this.notePrices('card', reading.listing.cards);
    return withLayoutDigest(layout, reading);
  }

  notePrices(
    source: PriceElsewhere['source'],
    products: Iterable<{ url: string; price: string | null; currency: string | null }>,
  ): void {
    for (const { url, price, currency } of products) {
      if (!price || !URL.canParse(url)) continue;
      const listed: ListedPrice = [source, productHashOf(new URL(url)), `${Number(price)} ${currency ?? ''}`.trim()];
      if (this.listed.add(listed)) this.unsavedPrices.push(listed);
    }
  }

  /** What a product's page adds to its site's evidence. It counts when the page's step is applied. */
  taughtBy(request: PageRequest, url: URL, { facts, agreedPrice }: ShopObservation): Witnessed['taught'] {
    if (facts.length === 0 && agreedPrice === null) return undefined;
    const site = siteNameOf(request, url.href);
    const { tally, surePrices } = this.profiles.evidenceOf(site);
    const product = productHashOf(url);
    const sure =
      agreedPrice !== null && surePrices.needs(product) ? ([product, agreedPrice] as [number, string]) : undefined;
    const needed = facts.filter((fact) => tally.needs(fact));
    return sure || needed.length > 0 ? { site, facts: needed, sure } : undefined;
  }

  /** Prices go into the ledger with whichever step is next, since adding one twice changes nothing. */
  withUnsavedPrices(witnessed: Witnessed | undefined): Witnessed | undefined {
    return this.unsavedPrices.length > 0 ? { ...witnessed, prices: this.unsavedPrices.splice(0) } : witnessed;
  }

  apply({ prices = [], taught, held, judged }: Witnessed): void {
    for (const price of prices) this.listed.add(price);
    if (held) this.held.add(held);
    if (judged) this.held.delete(judged);
    if (!taught) return;
    const { tally, surePrices } = this.profiles.evidenceOf(taught.site);
    tally.add(taught.facts);
    if (taught.sure) surePrices.add(...taught.sure);
  }

  /** An unchanged page gives its earlier record only if the layout that it is read with is unchanged too. */
  async mayRecall(request: PageRequest, { record, evidence: { layoutDigest } }: ProductOutcome): Promise<boolean> {
    if (layoutDigest === undefined) return true;
    return layoutDigest === digestOfLayout((await this.profiles.knownOf(siteNameOf(request, record.url))).layout);
  }
}

export function siteNameOf(request: PageRequest, loadedUrl: string): SiteName {
  return [shopOfRequest(request), siteOf(new URL(loadedUrl))];
}

export function withProfile(
  task: ReadingTask,
  layout: LearnedLayout | null,
  styleSheets: Record<string, StyleSheet>,
): ReadingTask {
  return { ...task, profile: { formatVersion: PROFILE_VERSION, layout, styleSheets } };
}

/** Adds the layout's digest to the page's evidence, if the layout can affect how the page is read. */
export function withLayoutDigest<Reading extends CrawlReading>(
  layout: LearnedLayout | null,
  reading: Reading,
): Reading {
  const { evidence, observation } = reading;
  if (!evidence || !observation.consultsLayout) return reading;
  return { ...reading, evidence: { ...evidence, layoutDigest: digestOfLayout(layout) } };
}

/** A card or a style sheet can change while the page does not, so a 304 says nothing about a record that rests on one. */
export function dependsOnOtherFiles({ extraction, styleSheets }: WitnessedReading): boolean {
  return styleSheets !== undefined || (extraction.status !== 'not-a-product' && extraction.record.settledBy !== null);
}
