import type { Settings } from '../config/input.js';
import type { PageOutcome, PageRequest, ProductOutcome, QuarantineRow, Validators } from '../model/outcome.js';
import type { ProductRecord } from '../model/record.js';
import type { Storages } from '../model/storage.js';
import type { CatalogueFindings } from '../output/summary.js';
import { Catalogue } from './catalogue.js';
import type { JudgedPage } from './changes/price-jump.js';
import type { LoadedProduct, Monitor, MonitoredRun, Probe, RunEnd, RunResult } from './monitor.js';
import { unpackRecall } from './recall.js';
import { SavedPages } from './saved-pages.js';

type QuarantineKeys = Omit<QuarantineRow, keyof ProductRecord>;

export async function openMonitor(settings: Settings, storages: Storages, run: MonitoredRun): Promise<Monitor> {
  const { quarantineDatasetName, catalogueName } = settings;
  const saved = await SavedPages.open(quarantineDatasetName, storages);
  const catalogue = catalogueName ? await Catalogue.open(catalogueName, settings, storages, run) : null;
  return new RunMonitor(settings, run, saved, catalogue);
}

class RunMonitor implements Monitor {
  constructor(
    private readonly settings: Settings,
    private readonly run: MonitoredRun,
    private readonly saved: SavedPages,
    private readonly catalogue: Catalogue | null,
  ) {}

  async validatorsFor(request: PageRequest): Promise<Validators | null> {
    return (await this.catalogue?.recallFor(request))?.validators ?? null;
  }

  async recall(request: PageRequest, loadedUrl: string): Promise<ProductOutcome | null> {
    const recall = await this.catalogue?.recallFor(request);
    if (!recall) return null;
    const page = unpackRecall(recall);
    // After a new redirect, the 304 is about another page than the stored one.
    if (page.record.url.split('#')[0] !== loadedUrl.split('#')[0]) return null;
    const outcome = outcomeOf(this.withCrawlKeys(page, request, 'http'), request, null);
    return { ...outcome, validators: recall.validators, notModified: true };
  }

  async knownAs(request: PageRequest, record: ProductRecord): ReturnType<Monitor['knownAs']> {
    return (await this.catalogue?.knownAs(request, record)) ?? null;
  }

  async isIdOfOther(request: PageRequest, record: ProductRecord): Promise<boolean> {
    return (await this.catalogue?.isIdOfOther(request, record)) ?? false;
  }

  async needsPage(product: LoadedProduct): Promise<boolean> {
    const { extraction, rows, evidence, variantUrls } = product.reading;
    if (!this.catalogue || extraction.status === 'not-a-product' || !evidence) return false;
    return this.catalogue.needsPage(product, { ...extraction, rows, evidence, variantUrls });
  }

  async assess(product: LoadedProduct): Promise<ProductOutcome> {
    const { extraction, rows, evidence, variantUrls } = product.reading;
    if (extraction.status === 'not-a-product' || !evidence) throw new Error(`${product.url} is not a product page.`);
    const read = this.withCrawlKeys({ ...extraction, rows, evidence, variantUrls }, product, product.loadedWith);
    const page = (await this.catalogue?.holdPriceJumps(read, product)) ?? read;
    const isHeld = page.rows.some(({ status }) => status === 'quarantined');
    if (!isHeld) await this.saved.release(page.record.id);
    const outcome = outcomeOf(page, product, isHeld ? await this.save(page, product) : null);
    return { ...outcome, validators: product.validators };
  }

  async journal(outcomes: readonly PageOutcome[]): Promise<void> {
    if (outcomes.length > 0) await this.catalogue?.journal(outcomes);
  }

  async *missing(end: RunEnd): AsyncIterable<PageRequest> {
    if (this.catalogue) yield* this.catalogue.missing(end);
  }

  async lookAgain(end: RunEnd, probe: Probe): Promise<void> {
    await this.catalogue?.lookAgain(end, probe);
  }

  async commit(result: RunResult): Promise<CatalogueFindings | null> {
    const findings = (await this.catalogue?.commit(result)) ?? null;
    await this.saved.dropExpired().catch((error) => this.warn('Expired pages could not be deleted', error));
    return findings;
  }

  close(): void {
    this.catalogue?.close();
  }

  private withCrawlKeys(
    page: JudgedPage,
    { inputUrl, userData }: PageRequest,
    loadedWith: 'http' | 'browser',
  ): JudgedPage {
    const keys = { runId: this.run.runId, scrapedAt: new Date().toISOString(), loadedWith, inputUrl, userData };
    const record = { ...page.record, ...keys };
    const rows = page.rows.map((row) => ({
      status: row.status,
      record: row.record === page.record ? record : { ...row.record, ...keys },
    }));
    return { ...page, record, rows };
  }

  private async save({ record, rows }: JudgedPage, { url, body, contentType }: LoadedProduct): Promise<QuarantineKeys> {
    const firstSeenAt = this.saved.firstSeenAt(record.id) ?? record.scrapedAt ?? new Date().toISOString();
    const reviewReason = rows.find((row) => row.record.reviewReason)?.record.reviewReason ?? null;
    const page = { requestUrl: url, body, contentType, record: { ...record, reviewReason } };
    // The quarantine row is stored even if its page cannot be.
    const snapshot = await this.saved
      .save(page, firstSeenAt, this.settings.snapshotRetentionDays)
      .catch((error) => this.warn(`The quarantined page ${record.url} could not be saved`, error));
    return { formatVersion: 1, firstSeenAt, snapshot };
  }

  private warn(what: string, error: unknown): null {
    this.run.log?.('warning', `${what}: ${error instanceof Error ? error.message : error}`);
    return null;
  }
}

function outcomeOf(
  page: JudgedPage,
  { url, inputUrl, userData }: PageRequest,
  held: QuarantineKeys | null,
): ProductOutcome {
  const { status: outcome, rows, ...rest } = page;
  return {
    url,
    inputUrl,
    userData,
    outcome,
    ...rest,
    rows: rows.map(({ status, record }) =>
      held && status === 'quarantined' ? { status, record: { ...record, ...held } } : { status: 'accepted', record },
    ),
    validators: null,
    notModified: false,
  };
}
