import { isDeepStrictEqual } from 'node:util';
import type { RecordStore } from '../../model/storage.js';
import { PackedRecords, parseLines, START_AFRESH } from '../../output/stored-format.js';
import type { Observation, ProductObservation } from '../changes/observation.js';
import { shopOfRequest } from './known-shops.js';
import { type ScratchFile, ScratchTable } from './scratch.js';

const BATCHES_READ_AT_ONCE = 16;

interface BatchHeader {
  runId: string;
  /** URLs asked for again because a complete crawl did not meet them. */
  rechecks: string[];
}

/** What this run has seen of one shop. */
export class ShopObservations {
  readonly hosts = new Set<string>();
  /** Some record stands for one variant of its product. */
  hasVariantRecords = false;
  private readonly table: ScratchTable<Observation>;
  private readonly discoveryStarts = new Set<string>();

  constructor(scratch: ScratchFile) {
    this.table = new ScratchTable(scratch);
  }

  get pageCount(): number {
    return this.table.size;
  }

  /** A page that is given again, as after a resume, replaces its earlier outcome. */
  add(observation: Observation): void {
    const { url, inputUrl, host, product } = observation;
    this.hosts.add(host);
    if (url !== inputUrl) this.discoveryStarts.add(inputUrl);
    const earlierRow = this.table.rowOf(`url ${url}`);
    if (earlierRow !== undefined && isSecondEntry(observation, this.table.at(earlierRow))) return;
    const row = this.table.write(observation, earlierRow);
    if (earlierRow === undefined) this.table.addKey(`url ${url}`, row);
    if (product) this.table.addKey(`id ${product.id}`, row);
    if (product && product.id !== product.groupId) this.hasVariantRecords = true;
  }

  at(url: string): Observation | undefined {
    return this.table.get(`url ${url}`);
  }

  ofProduct(id: string): ProductObservation | undefined {
    const latest = this.table.get(`id ${id}`);
    return latest?.product?.id === id ? (latest as ProductObservation) : undefined;
  }

  /** Whether the run set out from this start URL. */
  hasStart(inputUrl: string): boolean {
    return this.discoveryStarts.has(inputUrl) || this.table.rowOf(`url ${inputUrl}`) !== undefined;
  }

  /** The latest page of each product. */
  *products(): Generator<ProductObservation> {
    for (const [row, page] of this.table.entries()) {
      if (page.product && this.table.rowOf(`id ${page.product.id}`) === row) yield page as ProductObservation;
    }
  }
}

/** A URL that the input lists twice, or that two start URLs lead to, gives its product to only one of the requests. */
function isSecondEntry(later: Observation, earlier: Observation): boolean {
  if (later.product || !earlier.product) return false;
  const isOtherEntry = later.inputUrl !== earlier.inputUrl || !isDeepStrictEqual(later.userData, earlier.userData);
  return later.outcome === 'duplicate' || isOtherEntry;
}

/** The run's observations, in the run's own store, so that a resumed run commits those from before the kill. */
export class Journal {
  readonly shops = new Map<string, ShopObservations>();
  readonly rechecks = new Set<string>();
  private readonly batches: PackedRecords<BatchHeader>;
  private batchCount = 0;
  private lastWrite: Promise<unknown> = Promise.resolve();

  private constructor(
    runStore: RecordStore,
    private readonly runId: string,
    private readonly scratch: ScratchFile,
  ) {
    this.batches = new PackedRecords(runStore, 'default', 'journal', START_AFRESH);
  }

  static async open(runStore: RecordStore, runId: string, scratch: ScratchFile): Promise<Journal> {
    const journal = new Journal(runStore, runId, scratch);
    for (let count = 1; ; count = BATCHES_READ_AT_ONCE) {
      const reads = Array.from({ length: count }, (_, n) => journal.batches.read(batchKey(journal.batchCount + n)));
      for (const batch of await Promise.all(reads)) {
        if (batch?.header.runId !== runId) return journal;
        journal.remember(parseLines(batch.body.toString()), batch.header.rechecks);
      }
    }
  }

  /** One write at a time, since reading stops at the first gap. */
  append(observations: Observation[], rechecks: string[] = []): Promise<void> {
    const body = observations.map((observation) => `${JSON.stringify(observation)}\n`).join('');
    const write = this.lastWrite.then(async () => {
      await this.batches.write(batchKey(this.batchCount), { runId: this.runId, rechecks }, body);
      this.remember(observations, rechecks);
    });
    this.lastWrite = write.catch(() => null);
    return write;
  }

  private remember(observations: Observation[], rechecks: string[]): void {
    this.batchCount++;
    for (const url of rechecks) this.rechecks.add(url);
    for (const observation of observations) {
      const shop = shopOfRequest(observation);
      const seen = this.shops.get(shop) ?? new ShopObservations(this.scratch);
      this.shops.set(shop, seen);
      seen.add(observation);
    }
  }
}

const batchKey = (index: number): string => `JOURNAL-${index}`;
