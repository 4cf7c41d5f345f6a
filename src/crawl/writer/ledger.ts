import type { PageOutcome } from '../../model/outcome.js';
import type { NotAProduct } from '../../model/record.js';
import type { RecordStore } from '../../model/storage.js';
import { PackedRecords, START_AFRESH } from '../../output/stored-format.js';
import { type StoredTally, Tally } from '../../output/tally.js';
import type { Step } from '../jobs/step.js';

export const LEDGER_PREFIX = 'LEDGER-';
/** A segment is rewritten with each batch until it holds this many steps and URLs, and then never again. */
const SEGMENT_WEIGHT = 1_000;
const SEGMENT_DIGITS = 6;
const SEGMENTS_READ_AT_ONCE = 16;

export type DatasetName = 'accepted' | 'quarantined' | 'skipped';

export interface FinishedPage {
  outcome: PageOutcome;
  /** What `onResult` is told of a page that is not a product. */
  pageKind?: NotAProduct['pageKind'];
}

/** Pages whose rows may not all be in the datasets yet. */
export interface Batch {
  pages: FinishedPage[];
  /** Where in each dataset to start looking for them. */
  offsets: Record<DatasetName, number>;
}

export interface RunIdentity {
  runId: string;
  startedAt: string;
}

interface Segment {
  run: RunIdentity;
  steps: Step[];
  /** The counts of this segment's pages, without those in `batch`. */
  tally: StoredTally;
  batch: Batch | null;
}

export async function hasLedger(runStore: RecordStore): Promise<boolean> {
  return Boolean(await runStore.getValue(segmentKey(0)));
}

/**
 * A write-ahead log of what a run has done. A step is written together with its page's rows, so a resumed run either
 * finds both or loads the page again.
 */
export class Ledger {
  /** Of the whole run. */
  readonly tally = new Tally();
  /** The batch that was under way when the last process ended. */
  unfinished: Batch | null = null;
  isResumed = false;
  private readonly segments: PackedRecords<Segment>;
  private open = { number: 0, steps: [] as Step[], tally: new Tally() };

  constructor(
    runStore: RecordStore,
    public run: RunIdentity,
  ) {
    this.segments = new PackedRecords(runStore, 'default', 'ledger', START_AFRESH);
  }

  /** Reads back every step of an earlier process, in order. */
  async *load(): AsyncGenerator<Step> {
    for (let first = 0, count = 1; ; first += count, count = SEGMENTS_READ_AT_ONCE) {
      const records = await Promise.all(
        Array.from({ length: count }, (_, n) => this.segments.read(segmentKey(first + n))),
      );
      for (const [n, record] of records.entries()) {
        if (!record) return;
        const { run, steps, tally, batch } = record.header;
        this.open = { number: first + n, steps, tally: Tally.fromJSON(tally) };
        this.tally.merge(this.open.tally);
        [this.run, this.unfinished, this.isResumed] = [run, batch, true];
        yield* steps;
      }
    }
  }

  async begin(steps: Step[], batch: Batch): Promise<void> {
    this.open.steps = this.open.steps.concat(steps);
    await this.write(batch);
  }

  /** Counts a batch whose rows are stored. Until the next write, a resumed run would look for them and count them. */
  async complete(outcomes: PageOutcome[]): Promise<void> {
    for (const outcome of outcomes) {
      this.tally.add(outcome);
      this.open.tally.add(outcome);
    }
    if (this.open.steps.reduce((weight, step) => weight + countStepEntries(step), 0) < SEGMENT_WEIGHT) return;
    await this.write(null);
    this.open = { number: this.open.number + 1, steps: [], tally: new Tally() };
  }

  /** Says that no batch is under way. */
  checkpoint(): Promise<void> {
    return this.write(null);
  }

  private write(batch: Batch | null): Promise<void> {
    const { number, steps, tally } = this.open;
    return this.segments.write(segmentKey(number), { run: this.run, steps, tally: tally.toJSON(), batch });
  }
}

function countStepEntries({ starts, report }: Step): number {
  return 1 + (starts?.length ?? 0) + (report?.found?.length ?? 0);
}

function segmentKey(number: number): string {
  return LEDGER_PREFIX + String(number).padStart(SEGMENT_DIGITS, '0');
}
