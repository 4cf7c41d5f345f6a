import type { Settings } from '../config/input.js';
import { isSamePage } from '../identity/same-page.js';
import { identityOfRecord, isSameProduct } from '../identity/same-product.js';
import { isProductOutcome, type PageOutcome, type PageRequest } from '../model/outcome.js';
import type { ProductRecord } from '../model/record.js';
import type { Storages } from '../model/storage.js';
import { changesDatasetNameOf } from '../model/storage.js';
import type { CatalogueFindings } from '../output/summary.js';
import { ChangeLog } from './changes/change-log.js';
import { compareOffers } from './changes/compare-offers.js';
import { observe, seenOffersOf } from './changes/observation.js';
import { holdPriceJumps, type JudgedPage } from './changes/price-jump.js';
import { SecondLook } from './changes/second-look.js';
import { type CatalogueParts, commitRun } from './commit.js';
import type { MonitoredRun, Probe, RunEnd, RunResult } from './monitor.js';
import { recallOf, usableRecall } from './recall.js';
import { Journal, type ShopObservations } from './state/journal.js';
import { type KnownShop, KnownShops, shopOfRequest } from './state/known-shops.js';
import { ScratchFile } from './state/scratch.js';
import { ShopStore } from './state/shop-store.js';
import { hasBeenAccepted, type KnownProduct, type Recall } from './state/stored-shop.js';

const RECHECKS_PER_BATCH = 1_000;

/** Change tracking for one run. The stored state is only read until `commit`. */
export class Catalogue {
  private isLookingAgain = false;

  private constructor(
    private readonly parts: CatalogueParts,
    private readonly scratch: ScratchFile,
  ) {}

  static async open(name: string, settings: Settings, storages: Storages, run: MonitoredRun): Promise<Catalogue> {
    const store = await ShopStore.open(name, storages);
    await store.writeNotes(await store.readNotes());
    const changeLog = new ChangeLog(await storages.openDataset(changesDatasetNameOf(name)), store);
    const locks = await storages.openStore(`${name}-locks`);
    const scratch = new ScratchFile();
    try {
      const journal = await Journal.open(storages.runStore, run.runId, scratch);
      const known = new KnownShops(store, scratch);
      const secondLook = new SecondLook();
      return new Catalogue({ ...run, name, settings, store, locks, known, journal, changeLog, secondLook }, scratch);
    } catch (error) {
      scratch.close();
      throw error;
    }
  }

  async recallFor(request: PageRequest): Promise<Recall | null> {
    // A cache may go on answering 304 while the shop behind it is down.
    if (this.isLookingAgain) return null;
    const shop = await this.shopOf(request);
    const product = shop.products.atUrl(request.url);
    return product ? usableRecall(product, shop, this.parts.settings) : null;
  }

  async knownAs(request: PageRequest, record: ProductRecord): Promise<KnownProduct | undefined> {
    return (await this.shopOf(request)).products.find(identityOfRecord(record), record.url);
  }

  async isIdOfOther(request: PageRequest, record: ProductRecord): Promise<boolean> {
    const holder = (await this.shopOf(request)).products.withId(record.id);
    if (!holder || !hasBeenAccepted(holder) || isSameProduct(holder, identityOfRecord(record))) return false;
    return holder.url !== request.url && !isSamePage(new URL(holder.loadedUrl), new URL(record.url));
  }

  async needsPage(request: PageRequest, page: JudgedPage): Promise<boolean> {
    const { record } = page;
    const shop = await this.shopOf(request);
    const { products, removed } = shop;
    const identity = identityOfRecord(record);
    const known = products.find(identity, record.url) ?? removed.find(identity, record.url);
    const isCard = record.readFrom === 'card';
    // On a shop's first run every product is new, so only the sampled pages are loaded to confirm them.
    if (!known) return products.withId(record.id) !== undefined || (isCard && products.size > 0);
    // Only the page can settle which id a product has.
    if (known.id !== record.id) return true;
    if (!isCard) return holdPriceJumps(page, request.url, shop, this.parts.settings).priceJump !== undefined;
    return 'removedAt' in known || compareOffers(known.offers, seenOffersOf(page)).changes.length > 0;
  }

  async holdPriceJumps(page: JudgedPage, request: PageRequest): Promise<JudgedPage> {
    return holdPriceJumps(page, request.url, await this.shopOf(request), this.parts.settings);
  }

  journal(outcomes: readonly PageOutcome[]): Promise<void> {
    const { journal, settings } = this.parts;
    return journal.append(
      outcomes.map((page) => observe(page, isProductOutcome(page) ? recallOf(page, settings) : null)),
    );
  }

  async *missing(end: RunEnd): AsyncGenerator<PageRequest> {
    const { journal, known, settings } = this.parts;
    if (settings.mode !== 'catalogue') return;
    for (const [shop, observations] of [...journal.shops]) {
      const missing: PageRequest[] = [];
      for (const { id, url, inputUrl, userData } of (await known.get(shop)).products.all()) {
        if (observations.ofProduct(id) || observations.at(url)) continue;
        if (end.isComplete(inputUrl) || mayHaveClosed(inputUrl, observations))
          missing.push({ url, inputUrl, userData });
      }
      for (let start = 0; start < missing.length; start += RECHECKS_PER_BATCH) {
        const batch = missing.slice(start, start + RECHECKS_PER_BATCH);
        await journal.append(
          [],
          batch.map(({ url }) => url),
        );
        yield* batch;
      }
    }
  }

  async lookAgain({ isComplete }: RunEnd, probe: Probe): Promise<void> {
    const { journal, known, secondLook } = this.parts;
    for (const [shop, observations] of journal.shops) {
      const run = { isComplete, stopReason: 'finished', observations, rechecks: journal.rechecks } as const;
      secondLook.plan(await known.get(shop), run);
    }
    this.isLookingAgain = true;
    await secondLook.take(probe).finally(() => (this.isLookingAgain = false));
  }

  commit(result: RunResult): Promise<CatalogueFindings> {
    return commitRun(this.parts, result);
  }

  close(): void {
    this.scratch.close();
  }

  private shopOf(request: PageRequest): Promise<KnownShop> {
    return this.parts.known.get(shopOfRequest(request));
  }
}

/** A shop that has closed can never be crawled completely again, so its products have to be asked for anyway. */
function mayHaveClosed(inputUrl: string, observations: ShopObservations): boolean {
  const outcome = observations.at(inputUrl)?.outcome;
  return outcome === 'gone' || (outcome === 'notAProduct' && observations.products().next().done === true);
}
