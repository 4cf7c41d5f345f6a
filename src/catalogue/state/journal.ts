import type { RecordStore } from '../../model/storage.js';
import { PackedRecords, parseLines } from '../../output/stored-format.js';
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
  private readonly table: ScratchTable<Observation>;

  constructor(scratch: ScratchFile) {
    this.table = new ScratchTable(scratch);
  }

  add(observation: Observation): void {
    this.table.set(observation.url, observation.product?.id ?? null, observation);
  }

  at(url: string): Observation | undefined {
    return this.table.get(url);
  }

  ofProduct(id: string): ProductObservation | undefined {
    // After a resume, a page may have been given again with another outcome.
    const url = this.table.getByAlias(id)?.url;
    const latest = url === undefined ? undefined : this.at(url);
    return latest?.product?.id === id ? (latest as ProductObservation) : undefined;
  }

  all(): Iterable<Observation> {
    return this.table.values();
  }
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
    this.batches = new PackedRecords(runStore, 'default', 'journal');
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
